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

/** @param {string} selector */
export const all = (selector) =>
  /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);

/** Of the optional fields, one empty one shows. A regular's does not, as they have a button. */
export function showSeats() {
  const regulars = all("[data-regular]").map((button) => seatOf(button.dataset.regular ?? ""));
  const empty = seats.filter((seat) => !seat.value.trim());
  const spare = empty.find((seat) => seat.closest("[data-optional]"));
  seats.forEach((seat, index) => {
    const needless = empty.includes(seat) ? seat !== spare : regulars.includes(index);
    seat
      .closest("[data-optional]")
      ?.toggleAttribute("hidden", needless && !seat.matches(":focus, [aria-invalid]"));
  });
  const count = String(seats.length - empty.length);
  for (const meaning of all("[data-for]")) meaning.hidden = meaning.dataset.for !== count;
}
