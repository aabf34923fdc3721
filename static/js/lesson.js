// Plays a lesson on the real board: it shows one step, and lets only that step's control be tapped.

import { all, byId, contract, table } from "./dom.js";
import { pending } from "./queue.js";

const coach = byId("coach");
const steps = [...all("p", coach)];
const HARMLESS = "#rules, #panel, #misfits, [data-close], [data-forget], [data-dismiss], #coach";

/** @type {HTMLElement | undefined} */
let due;

// The log says how far the lesson has got, so it outlasts a reload. A practice has one action.
const current = () => steps[Math.min(contract.seq + pending().length - 1, steps.length - 1)];

function draw() {
  for (const step of steps) step.hidden = step !== current();
  const reachable = document.querySelector("dialog[open]") ?? table;
  const selectors = current().dataset.controls?.split(" ") ?? [];
  const next = selectors
    .flatMap((selector) => [...all(selector, reachable)])
    .find((control) => control.getAttribute("aria-pressed") !== "true");
  if (next !== due) due?.classList.remove("due");
  due = next;
  due?.classList.add("due");
}

/** @param {Event} event */
function keepToTheScript(event) {
  draw();
  const control = event.target instanceof Element && event.target.closest("button, label");
  if (!control || control === due || !current().dataset.controls) return;
  if (control.closest(`${HARMLESS}, [hidden]`)) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  coach.animate({ filter: ["brightness(0.6)", "none"] }, 500);
}

document.addEventListener("click", keepToTheScript, true);
for (const type of ["click", "submit"]) addEventListener(type, draw);
setInterval(draw, 100); // A new board may take the mark off its control.
draw();
