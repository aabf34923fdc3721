// Keeps the screen on: by Wake Lock, or on plain HTTP by playing a silent video.

import { load, save } from "./storage.js";

let table = { referee: false, big: false, finished: false };
let touched = false; // The video, and Safari's Wake Lock, start only once the page has been touched.
let refused = false;
let lock, video;

export const awake = {
  // The video can stop a guest's music, so their phones have to ask for it.
  get: () => load("awake", "wakeLock" in navigator || table.referee || table.big),
  set(on) {
    save("awake", on);
    keepAwake();
  },
  failed: false,
};

// A big screen goes on to tell the story, and waits for the next table.
const wanted = () => awake.get() && !document.hidden && (table.big || !table.finished);

export const untouched = () => !touched;

export const needsTouch = () => wanted() && !touched && (refused || !navigator.wakeLock);

export async function keepAwake(latest = table) {
  table = latest;
  const afterTouch = touched;
  try {
    await (navigator.wakeLock ? holdLock() : playVideo());
  } catch (error) {
    if (!afterTouch) refused = true;
    else if (error.name !== "AbortError") giveUp();
  }
}

function giveUp() {
  awake.failed = true;
  document.querySelector("[data-awake-help]")?.setAttribute("open", "");
}

async function holdLock() {
  if (!wanted()) return (await lock)?.release();
  if (lock) return;
  lock = navigator.wakeLock.request("screen");
  const forget = () => (lock = null);
  lock.then((held) => held.addEventListener("release", forget), forget);
  await lock;
}

async function playVideo() {
  if (!wanted() || !touched) return video?.pause();
  if (!video) {
    video = document.importNode(document.getElementById("wake-video").content, true).children[0];
    video.lastElementChild.addEventListener("error", giveUp); // No source could be played.
    // A muted or looping video does not count as being watched.
    video.addEventListener("timeupdate", () => video.currentTime > 2 && (video.currentTime = 0.1));
  }
  if (video.paused) await video.play();
}

function onTouch() {
  touched = true;
  keepAwake();
}

document.addEventListener("visibilitychange", () => keepAwake());
addEventListener("click", onTouch, { capture: true });
