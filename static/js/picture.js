// Paints the story as one picture for a chat, from the words and lines that the page shows.

const WIDTH = 1080;
const MARGIN = 64;
const INNER = WIDTH - 2 * MARGIN;
const GAP = 12;

const words = (element) => element?.textContent.replace(/[ \n]+/g, " ").trim() ?? "";
const token = (name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);
const share = (element, attribute) => parseFloat(element.getAttribute(attribute)) / 100;

export function paint(story) {
  const canvas = Object.assign(document.createElement("canvas"), { width: WIDTH });
  const pen = canvas.getContext("2d");
  canvas.height = paintAll(pen, story); // once to measure, which the new height wipes
  const felt = pen.createRadialGradient(WIDTH / 2, 0, 0, WIDTH / 2, 0, WIDTH);
  felt.addColorStop(0, token("felt-lit"));
  felt.addColorStop(1, token("felt"));
  pen.fillStyle = felt;
  pen.fillRect(0, 0, WIDTH, canvas.height);
  paintAll(pen, story);
  return canvas;
}

// Each part is given the height at which it starts, and returns that at which it ends.
function paintAll(pen, story) {
  pen.textBaseline = "middle";
  pen.lineJoin = "round";
  const parts = [paintVerdict, paintRanking, paintChart, paintHighlights];
  return parts.reduce((y, part) => part(pen, story, y), MARGIN) + MARGIN - GAP;
}

function paintVerdict(pen, story, y) {
  const heading = story.querySelector("h1");
  const place = { x: MARGIN, width: INNER };
  y = write(pen, words(story.querySelector(".dateline")), { ...place, y, size: 38, colour: token("muted") });
  const colour = getComputedStyle(heading).color;
  y = write(pen, words(heading), { ...place, y: y + 8, size: 80, bold: true, colour });
  for (const remark of story.querySelectorAll(".remark")) {
    y = write(pen, words(remark), { ...place, y: y + 8, size: 34, colour: token("muted") });
  }
  return y + 32;
}

function paintRanking(pen, story, y) {
  for (const row of story.querySelectorAll(".ranking li")) {
    const loses = row.matches(".loser");
    const part = words(row.querySelector("small"));
    const height = loses ? 104 : 80;
    tile(pen, MARGIN, y, INNER, height, token(loses ? "coral" : "felt-dark"));
    const style = { y: y + height / 2, colour: token(loses ? "ink" : "text") };
    line(pen, words(row.querySelector(".name")), { ...style, x: MARGIN + 28, width: INNER - (part ? 480 : 300), size: 46, bold: loses });
    line(pen, part, { ...style, x: WIDTH - MARGIN - 250, align: "right", size: 36 });
    line(pen, words(row.querySelector("b")), { ...style, x: WIDTH - MARGIN - 28, align: "right", size: 56, bold: true });
    y += height + GAP;
  }
  return y;
}

function paintChart(pen, story, y) {
  const plot = story.querySelector(".plot");
  if (!plot) return y;
  const [left, top, width, height] = [MARGIN + 90, y + 44, INNER - 310, 470];
  const small = { size: 28, colour: token("muted") };
  const trace = (points, colour, thickness) => {
    pen.beginPath();
    for (const [across, down] of points) pen.lineTo(left + across * width, top + down * height);
    Object.assign(pen, { strokeStyle: colour, lineWidth: thickness }).stroke();
  };

  plot.querySelectorAll("li").forEach((level, index, levels) => {
    const down = index / (levels.length - 1);
    trace([[0, down], [1, down]], token("raised"), 2);
    line(pen, words(level), { ...small, x: left - 14, y: top + down * height, align: "right" });
  });
  for (const mark of plot.querySelectorAll("text")) {
    line(pen, words(mark), { ...small, x: left + share(mark, "x") * width, y: top + height + 30, align: "center" });
  }
  for (const polyline of plot.querySelectorAll("polyline")) {
    const { stroke, opacity } = getComputedStyle(polyline);
    const points = [...polyline.points].map((point) => [point.x / 100, point.y / 100]);
    pen.globalAlpha = opacity;
    trace(points, stroke, polyline.matches(".band") ? 22 : 5);
  }
  for (const end of plot.querySelectorAll(".ends g")) {
    const [leader, colour] = [end.querySelector("line"), getComputedStyle(end).color];
    const down = share(leader, "y2");
    trace([[1, share(leader, "y1")], [1.03, down]], colour, 2);
    line(pen, end.dataset.short, { x: left + width + 28, y: top + down * height, width: 196, size: 30, bold: true, colour });
  }
  return top + height + 76;
}

function paintHighlights(pen, story, y) {
  const highlights = [...story.querySelectorAll(".highlights > div")].slice(0, 6);
  while (highlights.length) {
    const pair = highlights.splice(0, 2);
    const width = (INNER + GAP) / pair.length - GAP;
    const left = (index) => MARGIN + index * (width + GAP);
    const fill = (highlight, index) => {
      const [title, who, detail] = ["dt", "b", "span"].map((tag) => words(highlight.querySelector(tag)));
      const small = { x: left(index) + 26, width: width - 52, size: 30, colour: token("muted") };
      let bottom = write(pen, title, { ...small, y: y + 20 });
      bottom = write(pen, who, { ...small, y: bottom, size: 44, bold: true, colour: token("text") });
      return write(pen, detail, { ...small, y: bottom }) + 20;
    };
    const bottom = Math.max(...pair.map(fill)); // once to measure, which the tiles then cover
    pair.forEach((_, index) => tile(pen, left(index), y, width, bottom - y, token("felt-dark")));
    pair.forEach(fill);
    y = bottom + GAP;
  }
  return y;
}

function tile(pen, x, y, width, height, colour) {
  pen.fillStyle = colour;
  pen.beginPath();
  pen.roundRect(x, y, width, height, 18);
  pen.fill();
}

const font = ({ size, bold }) => `${bold ? 700 : 500} ${size}px Barlow, sans-serif`;

function line(pen, text, style) {
  Object.assign(pen, { font: font(style), fillStyle: style.colour, textAlign: style.align ?? "left" });
  pen.fillText(`\u2068${text}\u2069`, style.x, style.y, style.width);
}

function write(pen, text, style) {
  pen.font = font(style);
  const lines = [];
  for (const word of text.match(/(\u2068.*?\u2069|[^ ])+/g) ?? []) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length && pen.measureText(longer).width <= style.width) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  const leading = style.size * 1.18;
  lines.forEach((each, index) => line(pen, each, { ...style, y: style.y + (index + 0.5) * leading }));
  return style.y + lines.length * leading;
}
