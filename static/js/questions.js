// The one queue of all that needs an answer. One question shows, with a button to the next.

import { announce } from "./calls.js";
import { address, all, on, say, setText } from "./dom.js";
import { load, save } from "./storage.js";

const PUT_ASIDE = `answered:${address}`;

/** @type {string[]} */
let open = [];
let shown = "";
let doubtsWanted = false;

/** @param {HTMLElement} question */
const nameOf = ({ dataset }) => [dataset.question, dataset.target].join();

/** @param {HTMLElement} question */
function isOpen(question) {
  const { doubt } = question.dataset;
  if (doubt && doubtsWanted) return true;
  return doubt !== "quiet" && !load(PUT_ASIDE, []).includes(nameOf(question));
}

/**
 * A new question comes to the front. Gives the name of the one that shows.
 * @param {Element} root
 */
export function drawQuestions(root) {
  const every = [...all("[data-question]", root)];
  const questions = every.filter((question) => !question.hidden && isOpen(question));
  const fresh = questions.filter((question) => !open.includes(nameOf(question)));
  for (const question of fresh) announce(String(question.firstElementChild?.textContent));
  open = questions.map(nameOf);
  if (fresh.length || !open.includes(shown)) shown = fresh.length ? nameOf(fresh[0]) : open[0];
  if (!questions.some(({ dataset }) => dataset.doubt)) doubtsWanted = false;

  for (const each of every) each.toggleAttribute("data-shown", nameOf(each) === shown);
  const [step] = all("#next-question", root);
  step.toggleAttribute("hidden", open.length < 2);
  setText(step.firstElementChild, say("ofQuestions", { number: place() + 1, count: open.length }));
  return shown && `${shown} ${open.length}`;
}

const place = () => open.indexOf(shown);

on("click", "#next-question", () => (shown = open[(place() + 1) % open.length]));

on("click", "[data-dismiss]", (button) => {
  const question = button.closest("[data-question]");
  save(PUT_ASIDE, [...load(PUT_ASIDE, []).slice(-50), nameOf(question)]);
  if (question.dataset.doubt) doubtsWanted = false;
});

// The mark on the totals brings back each doubt about them.
on("click", "#doubt", () => {
  doubtsWanted = true;
  shown = [...all("[data-doubt]:not([hidden])")].map(nameOf)[0];
});
