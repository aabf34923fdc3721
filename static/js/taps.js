// From a button or a form into the queue, and what the referee is told if the tap is refused.

import { all, contract, on, say, setText } from "./dom.js";
import { misfits, setAside } from "./misfits.js";
import { readyFor } from "./pad.js";
import { actionOf } from "./predict.js";
import { currentProblem, tell } from "./problem.js";
import * as queue from "./queue.js";
import { isStale } from "./sheets.js";
import { isTimed } from "./stopwatch.js";
import { now } from "./time.js";

const LOOKING_MS = 5000; // So soon after a tap, a refusal needs only its reason.
const awaited = new Map(); // the forms of taps that have no answer yet, by the tap's id

let game, outlook;

export function start(rules, expected, onChange) {
  [game, outlook] = [rules, expected];
  queue.start({
    onChange,
    onConfirmed: (tap) => done(answer(tap)),
    onDelayed(tap, error) {
      done(answer(tap));
      if (error) tell({ text: error, seq: tap.seq });
    },
    onRefused,
  });
  document.addEventListener("overtaken", () => {
    if (contract.deed) tell({ text: say("overtaken", contract) });
    onChange();
  });
}

on("click", "button[data-tap]", (button) => {
  if (tap(button, bodyOf(button))) done(button);
});

on("submit", "form[data-tap]", (form, event) => {
  event.preventDefault();
  const checked = form.querySelector("[data-error]"); // It stays open until the server agrees.
  if (checked && [...awaited.values()].includes(form)) return;
  const fields = new URLSearchParams(new FormData(form));
  if (event.submitter?.name) fields.append(event.submitter.name, event.submitter.value);
  if (event.submitter?.dataset.without) fields.delete(event.submitter.dataset.without);
  const queued = tap(event.submitter ?? form, `${bodyOf(form)}&${fields}`, form);
  if (!queued) return;
  if (checked) awaited.set(queued.id, form);
  else done(form);
});

on("click", "[data-insist]", () => {
  const again = currentProblem()?.tap;
  if (again) enqueue(again, true);
});
on("input", "form[data-tap]", clearError);

// A sheet closes after its tap, unless the control is in something with data-stay.
function done(control) {
  control?.reset?.();
  if (!control?.closest("[data-stay]")) control?.closest("dialog")?.close();
}

export function bodyOf(control) {
  const { tap, aimed, target = aimed } = control.dataset;
  return target ? `${tap}&${new URLSearchParams({ target })}` : tap;
}

function tap(control, body, form) {
  if (!form && isStale(control)) return tell({ text: say("changed") });
  navigator.vibrate?.(10);
  // While it waits, the phone is sure neither of whose turn it is nor of the round.
  const { facts, waiting } = outlook();
  const label = (!waiting && game.deed(facts, actionOf(body))) || labelOf(control, form);
  const hands = (form ?? control).dataset.clock;
  return enqueue({ body, hands, label, ...(!waiting && { made_in: facts.round }) });
}

function enqueue(tap, insist) {
  const [t, moment] = [now(), outlook()];
  tell();
  return queue.add({ ...tap, t, ready: readyFor(moment, t), timed: isTimed(moment) }, insist);
}

// Words for a tap that the server has not described yet, taken from what was on the screen.
function labelOf(control, form) {
  const textOf = (element) => element?.textContent.replace(/\s+/g, " ").trim();
  const title = textOf(control.closest("dialog")?.querySelector("h2"));
  const filled = form ? [...all(":checked, input:not([type])", form)] : [];
  const values = filled.map((input) => input.dataset.label ?? input.value);
  const own = control.dataset.label ?? (control === form ? "" : textOf(control));
  return [...new Set([title, ...values, own])].filter(Boolean).join(" · ");
}

function answer(tap) {
  const form = awaited.get(tap.id);
  awaited.delete(tap.id);
  return form;
}

function onRefused(tap, { status, error, field, twin, beside }) {
  const form = answer(tap);
  const byTheRules = [400, 422].includes(status);
  if (twin) {
    done(form);
    tell({ text: error, tap });
  } else if (byTheRules && form?.closest("dialog[open]") && form.isConnected) {
    showInForm(form, error, field);
  } else if (byTheRules && now() - tap.t < LOOKING_MS && !queue.waiting().length && !misfits().length) {
    tell({ text: error, seq: tap.seq });
    document.dispatchEvent(new CustomEvent("refused", { detail: actionOf(tap.body) }));
  } else {
    setAside({ ...tap, reason: error, beside });
  }
}

function clearError(form) {
  for (const each of all("[aria-invalid]", form)) each.removeAttribute("aria-invalid");
  setText(form.querySelector("[data-error]"), "");
}

function showInForm(form, error, field) {
  const message = form.querySelector("[data-error]");
  const input = [...all("[data-field]", form)].find((each) => each.dataset.field === field);
  clearError(form);
  setText(message, input?.dataset.problem ?? error);
  if (input) {
    (input.closest("label") ?? input).after(message);
    input.setAttribute("aria-invalid", "true");
    input.focus();
  }
  message.scrollIntoView({ block: "nearest" });
}
