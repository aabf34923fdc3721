// Opening and closing dialogs, and the keyboard.

import { all, board, on, setText, table } from "./dom.js";
import "./forms.js";

const panel = document.getElementById("panel");
const panelBody = document.getElementById("panel-body");

function showPanel() {
  if (!panel.open) panel.showModal();
  const title = panelBody.querySelector("h2");
  title.tabIndex = -1;
  title.focus();
  panel.scrollTop = 0;
}

on("click", "[data-dialog]", (button) => document.getElementById(button.dataset.dialog).showModal());
on("click", "[data-close]", (button) => button.closest("dialog").close());

// A tap beside a dialog closes it, unless that would lose something typed.
on("click", "dialog:not(#misfits)", (dialog, { target, clientX: x, clientY: y }) => {
  const { left, right, top, bottom } = dialog.getBoundingClientRect();
  const beside = target === dialog && (x < left || x > right || y < top || y > bottom);
  if (beside && ![...all("input:not([type])", dialog)].some((input) => input.value)) dialog.close();
});

// No choice outlasts its dialog: the next person to hold the phone may be another voter.
document.addEventListener(
  "close",
  ({ target }) => target.open || all("form", target).forEach((form) => form.reset()),
  true,
);
on("htmx:before:request", "form[hx-post]", (form) => form.closest("dialog").close());

document.addEventListener("htmx:after:swap", ({ detail }) => {
  if (detail.ctx.target === panelBody && detail.ctx.text) showPanel();
});
document.addEventListener("htmx:error", () => {
  panelBody.innerHTML = '<h2 id="panel-title"></h2>';
  setText(panelBody.firstChild, table.dataset.unreachable);
  showPanel();
});

document.addEventListener("keydown", (event) => {
  const modified = event.ctrlKey || event.metaKey || event.altKey || event.repeat;
  if (modified || event.key.length !== 1 || document.querySelector("dialog[open]")) return;
  const key = CSS.escape(event.key.toUpperCase());
  const button = board().querySelector(`[aria-keyshortcuts~="${key}"]:not([hidden], [hidden] *)`);
  if (!button) return;
  event.preventDefault();
  button.click();
});
