// The name fields of the set-up and paper forms.

export const seats = /** @type {HTMLInputElement[]} */ ([
  ...document.querySelectorAll('input[name="players[]"]'),
]);

/**
 * Only for what a form shows while it is typed. The server decides who is who.
 * @param {string} name
 */
const plain = (name) =>
  name.normalize("NFKC").replace(/\s+/g, " ").replace(/[‘’`]/g, "'").trim().toLowerCase();

/**
 * @param {string} name
 * @returns {number} the seat that holds it, or -1
 */
export const seatOf = (name) => seats.findIndex((seat) => plain(seat.value) === plain(name));
