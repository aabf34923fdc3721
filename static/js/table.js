// A table's page, whole: it joins a game to the stream, the painter, the referee's pad and the coach.

/** @import { Board } from "./contract.js" */
import { awake, keepAwake } from "./awake.js";
import { announce, announceMove } from "./calls.js";
import { follow, heard } from "./connection.js";
import { address, all, byId, contract, morph, on, receive, table } from "./dom.js";
import { Painter } from "./draw.js";
import { look } from "./guard.js";
import { fitToScreen } from "./screen.js";
import { askForName, noticeLapses } from "./seat.js";
import { followTable } from "./sheets.js";
import { sound } from "./sound.js";
import { load, unsent } from "./storage.js";

const NOTICING_MS = 1200; // for a change that this phone did not make
const GAME = `./games/${table.dataset.game}`;

/** @type {Record<string, { get(): boolean, set(on: boolean): void }>} */
const settings = { sound, awake };

const keepsTaps = () => unsent().includes(address);

let leaving = false;

// A screen follows by itself if it was here before the others moved on, or if nothing was played.
function goAlong() {
  const { next_table: next, seq } = contract;
  if (!next) return history.state || history.replaceState("was here", "");
  if (leaving || keepsTaps() || !(history.state || seq === 0)) return;
  leaving = true;
  history.replaceState(null, "");
  location[seq ? "assign" : "replace"](next);
}

/** @param {Board} board */
async function start(board) {
  const painter = new Painter(board.show);
  /** @type {Promise<void> | undefined} */
  let refereeing;

  // Guests go without these scripts, until they are handed the whistle.
  async function takeWhistle() {
    const [{ referee }, rules, lesson] = await Promise.all([
      import("./referee.js"),
      import(`${GAME}/play.js`),
      byId("coach") && import("./lesson.js"),
    ]);
    painter.referee = referee(rules, painter);
    painter.coach = lesson?.coach(board.whereabouts);
  }

  /** @param {number} [freshMs] */
  function redraw(freshMs) {
    if (!painter.referee && (contract.may_tap || keepsTaps())) {
      table.removeAttribute("data-drawn");
      refereeing ??= takeWhistle().then(
        () => redraw(),
        () => location.reload(),
      );
      return;
    }
    fitToScreen();
    painter.draw(freshMs);
    const big = table.dataset.screen === "big";
    keepAwake({ referee: contract.holder, big, finished: contract.finished });
    goAlong();
  }

  /** @param {string} html */
  async function onBoard(html) {
    const before = contract;
    const skeleton = receive(html);
    if (skeleton) {
      painter.paint(skeleton); // Or the morph would empty the slots that are on screen.
      await morph(table, skeleton.innerHTML);
    }
    const moved = contract.seq !== before.seq;
    const freshMs = moved && !painter.referee?.isOwn(contract.latest) ? NOTICING_MS : undefined;
    noticeLapses(before);
    redraw(freshMs);
    if (skeleton) look(freshMs);
    if (moved || skeleton) followTable(freshMs);
    if (before.holder && !contract.holder) askForName();
    if (moved) announceMove(`${contract.deed}. ${painter.situation()}`);
  }

  function onChange() {
    redraw();
    if (heard.offline) announce(byId("offline").innerText);
    else painter.referee?.send();
  }

  for (const type of ["click", "submit", "resize"]) addEventListener(type, () => redraw());
  follow({ onBoard, onChange });
  redraw();
  setInterval(() => table.hasAttribute("data-drawn") && painter.tick(), 100);
  await refereeing;
  if ((location.hash === "#name" || byId("vacant")) && load("asked") !== address) askForName();
  // Where everyone taps, the host's laptop is a pad too, and has no code of its own to show.
  if (byId("reach") && contract.may_tap) byId("share").click();
  return painter;
}

on("change", "[data-setting]", (box) => settings[box.dataset.setting].set(box.checked));
on("click", "[data-visit]", (button) => location.assign(button.dataset.target));
on("click", "[data-sound]", (button) => sound.set(button.dataset.sound === "on"));
on("htmx:after:swap", "*", () => {
  for (const box of all("[data-setting]")) {
    Object.assign(box, { checked: settings[String(box.dataset.setting)].get() });
  }
  for (const help of all("[data-awake-help]")) if (awake.failed) help.setAttribute("open", "");
});
addEventListener("touchstart", () => {}, { passive: true }); // iOS shows :active only with one.

export const started = import(`${GAME}/board.js`).then(start);
