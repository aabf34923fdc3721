// What the table will be once the server has the taps that are on their way.
// This knows the clock, penalties and undo. The rest comes from the game's play.js.

/** @import { Clock, Contract, Moment, Outlook, Rules, Tap, Undo } from "./contract.js" */
import { charged, hands, secondsLeft, started } from "./clock.js";

/** @type {Record<string, (clock: Clock, t: number) => Clock>} */
const moves = hands;

/** @type {(body: string) => { type: string, [field: string]: any }} */
export function actionOf(body) {
  const fields = [...new URLSearchParams(body)].map(([name, text]) => [
    name,
    name !== "target" && /^\d+$/.test(text) ? Number(text) : text,
  ]);
  return Object.fromEntries(fields);
}

/** @type {(contract: Contract, taps: Tap[], game: Rules<any>) => Outlook} */
export function predict(contract, taps, game) {
  const steps = contract.undo ? [contract.undo] : [];
  let moment = contract.now;
  for (const tap of taps) {
    const { facts, clock } = moment;
    const before = { ...moment, clock: clock && charged(clock, facts.limits, tap.t, tap) };
    if (actionOf(tap.body).type === "undo") {
      moment = undone(steps.pop(), before, tap.t) ?? waitingFor(tap, before);
      continue;
    }
    // Past a tap that it cannot foresee, the phone plays on only to keep the pad in step.
    const next = after(before, tap, game);
    moment = next && !next.waiting ? next : waitingFor(tap, next ?? before);
    const moved = moment.clock !== before.clock;
    const undo = tap.hands === "pause" ? "run" : moved ? "hold" : "keep";
    steps.push({ id: tap.id, deed: tap.label, before, clock: undo });
  }
  return { ...moment, undo: steps.at(-1) };
}

/**
 * The moment after one tap: null if it is refused, and undefined if it cannot be foreseen.
 * @type {(moment: Moment, tap: Omit<Tap, "label" | "ready" | "timed">, game: Rules<any>) => Moment | null | undefined}
 */
export function after(moment, tap, game) {
  const { facts, clock, fines } = moment;
  /** @type {import("./contract.js").Action} */
  const action = { ...tap, ...actionOf(tap.body) };
  /** @type {(to: Moment, seat: number, points: number, reason: string) => Moment} */
  const book = (to, seat, points, reason) => ({
    ...to,
    facts: game.fine(to.facts, seat, points),
    fines: [...to.fines, { id: tap.id, seat, points, reason }],
  });
  if (action.type === "penalty") {
    return facts.finished ? null : book(moment, action.player, 1, action.reason);
  }
  if (action.type === "waive") {
    const fine = fines.find(({ id }) => id === action.target);
    const rest = fines.filter((other) => other !== fine);
    return fine && { ...moment, facts: game.fine(facts, fine.seat, -fine.points), fines: rest };
  }
  if (["pause", "resume", "cancel_time"].includes(action.type)) {
    if (action.target) return undefined;
    if (!clock || action.type === (clock.since === null ? "pause" : "resume")) return null;
    return { ...moment, clock: moves[String(tap.hands)](clock, tap.t) };
  }

  const played = game.play(facts, action);
  if (!played) return played;
  const move = played.hands ?? tap.hands ?? (played.facts.turn !== facts.turn && "restart");
  const moved = clock && move ? moves[move](clock, tap.t) : clock;
  const next = {
    facts: played.facts,
    clock: played.facts.limits && (moved ?? started(tap.t)),
    fines: tap.hands === "next" ? [] : fines,
    waiting: moment.waiting ?? (played.waits ? [] : undefined),
  };
  const late = clock && facts.limits?.card_seconds ? -secondsLeft(clock, facts.limits) : 0;
  return late > 0 && played.pays !== undefined ? book(next, played.pays, late, "overtime") : next;
}

/** @type {(tap: Tap, moment: Moment) => Moment} */
const waitingFor = (tap, moment) => ({
  ...moment,
  waiting: [...(moment.waiting ?? []), tap.label],
});

/** @type {(step: Undo | undefined, current: Moment, t: number) => Moment | undefined} */
function undone(step, current, t) {
  if (!step?.before) return undefined;
  const { clock } = step.before;
  if (!clock || step.clock === "keep") return { ...step.before, clock: clock && current.clock };
  return { ...step.before, clock: { ...clock, since: step.clock === "run" ? t : null } };
}
