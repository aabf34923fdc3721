// The slots of Velg regler's board.

/** @import { Slots } from "../../contract.js" */
/** @import { Facts } from "./facts.js" */
import { contract, listed, say } from "../../dom.js";
import { marks } from "../../slots.js";

/** @param {Facts} facts */
export const untouched = (facts) => facts.first_card && !facts.out.length;
/** @param {Facts} facts */
export const inPlay = ({ dealt, out, safe }) =>
  dealt.filter((seat) => !out.includes(seat) && !safe.includes(seat));
/** @param {Facts} facts */
export const cardsLeft = (facts) => inPlay(facts).some((seat) => facts.held[seat]);

/** @param {string} card Such as "10H". */
export const rankOf = (card) => (parseInt(card) ? card.slice(0, -1) : say(card[0]));

/** @param {{ facts: Facts }} moment */
export const whereabouts = ({ facts }) =>
  facts.over || facts.round > 1 ? "over" : String(facts.top);

/**
 * @param {{ facts: Facts }} moment
 * @returns {Slots}
 */
export function show({ facts }) {
  const { over, finished, rules, top, revers_used: spent } = facts;
  const dealing = facts.round === 1 ? "lobby" : "dealing";
  const phase = over ? "over" : untouched(facts) ? dealing : "playing";
  const goesOn = !over && cardsLeft(facts);
  const counted = facts.judged && facts.all_entered && !over;
  const followed = goesOn && Boolean(counted || facts.limits_at_start);
  const turn = followed ? say("turn", { name: contract.names[facts.due] }) : "";
  const [ruleLeft, reversLeft] = [rules.length < facts.pairs.length, !spent && rules.length > 0];
  const hopes = reversLeft ? ["hope", "hopeRevers"] : ["hopeRule", "noHope"];
  const game = say("game", { number: facts.round });
  return {
    phase: finished ? "over finished" : phase,
    over,
    finished,
    betweenGames: over && !finished,
    lobby: phase === "lobby",
    playing: phase === "playing",
    resting: phase !== "playing",
    underway: phase === "playing" || phase === "dealing",
    cardsLeft: goesOn,
    playedOut: !over && !goesOn,
    game,
    turn: over || goesOn ? turn : say("playedOut"),
    onTurn: followed || (!over && untouched(facts)) ? facts.due : -1,
    result: over ? result(facts) : "",
    call: over ? result(facts) : "",
    order: order(facts),
    endedWithRules: over && !finished && rules.length,
    top: top ? rankOf(top) : "",
    topSuit: top?.at(-1) ?? "",
    revers: spent ? "spent" : "",
    spent,
    hope: say(hopes[ruleLeft ? 0 : 1]),
    situation: over ? result(facts) : turn || (untouched(facts) ? order(facts) : game),
    ...places(facts),
    ...people(facts, counted, followed),
  };
}

/** @param {Facts} facts */
function places({ pairs, rules }) {
  /** @type {Slots} */
  const slots = {};
  for (const pair of pairs) {
    const asked = rules.findIndex((rule) => pair.includes(rule)) + 1;
    slots[`unused.${pair[0]}`] = !asked;
    slots[`asked.${pair[0]}`] = asked ? say(`asked${asked}`) : "";
    for (const id of pair) {
      slots[`face.${id}`] = asked ? `${rules.includes(id) ? "up" : "down"} ${asked}` : "";
    }
  }
  return slots;
}

/**
 * In play, a name shows only if there is something to say of it.
 * @type {(facts: Facts, counted: boolean, followed: boolean) => Slots}
 */
function people(facts, counted, followed) {
  const { over, losses, penalties } = facts;
  const here = [...facts.dealt, ...facts.seated];
  const shown = facts.order.filter(
    (seat) =>
      facts.finished ||
      losses[seat] ||
      (here.includes(seat) && (over || counted || penalties[seat])),
  );
  const onlyLosses = !over && !counted && shown.every((seat) => losses[seat]);
  /** @type {Slots} */
  const slots = { anyone: shown.length, lostSoFar: onlyLosses && shown.length };
  for (const seat of facts.order) {
    const turn = followed && seat === facts.due;
    slots[`shown.${seat}`] = shown.includes(seat);
    slots[`marks.${seat}`] = marks({ turn, out: losers(facts).includes(seat) });
    slots[`inPlay.${seat}`] = !over && inPlay(facts).includes(seat);
    slots[`held.${seat}`] = counted ? String(facts.held[seat]) : "";
    slots[`fined.${seat}`] = penalties[seat] || "";
    slots[`losses.${seat}`] = losses[seat] || (over ? "0" : "");
  }
  return slots;
}

/** @param {Facts} facts */
function order(facts) {
  const name = contract.names[facts.opener];
  if (untouched(facts)) return say("deal", { cards: facts.hand_size, name });
  const [first, ...rest] = facts.rules.map((rule) => say(`about.${rule}`));
  if (rest.length) return say("compare", { first, rest: rest.join(say("then")) });
  return first ? say("oneRule", { first }) : say("noRule");
}

/** @param {Facts} facts Gives the seats that have lost this game, or at the end the evening. */
const losers = ({ finished, out, losses }) =>
  finished ? [...losses.keys()].filter((seat) => losses[seat] === Math.max(1, ...losses)) : out;

/** @param {Facts} facts */
function result(facts) {
  const names = losers(facts).map((seat) => contract.names[seat]);
  const words = facts.finished
    ? ["nobodyInAll", "losesInAll", "loseInAll"]
    : ["nobody", "loses", "lose"];
  const values = { name: names[0], names: listed(names), number: facts.round };
  return say(words[Math.min(names.length, 2)], values);
}
