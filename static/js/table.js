// The script of a table's page: it takes boards from the stream, and has them drawn.

import { awake, keepAwake } from "./awake.js";
import { follow, offline } from "./connection.js";
import { address, all, byId, contract, morph, on, receive, table } from "./dom.js";
import { announce, draw, paint, painter, situation, tick } from "./draw.js";
import { look } from "./guard.js";
import { followTable } from "./sheets.js";
import { sound } from "./sound.js";
import { load } from "./storage.js";

const NOTICING_MS = 1200; // for a change that this phone did not make

/** @type {Record<string, { get(): boolean, set(on: boolean): void }>} */
const settings = { sound, awake };

/** @param {string} html */
async function showBoard(html) {
  const before = contract;
  const skeleton = receive(html);
  if (skeleton) {
    paint(skeleton); // Or the morph would empty the slots that are on screen.
    await morph(table, skeleton.innerHTML);
  }
  const moved = contract.seq !== before.seq;
  const freshMs = moved && !painter.referee?.isOwn(contract.latest) ? NOTICING_MS : undefined;
  redraw(freshMs);
  if (skeleton) look(freshMs);
  if (contract.edition !== before.edition) followTable(freshMs);
  if (contract.next_table && !before.next_table) location.assign(contract.next_table);
  if (moved) announce([...contract.news, situation()].join(" "));
}

/** @param {number} [freshMs] */
function redraw(freshMs) {
  // This phone has been handed the whistle, or has lost it with taps still waiting.
  if (!painter.referee && (contract.may_tap || load(`taps:${address}`, []).length)) {
    table.removeAttribute("data-drawn");
    import(`./games/${table.dataset.game}/play.js`).then(
      () => redraw(),
      () => location.reload(),
    );
    return;
  }
  draw(freshMs);
  keepAwake({ referee: contract.holder, finished: contract.finished });
}

function onConnection() {
  redraw();
  if (offline) announce(byId("offline").innerText);
  else painter.referee?.send();
}

on("change", "[data-setting]", (box) => settings[box.dataset.setting].set(box.checked));
on("htmx:after:swap", "*", () => {
  for (const box of all("[data-setting]")) {
    Object.assign(box, { checked: settings[String(box.dataset.setting)].get() });
  }
  for (const help of all("[data-awake-help]")) if (awake.failed) help.setAttribute("open", "");
});
addEventListener("touchstart", () => {}, { passive: true }); // iOS shows :active only with one.

// By then the game's own scripts have run.
addEventListener("DOMContentLoaded", () => {
  for (const type of ["click", "submit"]) addEventListener(type, () => redraw());
  follow({ onBoard: showBoard, onChange: onConnection });
  redraw();
  look();
  setInterval(() => tick(), 100);
});
