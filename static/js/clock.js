// The stopwatch as a value, like companion/core/clock.py. Pure.

export const started = (t) => ({ since: t, banked: 0, mark: 0, excused: 0 });

export function elapsed(clock, limits, t) {
  const run = clock.since === null ? 0 : Math.max(0, t - clock.since);
  return Math.min(clock.banked + run, limits.horn ?? Infinity);
}

// How long it has run since an action last touched it.
export const run = (clock, limits, t) => elapsed(clock, limits, t) - clock.banked;

// Of that run, only the time in which the pad was `ready` counts for the card.
function excuse(clock, limits, t, ready) {
  if (clock.since === null) return clock;
  const away = Math.max(0, run(clock, limits, t) - ready);
  return { ...clock, since: t, banked: elapsed(clock, limits, t), excused: clock.excused + away };
}

// With no stopwatch on screen, none of the card's time counts.
export const charged = (clock, limits, t, { ready, timed }) => {
  const read = excuse(clock, limits, t, ready);
  return timed ? read : { ...read, excused: read.banked - read.mark };
};

// These take a clock that has been excused up to `t`.
export const secondsLeft = ({ banked, mark, excused }, limits) =>
  limits.card_seconds - Math.floor((banked - mark - excused) / 1000);

export const hands = {
  next: (clock, t) => ({ ...hands.restart(clock), since: t }),
  restart: (clock) => ({ ...clock, mark: clock.banked, excused: 0 }),
  cancel: (clock) => ({ ...clock, banked: clock.mark, excused: 0 }),
  pause: (clock) => ({ ...clock, since: null }),
  resume: (clock, t) => ({ ...clock, since: t }),
};
