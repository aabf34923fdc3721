// Table time on this phone. The server's word counts; the phone's own clock never does.

import { table } from "./dom.js";

let offset = Number(table.dataset.now) - performance.now();
let drift = Date.now() - performance.now();
let guessed = false;

export function now() {
  // performance.now() stands still while a phone sleeps, and the wall clock shows for how long.
  const slept = Date.now() - performance.now() - drift;
  drift += slept;
  if (slept > 1000) {
    offset += slept;
    guessed = true;
  }
  return Math.round(performance.now() + offset);
}

// A reading can only arrive late, so within one connection the furthest ahead is the truest.
export function sync(serverTime, newConnection) {
  const behind = serverTime - now();
  if (newConnection || guessed || behind > 0) offset += behind;
  guessed = false;
}
