// The moves of Olmen that a phone can foresee, from Start to the last card of a deal.

import { contract, say } from "../../dom.js";
import { refereeWith } from "../../referee.js";
import { winning } from "./board.js";

const SEATS = [0, 1, 2, 3, 4];
const HANDS = 4;

export function play(facts, { id, type, value = null, player }) {
  const playing = facts.phase === "playing";
  switch (type) {
    case "start_deal":
      if (facts.phase !== "dealing") return null;
      return { facts: withTurn({ ...facts, phase: "playing", limits: facts.limits_at_start }) };
    case "card":
    case "unknown_card": {
      if (!playing || facts.turn === null) return null;
      const cards = [...facts.cards, { id, seat: player ?? facts.turn, value }];
      const winner = cards.length === HANDS ? winning(facts, cards) : undefined;
      return { facts: settle({ ...facts, cards, timed: true }, winner), pays: facts.turn };
    }
    case "trick_winner": {
      if (!playing) return null;
      const missed = waiting(facts).map((seat) => ({ seat, value: null }));
      const timed = !facts.light || missed.length <= 1;
      return {
        facts: settle({ ...facts, cards: [...facts.cards, ...missed], timed }, player),
        pays: missed.length === 1 ? facts.turn : undefined,
      };
    }
  }
}

export const fine = (facts, seat, points) => add(facts, seat, facts.penalty_sign * points);

export function deed(facts, { type, value = "?", player = facts.turn }) {
  if (type === "card" || type === "unknown_card") return say("card", { card: value, name: contract.names[player] });
}

// Who has yet to play to the open trick, in turn.
const waiting = ({ leader, referee, cards }) =>
  SEATS.map((step) => (leader + step) % SEATS.length).filter(
    (seat) => seat !== referee && !cards.some((card) => card.seat === seat),
  );

const withTurn = (facts) => ({ ...facts, turn: waiting(facts)[0] ?? null });

const add = (facts, seat, points) => ({
  ...facts,
  totals: facts.totals.map((total, each) => (each === seat ? total + points : total)),
});

function settle(facts, winner) {
  const { cards, trick, rankings } = facts;
  const missed = cards.some(({ value }) => value === null);
  facts = { ...facts, unsure: facts.unsure || (missed && cards.length === HANDS) };
  if (winner === undefined) return withTurn(facts);

  const points = cards.reduce((sum, card) => sum + card.value, 0);
  const value = missed ? null : cards.find(({ seat }) => seat === winner).value;
  const tied = cards.filter((card) => card.value === value).length > 1;
  const how = missed ? "unknown" : !tied ? "best" : rankings[trick - 1].first_wins ? "first" : "last";
  const taken = { ...add(facts, winner, points), cards: [], last: { seat: winner, points, how, value } };
  if (trick === rankings.length) return { ...taken, turn: null, limits: null, waits: true };
  return withTurn({ ...taken, trick: trick + 1, leader: winner });
}

refereeWith({ play, fine, deed });
