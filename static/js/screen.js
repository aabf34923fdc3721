// Names the screen's shape for the stylesheets, and gives a big screen what only it shows.

import { address, all, byId, contract, morph, table } from "./dom.js";
import { marks } from "./slots.js";

const BIG_WIDTH = 900;
const SHORT_HEIGHT = { upright: 485, sideways: 300 };
const STIRRED_MS = 4000;
const HIGHLIGHT_MS = 7000;
const RETRY_MS = 3000;

let course = { seq: -1, since: 0, retry: 0 };
let stirred = 0;

export function fitToScreen() {
  const height = innerHeight - (byId("coach")?.offsetHeight ?? 0);
  const shape = innerWidth > innerHeight ? "sideways" : "upright";
  const big = shape === "sideways" && innerWidth >= BIG_WIDTH && !contract.may_tap;
  const screen = marks({ [shape]: !big, big, short: height < SHORT_HEIGHT[shape] });
  if (table.dataset.screen !== screen) table.dataset.screen = screen;
}

// The chart is fetched, so that phones need not be sent it. The highlights take turns.
export function drawCourse() {
  const [place, t] = [byId("course"), performance.now()];
  if (table.dataset.screen !== "big" || !place || place.hidden) return;
  if (course.seq !== contract.seq && t >= course.retry) fetchCourse(place, t);
  all(".highlights > div", place).forEach((highlight, index, { length }) => {
    highlight.hidden = index !== Math.floor((t - course.since) / HIGHLIGHT_MS) % length;
  });
}

/** @type {(place: Element, t: number) => Promise<void>} */
async function fetchCourse(place, t) {
  const asked = (course = { seq: contract.seq, since: t, retry: 0 });
  const response = await fetch(`${address}/panels/course`).catch(() => null);
  const html = response?.ok && (await response.text().catch(() => ""));
  if (asked !== course) return;
  if (html) await morph(place, html);
  else course = { seq: -1, since: t, retry: t + RETRY_MS };
  drawCourse(); // Or all highlights would show until the next tick.
}

// The buttons come with a touch, a key or the pointer, as in a video player.
function stir() {
  table.toggleAttribute("data-stirred", true);
  clearTimeout(stirred);
  stirred = setTimeout(() => table.removeAttribute("data-stirred"), STIRRED_MS);
}
addEventListener("click", stir);
addEventListener("keydown", stir);
addEventListener("mousemove", ({ movementX, movementY }) => (movementX || movementY) && stir());
