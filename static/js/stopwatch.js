// The stopwatch and the deal's clock at this moment.

/** @import { Moment } from "./contract.js" */
import { charged, elapsed, run, secondsLeft } from "./clock.js";
import { heardOfPad } from "./connection.js";
import { all, contract, say, table } from "./dom.js";
import { marks } from "./slots.js";
import { soundClock } from "./sound.js";
import { now } from "./time.js";

const WARNING_SECONDS = 3;

/**
 * The one fact that decides whether a stopwatch is on screen, and whether a tap books its time.
 * @param {Moment} moment
 */
export const isTimed = ({ facts, waiting }) => facts.timed && facts.turn !== null && !waiting;

/**
 * Gives the slots that it has a say in. A phone that taps goes by its own pad, and a follower
 * by what it has heard of the referee's.
 * @param {Moment} moment
 * @param {(moment: Moment, t: number) => number} [readyFor]
 */
export function drawStopwatch(moment, readyFor) {
  const { clock, facts } = moment;
  const [t, { limits }, timed] = [now(), facts, isTimed(moment)];
  const slots = { timed, paused: false, running: true, horn: false, long: false };
  if (!clock || !limits) {
    soundClock(null, WARNING_SECONDS);
    return { ...slots, unattended: false, seconds: "", watch: "held", dealLeft: "" };
  }
  const pad = !contract.may_tap && heardOfPad?.seq === contract.seq && heardOfPad;
  const heard = pad ? Math.max(0, run(clock, limits, Math.min(t, pad.until)) - pad.away) : Infinity;
  const ready = contract.may_tap && readyFor ? readyFor(moment, t) : heard;
  const read = charged(clock, limits, t, { ready, timed });

  const dealMs = elapsed(clock, limits, t);
  const [paused, horn] = [clock.since === null, dealMs === limits.horn];
  const unattended = timed && pad && t > pad.until && !paused && !horn;
  const left = secondsLeft(read, limits);
  soundClock({ card: clock.mark, left, horn }, WARNING_SECONDS);

  const share = Math.max(0, 1 - (dealMs - read.mark - read.excused) / limits.card_seconds / 1000);
  for (const ring of all(".stopwatch", table)) ring.style.setProperty("--left", share.toFixed(2));
  const dealLeft = Math.ceil((Number(limits.horn) - dealMs) / 1000);
  const time = `${Math.floor(dealLeft / 60)}:${String(dealLeft % 60).padStart(2, "0")}`;
  return {
    timed,
    horn,
    unattended,
    paused: paused && !horn,
    running: !paused && !horn,
    long: timed && (dealMs - clock.mark) / 1000 > limits.card_seconds + contract.break_seconds + 1,
    seconds: unattended ? "" : left < 0 ? `+${-left}` : String(left),
    watch: marks({
      over: !unattended && left < 0,
      soon: !unattended && left >= 0 && left <= WARNING_SECONDS,
      held: paused || horn || unattended,
    }),
    dealLeft: limits.horn ? say("left", { time }) : "",
  };
}
