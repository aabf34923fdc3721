// The slots of Velg regler's board.

import { contract, say } from "../../dom.js";
import { painter } from "../../draw.js";

export const untouched = (facts) => facts.first_card && !facts.out.length;
export const inPlay = ({ dealt, out, safe }) => dealt.filter((seat) => !out.includes(seat) && !safe.includes(seat));
export const cardsLeft = (facts) => inPlay(facts).some((seat) => facts.held[seat]);
export const opposite = ({ pairs }, id) => pairs.find((pair) => pair.includes(id))?.find((side) => side !== id);

painter.show = ({ facts }) => {
  const { names } = contract;
  const { over, rules, top, losses } = facts;
  const phase = over ? "over" : !untouched(facts) ? "playing" : facts.round === 1 ? "lobby" : "dealing";
  const counted = facts.judged && facts.all_entered && !over;
  const turn = (counted || facts.limits_at_start) && !over && cardsLeft(facts) ? facts.due : null;
  const playedOut = !over && !cardsLeft(facts);
  const slots = {
    phase,
    over,
    lobby: phase === "lobby",
    playing: phase === "playing",
    underway: phase === "playing" || phase === "dealing",
    cardsLeft: !over && cardsLeft(facts),
    playedOut,
    game: say("game", { number: facts.round }),
    heading: heading(facts, names),
    turn: turn === null ? "" : say("turn", { name: names[turn] }),
    pile: Boolean(top) || turn !== null || playedOut,
    top: top ? say(top.slice(0, -1)) : "",
    topSuit: top?.at(-1) ?? "",
    rules: rules.length > 0,
    count: String(rules.length),
    revers: facts.revers_used ? "spent" : rules.length ? "free" : "early",
    spent: facts.revers_used,
  };

  const unused = facts.judged && facts.first_card ? "early" : "free";
  for (const id of facts.pairs.flat()) {
    const locked = rules.includes(opposite(facts, id));
    slots[`side.${id}`] = rules.includes(id) ? "in-force" : locked ? "locked" : unused;
    slots[`inForce.${id}`] = rules.includes(id);
    slots[`last.${id}`] = id === rules.at(-1);
  }

  const here = [...facts.dealt, ...facts.seated];
  const tally = here.map((seat) => losses[seat]);
  for (const seat of facts.order) {
    const marks = {
      turn: seat === turn,
      out: facts.out.includes(seat),
      losing: losses[seat] > Math.min(...tally) && losses[seat] === Math.max(...tally),
    };
    slots[`here.${seat}`] = here.includes(seat);
    slots[`marks.${seat}`] = Object.keys(marks).filter((mark) => marks[mark]).join(" ");
    slots[`inPlay.${seat}`] = !over && inPlay(facts).includes(seat);
    slots[`held.${seat}`] = counted ? String(facts.held[seat]) : "";
    slots[`fined.${seat}`] = String(facts.penalties[seat] || "");
    slots[`losses.${seat}`] = String(losses[seat]);
    slots[`lost.${seat}`] = losses[seat] ? say("lost", { times: losses[seat] }) : "";
    slots[`tally.${seat}`] = losses[seat] ? "some" : "";
  }
  slots.situation = slots.turn || slots.heading;
  return slots;
};

function heading(facts, names) {
  if (untouched(facts)) return say("deal", { cards: facts.hand_size, name: names[facts.opener] });
  if (!facts.over) return say("game", { number: facts.round });
  const losers = facts.out.map((seat) => names[seat]);
  const last = losers.pop();
  if (losers.length) return say("lose", { names: say("and", { most: losers.join(", "), last }) });
  return last ? say("loses", { name: last }) : say("nobody");
}
