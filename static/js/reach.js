// The host's screens load again when the address changes, or whether a phone has got through.

const POLL_MS = 3000;
const reach = /** @type {HTMLElement} */ (document.getElementById("reach"));

async function keepUp() {
  const response = await fetch(`/host/reach?since=${reach.dataset.since}`);
  if (response.ok && (await response.text()) !== reach.dataset.edition) location.reload();
}

setInterval(() => keepUp().catch(() => {}), POLL_MS);
