// The story page can be saved as a picture.

import { paint } from "./picture.js";

const story = document.getElementById("story");
const button = document.getElementById("save-picture");
button.addEventListener("click", async () => {
  await document.fonts.ready;
  paint(story).toBlob((png) => {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(png);
    link.download = button.dataset.file;
    link.click();
  });
});
