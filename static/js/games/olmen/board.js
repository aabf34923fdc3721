// The slots of Olmen's board.

/** @import { Moment, Slots } from "../../contract.js" */
/** @import { Card, Facts } from "./facts.js" */
import { contract, say, written } from "../../dom.js";
import { painter } from "../../draw.js";
import { marks } from "../../slots.js";

/** @param {number | null} [value] */
const letter = (value) => (value && [1, 11, 12].includes(value) ? say(String(value)) : "");

/** @param {number | null} value */
export const cardName = (value) => (letter(value) ? say(`name${value}`) : String(value));

/**
 * The seat whose card is best, if all are known.
 * @type {(facts: Facts, cards: Card[]) => number | undefined}
 */
export function winning({ rankings, trick }, cards) {
  if (cards.some(({ value }) => value === null)) return undefined;
  const { order, first_wins: firstWins } = rankings[trick - 1];
  const best = order.find((value) => cards.some((card) => card.value === value));
  return cards.filter(({ value }) => value === best).at(firstWins ? 0 : -1)?.seat;
}

/** @param {Moment & { facts: Facts }} moment */
painter.show = ({ facts, clock, waiting }) => {
  const { phase, cards, last, rankings, trick, turn } = facts;
  const { names, may_tap: mayTap } = contract;
  const { order, first_wins: firstWins } = rankings[trick - 1];
  const coming = rankings[trick]?.order[0] ?? order[0];
  const [playing, dealing] = [phase === "playing", phase === "dealing"];
  const call = say(firstWins ? "firstWins" : "lastWins", { value: order[0] });
  const onTurn = turn === null ? null : { name: names[turn] };
  const atRest = clock?.since === null || (trick === 1 && !cards.length);
  /** @type {Slots} */
  const slots = {
    phase: dealing ? (facts.round === 1 ? "lobby" : "between") : phase,
    layout: marks({
      rows: !mayTap && !dealing,
      blank: !playing && !facts.totals.some(Boolean),
    }),
    playing,
    dealing,
    lobby: dealing && facts.round === 1,
    unsettled: playing && turn === null && cards.length > 0,
    unsure: facts.unsure || Boolean(waiting) || (cards.length > 0 && turn === null),
    untimed: playing && !facts.timed && Boolean(facts.limits?.card_seconds),
    tapCard: onTurn && atRest ? say("tapCard", onTurn) : "",
    onTurn: turn ?? -1,
    firstWins,
    turned: firstWins ? "odd" : "even",
    trick: say("trick", { number: trick }),
    next: coming === order[0] ? "" : say("next", { value: coming }),
    last: last ? say(last.how, { ...last, name: names[last.seat], value: cardName(last.value) }) : "",
    took: last?.value ? `+${last.points}` : "",
    call: playing && !cards.length && call,
    situation: dealing
      ? say("deals", { name: names[Number(facts.dealer)] })
      : playing && `${call}. ${onTurn ? say("turn", onTurn) : say("whoTook")}`,
    ...tiles(facts),
  };
  order.forEach((value, place) => {
    slots[`order.${place}`] = value;
    slots[`order.${place}.letter`] = letter(value);
  });
  return slots;
};

/** @param {Facts} facts */
function tiles(facts) {
  const { cards, totals } = facts;
  const ranked = [...totals].sort((a, b) => a - b);
  const [low, high] = [ranked[(ranked.length - 1) >> 1], ranked[ranked.length >> 1]];
  // The middle says nothing while most are level.
  const level = totals.filter((total) => total === low || total === high).length > 2;
  /** @type {Slots} */
  const slots = {};
  totals.forEach((total, seat) => {
    const card = cards.find((each) => each.seat === seat);
    const gap = total - Math.min(Math.max(total, low), high);
    slots[`marks.${seat}`] = marks({
      referee: seat === facts.referee,
      turn: seat === facts.turn,
      led: seat === facts.leader && cards.length,
      wins: seat === winning(facts, cards),
      took: seat === facts.last?.seat && !cards.length,
      third: !gap && !level,
    });
    slots[`card.${seat}`] = card ? (card.value ?? "?") : "";
    slots[`card.${seat}.id`] = card?.id ?? "";
    slots[`letter.${seat}`] = letter(card?.value);
    slots[`total.${seat}`] = total;
    slots[`width.${seat}`] = written(total).length;
    const word = gap ? (gap > 0 ? "above" : "below") : "third";
    slots[`gap.${seat}`] = level ? "" : say(word, { points: Math.abs(gap) });
  });
  return slots;
}
