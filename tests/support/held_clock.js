// A phone whose own clock stands still, in the hands of someone who never taps too soon.
// Table time then moves only when the server says so, and the guard's waits take no real time.
(() => {
  const PATIENT_MS = 2000;
  const LONGEST_WAIT_MS = 400; // A test may be holding the answer back.
  const { setTimeout, clearTimeout, setInterval, fetch } = window;

  const [wall, steady] = [Date.now(), performance.now()];
  Date.now = () => wall;
  performance.now = () => steady;
  // While time stands still, the painter's ticks have little to draw.
  window.setInterval = (tick, ms) => setInterval(tick, 3 * ms);

  // The time between two taps. It is kept in the window's name, which outlasts a page.
  const gap = () => Number(window.name) || PATIENT_MS;
  let tappedAt = PATIENT_MS;
  addEventListener("pointerdown", () => (tappedAt += gap()), true);
  Object.defineProperty(Event.prototype, "timeStamp", { get: () => tappedAt });

  const waits = new Map(); // the guard's, by their ids
  let latest = 0;

  function endWaitsBeforeTheNextTap() {
    for (const [id, { end, ms }] of waits) if (ms <= gap() && waits.delete(id)) end();
  }

  window.setTimeout = (end, ms, ...rest) => {
    const caller = new Error().stack.split("\n")[2];
    if (!caller?.includes("/guard.js")) return setTimeout(end, ms, ...rest);
    waits.set(--latest, { end, ms });
    queueMicrotask(endWaitsBeforeTheNextTap);
    return latest;
  };
  window.clearTimeout = (id) => waits.delete(id) || clearTimeout(id);

  let unanswered = 0;
  window.fetch = async (...request) => {
    unanswered++;
    try {
      const response = await fetch(...request);
      await response.clone().arrayBuffer();
      return response;
    } finally {
      unanswered--;
    }
  };

  const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
  let leaving = false;
  addEventListener("beforeunload", () => (leaving = true));
  const busy = () =>
    leaving ||
    unanswered > 0 ||
    document.readyState !== "complete" ||
    document.querySelector(".htmx-request, [data-ahead]:not([data-offline])") !== null;

  window.finger = {
    pace(ms) {
      window.name = ms ?? "";
      if (!ms) tappedAt += PATIENT_MS;
      endWaitsBeforeTheNextTap();
    },

    // Gives whether the page has shown all that the latest tap has brought about.
    async rest() {
      for (let waited = 0; waited < LONGEST_WAIT_MS; waited += 5) {
        const wasBusy = busy();
        await pause(5);
        if (!wasBusy && !busy()) return true;
      }
      return false;
    },
  };
})();
