// Taps that the server refused while nobody was looking, or that were meant for a table which had
// moved on. A person enters each again or skips it.

/** @import { Facts, Rules, Tap } from "./contract.js" */
/** @typedef {Tap & { reason: string, beside?: string[], made_in?: number }} Misfit */
import { address, all, byId, contract, on, setText } from "./dom.js";
import * as pad from "./pad.js";
import { actionOf } from "./predict.js";
import * as queue from "./queue.js";
import { fill } from "./slots.js";
import { load, save } from "./storage.js";

const KEY = `misfits:${address}`;
const dialog = /** @type {HTMLDialogElement} */ (byId("misfits"));
const [list, template] = all("ol, template", dialog);
let [round, drawn] = [0, ""];

/** @type {() => Misfit[]} */
export const misfits = () => load(KEY, []);

/** @param {Misfit} tap */
export function setAside(tap) {
  keep([...misfits(), tap].sort((a, b) => a.t - b.t));
  for (const open of all("dialog[open]:not(#misfits)")) /** @type {any} */ (open).close();
  if (!dialog.open) dialog.showModal();
}

/**
 * `situation` gives the server's word of the table, with none of this phone's taps on top.
 * @type {(facts: Facts, rules: Rules<any>, situation: () => string) => void}
 */
export function drawMisfits(facts, rules, situation) {
  ({ round } = facts);
  const taps = misfits();
  const isOld = (/** @type {Misfit} */ tap) => (tap.made_in ?? round) !== round;
  const slots = { mayTap: contract.may_tap, several: taps.length > 1, current: !taps.some(isOld) };
  const lates = taps.map((tap) => rules.belated?.(facts, actionOf(tap.body), tap.made_in));
  const wanted = JSON.stringify([taps, lates, slots]);
  setText(all("[data-now]", dialog)[0], taps.length ? situation() : "");
  if (wanted === drawn) return;
  drawn = wanted;
  list.replaceChildren();
  for (const [index, tap] of taps.entries()) {
    list.insertAdjacentHTML("beforeend", template.innerHTML);
    const row = /** @type {HTMLElement} */ (list.lastElementChild);
    const late = lates[index];
    Object.assign(row.dataset, { id: tap.id, ...late });
    const beside = tap.beside?.join(" · ") ?? "";
    fill({ label: tap.label, reason: tap.reason, beside, late: late ? late.label : "" }, row);
  }
  fill(slots, dialog);
}

/** @param {Misfit[]} taps */
function keep(taps) {
  save(KEY, taps);
  if (!taps.length) dialog.close();
}

/** @param {HTMLElement} button It is for the tap of its row, or else for all. */
function takeOut(button) {
  const id = button.closest("li")?.dataset.id;
  const taken = misfits().filter((tap) => tap.id === (id ?? tap.id));
  keep(misfits().filter((tap) => !taken.some(({ id }) => id === tap.id)));
  pad.forget(); // The time since these taps went on sorting them out.
  return taken;
}

on("click", "[data-enter]", (button) => {
  const body = button.dataset.enter && button.closest("li").dataset.body;
  for (const tap of takeOut(button)) {
    queue.add({ ...tap, ...(body && { body }), made_in: round, timed: false }, true);
  }
});
on("click", "[data-skip]", (button) => {
  const skipped = takeOut(button);
  keep(misfits().filter((tap) => !skipped.some((each) => queue.undoes(tap, each))));
});
if (misfits().length) dialog.showModal();
