// The parts of a table's page that several modules use.

export const table = document.getElementById("table");
export const address = table.dataset.address;
export const board = () => document.getElementById("board");
export const all = (selector, root = document) => root.querySelectorAll(selector);
export const textOf = (element) => element?.textContent.replace(/\s+/g, " ").trim() ?? "";

export function setText(element, text) {
  if (element && element.textContent !== text) element.textContent = text;
}

export function on(type, selector, handle) {
  document.addEventListener(type, (event) => {
    const element = event.target.closest?.(selector);
    if (element) handle(element, event);
  });
}
