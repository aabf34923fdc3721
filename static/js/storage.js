// localStorage, or memory in a browser that refuses it.

const unsaved = new Map();

export function load(key, fallback) {
  if (unsaved.has(key)) return unsaved.get(key);
  try {
    return JSON.parse(localStorage.getItem(key)) ?? fallback;
  } catch {
    return fallback;
  }
}

export function save(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
}

// The addresses of the tables for which this phone still holds taps.
export function unsent() {
  let keys = [...unsaved.keys()];
  try {
    keys = [...keys, ...Object.keys(localStorage)];
  } catch {
    // Then they are all in memory.
  }
  const held = keys.filter((key) => /^(taps|misfits):/.test(key) && load(key, []).length);
  return held.map((key) => key.split(":")[1]);
}

export function forget(key) {
  unsaved.delete(key);
  try {
    localStorage.removeItem(key);
  } catch {
    // Then it was never stored there.
  }
}
