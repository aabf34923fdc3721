// The parts of a table's page that several modules use.

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
export const table = byId("table");
export const address = String(table.dataset.address);
export const board = () => byId("board");

/** @type {(selector: string, root?: ParentNode) => NodeListOf<HTMLElement>} */
export const all = (selector, root = document) => root.querySelectorAll(selector);

/** @type {import("./contract.js").Contract} */
export let contract = JSON.parse(String(table.dataset.contract));
let words = JSON.parse(String(board().dataset.words));

/**
 * Takes in a board from the stream, and gives it back if it brings a new skeleton.
 * @param {string} html
 */
export function receive(html) {
  const { content } = Object.assign(document.createElement("template"), { innerHTML: html });
  const [sent, skeleton] = all("[data-contract], [data-words]", content);
  contract = JSON.parse(String(sent.dataset.contract));
  if (!skeleton) return undefined;
  words = JSON.parse(String(skeleton.dataset.words));
  table.dataset.edition = sent.dataset.edition;
  return sent;
}

/** @param {unknown} value */
export const written = (value) =>
  typeof value === "number"
    ? String(value).replace(".", contract.decimal_mark).replace("-", "−")
    : String(value);

/** @type {(word: string, values?: Record<string, unknown>) => string} */
export function say(word, values = {}) {
  if (!(word in words)) throw new Error(`The board has no word "${word}".`);
  return String(words[word]).replace(/%\((\w+)\)s/g, (_gap, name) => written(values[name]));
}

/** @param {string[]} names */
export const listed = (names) =>
  names.length > 1
    ? say("and", { most: names.slice(0, -1).join(", "), last: names.at(-1) })
    : names.join();

/** @type {(element: Element | null, text: string) => void} */
export function setText(element, text) {
  if (element && element.textContent !== text) element.textContent = text;
}

/** @type {(type: string, selector: string, handle: (element: any, event: any) => void) => void} */
export function on(type, selector, handle) {
  document.addEventListener(type, (event) => {
    const element = event.target instanceof Element && event.target.closest(selector);
    if (element) handle(element, event);
  });
}

/**
 * Morphed, since replacing a button under a finger loses the touch.
 * @type {(target: Element, text: string) => Promise<void>}
 */
export const morph = (target, text) =>
  htmx.swap({ text, target, swap: "innerMorph", sourceElement: table });
