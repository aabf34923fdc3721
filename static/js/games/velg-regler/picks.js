// Picking a card on the pad of judged play.

import { on, say } from "../../dom.js";
import { outlook } from "../../outlook.js";

let picked = {}; // rule, suit and rank, in any order; `refusedOn` if they have been tried

on("click", "[data-part]", ({ dataset: { part }, value }) => {
  // After a refusal, a rule is another try with the same card, and all else begins a new one.
  if (picked.refusedOn && part !== "rule") picked = { rule: picked.rule };
  picked[part] = picked[part] === value ? undefined : value;
  if (picked.suit && picked.rank) send(picked);
});

on("click", "#clear", () => {
  picked = {};
});

document.addEventListener("refused", ({ detail: { type, card, rule } }) => {
  if (type !== "play") return;
  picked = { rule: rule || undefined, suit: card.at(-1), rank: card.slice(0, -1), refusedOn: position() };
});

function send({ rule = "", suit, rank }) {
  const form = document.getElementById("play");
  form.elements.card.value = rank + suit;
  form.elements.rule.value = rule;
  picked = {};
  form.querySelector("button").click();
}

function position() {
  const { round, due, top } = outlook().facts;
  return `${round} ${due} ${top}`;
}

export function picks(facts, play) {
  if (facts.over) document.getElementById("lose-dialog")?.close();
  const free = (rule) => Boolean(play(facts, { type: "play", rule }));
  const outdated = picked.refusedOn && picked.refusedOn !== position();
  if (facts.over || !facts.judged || outdated) picked = {};
  if (picked.rule && !free(picked.rule)) picked.rule = undefined;

  const slots = { prompt: say(nextStep(facts)) };
  const rules = [...facts.pairs.flat(), "revers"];
  for (const key of [...rules, ..."SHDC23456789JQKA", "10"]) slots[`picked.${key}`] = Object.values(picked).includes(key);
  for (const rule of rules) slots[`free.${rule}`] = free(rule);
  return slots;
}

function nextStep(facts) {
  if (picked.refusedOn) return "tapAgain";
  if (picked.suit || picked.rank) return picked.suit ? "tapRank" : "tapSuit";
  return picked.rule || facts.first_card ? "tapCard" : "tapAny";
}
