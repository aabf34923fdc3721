// Velg regler's facts, as in companion/games/velg_regler/views/facts.py. No page loads this file.

/**
 * @typedef {object} Own
 * @property {boolean} over
 * @property {boolean} finished
 * @property {boolean} first_card
 * @property {number} opener
 * @property {number} due
 * @property {number[]} dealt
 * @property {number[]} out
 * @property {number[]} safe
 * @property {number[]} held
 * @property {boolean} all_entered
 * @property {{ has_rule: boolean, t: number } | null} half_card
 * @property {string | null} top
 * @property {string[]} rules
 * @property {boolean} revers_used
 * @property {number[]} losses
 * @property {number[]} penalties
 * @property {number[]} order
 * @property {number[]} seated
 * @property {number} hand_size
 * @property {string[][]} pairs
 * @property {boolean} judged
 * @property {boolean} last_standing
 * @property {import("../../contract.js").Limits | null} limits_at_start
 * @typedef {Own & import("../../contract.js").Facts} Facts
 */

export {};
