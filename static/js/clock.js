// Reads the board's clock at this moment. The server rules on time; this only draws it.

import { board } from "./dom.js";
import { now } from "./time.js";

// Taps that the server has not answered yet move the hands as their buttons say.
export function readClock(pendingTaps) {
  const stated = board().dataset.clock;
  if (!stated) return null;
  let [since, banked, mark, limit, horn, long] = stated.split(",").map((n) => (n ? +n : null));
  const elapsedAt = (t) =>
    Math.min(banked + (since === null ? 0 : Math.max(0, t - since)), horn ?? Infinity);

  for (const { clock: effect, t } of pendingTaps.filter((tap) => tap.clock)) {
    banked = effect === "cancel" ? mark : elapsedAt(t);
    if (effect === "next") mark = banked;
    since = effect === "pause" || (effect === "cancel" && since === null) ? null : t;
  }

  const elapsed = elapsedAt(now());
  const left = limit - Math.floor((elapsed - mark) / 1000);
  return {
    mark,
    left, // negative in overtime
    dealLeft: horn === null ? null : Math.ceil((horn - elapsed) / 1000),
    paused: since === null,
    horn: elapsed === horn,
    long: -left > long,
  };
}
