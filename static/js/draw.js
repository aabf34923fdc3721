// What the phone adds to the server's board: the clocks, pending taps, and which notice shows.

import { readClock } from "./clock.js";
import { offline } from "./connection.js";
import { address, all, board, on, setText, textOf } from "./dom.js";
import { drawCards } from "./places.js";
import * as queue from "./queue.js";
import { soundClock } from "./sound.js";
import { load, save } from "./storage.js";
import { drawMisfits, misfits, refusal } from "./taps.js";

const ANSWERED = `answered:${address}`;
const WARNING_SECONDS = 3;
let unsettled = false;

on("click", "[data-dismiss]", (button) => {
  const { question } = button.closest("[data-question]").dataset;
  save(ANSWERED, [...load(ANSWERED, []).slice(-50), question]);
  draw();
});

const cutOff = () => offline || queue.stuck();

export function draw() {
  drawPending();
  drawMisfits();
  setText(board().querySelector("[data-refusal]"), refusal);
  setText(board().querySelector("[data-waiting]"), String(queue.waiting().length));
  board().classList.toggle("offline", cutOff());
  tick();
}

export function tick() {
  const clock = readClock(queue.pending());
  drawClock(clock);
  soundClock(clock, WARNING_SECONDS);
  const holds = {
    offline: cutOff(),
    refused: refusal,
    waiting: queue.waiting().length,
    misfits: misfits().length,
    paused: clock?.paused,
    running: !clock?.paused,
    horn: clock?.horn,
    long: clock?.long,
    unsettled,
    cardDue: !unsettled,
  };
  const answered = load(ANSWERED, []);
  for (const element of all("[data-when], [data-question]", board())) {
    const { when, question } = element.dataset;
    element.toggleAttribute("hidden", (when && !holds[when]) || answered.includes(question));
  }
  for (const key of all("[data-needs]", board())) key.disabled = !holds[key.dataset.needs];
}

function drawClock(clock) {
  if (!clock) return;
  const [minutes, rest] = [Math.floor(clock.dealLeft / 60), clock.dealLeft % 60];
  const dealClock = board().querySelector("[data-deal-clock]");
  setText(dealClock, `${minutes}:${String(rest).padStart(2, "0")}`);
  dealClock?.classList.toggle("over", clock.horn);

  const seconds = board().querySelector("[data-seconds]");
  if (!seconds) return;
  setText(seconds, clock.left < 0 ? `+${-clock.left}` : String(clock.left));
  seconds.classList.toggle("soon", clock.left >= 0 && clock.left <= WARNING_SECONDS);
  seconds.classList.toggle("over", clock.left < 0);
  seconds.classList.toggle("held", clock.paused || clock.horn);
}

function drawPending() {
  const pending = queue.pending();
  for (const button of all("button[data-tap]", board())) {
    button.toggleAttribute("data-sent", pending.some((tap) => tap.body === button.dataset.tap));
  }
  const { taps, undone } = queue.standing();
  unsettled = drawCards(taps, undone);

  const deed = board().querySelector("[data-deed]");
  if (!deed) return;
  deed.dataset.stated ??= textOf(deed);
  setText(deed, taps.at(-1)?.label ?? (undone ? "…" : deed.dataset.stated));
}
