// Keeps the screen on: by Wake Lock, or on plain HTTP by playing a silent video.

import { board } from "./dom.js";
import { load, save } from "./storage.js";

let lock, video;

export const awake = {
  // The video can stop a guest's music, so followers have to ask for it.
  get: () => load("awake", "wakeLock" in navigator || board().dataset.role === "holder"),
  set(on) {
    save("awake", on);
    keepAwake();
  },
  failed: false,
};

export async function keepAwake() {
  const wanted = awake.get() && !document.hidden && !("finished" in board().dataset);
  try {
    if (navigator.wakeLock) await holdLock(wanted);
    else await playVideo(wanted);
  } catch (error) {
    if (error.name !== "AbortError") giveUp();
  }
}

function giveUp() {
  awake.failed = true;
  document.querySelector("[data-awake-help]")?.setAttribute("open", "");
}

async function holdLock(wanted) {
  if (wanted && !lock) {
    lock = navigator.wakeLock.request("screen");
    const forget = () => (lock = null);
    lock.then((held) => held.addEventListener("release", forget), forget);
    await lock;
  } else if (!wanted) {
    await (await lock)?.release();
  }
}

let touched = false;

async function playVideo(wanted) {
  if (!wanted || !touched) return video?.pause();
  if (!video) {
    video = document.importNode(document.getElementById("wake-video").content, true).children[0];
    video.lastElementChild.addEventListener("error", giveUp); // No source could be played.
    // A muted or looping video does not count as being watched.
    video.addEventListener("timeupdate", () => video.currentTime > 2 && (video.currentTime = 0.1));
  }
  if (video.paused) await video.play();
}

document.addEventListener("visibilitychange", keepAwake);
document.addEventListener("click", () => {
  touched = true;
  keepAwake();
});
