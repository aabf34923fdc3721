// A tap acts only on what the person saw. A control that has just appeared, moved, changed its
// meaning or been tapped is "fresh" for a moment, and takes no tap. Keys on a keyboard are exempt.
//
// data-repeat="any" lets a control be tapped again at once, and "deliberate" after DELIBERATE_MS.

const FRESH_MS = 400;
const DELIBERATE_MS = 190;
const MOVED_PIXELS = 10;
const CONTROLS = "button, a, label, summary, input:not([type=hidden]), select, dialog";

const timers = window.guardTimers ?? window; // Tests lend their own, to skip the waits.
const seen = new WeakMap(); // control → {meaning, x, y}
const holds = new Map(); // fresh control → {timer, long}
let press; // the finger that is down: where, and which controls were fresh when it came
let last = {}; // the latest tap that counted

// Call after anything that may have changed the screen. Someone who did not cause the change
// needs longer to notice it.
export function look(ms = FRESH_MS) {
  const sheet = [...document.querySelectorAll("dialog[open]")].at(-1);
  for (const control of document.querySelectorAll(CONTROLS)) {
    const reachable = (sheet ?? document).contains(control) && !control.disabled && !isFolded(control);
    const { x, y, width } = reachable ? control.getBoundingClientRect() : {};
    if (!width) {
      seen.delete(control);
      continue;
    }
    const before = seen.get(control);
    const now = { meaning: meaningOf(control), x, y };
    const moved = Math.hypot(now.x - before?.x, now.y - before?.y) > MOVED_PIXELS;
    if (ms && (moved || now.meaning !== before?.meaning)) hold(control, ms);
    seen.set(control, now);
  }
}

function meaningOf(control) {
  const { tap, target, dialog } = control.dataset;
  const leadsTo = control.getAttribute("hx-get") ?? control.getAttribute("hx-vals") ?? control.getAttribute("href");
  const formTap = control.closest("form")?.dataset.tap;
  return [tap, target, dialog, leadsTo, formTap, control.getAttribute("value")].join();
}

function isFolded(control) {
  const fold = control.closest("details:not([open])");
  return fold && !(control.localName === "summary" && control.parentElement === fold);
}

function hold(control, ms) {
  const earlier = holds.get(control);
  if (earlier?.long && ms === FRESH_MS) return;
  timers.clearTimeout(earlier?.timer);
  // A sheet is held only against the tap beside it, which would close it.
  control.toggleAttribute("data-fresh", control.localName !== "dialog");
  const timer = timers.setTimeout(() => {
    holds.delete(control);
    control.removeAttribute("data-fresh");
  }, ms);
  holds.set(control, { timer, long: ms > FRESH_MS });
}

// By where the finger came down: a browser moves a tap that hits nothing to the nearest control.
function liesUnder(control, target, { x, y }) {
  if (control.localName === "dialog") return control === target;
  const { left, right, top, bottom } = control.getBoundingClientRect();
  const under = left <= x && x < right && top <= y && y < bottom && seen.has(control);
  return under || control.contains(target);
}

function check(event) {
  const finger = press;
  press = undefined;
  if (!finger || !event.detail) return;
  const control = event.target.closest(CONTROLS);
  const { repeat } = control?.dataset ?? {};
  const [, fresh] = [...finger.fresh, ...holds].find(([each]) => liesUnder(each, event.target, finger)) ?? [];
  const again = control === last.control && event.timeStamp - last.at < DELIBERATE_MS;
  const sameSpot = Math.hypot(finger.x - last.x, finger.y - last.y) < MOVED_PIXELS;
  const echo = sameSpot && !repeat && event.timeStamp - last.at < FRESH_MS;
  if (fresh || echo || (again && repeat === "deliberate")) {
    event.preventDefault();
    event.stopPropagation();
    if (fresh?.long) document.dispatchEvent(new Event("overtaken"));
    return;
  }
  last = { control, at: event.timeStamp, x: finger.x, y: finger.y };
  if (control && !repeat && !control.matches("select, input:not([type])")) hold(control, FRESH_MS);
}

function onPress({ clientX: x, clientY: y }) {
  press = { x, y, fresh: [...holds] };
  look(0); // Whatever has moved since the last look was scrolled there by this person.
}

addEventListener("pointerdown", onPress, true);
addEventListener("click", check, true);
for (const type of ["click", "resize", "pageshow"]) addEventListener(type, () => look());
for (const type of ["toggle", "close"]) addEventListener(type, () => look(), true);
look();
