// Calls: what has just happened. The screen, the voice and a screen reader get the same words, once.

/** @import { Fine, Moment } from "./contract.js" */
import { byId, contract, say } from "./dom.js";
import { speak, whistle } from "./sound.js";

const CALL_MS = 6000;

/** @type {Set<string> | undefined} The fines that this page has met. */
let met;
/** @type {(Fine & { who: string, cost: string, until: number })[]} */
let fines = [];
let said = { text: "", seq: contract.seq, until: 0 };
let before = { seq: contract.seq, round: 0, calls: [""] };
let hasCalled = false;

/** @param {Fine} fine */
const inWords = (fine) => ({
  ...fine,
  who: say("fine", { name: contract.names[fine.seat], reason: say(`for.${fine.reason}`) }),
  cost: fine.points === 1 ? say("point") : say("points", fine),
  until: performance.now() + CALL_MS,
});

/**
 * Nothing is called that was there when the page loaded, or that an Undo has brought back.
 * @type {(moment: Moment, call: string, takesBack: boolean) => void}
 */
export function callOut({ fines: standing, facts: { round } }, call, takesBack) {
  const quiet = !met || takesBack;
  const fresh = quiet ? [] : standing.filter(({ id }) => !met?.has(id)).map(inWords);
  const overtaken = takesBack || contract.seq > before.seq + 1;
  if (overtaken) {
    fines = fines.filter((was) => standing.some((is) => is.id === was.id && is.seat === was.seat));
  }
  if (round !== before.round || (overtaken && !contract.takes_back)) said.text = "";
  fines.push(...fresh);
  met ??= new Set();
  for (const { id } of standing) met.add(id);

  const lines = fresh.map(({ who, cost }) => `${who}, ${cost}.`);
  if (contract.seq !== said.seq && contract.said.length) {
    said = { text: contract.said.join(" "), seq: contract.seq, until: performance.now() + CALL_MS };
    lines.push(said.text);
  }
  const calls = [...contract.headlines, call];
  if (!quiet) lines.push(...calls.filter((each) => each && !before.calls.includes(each)));
  before = { seq: contract.seq, round, calls };
  if (fresh.some(({ reason }) => reason !== "overtime")) whistle();
  if (!lines.length) return;
  speak(lines.join(" "));
  announce(lines.join(" "));
  hasCalled = true;
}

/** @param {string} words Screen readers are told of every move, unless a call has told of it. */
export function announceMove(words) {
  if (!hasCalled) announce(words);
  hasCalled = false;
}

// A call outlasts the next card, so that quick play cannot cut it short.
export function callSlots() {
  const t = performance.now();
  fines = fines.filter(({ until }) => t < until).slice(-2);
  return {
    called: fines.map(({ who }) => who).join(" · "),
    "called.cost": fines.map(({ cost }) => cost).join(" · "),
    said: said.seq === contract.seq || t < said.until ? said.text : "",
  };
}

/** @param {string} words For screen readers. */
export function announce(words) {
  const log = byId("announcer");
  log.append(Object.assign(document.createElement("p"), { textContent: words }));
  if (log.children.length > 3) log.firstElementChild?.remove();
}
