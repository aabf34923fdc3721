// Opening and closing sheets, keeping an open one true to the table, and the keyboard.

import { all, board, contract, morph, on, say, table } from "./dom.js";
import "./forms.js";
import { look } from "./guard.js";
import { patience } from "./post.js";
import { tell } from "./problem.js";

const panel = document.getElementById("panel");
const panelBody = document.getElementById("panel-body");
let shown = {}; // where the panel came from, and for which seq
let wanted; // the latest request for a panel, until it shows

const openSheet = () => document.querySelector("dialog[open]");
export const covered = () => Boolean(openSheet());

// Since asking for this panel, the person has closed a sheet, opened one or asked for another.
const comesLate = ({ request }) =>
  request?.method === "GET" && (request.action !== wanted?.request.action || openSheet() !== wanted.over);

// Between a new board and the sheet that goes with it.
export const isStale = (control) => panel.contains(control) && shown.seq !== contract.seq;

// Draws the open panel again for a new board, or closes it if it no longer applies.
export async function followTable(freshMs) {
  const asked = shown;
  if (!panel.open || !asked.address) return;
  const { seq } = contract;
  const request = { headers: { "HX-Request": "true" }, signal: patience() };
  const response = await fetch(asked.address, request).catch(() => null);
  const html = response?.ok && (await response.text().catch(() => null));
  if (asked !== shown || seq < asked.seq) return;
  asked.seq = seq;
  if (html) {
    await morph(panelBody, html);
    panelBody.dispatchEvent(new Event("followed", { bubbles: true }));
  } else if (response || !hasTyped(panel)) {
    panel.close();
  }
  look(freshMs);
}

const hasTyped = (dialog) =>
  [...all("input:not([type])", dialog)].some((input) => input.value !== input.defaultValue);

function showPanel(source) {
  shown = source;
  wanted = undefined;
  for (const other of all("dialog[open]", table)) other.close();
  if (!panel.open) panel.showModal();
  const title = panelBody.querySelector("h2");
  title.tabIndex = -1;
  title.focus();
  panel.scrollTop = 0;
  look();
}

document.addEventListener("htmx:config:request", (event) => {
  const { ctx } = event.detail;
  if (table.hasAttribute("data-offline")) {
    event.preventDefault();
    return unanswered();
  }
  const { aimed, target = aimed } = ctx.sourceElement.dataset;
  if (target) ctx.request.body.set("target", target);
  ctx.seq = contract.seq;
  ctx.over = openSheet();
  if (ctx.request.method === "GET") wanted = ctx;
});
document.addEventListener("htmx:before:swap", (event) => {
  if (comesLate(event.detail.ctx)) event.preventDefault();
});
document.addEventListener("htmx:after:swap", ({ detail: { ctx } }) => {
  if (!ctx.request) return;
  if (ctx.target !== panelBody || !ctx.text || comesLate(ctx)) return look();
  const fetched = ctx.request.method === "GET" && ctx.response.status === 200;
  showPanel({ address: fetched && ctx.request.action, seq: ctx.seq });
  if (ctx.seq !== contract.seq) followTable();
});
document.addEventListener("htmx:error", unanswered);

function unanswered() {
  tell({ text: say("needsServer") });
  dispatchEvent(new Event("unanswered"));
}

// With data-pick, that person is chosen in advance. The target goes to whatever has data-aimed.
on("click", "[data-dialog]", ({ dataset }) => {
  const dialog = document.getElementById(dataset.dialog);
  const choice = dataset.pick && dialog.querySelector(`[name=player][value="${dataset.pick}"]`);
  if (choice) choice.checked = true;
  for (const control of all("[data-aimed]", dialog)) control.dataset.aimed = dataset.target;
  dialog.showModal();
});
on("click", "[data-close]", (button) => button.closest("dialog").close());

// A tap beside a sheet closes it, unless that would lose something typed.
on("click", "dialog:not(#misfits)", (dialog, { target, clientX: x, clientY: y }) => {
  const { left, right, top, bottom } = dialog.getBoundingClientRect();
  const beside = target === dialog && (x < left || x > right || y < top || y > bottom);
  if (beside && !hasTyped(dialog)) dialog.close();
});

// What a person unfolds may lie below the edge of the sheet.
on("click", "dialog summary", ({ parentElement: fold }) => {
  const bringIntoView = () => {
    fold.scrollIntoView({ block: "nearest" });
    look();
  };
  if (!fold.open) fold.addEventListener("toggle", bringIntoView, { once: true });
});

// No choice outlasts its sheet: the next person to hold the phone may be another voter.
document.addEventListener(
  "close",
  ({ target }) => target.open || all("form", target).forEach((form) => form.reset()),
  true,
);
on("htmx:before:request", "[hx-post]", (control) => {
  control.reset?.();
  if (!control.closest("[data-stay]")) control.closest("dialog")?.close();
});

document.addEventListener("keydown", (event) => {
  const modified = event.ctrlKey || event.metaKey || event.altKey || event.repeat;
  if (modified || event.key.length !== 1 || covered() || !table.hasAttribute("data-drawn")) return;
  const key = CSS.escape(event.key.toUpperCase());
  const control = board().querySelector(`[aria-keyshortcuts~="${key}"]:not([hidden], [hidden] *)`);
  if (!control) return;
  event.preventDefault();
  control.click();
});
