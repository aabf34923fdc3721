// The coach of a practice table. It finds its step from the table itself, and lets only that
// step's control be tapped.

/** @import { Board, Outlook } from "./contract.js" */
import { address, all, byId, contract, on, setText, table } from "./dom.js";
import { pending } from "./queue.js";
import { load, save } from "./storage.js";

const PROGRESS = `coach:${address}`; // "done" or "left", once it is
const HARMLESS = "#rules, #panel, #misfits, #questions, #coach, [data-close], [hidden]";

/** @param {Board["whereabouts"]} whereabouts */
export function coach(whereabouts) {
  const [banner, steps] = [byId("coach"), [...all("#coach p")]];
  const inSheet = Object.assign(document.createElement("p"), { id: "coach-note" });
  /** @type {HTMLElement | undefined} */
  let due;
  let step = steps[0];
  banner.hidden = load(PROGRESS) === "left";

  /** @param {Outlook} moment */
  function draw(moment) {
    const undone = pending().at(-1)?.body.startsWith("type=undo") ?? contract.takes_back;
    const at = whereabouts(moment);
    const find = (/** @type {string} */ name) => steps.find(({ dataset }) => dataset.at === name);
    const lastWord = byId("last-word");
    step = (!load(PROGRESS) && ((undone && find(`${at} again`)) || find(at))) || lastWord;
    if (step === lastWord && !load(PROGRESS)) save(PROGRESS, "done");
    for (const each of steps) each.hidden = each !== step;
    /** @type {string[]} */
    const selectors = banner.hidden ? [] : (step.dataset.controls?.split(" ") ?? []);
    table.toggleAttribute("data-coached", selectors.length > 0);

    // A sheet shuts everything else off, so the coach's words go into it.
    const sheet = document.querySelector("dialog[open]");
    const next = selectors
      .flatMap((selector) => [...all(selector, sheet ?? table)])
      .find((control) => !control.matches("[aria-pressed=true], :has(:checked)"));
    setText(inSheet, String(step.textContent));
    if (!sheet || !next) inSheet.remove();
    else if (!sheet.contains(inSheet)) sheet.querySelector("h2")?.after(inSheet);
    if (next !== due) {
      due?.removeAttribute("aria-describedby");
      if (sheet) next?.scrollIntoView({ block: "nearest" }); // With a large font the sheet scrolls.
    }
    due = next;
    due?.setAttribute("aria-describedby", sheet ? inSheet.id : "coach-words");
  }

  /** @param {Event} event */
  function keepToTheScript(event) {
    const control = event.target instanceof Element && event.target.closest("button, label");
    if (!control || control === due || !table.hasAttribute("data-coached")) return;
    if (control.closest(HARMLESS) || (control.id === "undo" && step !== steps[0])) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    banner.animate({ filter: ["brightness(0.6)", "none"] }, 500);
  }

  document.addEventListener("click", keepToTheScript, true);
  on("click", "#leave", () => {
    banner.hidden = true;
    save(PROGRESS, "left");
  });
  return draw;
}
