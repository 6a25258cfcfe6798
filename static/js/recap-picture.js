// Draws an evening's picture for the group chat. The browser shapes Arabic, and a server would not.
// It needs no secure context: the picture is an <img> to press and hold, and a link to save.
const WIDTH = 1080;
const MARGIN = 70;
const [NIGHT, GLOW, SURFACE, CREAM, MUTED, LANTERN, INK] = [
  "#1b1230",
  "#4a2452",
  "#2f2150",
  "#fbf1df",
  "#cabbdd",
  "#ffbe3d",
  "#24142e",
];
const LIGHTS = [LANTERN, "#ff8f6b", "#6fe0b4", "#ff9db8", "#6fcdf5"];

const recap = JSON.parse(document.getElementById("picture-of").textContent);
const isRightToLeft = document.dir === "rtl";
const font = (size) => `700 ${size}px Baloo, system-ui, sans-serif`;
// From the side that the reader starts on.
const inward = (x) => (isRightToLeft ? WIDTH - x : x);

function linesOf(pen, text, width) {
  const lines = [""];
  for (const word of text.split(" ")) {
    const longer = `${lines.at(-1)} ${word}`.trim();
    if (lines.at(-1) && pen.measureText(longer).width > width) lines.push(word);
    else lines[lines.length - 1] = longer;
  }
  return lines;
}

// Centred, from `top` down. Returns where it ends.
function paragraph(pen, text, top, size, colour, direction = document.dir) {
  const width = WIDTH - 3 * MARGIN;
  Object.assign(pen, { font: font(size), fillStyle: colour, textAlign: "center", direction });
  const lines = linesOf(pen, text, width);
  lines.forEach((line, n) => pen.fillText(line, WIDTH / 2, top + (n + 0.65) * size * 1.3, width));
  return top + lines.length * size * 1.3;
}

function lights(pen) {
  const sag = (x) => 25 + 55 * Math.abs(Math.sin((x / WIDTH) * 2 * Math.PI));
  Object.assign(pen, { strokeStyle: "#8472a8", lineWidth: 3 });
  pen.beginPath();
  for (let x = 0; x <= WIDTH; x += 10) pen.lineTo(x, sag(x));
  pen.stroke();
  for (let n = 0, x = 45; x < WIDTH; n++, x += 90) {
    pen.fillStyle = LIGHTS[n % LIGHTS.length];
    pen.beginPath();
    pen.arc(x, sag(x) + 14, 14, 0, 2 * Math.PI);
    pen.fill();
  }
}

const drawings = {};
function fetchDrawing(name) {
  drawings[name] = Object.assign(new Image(), { src: recap.characters[name] });
  return drawings[name].decode().catch(() => delete drawings[name]);
}

function standing(pen, { place, name, points, character }, top) {
  const height = 74;
  pen.fillStyle = place === 1 ? LANTERN : SURFACE;
  pen.fillRect(MARGIN, top, WIDTH - 2 * MARGIN, height);
  Object.assign(pen, { font: font(44), fillStyle: place === 1 ? INK : CREAM, direction: document.dir });
  const middle = top + height / 2 + 3;
  pen.textAlign = "start";
  pen.fillText(place, inward(MARGIN + 25), middle);
  pen.fillText(`\u2068${name}\u2069`, inward(MARGIN + 175), middle, WIDTH / 2 + 40);
  for (const drawing of [drawings[character], drawings[place === 1 ? "delighted" : "done"]]) {
    if (drawing) pen.drawImage(drawing, inward(MARGIN + 125) - 34, top + 3, 68, 68);
  }
  pen.textAlign = "end";
  pen.fillText(points, inward(WIDTH - MARGIN - 25), middle);
  return top + height + 10;
}

// Returns the height that it took.
function draw(canvas) {
  const pen = canvas.getContext("2d");
  const sky = pen.createLinearGradient(0, 0, 0, 600);
  sky.addColorStop(0, GLOW);
  sky.addColorStop(1, NIGHT);
  Object.assign(pen, { fillStyle: sky, textBaseline: "middle" });
  pen.fillRect(0, 0, WIDTH, canvas.height);
  lights(pen);
  const day = new Date(recap.started).toLocaleDateString(`${document.documentElement.lang}-u-nu-latn`, {
    dateStyle: "full",
  });
  let top = paragraph(pen, recap.title, 130, 46, CREAM);
  top = paragraph(pen, day, top, 34, MUTED);
  top = paragraph(pen, recap.crowning, top + 30, 78, LANTERN) + 30;
  for (const row of recap.standings) top = standing(pen, row, top);
  for (const { title, card, direction, line } of recap.highlights) {
    top = paragraph(pen, title, top + 40, 44, LANTERN);
    if (card) top = paragraph(pen, card, top, 38, CREAM, direction);
    top = paragraph(pen, line, top, 34, MUTED);
  }
  return paragraph(pen, recap.brand, top + 45, 36, LANTERN) + 40;
}

// A canvas does not wait for its fonts or its pictures.
const everything = JSON.stringify(recap);
const cast = Object.keys(recap.characters);
Promise.all([document.fonts.load(font(40), everything).catch(() => {}), ...cast.map(fetchDrawing)]).then(() => {
  const canvas = Object.assign(document.createElement("canvas"), { width: WIDTH });
  canvas.height = Math.ceil(draw(canvas));
  draw(canvas);
  const address = canvas.toDataURL("image/png");
  Object.assign(document.getElementById("picture"), { src: address, hidden: false });
  Object.assign(document.getElementById("save-picture"), { href: address, hidden: false });
});
