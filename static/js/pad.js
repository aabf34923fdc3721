// Keeps account of when a card could have been tapped on this phone. Only that time is charged.

import { run } from "./clock.js";
import { address, contract } from "./dom.js";
import { PHONE, post } from "./post.js";
import { forget as remove, load, save } from "./storage.js";
import { now, onSleep } from "./time.js";

const KEY = `pad:${address}`;
const REPORT_MS = 2000;
const TRUSTED_MS = 5000; // as in companion/tables/pad.py

let { spans = [], seq = 0 } = load(KEY, {}); // [from, to] in table time, kept across a reload
let since = null; // of the span that is still open
let reported = {};
let stoppedUntil = 0; // Followers who hear no more show a stopped stopwatch until then.

onSleep((from, to) => {
  if (since === null) return;
  close(from);
  since = to;
});

function close(t) {
  spans = [...spans.slice(-30), [since, t]];
  since = null;
  save(KEY, { spans, seq });
}

export function note(usable, cutOff = false) {
  if (contract.seq < seq) forget(); // A restore has taken the table back.
  seq = contract.seq;
  const t = now();
  if (usable) since ??= t;
  else if (since !== null) close(t);
  if (usable && cutOff) since = Math.max(since, stoppedUntil);
}

// For when the time so far can no longer be told to be anybody's.
export function forget() {
  if (spans.length) remove(KEY);
  spans = [];
  since = null;
}

// For how much of the clock's run up to `t` the pad was ready.
export function readyFor({ clock, facts }, t) {
  if (!clock || clock.since === null) return 0;
  const end = clock.since + run(clock, facts.limits, t);
  const overlap = ([from, to]) => Math.max(0, Math.min(to, end) - Math.max(from, clock.since));
  return [...spans, [since ?? t, t]].reduce((sum, span) => sum + overlap(span), 0);
}

// Tells the server, so that followers see the same time.
export async function report(moment) {
  const [t, usable] = [now(), since !== null];
  if (usable === reported.usable && Math.abs(t - reported.t) < REPORT_MS) return;
  reported = { t, usable };
  const ready = readyFor(moment, t);
  const { status } = await post("pad", new URLSearchParams({ phone: PHONE, seq: contract.seq, t, ready, usable }));
  if (status) stoppedUntil = !moment.clock || (usable && moment.clock.since !== null) ? 0 : t + TRUSTED_MS;
}
