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
  const boxes = "#coach, .trumps li, .facts, .controls, .hero, .welcome, .total, .gap, .totals li > div, .card, .calls, .side, .question, .rule, #offline, button";
  for (const box of shown(boxes)) if (spills(box)) note(box, "spills over");
  for (const tail of shown(".tail")) if (spills(tail)) note(tail, "is cut off");
  for (const name of shown(".name")) {
    if (name.innerText.length <= 9 && spills(name.firstElementChild, Infinity)) note(name, "is cut short");
  }
  for (const text of shown("body *:not(.unseen, .unseen *)")) {
    const speaks = [...text.childNodes].some((node) => node.nodeType === 3 && node.data.trim());
    if (speaks && parseFloat(getComputedStyle(text).fontSize) < 11.95) note(text, "is under 12 px");
  }
  for (const control of shown("button, .button, label")) {
    const { width, height, right, bottom } = control.getBoundingClientRect();
    if (Math.min(width, height) < 43.5) note(control, `is ${width} by ${height}`);
    if (right > innerWidth || bottom > innerHeight) note(control, "is off the screen");
  }
  return faults;
};
