// The event stream: one for the page, closed while it is hidden, and opened again on silence.

import { address, contract, table } from "./dom.js";
import { sync } from "./time.js";

const SILENCE_MS = 5000; // The server speaks at least every two seconds.
const RETRY_MS = 1000;

// What this phone has been told beside the board. `own` is Snapshot.own, and `pad` is tables/pad.py.
export const heard = { offline: false, own: String(table.dataset.own), pad: /** @type {any} */ (undefined) };

// A browser opens six connections to a host. Beyond a few streams, a tab asks once a second.
const MOST_STREAMS = 3;
const born = Date.now() + Math.random();
const tabs = new BroadcastChannel("streams");
const elders = new Map();
tabs.onmessage = ({ data }) => data < born && elders.set(data, Date.now());
const crowded = () =>
  [...elders.values()].filter((heard) => Date.now() - heard < SILENCE_MS).length >= MOST_STREAMS;

export function follow({ onBoard, onChange }) {
  let source, timer;

  function setOffline(value) {
    if (heard.offline === value) return;
    heard.offline = value;
    onChange();
  }

  function after(ms, act) {
    clearTimeout(timer);
    timer = setTimeout(act, ms);
  }

  function onSilence() {
    setOffline(true);
    connect();
  }

  function connect() {
    source?.close();
    clearTimeout(timer);
    if (document.hidden) return;
    let live = false;
    const [opened, once] = [performance.now(), crowded()];
    source = new EventSource(`${address}/events?shown=${table.dataset.edition}${once ? "&once" : ""}`);
    source.addEventListener("pad", (event) => (heard.pad = JSON.parse(event.data)));
    source.addEventListener("seat", ({ data }) => {
      if (heard.own === data) return;
      heard.own = data;
      onChange();
    });
    source.addEventListener("board", (event) => {
      const known = contract.names;
      onBoard(event.data);
      // A group gives a phone its seat as it connects, and its owner may just have sat down.
      const newName = contract.names.some((name) => !known.includes(name));
      if (newName && contract.card && heard.own.startsWith("-1")) connect();
    });
    source.addEventListener("time", (event) => {
      sync(Number(event.data), !live);
      live = true;
      setOffline(false);
      after(SILENCE_MS, onSilence);
      if (once) return;
      if (crowded()) connect();
      else tabs.postMessage(born);
    });
    source.addEventListener("error", () => {
      if (source.readyState === EventSource.CLOSED) reloadIfGone();
      source.close();
      // The server ends healthy streams now and then; only a failure to reconnect is news.
      if (!live) setOffline(true);
      after(Math.max(100, opened + RETRY_MS - performance.now()), connect);
    });
    after(SILENCE_MS, onSilence);
  }

  document.addEventListener("visibilitychange", connect);
  document.addEventListener("resume", connect);
  addEventListener("online", connect);
  addEventListener("offline", () => setOffline(true));
  addEventListener("pageshow", (event) => event.persisted && connect());
  addEventListener("pagehide", () => source?.close());
  connect();
}

// EventSource does not tell why it was refused.
async function reloadIfGone() {
  const response = await fetch(address, { method: "HEAD" }).catch(() => null);
  if (response?.status !== 404) return;
  if (contract.card) location.replace(contract.card);
  else location.reload();
}
