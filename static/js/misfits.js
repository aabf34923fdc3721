// Taps that the server refused while nobody was looking, or that were meant for a table which had
// moved on. The referee enters each again or skips it.

import { address, all, contract, on, setText } from "./dom.js";
import * as pad from "./pad.js";
import * as queue from "./queue.js";
import { load, save } from "./storage.js";

const KEY = `misfits:${address}`;
const dialog = document.getElementById("misfits");

export const misfits = () => load(KEY, []);

export function setAside(taps, reason) {
  keep([...taps.map((tap) => ({ ...tap, reason, follows: taps[0].seq })), ...misfits()].sort((a, b) => a.t - b.t));
  for (const open of all("dialog[open]:not(#misfits)")) open.close();
  if (!dialog.open) dialog.showModal();
}

// `situation` gives the server's word of the table, with none of this phone's taps on top.
export function drawMisfits(round, situation) {
  const taps = misfits();
  const list = dialog.querySelector("ol");
  const ids = taps.map((tap) => tap.id).join();
  if (list.dataset.ids !== ids) {
    list.dataset.ids = ids;
    const item = ({ label }) => Object.assign(document.createElement("li"), { textContent: label });
    list.replaceChildren(...taps.map(item));
  }
  const { made_in: madeIn = round, follows = 0 } = taps[0] ?? {};
  const fits = contract.may_tap && madeIn === round && follows <= contract.seq;
  for (const button of all("[data-enter]", dialog)) button.hidden = !fits;
  dialog.querySelector("[data-unfit]").hidden = fits;
  setText(dialog.querySelector("[data-reason]"), taps[0]?.reason ?? "");
  setText(dialog.querySelector("[data-now]"), taps.length ? situation() : "");
}

function keep(taps) {
  save(KEY, taps);
  dialog.querySelector("details").open = false;
  if (!taps.length) dialog.close();
}

function takeOut(count) {
  const taps = misfits();
  keep(taps.slice(count));
  pad.forget(); // The time since these taps went on sorting them out.
  return taps.slice(0, count);
}

on("click", "[data-enter]", (button) => {
  for (const tap of takeOut(Number(button.dataset.enter))) queue.add({ ...tap, timed: false });
});
on("click", "[data-skip]", (button) => {
  const skipped = takeOut(Number(button.dataset.skip));
  keep(misfits().filter((tap) => !skipped.some((each) => queue.aimsAt(tap, each))));
});
if (misfits().length) dialog.showModal();
