// The script of every page but the table.

import { showDates } from "./dates.js";
import "./forms.js";
import { look } from "./guard.js";
import { unsent } from "./storage.js";

const all = (selector) => [...document.querySelectorAll(selector)];

function onClick(selector, act) {
  for (const button of all(selector)) button.addEventListener("click", () => act(button));
}

showDates();
for (const table of unsent()) {
  const [notice, link] = all("#unsent, #unsent a");
  fetch(table, { headers: { Accept: "application/json" } }).then(({ ok }) => {
    if (ok) [notice.hidden, link.href] = [false, table];
    look();
  }, () => {});
}
// The server dates a new table by this phone's zone.
const secure = location.protocol === "https:" ? "; secure" : "";
document.cookie = `zone=${-new Date().getTimezoneOffset()}; path=/; samesite=lax${secure}`;
for (const offer of all("[data-if-allowed]")) {
  fetch(offer.dataset.ifAllowed, { method: "HEAD" }).then(({ ok }) => {
    offer.hidden = !ok;
    look();
  }, () => {});
}
addEventListener("touchstart", () => {}, { passive: true }); // iPhones show :active only with this.
all(".error").find((error) => error.textContent)?.scrollIntoView({ block: "center" });

onClick("[data-go-back]", () => history.back());
for (const button of all("[data-go-back]")) button.hidden = history.length < 2;

onClick("[data-print]", () => print());
addEventListener("beforeprint", () => {
  const folded = all("details:not([open])");
  const unfold = (open) => folded.forEach((fold) => (fold.open = open));
  unfold(true);
  addEventListener("afterprint", () => unfold(false), { once: true });
});

// A link to one rule opens its chapter.
document.getElementById(location.hash.slice(1))?.closest("details")?.setAttribute("open", "");
