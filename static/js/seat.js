// Makes the board this phone's own: its seat, its turn, its vote and its objections.

/** @import { Contract, Slots } from "./contract.js" */
import { heard } from "./connection.js";
import { address, all, byId, contract, say, table } from "./dom.js";
import { tell } from "./problem.js";
import { save } from "./storage.js";
import { now } from "./time.js";

// Each is −1 if there is none.
export function own() {
  const [seat, votedAs] = heard.own.split(" ").map(Number);
  return { seat, votedAs };
}

// For a phone that has scanned a big screen's code, could keep the score, or has handed it over.
export function askForName() {
  if (own().seat >= 0 || table.dataset.screen === "big") return;
  save("asked", address);
  byId("me")?.click();
}

/** @param {unknown} onTurn The seat whose turn the game knows it to be. */
export function seatSlots(onTurn) {
  const { seat, votedAs } = own();
  const myTurn = seat >= 0 && onTurn === seat;
  if (myTurn && !table.hasAttribute("data-my-turn")) navigator.vibrate?.([150, 80, 150]);
  table.toggleAttribute("data-my-turn", myTurn);
  /** @type {Slots} */
  const slots = {
    myTurn,
    seatless: seat < 0,
    unvoiced: seat < 0 && votedAs < 0,
    me: contract.names[seat] ?? say("who"),
    voted: votedAs >= 0 && [votedAs, -1].includes(seat),
    votedAs: (seat >= 0 && votedAs !== seat && contract.names[votedAs]) || "",
  };
  contract.names.forEach((_name, each) => {
    slots[`mine.${each}`] = each === seat;
    slots[`votes.${each}`] = each === seat && votedAs < 0;
  });
  return slots;
}

/** @param {Element} root */
export function markSeat(root) {
  for (const person of all("[data-seat]", root)) {
    person.setAttribute("aria-current", String(Number(person.dataset.seat) === own().seat));
  }
}

// Until somebody objects, only those who may do so are asked.
export const disputeSlots = () =>
  Object.fromEntries(
    contract.disputes.map(({ until, voters, against }, index) => [
      `disputed.${index}`,
      against.length ? "opposed" : now() < until && !contract.holder && voters.includes(own().seat),
    ]),
  );

/**
 * An action that ends objections is called. A restart, or the end of the evening, is not.
 * @param {Contract} before
 */
export function noticeLapses(before) {
  const targets = contract.disputes.map(({ target }) => target);
  const gone = before.disputes.some(
    (each) => each.against.length && !targets.includes(each.target),
  );
  if (gone && (contract.seq === before.seq || contract.finished)) tell({ text: say("lapsed") });
}
