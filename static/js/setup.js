// The set-up form. What is typed outlasts a change of language or game, and the line
// over the house rules says what is chosen.

import { seatOf, seats, showSeats } from "./seats.js";

const form = /** @type {HTMLFormElement} */ (document.querySelector("form[data-address]"));
const fields = /** @type {HTMLInputElement[]} */ ([
  ...form.querySelectorAll("input:not([type=hidden]), select"),
]);
const game = String(new FormData(form).get("game"));

/** @param {string} id */
const input = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

/** @param {HTMLInputElement} field */
const ticks = (field) => field.type === "radio" || field.type === "checkbox";

// A refused form is shown at the address that it was sent to, which cannot be fetched again.
history.replaceState(null, "", form.dataset.address);

// Back may bring up the page as it was left, which would not offer the table just opened.
addEventListener("pageshow", (event) => event.persisted && location.reload());
history.scrollRestoration = "manual";

/**
 * Names are the same in any game. House rules are each game's own.
 * @param {HTMLInputElement} field
 */
const keyOf = (field) =>
  seats.includes(field) ? field.id : `${game} ${field.id || field.name + field.value}`;

/** @type {Record<string, string | boolean>} */
const draft = JSON.parse(sessionStorage.getItem("set-up") ?? "{}");
sessionStorage.removeItem("set-up");

for (const field of fields) {
  const kept = draft[keyOf(field)];
  if (typeof kept === "boolean") field.checked = kept;
  else field.value = kept ?? field.value;
}

function keepDraft() {
  for (const field of fields) draft[keyOf(field)] = ticks(field) ? field.checked : field.value;
  sessionStorage.setItem("set-up", JSON.stringify(draft));
}

document.querySelector(".languages")?.addEventListener("submit", keepDraft);
for (const link of document.querySelectorAll(".tabs a")) link.addEventListener("click", keepDraft);

// Choices that stand for a seat take the name typed for it.
for (const label of /** @type {NodeListOf<HTMLElement>} */ (
  form.querySelectorAll("[data-name-of]")
)) {
  const seat = input(label.dataset.nameOf ?? "");
  const unnamed = label.textContent;
  const update = () => {
    label.textContent = seat.value.trim() || unnamed;
    label.hidden = !seat.value.trim();
  };
  seat.addEventListener("input", update);
  update();
}

// One box can stand for several.
for (const box of fields.filter((field) => field.dataset.ticks)) {
  const several = fields.filter((field) => field.matches(box.dataset.ticks ?? ""));
  const update = () => (box.checked = several.every((each) => each.checked));
  box.addEventListener("input", () => several.forEach((each) => (each.checked = box.checked)));
  form.addEventListener("input", update);
  update();
}

form.addEventListener("input", showSeats);
showSeats();

/**
 * @param {HTMLInputElement} field
 * @returns {string} its part of the line of chosen rules, if it has one
 */
function said(field) {
  const value = field.value.trim();
  const says = JSON.parse(field.dataset.says ?? "{}");
  if (!value) return says[""] ?? "";
  if ((ticks(field) && !field.checked) || field.querySelector(":checked[hidden]")) return "";
  if (field.dataset.owner) {
    const owner = input(field.dataset.owner);
    const spellings = [owner.value, ...JSON.parse(owner.dataset.also ?? "[]")];
    const plays = owner.value.trim() && spellings.some((name) => seatOf(name) >= 0);
    return plays && value !== "0" ? `${owner.value} −${value.replace(/^[-−]/, "")}` : "";
  }
  const shown = field.querySelector(":checked")?.textContent ?? value;
  return (says[value] ?? says["*"] ?? "").replace("{}", () => shown);
}

const chosen = form.querySelector("[data-chosen]");
if (chosen) {
  const update = () =>
    (chosen.textContent = [...new Set(fields.map(said))].filter(Boolean).join(" · "));
  form.addEventListener("input", update);
  update();
}
