// The one painter: it works out the value of every slot on the board, and fills it in.

/** @import { Board, Outlook, Slots } from "./contract.js" */
import { needsTouch, untouched } from "./awake.js";
import { callOut, callSlots } from "./calls.js";
import { heard } from "./connection.js";
import { address, all, board, contract, say, table } from "./dom.js";
import { look } from "./guard.js";
import { currentProblem } from "./problem.js";
import { drawQuestions } from "./questions.js";
import { drawCourse } from "./screen.js";
import { disputeSlots, markSeat, own, seatSlots } from "./seat.js";
import { fill } from "./slots.js";
import { sound } from "./sound.js";
import { drawStopwatch } from "./stopwatch.js";
import { load, unsent } from "./storage.js";

export class Painter {
  /** @type {ReturnType<typeof import("./referee.js").referee> | undefined} */
  referee;
  /** @type {((moment: Outlook) => void) | undefined} */
  coach;
  /** @type {Outlook} */
  #moment = contract.now;
  #call = "";
  /** @type {unknown} */
  #onTurn;
  #resting = false;
  #passing = "";

  /** @param {Board["show"]} show */
  constructor(show) {
    this.show = show;
  }

  cutOff = () => heard.offline || Boolean(this.referee?.stuck());

  // Where play stands, in words, as the server has it.
  situation = () => String(this.show(contract.now).situation || all("h2", board())[0].innerText);

  // What changes with a board or a tap.
  boardSlots() {
    const moment = (this.#moment = this.referee?.outlook() ?? contract.now);
    const { call, onTurn, ...shown } = this.show(moment);
    this.#call = String(call);
    this.#onTurn = onTurn;
    this.#resting = Boolean(shown.resting);
    /** @type {Slots} */
    const slots = {
      ...shown,
      ...this.referee?.slots(moment),
      misfits: this.referee?.misfits() ?? 0,
      unsent: unsent().find((other) => other !== address) ?? "",
      offersSound: shown.lobby && load("sound", null) === null,
    };
    contract.names.forEach((_name, seat) => {
      const fines = moment.fines.filter((fine) => fine.seat === seat);
      slots[`fine.${seat}`] = fines.reduce((sum, fine) => sum + fine.points, 0) || "";
    });
    return slots;
  }

  // What changes by itself.
  passingSlots() {
    const padSlots = this.referee?.tick(this.#moment);
    const watch = drawStopwatch(this.#moment, this.referee?.readyFor);
    const buzzes = "vibrate" in navigator && own().seat >= 0;
    return {
      ...padSlots,
      ...watch,
      ...seatSlots(watch.horn || watch.unknown ? -1 : this.#onTurn),
      resting: this.#resting || watch.horn,
      ...callSlots(),
      ...disputeSlots(),
      problem: currentProblem()?.text ?? "",
      offline: this.cutOff(),
      needsTouch: needsTouch(),
      silent: untouched() && !needsTouch() && (sound.get() || buzzes),
    };
  }

  /** @param {Element} root The table, or a new skeleton before it is morphed in. */
  paint(root) {
    fill({ ...this.boardSlots(), ...this.passingSlots() }, root);
    all("#board", root)[0].dataset.seq = String(contract.seq);
    this.referee?.enable(this.#moment, root);
    markSeat(root);
    if (root !== table) drawQuestions(root);
  }

  /** @param {number} [freshMs] For how long controls that have changed take no tap. */
  draw(freshMs) {
    this.paint(table);
    table.toggleAttribute("data-drawn", true);
    table.toggleAttribute("data-offline", this.cutOff());
    callOut(this.#moment, this.#call, this.referee?.takesBack() ?? contract.takes_back);
    this.#passing = "";
    this.tick(freshMs);
  }

  /** @param {number} [freshMs] */
  tick(freshMs) {
    const slots = this.passingSlots();
    fill(slots, table);
    const asked = drawQuestions(table);
    drawCourse();
    this.coach?.(this.#moment);
    const alarm = currentProblem()?.seq === undefined ? slots.problem : "";
    for (const sheet of all("dialog")) sheet.dataset.alarm = slots.horn ? say("horn") : alarm;
    const passing = JSON.stringify({ ...slots, asked, seconds: "", watch: "", dealLeft: "" });
    if (passing !== this.#passing && (contract.may_tap || asked)) look(freshMs);
    this.#passing = passing;
  }
}
