// Picking a card on the pad of judged play. Once it is sent, nothing stays picked: if it is
// refused, the player may well lay another, and no later tap must send the first again.

/** @import { Slots } from "../../contract.js" */
/** @import { Facts } from "./facts.js" */
import { all, byId, on, say } from "../../dom.js";

/** @type {Record<string, string | undefined>} Its rule, suit and rank, in any order. */
let picked = {};
let pickedFor = "";

on("click", "[data-part]", ({ dataset: { part }, value }) => {
  picked[part] = picked[part] === value ? undefined : value;
  const { rule = "", suit, rank } = picked;
  if (!suit || !rank) return;
  picked = {};
  const [cardField, ruleField, send] = all("#play > *");
  cardField.setAttribute("value", rank + suit);
  ruleField.setAttribute("value", rule);
  send.click();
});

/** @type {(facts: Facts, play: (facts: Facts, action: object) => unknown) => Slots} */
export function picks(facts, play) {
  if (facts.over) /** @type {HTMLDialogElement | null} */ (byId("lose-dialog"))?.close();
  /** @param {string} rule */
  const free = (rule) => Boolean(play(facts, { type: "play", rule }));
  // Half a card is one player's answer to one top card, and goes when either does.
  const turn = [facts.round, facts.over, facts.judged, facts.due, facts.top, facts.rules].join();
  if (turn !== pickedFor) [picked, pickedFor] = [{}, turn];
  if (!facts.judged) return {};

  const begin = picked.rule || facts.first_card ? "tapCard" : "tapAny";
  /** @type {Slots} */
  const slots = { prompt: say(picked.suit ? "tapRank" : picked.rank ? "tapSuit" : begin) };
  const rules = [...facts.pairs.flat(), "revers"];
  for (const key of [...rules, ..."SHDC23456789JQKA", "10"]) {
    slots[`picked.${key}`] = Object.values(picked).includes(key);
  }
  for (const rule of rules) slots[`free.${rule}`] = free(rule);
  return slots;
}
