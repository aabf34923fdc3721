// A referee's phone plays a video to keep its screen on. Decoding it would slow every test down.
HTMLMediaElement.prototype.play = async () => {};
addEventListener("DOMContentLoaded", () => {
  document.getElementById("wake-video")?.content.firstElementChild.setAttribute("preload", "none");
});
