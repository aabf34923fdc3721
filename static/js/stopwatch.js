// The stopwatch and the deal's clock at this moment.

/** @import { Moment } from "./contract.js" */
import { charged, elapsed, run, secondsLeft } from "./clock.js";
import { heard } from "./connection.js";
import { all, contract, say, table } from "./dom.js";
import { marks } from "./slots.js";
import { soundClock } from "./sound.js";
import { now } from "./time.js";

const WARNING_SECONDS = 3;
const NO_CLOCK = { paused: false, running: true, horn: false, long: false, unattended: false };

// Whether this screen only follows, and has not heard from the scoring phone of late.
const outOfTouch = () =>
  !contract.may_tap &&
  !contract.finished &&
  (heard.offline || (heard.pad?.seq === contract.seq && now() > heard.pad.until));

/**
 * The one fact that decides whether a stopwatch is on screen, and whether a tap books its time.
 * @param {Moment} moment
 */
export const isTimed = (moment) =>
  moment.facts.timed && moment.facts.turn !== null && !moment.waiting;

/**
 * Gives the slots that it has a say in. A phone that taps goes by its own pad, and a follower
 * by what it has heard of the referee's. With no fresh word, a follower shows that it cannot know.
 * @param {Moment} moment
 * @param {(moment: Moment, t: number) => number} [readyFor]
 */
export function drawStopwatch(moment, readyFor) {
  const { clock, facts } = moment;
  const [t, { limits }, timed] = [now(), facts, isTimed(moment)];
  const unknown = outOfTouch();
  if (!clock || !limits) {
    soundClock(null, WARNING_SECONDS);
    const blank = { seconds: "", watch: "held", dealLeft: "" };
    return { ...NO_CLOCK, ...blank, timed, unknown };
  }
  const pad = !contract.may_tap && heard.pad?.seq === contract.seq && heard.pad;
  const told = pad ? Math.max(0, run(clock, limits, pad.usable ? t : pad.t) - pad.away) : Infinity;
  const ready = contract.may_tap && readyFor ? readyFor(moment, t) : told;
  const read = charged(clock, limits, t, { ready, timed });

  const dealMs = elapsed(clock, limits, t);
  const [paused, horn] = unknown ? [false, false] : [clock.since === null, dealMs === limits.horn];
  const unattended = timed && Boolean(pad && !pad.usable) && !unknown && !paused && !horn;
  const left = secondsLeft(read, limits);
  soundClock(unknown ? null : { card: clock.mark, left, horn }, WARNING_SECONDS);

  const share = Math.max(0, 1 - (dealMs - read.mark - read.excused) / limits.card_seconds / 1000);
  for (const ring of all(".stopwatch", table)) ring.style.setProperty("--left", share.toFixed(2));
  const dealLeft = Math.ceil((Number(limits.horn) - dealMs) / 1000);
  const time = `${Math.floor(dealLeft / 60)}:${String(dealLeft % 60).padStart(2, "0")}`;
  const held = paused || horn || unattended || table.hasAttribute("data-coached");
  return {
    timed,
    horn,
    unknown,
    unattended,
    paused: paused && !horn,
    running: !paused && !horn,
    long: timed && (dealMs - clock.mark) / 1000 > limits.card_seconds + contract.break_seconds + 1,
    seconds: unknown ? "?" : left < 0 ? `+${-left}` : String(left),
    watch: unknown
      ? "unknown"
      : marks({ over: left < 0, soon: left >= 0 && left <= WARNING_SECONDS, held }),
    // The lesson allows a day, which nobody needs to see.
    dealLeft: limits.horn && !unknown && dealLeft < 6000 ? say("left", { time }) : "",
  };
}
