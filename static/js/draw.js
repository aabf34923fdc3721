// The one painter: it works out the value of every slot on the board, and fills it in.

/** @import { Outlook, Slots } from "./contract.js" */
import { needsTouch } from "./awake.js";
import { offline } from "./connection.js";
import { address, all, board, byId, contract, on, say, table } from "./dom.js";
import { look } from "./guard.js";
import { currentProblem } from "./problem.js";
import { isDisputed, markSeat, seatSlots } from "./seat.js";
import { fill } from "./slots.js";
import { speak, whistle } from "./sound.js";
import { drawStopwatch } from "./stopwatch.js";
import { load, save } from "./storage.js";

/**
 * `show` comes from the game's board.js. `referee` is there once this phone may tap.
 * @type {{ show: (moment: any) => Slots, referee?: typeof import("./referee.js").referee }}
 */
export const painter = { show: () => ({}) };

const ANSWERED = `answered:${address}`;
const whistled = new Set(contract.now.fines.map((fine) => fine.id));
/** @type {Outlook} */
let moment = contract.now;
/** @type {Slots | undefined} */
let drawn;
let notices = "";
let problem = "";

export const cutOff = () => offline || Boolean(painter.referee?.stuck());

// What changes with a board or a tap.
export function boardSlots() {
  moment = painter.referee?.outlook() ?? contract.now;
  const late = moment.fines.find((fine) => fine.overtime);
  const shown = painter.show(moment);
  /** @type {Slots} */
  const slots = {
    ...shown,
    ...seatSlots(shown.onTurn),
    ...painter.referee?.slots(moment),
    said: contract.said.join(" "),
    late: late ? say("late", { name: contract.names[late.seat], points: late.points }) : "",
    "late.id": late?.id ?? "",
  };
  contract.names.forEach((_name, seat) => {
    const own = moment.fines.filter((fine) => fine.seat === seat);
    slots[`fine.${seat}`] = own.reduce((sum, fine) => sum + fine.points, 0) || "";
  });
  return slots;
}

// What changes by itself.
export function passingSlots() {
  return {
    ...painter.referee?.tick(moment),
    ...drawStopwatch(moment, painter.referee?.readyFor),
    problem: currentProblem()?.text ?? "",
    disputed: isDisputed(),
    offline: cutOff(),
    needsTouch: needsTouch(),
  };
}

/** @param {Element} root The table, or a new skeleton before it is morphed in. */
export function paint(root) {
  const slots = boardSlots();
  fill({ ...slots, ...passingSlots() }, root);
  all("#board", root)[0].dataset.seq = String(contract.seq);
  painter.referee?.enable(moment, root);
  markSeat(root);
  hideAnswered(root);
  return slots;
}

/** @param {number} [freshMs] For how long controls that have changed take no tap. */
export function draw(freshMs) {
  const slots = paint(table);
  table.toggleAttribute("data-drawn", true);
  table.toggleAttribute("data-offline", cutOff());
  if (drawn && slots.call && slots.call !== drawn.call) speak(`${slots.call}.`);
  drawn = slots;
  for (const { id } of moment.fines.filter((fine) => !fine.overtime && !whistled.has(fine.id))) {
    whistled.add(id);
    whistle();
  }
  notices = "";
  tick(freshMs);
}

/** @param {number} [freshMs] */
export function tick(freshMs) {
  const slots = passingSlots();
  fill(slots, table);
  hideAnswered(table);
  const passing = currentProblem()?.seq === undefined ? slots.problem : "";
  for (const sheet of all("dialog")) sheet.dataset.alarm = slots.horn ? say("horn") : passing;
  const showing = JSON.stringify({ ...slots, seconds: "", watch: "", dealLeft: "" });
  if (showing !== notices && (contract.may_tap || slots.disputed)) look(freshMs);
  notices = showing;
  if (slots.problem && slots.problem !== problem) announce(slots.problem);
  problem = slots.problem;
}

/** @param {string} words For screen readers. */
export function announce(words) {
  const line = Object.assign(document.createElement("p"), { textContent: words });
  byId("announcer").replaceChildren(line);
}

// Where play stands, in words.
export const situation = () => drawn?.situation || all("h2", board())[0].innerText;

/** @param {HTMLElement} notice */
const questionOf = ({ dataset }) => [dataset.question, dataset.target].join();

/** @param {Element} root */
function hideAnswered(root) {
  for (const notice of all("[data-question]", root)) {
    if (load(ANSWERED, []).includes(questionOf(notice))) notice.hidden = true;
  }
}

on("click", "[data-dismiss]", (button) => {
  const question = questionOf(button.closest("[data-question]"));
  save(ANSWERED, [...load(ANSWERED, []).slice(-50), question]);
});
