// Makes the board this phone's own: its seat, its turn and its objection.

/** @import { Slots } from "./contract.js" */
import { ownSeat } from "./connection.js";
import { all, contract, say, table } from "./dom.js";
import { now } from "./time.js";

/** @param {unknown} onTurn The seat whose turn the game knows it to be. */
export function seatSlots(onTurn) {
  const myTurn = ownSeat >= 0 && onTurn === ownSeat;
  if (myTurn && !table.hasAttribute("data-my-turn")) navigator.vibrate?.([150, 80, 150]);
  table.toggleAttribute("data-my-turn", myTurn);
  /** @type {Slots} */
  const slots = { myTurn, seatless: ownSeat < 0, me: contract.names[ownSeat] ?? say("who") };
  contract.names.forEach((_name, seat) => (slots[`mine.${seat}`] = seat === ownSeat));
  return slots;
}

/** @param {Element} root */
export function markSeat(root) {
  for (const person of all("[data-seat]", root)) {
    person.setAttribute("aria-current", String(person.dataset.seat === String(ownSeat)));
  }
}

// Until somebody objects, only those who may do so are told of it.
export function isDisputed() {
  const { until = 0, voters = [], objections } = contract.dispute ?? {};
  return now() < until && Boolean(objections || (!contract.holder && voters.includes(ownSeat)));
}
