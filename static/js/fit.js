// Nobody can scroll a TV. The card's words are made as large as will fit, and if the smallest do not,
// everything shrinks.
import { onUpdate } from "./connection.js";

// Each is the size of the words, in rem, and then the scale of the page.
const SIZES = [
  ...[4.6, 4.1, 3.6, 3.2, 2.8, 2.5, 2.2, 2, 1.8, 1.6].map((words) => [words, 1]),
  ...[0.93, 0.86, 0.79, 0.72, 0.65, 0.58].map((scale) => [1.6, scale]),
];
const root = document.documentElement;
const [room, board, show] = [".boards", ".board", "#show"].map((part) => document.querySelector(part));
let chosen = 0;
let request = 0;

// By layout alone: a scroll height would count whatever is in mid-animation.
function fitsAt(size) {
  const [words, scale] = SIZES[size];
  room.style.setProperty("--words", words);
  root.style.setProperty("--fit", scale);
  const moment = show.querySelector(".moment:not(.brief)");
  return (moment ?? board).offsetHeight <= room.clientHeight;
}

function fit() {
  request = 0;
  board.style.flex = "none";
  // Most updates change nothing, so the search begins where it last ended.
  let [largest, smallest] = [0, SIZES.length - 1];
  for (let tries = 0, size = chosen; largest < smallest; tries++) {
    const fits = fitsAt(size);
    if (fits) smallest = size;
    else largest = size + 1;
    size = tries === 0 && fits ? size - 1 : (largest + smallest) >> 1;
  }
  chosen = smallest;
  fitsAt(chosen);
  board.style.flex = "";
}

// Once, just before the next frame is drawn, however many things have changed.
function fitSoon() {
  request ||= requestAnimationFrame(fit);
}

if (root.matches(".big-screen")) {
  onUpdate(fitSoon);
  addEventListener("resize", fitSoon);
  document.fonts.addEventListener("loadingdone", fitSoon);
  document.addEventListener("table:cued", fitSoon);
  fit();
}
