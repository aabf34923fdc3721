// The row of cards on the table, with those that the server has not confirmed yet.

import { all, board, textOf } from "./dom.js";

// Pending cards fill the free places, and start a new row when those run out.
// Returns whether the row is full, holds a missed card, and has no winner yet.
export function drawCards(taps, undone) {
  const row = board().querySelector("[data-places]");
  if (!row) return false;
  const places = [...row.children];
  const down = [...all("[data-down] .card", row)].map((card) => ({ card: textOf(card) }));
  const onBoard = down.slice(0, Math.max(0, down.length - undone));

  let cards = onBoard;
  let settled = false;
  for (const tap of taps.filter((tap) => tap.card || tap.settles !== undefined)) {
    if (settled || (tap.card && cards.length === places.length)) cards = [];
    if (tap.card) cards.push(tap);
    settled = !tap.card;
  }

  const ahead = cards !== onBoard || (!down.length && cards.length > 0);
  row.classList.toggle("ahead", ahead);
  places.forEach(({ firstElementChild: place }, index) => {
    if (cards[index]?.id) place.dataset.pending = cards[index].card;
    else delete place.dataset.pending;
  });
  return !settled && cards.length === places.length && cards.some(({ card }) => card === "?");
}
