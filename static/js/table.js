// The script of a table's page. It knows no rule: the server says what there is to tap.

import { awake, keepAwake } from "./awake.js";
import { follow, offline } from "./connection.js";
import "./dialogs.js";
import { all, board, on, table, textOf } from "./dom.js";
import { draw, tick } from "./draw.js";
import { send } from "./queue.js";
import { sound, speak } from "./sound.js";
import * as taps from "./taps.js";

const settings = { sound, awake };
const announcer = document.getElementById("announcer");
const part = (selector) => board().querySelector(selector);

async function showBoard(html) {
  const before = glance();
  await htmx.swap({ text: html, target: table, swap: "innerMorph", sourceElement: table });
  const after = glance();
  if (after.next && !before.next) location.assign(after.next);
  if (after.call && after.call !== before.call) speak(textOf(part("[data-call]")));
  if (after.seq !== before.seq) announce(`${textOf(part("[data-news]"))} ${after.situation}`);
  else if (after.situation !== before.situation) announce(after.situation);
  draw();
  keepAwake();
}

function glance() {
  const { seq, next } = board().dataset;
  const call = part("[data-call]")?.dataset.call;
  return { seq, next, call, situation: textOf(part("[data-situation]")) };
}

function announce(words) {
  announcer.replaceChildren(Object.assign(document.createElement("p"), { textContent: words }));
}

on("change", "[data-setting]", (box) => settings[box.dataset.setting].set(box.checked));
document.addEventListener("htmx:after:swap", () => {
  for (const box of all("[data-setting]")) box.checked = settings[box.dataset.setting].get();
  for (const help of all("[data-awake-help]")) help.open ||= awake.failed;
});

let lastRefusal = "";
taps.start(() => {
  draw();
  if (taps.refusal && taps.refusal !== lastRefusal) announce(taps.refusal);
  lastRefusal = taps.refusal;
});
follow({
  onBoard: showBoard,
  onChange() {
    draw();
    if (offline) announce(part('[data-when="offline"]').innerText);
    else send();
  },
});
draw();
keepAwake();
setInterval(tick, 100);
