// What a phone that may tap adds to the board: its own taps, and its account of the time.

/** @import { Outlook, Rules } from "./contract.js" */
import { all, contract, table } from "./dom.js";
import { drawMisfits, misfits } from "./misfits.js";
import * as pad from "./pad.js";
import { actionOf, after, predict } from "./predict.js";
import { currentProblem } from "./problem.js";
import * as queue from "./queue.js";
import { covered } from "./sheets.js";
import { isTimed } from "./stopwatch.js";
import * as taps from "./taps.js";
import { now } from "./time.js";

/**
 * @param {Rules<any>} rules
 * @param {{ draw(): void, cutOff(): boolean, situation(): string }} painter
 */
export function referee(rules, painter) {
  let { round } = contract.now.facts;
  let gone = false; // The page is being left, or put to sleep.

  // The table as this phone expects it: the server's word, and its own taps on top.
  const outlook = () => predict(contract, queue.pending(), rules);

  /** @param {Outlook} moment */
  function notePad(moment) {
    const inView = !gone && !document.hidden && !covered() && !table.hasAttribute("data-coached");
    if (contract.may_tap && moment.clock) pad.note(inView && isTimed(moment), painter.cutOff());
    else pad.forget();
    const speaks = contract.holder ? !contract.finished : contract.may_tap && isTimed(moment);
    if (speaks && !queue.pending().length) pad.report(moment);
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
    if (!contract.may_tap || !(painter.cutOff() || queue.waiting().length)) return;
    pad.note(false); // The browser's question covers it.
    event.preventDefault();
    event.returnValue = true; // Chrome below 119 asks only with this.
  });
  taps.start(rules, outlook, () => painter.draw());

  return {
    outlook,
    readyFor: pad.readyFor,
    stuck: queue.stuck,
    send: queue.send,
    isOwn: queue.isOwn,
    misfits: () => misfits().length,

    // Whether the latest tap on its way takes something back, if there is one.
    takesBack() {
      const latest = queue.pending().at(-1);
      return latest && "target" in actionOf(latest.body);
    },

    /** @param {Outlook} moment */
    slots({ facts, fines, undo, waiting }) {
      drawMisfits(facts, rules, painter.situation);
      // A choice that was begun in one game or deal must not land in the next.
      if (facts.round !== round) table.querySelectorAll("dialog").forEach((each) => each.close());
      round = facts.round;
      table.toggleAttribute("data-ahead", queue.pending().length > 0);
      table.toggleAttribute("data-waits", Boolean(waiting) && facts.turn !== null);
      return {
        ...rules.slots?.(facts),
        seq: contract.seq,
        waiting: waiting?.slice(-6).join(" · ") ?? "",
        undo: undo?.deed ?? "",
        "undo.id": undo?.id ?? "",
        "late.id": fines.find(({ reason }) => reason === "overtime")?.id ?? "",
      };
    },

    /** @param {Outlook} moment */
    tick(moment) {
      notePad(moment);
      return {
        kept: queue.waiting().length,
        echo: currentProblem()?.tap?.made_in === moment.facts.round,
      };
    },

    /** @type {(moment: Outlook, root: Element) => void} */
    enable(moment, root) {
      for (const button of all("button[data-tap]:not(#undo, dialog *)", root)) {
        const tap = { id: "", body: taps.bodyOf(button), hands: button.dataset.clock, t: now() };
        button.toggleAttribute("disabled", after(moment, tap, rules) === null);
      }
    },
  };
}
