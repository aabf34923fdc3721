// "What beats it?" is fetched anew after each pick, and whenever the table changes.

import { all, on } from "../../dom.js";

/** @type {HTMLElement | undefined} */
let picked;

on("change", "#what-beats input", (input) => (picked = input));

// A sheet that has been fetched gives its title the focus, which belongs to the pick here.
addEventListener("htmx:after:swap", () => picked?.focus());

// A morph leaves alone what a person has checked, but only the pick that was answered may show.
for (const type of ["followed", "unanswered"]) {
  addEventListener(type, () =>
    all("#what-beats").forEach((/** @type {any} */ form) => form.reset()),
  );
}
