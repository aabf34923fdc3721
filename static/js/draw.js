// What the phone adds to the server's board: the clocks, pending taps, and which notice shows.

import { readClock } from "./clock.js";
import { offline } from "./connection.js";
import { address, all, board, on, setText, textOf } from "./dom.js";
import * as queue from "./queue.js";
import { soundClock } from "./sound.js";
import { load, save } from "./storage.js";
import { drawMisfits, misfits, refusal } from "./taps.js";

const ANSWERED = `answered:${address}`;
const WARNING_SECONDS = 3;

on("click", "[data-dismiss]", (button) => {
  const { question } = button.closest("[data-question]").dataset;
  save(ANSWERED, [...load(ANSWERED, []).slice(-50), question]);
  draw();
});

const cutOff = () => offline || queue.stuck();

export function draw() {
  const pending = queue.pending();
  drawPending(pending);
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
  };
  const answered = load(ANSWERED, []);
  for (const element of all("[data-when], [data-question]", board())) {
    const { when, question } = element.dataset;
    element.toggleAttribute("hidden", (when && !holds[when]) || answered.includes(question));
  }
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

function drawPending(pending) {
  for (const button of all("button[data-tap]", board())) {
    button.toggleAttribute("data-sent", pending.some((tap) => tap.body === button.dataset.tap));
  }
  const standing = [];
  let undoneOnBoard = false;
  for (const tap of pending) {
    if (tap.body !== "type=undo") standing.push(tap);
    else if (!standing.pop()) undoneOnBoard = true;
  }
  drawCards(standing.filter((tap) => tap.card));

  const deed = board().querySelector("[data-deed]");
  if (!deed) return;
  deed.dataset.stated ??= textOf(deed);
  setText(deed, standing.at(-1)?.label ?? (undoneOnBoard ? "…" : deed.dataset.stated));
}

// Pending cards fill the free places, and start a new row when those run out.
function drawCards(cards) {
  const row = board().querySelector("[data-places]");
  if (!row) return;
  const places = [...row.children];
  const down = all("[data-down]", row).length;
  const newest = down + cards.length - 1;
  const rowStart = newest - (newest % places.length);
  row.classList.toggle("ahead", cards.length > 0 && (rowStart > 0 || !down));
  places.forEach((place, index) => {
    const card = cards[rowStart + index - down]?.card;
    if (card) place.firstElementChild.dataset.pending = card;
    else delete place.firstElementChild.dataset.pending;
  });
}
