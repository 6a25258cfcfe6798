// Nobody can scroll a TV. A card's words are made as large as will fit, and if the smallest do not, the page shrinks.
// A TV is slow, and scaling the page lays all of it out again, so no frame does that more than once.
import { onUpdate, table } from "./connection.js";

const WORDS = [4.6, 4.1, 3.6, 3.2, 2.8, 2.5, 2.2, 2, 1.8, 1.6]; // In rem.
const SMALLEST_SCALE = 0.55;
const root = document.documentElement;
const [room, board, show] = [".boards", ".board", "#show"].map((part) => document.querySelector(part));
let scale = 1;
let words = 0;
let scaledFor = "";
let isDue = false;

// Returns how much taller than the screen the stage is. A scroll height would count whatever is in mid-animation.
function tryWords(size) {
  const stage = show.querySelector(".moment:not(.brief)") ?? board;
  for (const card of stage.querySelectorAll(".fact, .dare")) card.style.setProperty("--words", WORDS[size]);
  return stage.offsetHeight / room.clientHeight;
}

// It tries the last size first, since that is mostly still right.
function fitWords() {
  let [largest, smallest] = [0, WORDS.length - 1];
  for (let tried = words, isFirst = true; largest < smallest; isFirst = false) {
    if (tryWords(tried) <= 1) smallest = tried;
    else largest = tried + 1;
    tried = isFirst && smallest === tried ? tried - 1 : (largest + smallest) >> 1;
  }
  words = smallest;
  return tryWords(words);
}

function setScale(next) {
  scale = next;
  root.style.setProperty("--fit", scale);
}

function fit() {
  isDue = false;
  // A page that has shrunk gets its size back when it has something else to show.
  const showing = [table.status, table.prompt, table.seats, show.childElementCount, innerWidth, innerHeight].join();
  if (scale < 1 && showing !== scaledFor) setScale(1);
  scaledFor = showing;
  board.style.flex = "none";
  const excess = fitWords();
  board.style.flex = "";
  if (excess > 1 && scale > SMALLEST_SCALE) fitSoon(Math.max(SMALLEST_SCALE, scale / Math.sqrt(excess) - 0.03));
}

// Just before the next frame is drawn, however many things have changed.
function fitSoon(smallerScale) {
  if (isDue) return;
  isDue = true;
  requestAnimationFrame(() => {
    if (smallerScale) setScale(smallerScale);
    fit();
  });
}

if (root.matches(".big-screen")) {
  const refit = () => fitSoon();
  onUpdate(refit);
  addEventListener("resize", refit);
  document.fonts.addEventListener("loadingdone", refit);
  document.addEventListener("table:cued", refit);
  fit();
}
