// Nobody can scroll a TV. Everything shrinks until it fits, and then the card's words grow into what room is left.
import { onUpdate } from "./connection.js";

const SCALES = [1, 0.93, 0.86, 0.79, 0.72, 0.65, 0.58];
const WORDS = [4.6, 4.1, 3.6, 3.2, 2.8, 2.5, 2.2, 2, 1.8, 1.6]; // In rem.
const root = document.documentElement;
const [room, board, show] = [".boards", ".board", "#show"].map((part) => document.querySelector(part));
let isDue = false;

// By layout alone: a scroll height would count whatever is in mid-animation.
const fits = () => (show.querySelector(".moment:not(.brief)") ?? board).offsetHeight <= room.clientHeight;

// Sets the largest value that fits, or else the smallest. It tries the present one first, since that is mostly right.
function setLargest(element, property, values) {
  let [largest, smallest] = [0, values.length - 1];
  let tried = Math.max(0, values.indexOf(Number(element.style.getPropertyValue(property))));
  for (let isFirst = true; largest < smallest; isFirst = false) {
    element.style.setProperty(property, values[tried]);
    if (fits()) smallest = tried;
    else largest = tried + 1;
    tried = isFirst && smallest === tried ? tried - 1 : (largest + smallest) >> 1;
  }
  element.style.setProperty(property, values[smallest]);
}

function fit() {
  isDue = false;
  board.style.flex = "none";
  setLargest(room, "--words", WORDS);
  if (!fits() || root.style.getPropertyValue("--fit") !== "1") {
    room.style.setProperty("--words", WORDS[WORDS.length - 1]);
    setLargest(root, "--fit", SCALES);
    setLargest(room, "--words", WORDS);
  }
  board.style.flex = "";
}

// Once, just before the next frame is drawn, however many things have changed.
function fitSoon() {
  if (!isDue) requestAnimationFrame(fit);
  isDue = true;
}

if (root.matches(".big-screen")) {
  onUpdate(fitSoon);
  addEventListener("resize", fitSoon);
  document.fonts.addEventListener("loadingdone", fitSoon);
  document.addEventListener("table:cued", fitSoon);
  fit();
}
