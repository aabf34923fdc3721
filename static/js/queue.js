// Taps wait here, in localStorage, and go out one at a time until the server confirms each.

import { address, contract } from "./dom.js";
import { newId, PHONE, post } from "./post.js";
import { load, save } from "./storage.js";

const RETRY_MS = 1000;
const KEY = `taps:${address}`;

const own = new Set();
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

// An Undo or a Waive means nothing without the tap that it is for.
export const aimsAt = (tap, { id }) => new URLSearchParams(tap.body).get("target") === id;

export function start(handlers) {
  listeners = handlers;
  send();
}

// Each tap names the seq that it follows, so none can land on a table that has moved on.
export function add(tap) {
  const last = waiting().at(-1) ?? pending().at(-1);
  const queued = { id: newId(), ...tap, phone: PHONE, seq: last ? last.seq + 1 : contract.seq };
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
  const { id, t, seq, phone = PHONE, ready = "", timed = true, insist = false } = tap;
  const made_in = (!tap.unsure && tap.made_in) || "";
  const envelope = new URLSearchParams({ id, t, seq, phone, ready, timed, made_in, insist });
  const answer = await post("actions", new URLSearchParams(`${tap.body}&${envelope}`));
  sending = false;
  answered = Boolean(answer.status);
  const behind = waiting().filter((other) => other.id !== id);
  if (answer.status === 204) {
    save(KEY, behind);
    confirmed.push(tap);
    listeners.onConfirmed(tap);
  } else if (answer.echo || [400, 422].includes(answer.status)) {
    const rest = behind.filter((other) => !aimsAt(other, tap));
    const first = answer.seq > seq ? seq + 1 : seq; // Another phone's tap may have taken its place.
    save(KEY, rest.map((other, index) => ({ ...other, seq: first + index })));
    if (rest.length === behind.length) listeners.onRefused([tap], answer); // Else it was taken back.
  } else if (answer.error && answer.status < 500 && answer.status !== 429) {
    listeners.onRefused([tap, ...behind], answer); // They were meant for another state of the table.
    save(KEY, []);
  } else {
    listeners.onDelayed(tap, answer.error);
    retry = setTimeout(send, RETRY_MS);
    return listeners.onChange();
  }
  send();
  listeners.onChange();
}
