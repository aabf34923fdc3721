import { on } from "../../dom.js";

// "Does it beat?" is asked again after each change. A new top card replaces the one picked.
let asked;

on("change", "#two-cards", (form) => (asked = { form, top: form.dataset.top, picks: new FormData(form) }));

document.addEventListener("followed", () => {
  const form = document.getElementById("two-cards");
  if (!form) return;
  form.reset();
  if (form !== asked?.form) return;
  for (const [name, value] of asked.picks) {
    if (name.startsWith("card") || form.dataset.top === asked.top) form.elements[name].value = value;
  }
  form.dispatchEvent(new Event("change", { bubbles: true }));
});
