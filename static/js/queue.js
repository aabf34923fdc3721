// Taps wait here, in localStorage, and go out one at a time until the server confirms each.

import { address, contract } from "./dom.js";
import { newId, PHONE, post } from "./post.js";
import { load, save } from "./storage.js";

const RETRY_MS = 1000;
const ENVELOPE = ["id", "t", "seq", "phone", "ready", "timed", "made_in", "after"];
const KEY = `taps:${address}`;

const own = new Set();
let latestOwn = contract.seq; // the number of this page's latest entry in the log
let confirmed = []; // by the server, but perhaps not yet on the board
let sending = false;
let answered = true;
let retry;
let listeners;

export const waiting = () => load(KEY, []);
export const isOwn = (id) => own.has(id);

// The stream can be alive while nothing gets through the other way.
export const stuck = () => !answered && waiting().length > 0;

// The taps that the board does not show yet.
export function pending() {
  confirmed = confirmed.filter((tap) => tap.seq >= contract.seq);
  return [...confirmed, ...waiting().filter((tap) => tap.seq >= contract.seq)];
}

// An Undo means nothing without the tap that it is for.
export const undoes = (tap, { id }) => tap.body === `type=undo&target=${id}`;

export function start(handlers) {
  listeners = handlers;
  send();
}

// Each tap names the seq that it follows, so none can land on a table that has moved on.
// With `insist`, it is entered even if another phone has just entered the same.
export function add(tap, insist = false) {
  const last = waiting().at(-1) ?? pending().at(-1);
  const seq = last ? last.seq + 1 : contract.seq;
  const queued = { id: newId(), ...tap, phone: PHONE, seq, after: insist || last ? seq : latestOwn };
  own.add(queued.id);
  save(KEY, [...waiting(), queued]);
  send();
  return queued;
}

export async function send() {
  const [tap] = waiting();
  if (sending || !tap) return;
  clearTimeout(retry);
  sending = true;
  const { id, seq } = tap;
  const envelope = new URLSearchParams(ENVELOPE.filter((name) => name in tap).map((name) => [name, tap[name]]));
  const answer = await post("actions", new URLSearchParams(`${tap.body}&${envelope}`));
  sending = false;
  answered = Boolean(answer.status);
  const behind = waiting().filter((other) => other.id !== id);
  if (answer.status === 204) {
    save(KEY, behind);
    confirmed.push(tap);
    latestOwn = seq + 1;
    listeners.onConfirmed(tap);
  } else if (answer.error && answer.status < 500 && answer.status !== 429) {
    // The others go on from where this one stood, or from its twin, and each is judged by itself.
    const rest = behind.filter((other) => !undoes(other, tap));
    const first = Math.max(seq, answer.twin ?? 0);
    latestOwn = answer.twin ?? latestOwn;
    save(KEY, rest.map((other, index) => ({ ...other, seq: first + index, after: first + index })));
    if (rest.length === behind.length) listeners.onRefused(tap, answer); // Else it was taken back.
  } else {
    listeners.onDelayed(tap, answer.error);
    retry = setTimeout(send, RETRY_MS);
    return listeners.onChange();
  }
  send();
  listeners.onChange();
}
