// Writes named values into a board's skeleton, wherever its template has left a slot:
//   data-text="NAME"  its text             data-if="NAME" or "!NAME"  whether it shows
//   data-is="NAME"    its data-marks       data-aims="NAME"           the `target` of its tap
//   data-able="NAME"  whether it is on     data-pressed="NAME"        its aria-pressed

import { all, setText, written } from "./dom.js";

const SLOTS = "[data-text], [data-if], [data-is], [data-aims], [data-able], [data-pressed]";

/** @type {(element: Element, attribute: string, value: string) => void} */
function set(element, attribute, value) {
  if (element.getAttribute(attribute) !== value) element.setAttribute(attribute, value);
}

/** @type {(values: import("./contract.js").Slots, root: Element) => void} */
export function fill(values, root) {
  for (const slot of all(SLOTS, root)) {
    const { text = "", if: when = "", is = "", aims = "", able = "", pressed = "" } = slot.dataset;
    if (text in values) setText(slot, written(values[text]));
    if (is in values) set(slot, "data-marks", String(values[is]));
    if (aims in values) set(slot, "data-target", String(values[aims]));
    if (able in values) slot.toggleAttribute("disabled", !values[able]);
    if (pressed in values) set(slot, "aria-pressed", String(values[pressed]));
    const name = when.replace("!", "");
    if (name in values) {
      const hidden = slot.toggleAttribute("hidden", Boolean(values[name]) !== (name === when));
      if (slot.localName === "fieldset") slot.toggleAttribute("disabled", hidden);
    }
  }
}

/** @param {Record<string, unknown>} conditions Gives the names of those that hold. */
export const marks = (conditions) =>
  Object.keys(conditions)
    .filter((name) => conditions[name])
    .join(" ");
