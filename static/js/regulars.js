// Seats a group's regulars by tapping them, and draws who begins. It only fills in the form.

import { all, seatOf, seats } from "./seats.js";

const SECOND_TAP_MS = 400;
const regulars = all("[data-regular]");
const [draw] = all("[data-draw]");
const [drawn] = all("[data-drawn]");

const seated = () => seats.map((seat) => seat.value.trim()).filter(Boolean);

function type(field, value) {
  if (field.value === value) return;
  field.value = value;
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

const seatAll = (names) => seats.forEach((seat, index) => type(seat, names[index] ?? ""));

function show() {
  const full = seated().length === seats.length;
  for (const button of regulars) {
    const seat = seatOf(button.dataset.regular);
    button.setAttribute("aria-pressed", seat >= 0);
    button.firstElementChild.textContent = seat >= 0 ? seat + 1 : "";
    button.disabled = full && seat < 0;
  }
  if (draw) draw.disabled = seated().length < 2;
  drawn.textContent = "";
}

function onTap(selector, act) {
  for (const button of all(selector)) {
    let latest = -Infinity;
    button.addEventListener("click", ({ timeStamp }) => {
      if (timeStamp - latest < SECOND_TAP_MS) return;
      latest = timeStamp;
      act(button);
    });
  }
}

onTap("[data-regular]", ({ dataset: { regular } }) => {
  const own = seats[seatOf(regular)];
  type(own ?? seats.find((seat) => !seat.value.trim()), own ? "" : regular);
});

onTap("[data-seat-all]", ({ dataset }) => {
  seatAll(JSON.parse(dataset.seatAll));
  drawn.textContent = dataset.remark;
});

onTap("[data-draw]", () => {
  const names = seated();
  const first = Math.floor(Math.random() * names.length);
  const [opener] = all("[data-opener]");
  if (opener) type(opener, String(seatOf(names[first])));
  else seatAll([...names.slice(first), ...names.slice(0, first)]); // Seat 1 begins.
  drawn.textContent = draw.dataset.draw.replace("{}", () => names[first]);
});

// A phone's number pad may have no minus key.
onTap("[data-negate]", ({ nextElementSibling: total }) => {
  total.value = /^\s*[-−]/.test(total.value) ? total.value.replace(/[-−]/, "") : `−${total.value}`;
  total.focus();
});

for (const seat of seats) seat.addEventListener("input", show);
addEventListener("pageshow", show);
show();
