// The server notes where a printed card leads, to warn the host when that address has changed.

addEventListener("beforeprint", () => navigator.sendBeacon(location.pathname));
