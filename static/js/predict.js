// What the table will be once the server has the taps that are on their way. Pure.
// This knows the clock, penalties and undo. The rest comes from the game's play.js.
// Facts that have `waits` are as far as a phone can get by itself.

import { excuse, hands, secondsLeft, started } from "./clock.js";

export function actionOf(body) {
  const plain = (text) => (/^\d+$/.test(text) ? Number(text) : text);
  const fields = [...new URLSearchParams(body)];
  return Object.fromEntries(fields.map(([name, v]) => [name, name === "target" ? v : plain(v)]));
}

// Gives the moment {facts, clock, fines}, and the step that Undo would take back.
export function predict(contract, taps, game) {
  const steps = contract.undo ? [contract.undo] : [];
  let moment = contract.now;
  for (const tap of taps) {
    const { facts, clock } = moment;
    const before = { ...moment, clock: clock && excuse(clock, facts.limits, tap.t, tap.ready) };
    if (actionOf(tap.body).type === "undo") {
      moment = undone(steps.pop(), before, tap.t) ?? waiting(before);
      continue;
    }
    moment = after(before, tap, game) ?? waiting(before);
    const moved = moment.clock !== before.clock;
    steps.push({
      id: tap.id,
      deed: tap.label,
      before,
      clock: tap.hands === "pause" ? "run" : moved ? "hold" : "keep",
    });
  }
  return { ...moment, undo: steps.at(-1) };
}

// The moment after one tap, or null or undefined as from a game's `play`.
export function after({ facts, clock, fines }, tap, game) {
  if (facts.waits) return undefined;
  const action = { ...actionOf(tap.body), id: tap.id, t: tap.t };
  const book = (seat, points, overtime) => {
    facts = game.fine(facts, seat, points);
    fines = [...fines, { id: tap.id, seat, points, overtime }];
  };
  switch (action.type) {
    case "penalty":
      book(action.player, 1, false);
      return { facts, clock, fines };
    case "waive": {
      const fine = fines.find(({ id }) => id === action.target);
      const rest = fines.filter((other) => other !== fine);
      return fine && { facts: game.fine(facts, fine.seat, -fine.points), clock, fines: rest };
    }
    case "pause":
    case "resume":
      if (!clock || (clock.since === null) === (action.type === "pause")) return null;
    // falls through
    case "cancel_time":
      return action.target ? undefined : clock && { facts, clock: hands[tap.hands](clock, tap.t), fines };
  }

  const played = game.play(facts, action);
  if (!played) return played;
  const late = clock && played.pays !== undefined ? -secondsLeft(clock, facts.limits) : 0;
  const passed = played.facts.turn !== facts.turn;
  const move = "hands" in played ? played.hands : tap.hands ?? (passed && "restart");
  facts = played.facts;
  if (tap.hands === "next") fines = [];
  if (late > 0) book(played.pays, late, true);
  if (!facts.limits) clock = null;
  else if (!clock) clock = started(tap.t);
  else if (move) clock = hands[move](clock, tap.t);
  return { facts, clock, fines };
}

const waiting = (moment) => ({ ...moment, facts: { ...moment.facts, waits: true } });

function undone(step, current, t) {
  if (!step?.before) return undefined;
  const earlier = step.before.clock;
  const kept = { keep: current.clock, hold: { ...earlier, since: null }, run: { ...earlier, since: t } };
  return { ...step.before, clock: earlier && kept[step.clock] };
}
