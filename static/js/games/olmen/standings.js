// Everyone's place among the totals, and what it means. Like companion/games/olmen/middle.py.

/** @import { Slots } from "../../contract.js" */
import { contract, listed, say, written } from "../../dom.js";
import { own } from "../../seat.js";
import { marks } from "../../slots.js";

/** @typedef {{ seat: number, name: string, total: number }} Place */

/** @type {(totals: number[], phase: string) => Slots} */
export function standings(totals, phase) {
  const line = totals
    .map((total, seat) => ({ seat, total, name: contract.names[seat] }))
    .sort((a, b) => a.total - b.total || b.seat - a.seat);
  const [low, high] = [(line.length - 1) >> 1, line.length >> 1];
  const level = line[0].total === line.at(-1)?.total;
  const middle = [line[low].total, line[high].total];
  // Several who have nothing yet are in the middle only by default.
  const atZero = line.filter(({ total }) => !total && middle.includes(total));
  const open = ["dealing", "playing"].includes(phase) && (level || atZero.length > 1);
  const losers = open ? [] : line.filter(({ total }) => middle.includes(total));
  const names = listed(losers.map(({ name }) => name).reverse());
  const standing = open
    ? say(level ? "level" : "early")
    : say(losers.length > 1 ? "share" : "alone", { names, name: names });
  const me = line.find(({ seat }) => seat === own().seat);
  const told = open || (!me && losers.length > 1) ? standing : outlook(me, line, losers);
  /** @type {Slots} */
  const slots = { standing, outlook: told, margin: me && !open && phase === "dealing" ? told : "" };
  line.forEach((place, at) => {
    const { seat, total } = place;
    slots[`place.${seat}`] = marks({
      [`at-${at}`]: true,
      [at > high ? "past-two" : "past-one"]: at >= low,
      edge: at === low - 1 || at === high,
      loses: losers.includes(place),
    });
    slots[`losing.${seat}`] = losers.includes(place);
    slots[`total.${seat}`] = total;
    slots[`digits.${seat}`] = written(total).length > 4 ? "many" : "few";
    slots[`gap.${seat}`] = level || at === line.length - 1 ? "" : line[at + 1].total - total;
  });
  return slots;
}

/**
 * How far this phone's owner is from the middle, or else the middle's two ways out.
 * @type {(me: Place | undefined, line: Place[], losers: Place[]) => string}
 */
function outlook(me, line, losers) {
  /** @type {(from: Place, to?: Place) => string} */
  const beside = (from, to) =>
    to
      ? say(from.total > to.total ? "above" : "below", {
          name: to.name,
          points: Math.abs(from.total - to.total),
        })
      : "";
  const [lowest, highest] = [losers[0], losers[losers.length - 1]];
  if (me && !losers.includes(me)) {
    return say("safe", { gap: beside(me, me.total > highest.total ? highest : lowest) });
  }
  const up = beside(me ?? highest, line[line.indexOf(highest) + 1]);
  const down = beside(me ?? lowest, line[line.indexOf(lowest) - 1]);
  const [gaps, names] = [
    [up, down].filter(Boolean).join(", "),
    listed(losers.map(({ name }) => name)),
  ];
  return say(me ? "youLose" : "loses", { gaps, names });
}
