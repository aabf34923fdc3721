// Someone who never taps too soon, unless a test hurries them. Their waits take no real time.
(() => {
  const PATIENT_MS = 2000;
  const LONGEST_REST_MS = 20_000;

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

  // static/js/guard.js takes these in place of the page's timers.
  window.guardTimers = {
    setTimeout(end, ms) {
      waits.set(++latest, { end, ms });
      queueMicrotask(endWaitsBeforeTheNextTap);
      return latest;
    },
    clearTimeout: (id) => waits.delete(id),
  };

  const { fetch } = window;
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

  let leaving = false;
  addEventListener("beforeunload", () => (leaving = true));

  function busyWith() {
    if (leaving) return "being left";
    if (document.readyState !== "complete") return "loading";
    if (unanswered || document.querySelector(".htmx-request")) return "waiting for an answer";
    if (document.querySelector("[data-ahead]:not([data-offline])")) return "ahead of the server";
    return "";
  }

  window.finger = {
    pace(ms) {
      window.name = ms ?? "";
      if (!ms) tappedAt += PATIENT_MS;
      endWaitsBeforeTheNextTap();
    },

    // Waits until the page has shown all that the latest tap has brought about.
    async rest() {
      const deadline = AbortSignal.timeout(LONGEST_REST_MS);
      for (;;) {
        const before = busyWith();
        await new Promise((resolve) => setTimeout(resolve, 5));
        const busy = before || busyWith();
        if (!busy) return true;
        if (deadline.aborted) throw new Error(`The page is still ${busy}.`);
      }
    },
  };
})();
