// The table as this phone expects it: the server's word, and its own taps on top.

import { contract } from "./dom.js";
import { predict } from "./predict.js";
import { pending } from "./queue.js";

export let game;
export const playBy = (rules) => (game = rules);

export const outlook = () => predict(contract, pending(), game);
