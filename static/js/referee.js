// What a phone that may tap adds to the board: its own taps, and its account of the time.

/** @import { Outlook, Rules } from "./contract.js" */
import { all, contract, table } from "./dom.js";
import { cutOff, draw, painter } from "./draw.js";
import { drawMisfits, misfits } from "./misfits.js";
import { game, outlook, playBy } from "./outlook.js";
import * as pad from "./pad.js";
import { after } from "./predict.js";
import { currentProblem } from "./problem.js";
import * as queue from "./queue.js";
import { covered } from "./sheets.js";
import { isTimed } from "./stopwatch.js";
import * as taps from "./taps.js";
import { now } from "./time.js";

let gone = false; // The page is being left, or put to sleep.

export const referee = {
  /** @type {() => Outlook} */
  outlook,
  readyFor: pad.readyFor,
  stuck: queue.stuck,
  send: queue.send,
  isOwn: queue.isOwn,

  /** @param {Outlook} moment */
  slots({ facts, undo, waiting }) {
    drawMisfits(facts.round);
    table.toggleAttribute("data-ahead", queue.pending().length > 0);
    table.toggleAttribute("data-waits", Boolean(waiting));
    return {
      ...game.slots?.(facts),
      seq: contract.seq,
      waiting: waiting?.slice(-6).join(" · ") ?? "",
      undo: undo?.deed ?? "",
      "undo.id": undo?.id ?? "",
    };
  },

  /** @param {Outlook} moment */
  tick(moment) {
    notePad(moment);
    return {
      kept: queue.waiting().length,
      misfits: misfits().length,
      echo: currentProblem()?.tap?.made_in === moment.facts.round,
    };
  },

  /** @type {(moment: Outlook, root: Element) => void} */
  enable(moment, root) {
    for (const button of all("button[data-tap]:not(#undo, dialog *)", root)) {
      const tap = { id: "", body: taps.bodyOf(button), hands: button.dataset.clock, t: now() };
      const foreseen = after(moment, tap, game);
      button.toggleAttribute("disabled", foreseen === null);
    }
  },
};

/** @param {Rules<any>} rules */
export function refereeWith(rules) {
  playBy(rules);
  painter.referee = referee;
  taps.start(() => draw());
}

/** @param {Outlook} moment */
function notePad(moment) {
  if (!contract.may_tap || !moment.clock) return pad.forget();
  pad.note(!gone && !document.hidden && !covered() && isTimed(moment));
  if (isTimed(moment) && moment.clock.since !== null && !queue.pending().length) pad.report(moment);
}

/** @param {boolean} value */
const setGone = (value) => () => {
  gone = value;
  notePad(outlook());
};
addEventListener("pagehide", setGone(true));
addEventListener("pageshow", setGone(false));
document.addEventListener("freeze", setGone(true));
document.addEventListener("resume", setGone(false));
document.addEventListener("visibilitychange", () => notePad(outlook()));
addEventListener("online", queue.send);

// The page comes from the server, so a reload without a connection would leave the table padless.
addEventListener("beforeunload", (event) => {
  if (!contract.may_tap || !(cutOff() || queue.waiting().length)) return;
  pad.note(false); // The browser's question covers it.
  event.preventDefault();
});
