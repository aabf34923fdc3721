// The moves of Velg regler that a phone can foresee, from game to game.
// It does not judge: an entered card is taken to be legal until the server says otherwise.

import { contract, say } from "../../dom.js";
import { cardsLeft, inPlay, rankOf, untouched } from "./board.js";
import { picks } from "./picks.js";

const SYMBOLS = { S: "♠", H: "♥", D: "♦", C: "♣" };

export function play(facts, action) {
  const { type, rule, player } = action;
  if (facts.finished && ["next_game", "end_evening"].includes(type)) return null;
  if (type === "next_game") return facts.over || !action.if_over ? { facts: nextGame(facts) } : null;
  if (type === "end_evening") {
    const betweenGames = facts.over || (untouched(facts) && facts.round > 1);
    return betweenGames ? { facts: { ...facts, over: true, finished: true } } : null;
  }
  if (!["rule", "revers", "unknown_card", "play", "lose", "all_played"].includes(type)) return undefined;
  if (facts.over) return null;
  switch (type) {
    case "rule":
    case "revers": {
      let ruled = withRuleCard(facts, rule ?? "revers");
      // The first card takes no rule, so it has gone by without a tap.
      if (ruled && facts.first_card) ruled = cardLaid({ ...ruled, all_entered: false });
      return ruled && unentered(ruled, action, true);
    }
    case "unknown_card":
      return unentered(facts, action, false);
    case "play": {
      const ruled = !rule ? facts : facts.first_card ? null : withRuleCard(facts, rule);
      return ruled && cardFell({ ...ruled, top: action.card });
    }
    case "lose":
      return inPlay(facts).includes(player) ? lose(facts, player) : null;
    case "all_played":
      return untouched(facts) ? null : { facts: settled({ ...facts, over: true }) };
  }
}

export const fine = (facts, seat, points) => ({ ...facts, penalties: plus(facts.penalties, seat, points) });

export function deed(facts, { type, player, card, rule }) {
  if (type === "lose") return say("cannot", { name: contract.names[player] });
  if (type === "next_game") return say("starts", { number: facts.round + 1 });
  if (type === "end_evening") return say("ends");
  if (type !== "play") return undefined;
  const written = SYMBOLS[card.at(-1)] + rankOf(card);
  return rule ? say("with", { card: written, rule: say(rule) }) : say("played", { card: written });
}

export const belated = ({ round, over }, { type, player }, number = round) =>
  type === "lose" && number <= (over ? round : round - 1) ? { body: `type=add_loss&game=${number}&player=${player}`, label: say("addTo", { number }) } : undefined;

const plus = (counts, seat, more) => counts.map((count, each) => (each === seat ? Math.max(0, count + more) : count));
const including = (seats, seat) => [...seats, seat].sort((a, b) => a - b);
const opposite = ({ pairs }, id) => pairs.find((pair) => pair.includes(id))?.find((side) => side !== id);

// The next of these seats round the table.
function after({ order }, seat, among) {
  const place = order.indexOf(seat) + 1;
  return [...order.slice(place), ...order.slice(0, place)].find((each) => among.includes(each));
}

function withRuleCard(facts, id) {
  const { rules, pairs } = facts;
  if (id === "revers") {
    if (facts.revers_used || !rules.length) return null;
    return { ...facts, rules: rules.map((rule) => opposite(facts, rule)), revers_used: true };
  }
  const other = opposite(facts, id);
  if (!other || rules.includes(id) || rules.includes(other)) return null;
  return { ...facts, rules: pairs.flat().filter((rule) => rule === id || rules.includes(rule)) };
}

// "Next card" and a rule, soon after each other, are one card.
function unentered(facts, { t, same_card_ms: within = 0 }, hasRule) {
  const half = facts.half_card;
  if (half && half.has_rule !== hasRule && t - half.t < within) return { facts: { ...facts, half_card: null } };
  const fell = cardFell({ ...facts, top: null, all_entered: false });
  return { ...fell, facts: { ...fell.facts, half_card: facts.first_card ? null : { has_rule: hasRule, t } } };
}

const cardFell = (facts) => ({
  facts: settled({ ...cardLaid(facts), limits: facts.limits_at_start }),
  pays: facts.due,
});

function cardLaid(facts) {
  const held = plus(facts.held, facts.due, -1);
  const safe = facts.all_entered && !held[facts.due] ? including(facts.safe, facts.due) : facts.safe;
  return turnPassed({ ...facts, held, safe, first_card: false });
}

function turnPassed(facts) {
  const due = after(facts, facts.due, inPlay(facts));
  return due === undefined ? { ...facts, over: true } : { ...facts, due, half_card: null };
}

// Whose time runs, now that a card has fallen or somebody is out.
function settled(facts) {
  const limits = !facts.over && cardsLeft(facts) ? facts.limits : null;
  return { ...facts, limits, turn: limits ? facts.due : null };
}

function lose(facts, seat) {
  const lost = { ...facts, out: including(facts.out, seat), losses: plus(facts.losses, seat, 1) };
  if (!facts.last_standing || lost.out.length === facts.dealt.length - 1) {
    return { facts: settled({ ...lost, over: true }) };
  }
  return seat === facts.due ? { facts: settled(turnPassed(lost)), hands: "next" } : { facts: settled(lost) };
}

function nextGame(facts) {
  const { seated } = facts;
  const opener = after(facts, facts.opener, seated);
  return {
    ...facts,
    round: facts.round + 1,
    over: false,
    first_card: true,
    opener,
    due: opener,
    dealt: seated,
    out: [],
    safe: [],
    held: facts.held.map((_cards, seat) => (seated.includes(seat) ? facts.hand_size : 0)),
    all_entered: true,
    half_card: null,
    top: null,
    rules: [],
    revers_used: false,
    turn: null,
    limits: null,
  };
}

export const slots = (facts) => picks(facts, play);
