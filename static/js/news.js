// A page that is no board keeps up with its table, and follows to the next one.
// Asking now and then is enough here, and leaves a browser's few connections to the boards.

const POLL_MS = 3000;
const page = /** @type {HTMLElement} */ (document.querySelector("[data-next-table]"));
const { edition, nextTable, news: ofGroup } = page.dataset;
// Someone who reads on after the room has moved stays. A big screen on a group's pages goes along.
const goesAlong = () => !nextTable || (ofGroup && innerWidth >= 900 && innerWidth > innerHeight);

async function keepUp() {
  if (document.hidden) return;
  const response = await fetch(`${ofGroup ?? location.pathname}?news`);
  if (response.status === 404) return clearInterval(polling);
  const news = await response.json();
  if (news.next_table && news.next_table !== nextTable && goesAlong())
    location.assign(`/t/${news.next_table}`);
  else if (
    response.ok &&
    news.edition !== edition &&
    !page.querySelector("details[open]:not(#taken-out)")
  )
    location.reload();
}

const polling = setInterval(() => keepUp().catch(() => {}), POLL_MS); // Off the network: next time.
