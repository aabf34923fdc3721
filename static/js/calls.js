// Calls: what has just happened. The screen, the voice and a screen reader get the same words, once.

/** @import { Fine, Moment } from "./contract.js" */
import { byId, contract, say } from "./dom.js";
import { speak, whistle } from "./sound.js";

const CALL_MS = 6000;

/** @type {Set<string> | undefined} The fines that this page has met. */
let met;
/** @type {(Fine & { until: number })[]} */
let fines = [];
let said = { text: "", seq: contract.seq, until: 0 };
/** @type {unknown} */
let gamesCall;
let hasCalled = false;

/** @param {Fine} fine */
const who = ({ seat, reason }) =>
  say("fine", { name: contract.names[seat], reason: say(`for.${reason}`) });
/** @param {Fine} fine */
const cost = ({ points }) => (points === 1 ? say("point") : say("points", { points }));

/**
 * Nothing is called that was there when the page loaded, or that an Undo has brought back.
 * @type {(moment: Moment, call: unknown, takesBack: boolean) => void}
 */
export function callOut(moment, call, takesBack) {
  const [until, quiet] = [performance.now() + CALL_MS, !met || takesBack];
  const fresh = quiet ? [] : moment.fines.filter(({ id }) => !met?.has(id));
  const stands = (/** @type {Fine} */ { id, seat }) =>
    moment.fines.some((fine) => fine.id === id && fine.seat === seat);
  fines = [...(takesBack ? fines.filter(stands) : fines), ...fresh.map((f) => ({ ...f, until }))];
  met ??= new Set();
  for (const { id } of moment.fines) met.add(id);

  const lines = fresh.map((fine) => `${who(fine)}, ${cost(fine)}.`);
  if (contract.seq !== said.seq && contract.said.length) {
    said = { text: contract.said.join(" "), seq: contract.seq, until };
    lines.push(said.text);
  }
  if (call && call !== gamesCall && !quiet) lines.push(String(call));
  gamesCall = call;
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
    called: fines.map(who).join(" · "),
    "called.cost": fines.map(cost).join(" · "),
    said: said.seq === contract.seq || t < said.until ? said.text : "",
  };
}

/** @param {string} words For screen readers. */
export function announce(words) {
  const log = byId("announcer");
  log.append(Object.assign(document.createElement("p"), { textContent: words }));
  if (log.children.length > 3) log.firstElementChild?.remove();
}
