// Nobody can scroll a TV. A card's words are made as large as will fit, and if the smallest do not, the stage shrinks.
// Each size that is tried costs a layout, so a slow TV tries one a frame, and shows the words once they fit.
import { onUpdate, table } from "./connection.js";

const WORDS = [4.6, 4.1, 3.6, 3.2, 2.8, 2.5, 2.2, 2, 1.8, 1.6]; // In rem.
const SMALLEST = WORDS.length - 1;
const SMALLEST_SCALE = 0.55;
const MILLIS_IN_A_FRAME = 12;
// A card of the usual size holds about this many letters at 1 rem.
const LETTERS_ON_A_CARD = 800;
const [room, board, show] = [".boards", ".board", "#show"].map((part) => document.querySelector(part));
let scale = 1;
let scaledFor = "";
let fitted = {}; // The card's words and its height when it was last fitted, and the size that they were given.
let steps = null;

// How much taller than a box its contents are, in pixels. A scroll height would count whatever is in mid-animation.
function excessIn(box) {
  const parts = [...box.children].filter((part) => part.offsetParent);
  const top = Math.min(...parts.map((part) => part.offsetTop));
  const bottom = Math.max(...parts.map((part) => part.offsetTop + part.offsetHeight));
  const { paddingTop, paddingBottom } = getComputedStyle(box);
  return bottom - top + parseFloat(paddingTop) + parseFloat(paddingBottom) - box.clientHeight - 1;
}

// It pauses before whatever would cost another layout.
function* fitWords(card) {
  const setSize = (size) => card.style.setProperty("--words", WORDS[size]);
  const words = [card.textContent, card.querySelectorAll(".early").length].join();
  const letters = card.querySelector(".text")?.textContent.length ?? 0;
  const guess = WORDS.findLastIndex((rem) => rem ** 2 * letters > LETTERS_ON_A_CARD) + 1;
  let tried = words === fitted.words ? fitted.size : Math.min(guess, SMALLEST);
  setSize(tried);
  if (words === fitted.words && card.offsetHeight === fitted.height) return;

  // The guess is seldom far out, so each step away from it is only twice the one before.
  let [largest, smallest] = [0, SMALLEST];
  for (let stride = 1; ; stride *= 2) {
    const fits = excessIn(card) <= 0;
    if (fits) smallest = tried;
    else largest = Math.min(tried + 1, SMALLEST);
    if (largest >= smallest) break;
    yield card;
    tried = fits ? Math.max(largest, tried - stride) : Math.min(smallest - 1, tried + stride);
    setSize(tried);
  }
  if (tried !== smallest) yield card;
  setSize(smallest);
  fitted = { words, height: card.offsetHeight, size: smallest };
}

// A transform keeps every font at its size, where a smaller rem would have all the text shaped again.
function setScale(next) {
  scale = next;
  const size = `${100 / scale}%`;
  Object.assign(room.style, { scale, inlineSize: size, blockSize: size });
}

function* fit() {
  // A stage that has shrunk gets its size back when it has something else to show.
  const showing = [table.status, table.prompt, table.seats, show.childElementCount, innerWidth, innerHeight].join();
  if (scale < 1 && showing !== scaledFor) setScale(1);
  scaledFor = showing;
  for (;;) {
    const stage = show.querySelector(".moment:not(.brief)") ?? board;
    const card = [...stage.querySelectorAll(".fact, .dare")].findLast((each) => !each.closest(".early"));
    if (card) yield* fitWords(card);
    const needed = stage.offsetHeight + Math.max(0, excessIn(stage)) + Math.max(0, card ? excessIn(card) : 0);
    // A card that was swapped out between two frames measures NaN.
    if (Number.isNaN(needed) || needed <= room.clientHeight || scale === SMALLEST_SCALE) return;
    yield card;
    setScale(Math.max(SMALLEST_SCALE, scale / Math.sqrt(needed / room.clientHeight) - 0.03));
  }
}

function carryOn(frameStartedAt) {
  const endsAt = frameStartedAt + MILLIS_IN_A_FRAME;
  let step = steps.next();
  while (!step.done && performance.now() < endsAt) step = steps.next();
  for (const card of room.querySelectorAll(".fact, .dare")) card.classList.toggle("unfitted", card === step.value);
  if (step.done) steps = null;
  else requestAnimationFrame(carryOn);
}

// Just before the next frame is drawn, however many things have changed.
function refit() {
  if (!steps) requestAnimationFrame(carryOn);
  steps = fit();
}

if (document.documentElement.matches(".big-screen")) {
  onUpdate(refit);
  addEventListener("resize", refit);
  document.fonts.addEventListener("loadingdone", () => {
    fitted = {};
    refit();
  });
  document.addEventListener("table:cued", refit);
  refit();
}
