// Posts a form to this table. Gives {status, error, ...}, or {} if no answer came.

import { address } from "./dom.js";

export const patience = () => AbortSignal.timeout(4000);

export const newId = () =>
  crypto.getRandomValues(new Uint32Array(3)).reduce((id, n) => id + n.toString(36), "p");

export const PHONE = newId();

export async function post(route, body) {
  try {
    const response = await fetch(`${address}/${route}`, {
      method: "POST",
      headers: { Accept: "application/json", Prefer: "return=minimal" },
      body,
      signal: patience(),
    });
    return { status: response.status, ...(response.ok ? {} : await response.json()) };
  } catch {
    return {};
  }
}
