// The stopwatch and the deal's clock at this moment. The server rules on time; this only shows it.

import { elapsed, excuse, run, secondsLeft } from "./clock.js";
import { heardOfPad } from "./connection.js";
import { all, contract, say, table } from "./dom.js";
import { soundClock } from "./sound.js";
import { now } from "./time.js";

const WARNING_SECONDS = 3;

// Gives the slots that it has a say in.
export function drawStopwatch(moment, readyFor) {
  const { facts, clock } = moment;
  if (!clock) {
    soundClock(null, WARNING_SECONDS);
    return { paused: false, running: true, horn: false, long: false, unattended: false, seconds: "", watch: "held", dealLeft: "" };
  }
  const [t, { limits }] = [now(), facts];
  const pad = !contract.may_tap && heardOfPad?.seq === contract.seq && heardOfPad;
  const told = pad ? run(clock, limits, Math.min(t, pad.until)) - pad.away : Infinity;
  const counted = excuse(clock, limits, t, contract.may_tap && readyFor ? readyFor(moment, t) : Math.max(0, told));

  const dealMs = elapsed(clock, limits, t);
  const [paused, horn] = [clock.since === null, dealMs === limits.horn];
  const unattended = pad && t > pad.until && !paused && !horn;
  const timed = facts.timed && facts.turn !== null;
  const left = Math.max(secondsLeft(counted, limits), timed ? -Infinity : 0);
  soundClock({ card: clock.mark, left, horn }, WARNING_SECONDS);

  const share = 1 - (dealMs - clock.mark - counted.excused) / (limits.card_seconds * 1000);
  for (const ring of all(".stopwatch", table)) ring.style.setProperty("--left", Math.max(0, share).toFixed(2));
  const dealLeft = Math.ceil((limits.horn - dealMs) / 1000);
  const time = `${Math.floor(dealLeft / 60)}:${String(dealLeft % 60).padStart(2, "0")}`;
  const urgency = !timed || unattended ? "" : left < 0 ? "over" : left <= WARNING_SECONDS ? "soon" : "";
  return {
    paused: paused && !horn,
    running: !paused && !horn,
    horn,
    unattended,
    long: timed && (dealMs - clock.mark) / 1000 > limits.card_seconds + contract.break_seconds + 1,
    seconds: unattended ? "" : left < 0 ? `+${-left}` : String(left),
    watch: `${urgency} ${paused || horn || unattended ? "held" : ""}`,
    dealLeft: limits.horn ? say("left", { time }) : "",
  };
}
