// Why the latest tap came to nothing. It shows in a notice, which never covers the pad.

import { contract, on } from "./dom.js";

const PASSING_MS = 8000;

/**
 * With `seq` it stays until the table moves on. With `tap` that can be entered again.
 * @typedef {{ text: string, seq?: number, tap?: any }} Problem
 * @type {(Problem & { until: number }) | undefined}
 */
let problem;

/** @param {Problem} [latest] */
export function tell(latest) {
  problem = latest && { ...latest, until: performance.now() + PASSING_MS };
}

export function currentProblem() {
  if (!problem) return undefined;
  const { seq, until } = problem;
  if (seq === undefined ? performance.now() > until : contract.seq > seq) problem = undefined;
  return problem;
}

on("click", "[data-forget]", () => tell());
