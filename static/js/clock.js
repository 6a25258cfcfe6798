// Runs the countdown between messages.
import { onUpdate, serverTime } from "./connection.js";
import { sound } from "./speaker.js";

const TICK = 250; // The bar's transition fills in between.
let timer = 0;
let counted = 0;

function write(part, number) {
  if (part.textContent !== String(number)) part.textContent = number;
}

function draw() {
  clearTimeout(timer);
  const clock = document.querySelector(".clock");
  if (!clock) return;
  const length = Number(clock.dataset.length);
  const left = Math.max(0, Math.min(length, clock.dataset.ends - serverTime()));
  write(clock.firstElementChild, Math.ceil(left / 1000));
  clock.lastElementChild.style.setProperty("--spent", 1 - Math.max(0, left - TICK) / length);
  clock.classList.toggle("urgent", left < length / 3);
  const countdown = document.querySelector("#stage [data-count]");
  const count = countdown ? Math.max(1, Math.ceil(left / 1000)) : 0;
  if (countdown) write(countdown, count);
  if (count && count !== counted && !document.body.matches(".curtain")) sound("count");
  counted = count;
  timer = setTimeout(draw, left % TICK || TICK);
}

onUpdate(draw);
draw();
