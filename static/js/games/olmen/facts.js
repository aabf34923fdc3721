// Olmen's facts, as in companion/games/olmen/views/facts.py. No page loads this file.

/**
 * @typedef {{ id?: string, seat: number, value: number | null }} Card
 * @typedef {object} Own
 * @property {"dealing" | "playing" | "voting" | "finished"} phase
 * @property {number | null} dealer
 * @property {number[]} players
 * @property {number} trick
 * @property {number} leader
 * @property {Card[]} cards
 * @property {{ seat: number, points: number, how: string, value: number | null, cards: Card[] } | null} last
 * @property {number[]} totals
 * @property {boolean} unsure
 * @property {boolean} light
 * @property {{ order: number[], first_wins: boolean }[]} rankings
 * @property {import("../../contract.js").Limits} limits_at_start
 * @property {number} penalty_sign
 * @typedef {Own & import("../../contract.js").Facts} Facts
 */

export {};
