// The types that the scripts share. No page loads this file.

/**
 * What the server says of a table: see companion/drawing/contract.py.
 * @typedef {object} Contract
 * @property {number} seq
 * @property {string | null} latest
 * @property {string | null} deed
 * @property {string[]} said
 * @property {string[]} headlines
 * @property {boolean} takes_back
 * @property {boolean} holder
 * @property {boolean} may_tap
 * @property {boolean} finished
 * @property {string | null} next_table
 * @property {string | null} card
 * @property {Moment} now
 * @property {Undo | null} undo
 * @property {{ target: string, until: number, voters: number[], against: number[] }[]} disputes
 * @property {string[]} names
 * @property {string} decimal_mark
 * @property {number} break_seconds
 */

/**
 * @typedef {{ card_seconds: number, horn: number | null }} Limits
 * @typedef {{ since: number | null, banked: number, mark: number, excused: number }} Clock
 * @typedef {{ id: string, seat: number, points: number, reason: string }} Fine
 * @typedef {{ round: number, turn: number | null, timed: boolean, limits: Limits | null, finished?: boolean }} Facts
 *   Each game adds its own.
 * @typedef {{ facts: Facts, clock: Clock | null, fines: Fine[], waiting?: string[] }} Moment
 *   `waiting` names the taps from the first whose effect the phone cannot foresee.
 * @typedef {{ id: string, deed: string, before: Moment | null, clock: "keep" | "hold" | "run" }} Undo
 * @typedef {Moment & { undo?: Undo | null }} Outlook The table as this phone expects it.
 * @typedef {Record<string, string | number | boolean>} Slots
 * @typedef {{ id: string, t: number, body: string, hands?: string, label: string, ready: number, timed: boolean }} Tap
 * @typedef {{ id: string, t: number, type: string, [field: string]: any }} Action
 */

/**
 * What a move makes of the facts. `pays` is the seat whose time it was, and with `waits`
 * only the server knows how play goes on.
 * It is null if the rules refuse the move, and undefined if the phone cannot foresee it.
 * @template F
 * @typedef {{ facts: F, pays?: number, hands?: string, waits?: boolean } | null | undefined} Played
 */

/**
 * What a game's board.js gives.
 * @typedef {object} Board
 * @property {(moment: any) => Slots} show Among them are `situation`, for screen readers,
 *   `call`, to be spoken, and `onTurn`.
 * @property {(moment: any) => string} whereabouts Names a point of play, for the coach.
 */

/**
 * What a game's play.js gives.
 * @template F
 * @typedef {object} Rules
 * @property {(facts: F, action: Action) => Played<F>} play
 * @property {(facts: F, seat: number, points: number) => F} fine Books penalty points.
 * @property {(facts: F, action: Action) => string | undefined} deed Words for a tap on its way.
 * @property {(facts: F, action: Record<string, any>, round?: number) => { body: string, label: string } | undefined} [belated]
 *   What makes up for a tap whose round is over.
 * @property {(facts: F) => Slots} [slots] Of controls that only a referee has.
 */

export {};
