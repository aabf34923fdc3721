// The moves of Olmen that a phone can foresee, from Start to the last card of a deal.

/** @import { Action, Played } from "../../contract.js" */
/** @import { Facts } from "./facts.js" */
import { contract, say } from "../../dom.js";
import { cardName, winning } from "./board.js";

const HANDS = 4;

/** @type {(facts: Facts, action: Action) => Played<Facts>} */
export function play(facts, { id, type, value = null, player, target, timed: wasTimed }) {
  const { limits, light, turn } = facts;
  const hasStopwatch = facts.limits_at_start.card_seconds > 0;
  switch (type) {
    case "start_deal": {
      if (facts.phase !== "dealing") return null;
      const timed = hasStopwatch && !light;
      return settle({ ...facts, phase: "playing", limits: facts.limits_at_start, timed });
    }
    case "card":
    case "unknown_card": {
      if (turn === null) return null;
      const cards = [...facts.cards, { id, seat: player ?? turn, value }];
      const timed = hasStopwatch && (!light || value === null);
      return { ...settle({ ...facts, cards, timed }), pays: turn };
    }
    case "trick_winner": {
      if (!limits) return null;
      const missed = toPlay(facts).map((seat) => ({ id: `${id}/${seat}`, seat, value: null }));
      if (missed.length === 1 || (missed.length && wasTimed)) missed[0].id = id;
      const timed = facts.timed && (!light || missed.length <= 1);
      const cards = [...facts.cards, ...missed];
      return { ...settle({ ...facts, cards, timed }, player), pays: turn ?? undefined };
    }
    case "amend": {
      if (!facts.cards.some((card) => card.id === target)) return undefined;
      const cards = facts.cards.map((card) => (card.id === target ? { ...card, value } : card));
      const settled = settle({ ...facts, cards });
      return settled.facts.cards.length ? settled : { ...settled, hands: "next" };
    }
  }
}

/**
 * Who has yet to play to the open trick, in turn.
 * @param {Facts} facts
 */
const toPlay = ({ leader, players, cards }) =>
  players
    .map((_, step) => players[(players.indexOf(leader) + step) % HANDS])
    .filter((seat) => !cards.some((card) => card.seat === seat));

/** @type {(facts: Facts, seat: number, points: number) => Facts} */
const add = (facts, seat, points) => ({
  ...facts,
  totals: facts.totals.map((total, each) => (each === seat ? total + points : total)),
});

/**
 * Passes the turn, or gives the trick to its winner.
 * @type {(facts: Facts, picked?: number) => { facts: Facts, waits?: boolean }}
 */
function settle(facts, picked) {
  const { cards, trick, rankings } = facts;
  const seat = picked ?? (cards.length === HANDS ? winning(facts, cards) : undefined);
  if (seat === undefined) return { facts: { ...facts, turn: toPlay(facts)[0] ?? null } };

  const missed = cards.some(({ value }) => value === null);
  const points = cards.reduce((sum, card) => sum + Number(card.value), 0);
  const value = missed ? null : Number(cards.find((card) => card.seat === seat)?.value);
  const tied = cards.filter((card) => card.value === value).length > 1;
  const { order, first_wins: firstWins } = rankings[trick - 1];
  const reason = tied ? (firstWins ? "first" : "last") : value === order[0] ? "trump" : "best";
  const last = { seat, points, value, how: missed ? "unknown" : reason, cards };
  const taken = { ...add(facts, seat, points), cards: [], last, unsure: facts.unsure || missed };
  if (trick < rankings.length) return settle({ ...taken, trick: trick + 1, leader: seat });
  return { facts: { ...taken, turn: null, limits: null }, waits: true };
}

/** @type {(facts: Facts, seat: number, points: number) => Facts} */
export const fine = (facts, seat, points) => add(facts, seat, facts.penalty_sign * points);

/** @type {(facts: Facts, action: Action) => string | undefined} */
export const deed = (facts, { type, value, player = facts.turn }) =>
  ["card", "unknown_card"].includes(type)
    ? say(value ? "card" : "missed", { card: cardName(value), name: contract.names[player] })
    : undefined;
