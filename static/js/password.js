// The password page may be the answer to a POST, which Back could not fetch again.

const form = /** @type {HTMLFormElement} */ (document.querySelector("form[data-address]"));
history.replaceState(null, "", form.dataset.address);
