// The slots of Olmen's board.

/** @import { Moment, Slots } from "../../contract.js" */
/** @import { Card, Facts } from "./facts.js" */
import { contract, say } from "../../dom.js";
import { marks } from "../../slots.js";
import { standings } from "./standings.js";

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
export const whereabouts = ({ facts, fines }) =>
  [facts.round, facts.trick, facts.cards.map(({ value }) => value), fines.length].join(":");

/**
 * @param {Moment & { facts: Facts }} moment
 * @returns {Slots}
 */
export function show({ facts, clock, waiting }) {
  const { phase, cards, last, rankings, trick, turn } = facts;
  const { names } = contract;
  const { order, first_wins: firstWins } = rankings[trick - 1];
  const [playing, dealing] = [phase === "playing", phase === "dealing"];
  const lobby = dealing && facts.round === 1;
  const trump = say(firstWins ? "firstWins" : "lastWins", { value: cardName(order[0]) });
  const onTurn = turn === null ? null : { name: names[turn] };
  const atRest = clock?.since === null || (trick === 1 && !cards.length);
  const lying = cards.length ? null : last; // A taken trick stays until the next lead.
  const taken = lying
    ? say(lying.how, { ...lying, name: names[lying.seat], value: cardName(lying.value) })
    : "";
  /** @type {Slots} */
  const slots = {
    phase: dealing ? (lobby ? "lobby" : "between") : phase,
    layout: playing || lobby ? "line" : "rows",
    playing,
    dealing,
    lobby,
    between: !playing && !lobby,
    resting: !playing || clock?.since === null,
    unsettled: playing && turn === null && cards.length > 0,
    unsure: facts.unsure || (turn === null ? cards.length > 0 : Boolean(waiting)),
    untimed: playing && !facts.timed && Boolean(facts.limits?.card_seconds),
    tapCard: onTurn && atRest ? say("tapCard", onTurn) : "",
    onTurn: turn ?? -1,
    firstWins,
    turned: firstWins ? "odd" : "even",
    trick: say("trick", { number: trick }),
    taken,
    upcoming: Boolean(lying) && turn !== null,
    situation: dealing
      ? say("deals", { name: names[Number(facts.dealer)] })
      : playing && `${trump}. ${onTurn ? say("turn", onTurn) : say("whoTook")}`,
    ...standings(facts.totals, phase),
  };
  const atLead = !cards.length && turn !== null;
  slots.call = atLead ? `${taken} ${trump}.`.trim() : dealing && !lobby ? slots.standing : taken;
  order.forEach((value, place) => (slots[`order.${place}`] = letter(value) || value));
  for (const seat of facts.players) {
    const card = (lying?.cards ?? cards).find((each) => each.seat === seat);
    const best = seat === (lying ? lying.seat : winning(facts, cards));
    slots[`marks.${seat}`] = marks({ turn: seat === turn, wins: best, beaten: lying && !best });
    slots[`card.${seat}`] = card ? (card.value ?? "?") : "";
    slots[`card.${seat}.id`] = card?.id ?? "";
    slots[`letter.${seat}`] = letter(card?.value);
  }
  return slots;
}
