// What is wrong with the layout of a board, as a list of sentences.
() => {
  const faults = [];
  const shown = (selector) =>
    [...document.querySelectorAll(selector)].filter((element) => element.checkVisibility());
  const note = (element, fault) =>
    faults.push(`${element.className} ${element.innerText.replace(/\s+/g, " ").slice(0, 40)}: ${fault}`);
  const page = document.documentElement;
  const overhang = parseFloat(getComputedStyle(page).fontSize) / 5; // of a glyph over its line
  const spills = (element, slack = overhang) =>
    element.scrollWidth > element.clientWidth + 1 ||
    element.scrollHeight > element.clientHeight + slack;

  if (spills(page, 0)) faults.push("the page scrolls");
  const boxes = ".facts, .controls, .hero, .in-play, .standings li, .players li, .notice > span, .rule, button";
  for (const box of shown(boxes)) if (spills(box)) note(box, "spills over");
  for (const tail of shown(".tail")) if (spills(tail)) note(tail, "is cut off");
  for (const control of shown("button, .button, label")) {
    const { width, height, right, bottom } = control.getBoundingClientRect();
    if (Math.min(width, height) < 43.5) note(control, `is ${width} by ${height}`);
    if (right > innerWidth || bottom > innerHeight) note(control, "is off the screen");
  }
  return faults;
};
