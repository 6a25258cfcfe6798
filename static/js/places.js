// Controls stay where they are when their neighbours change.
import { table } from "./connection.js";

const board = document.querySelector(".board");
let anchor = null; // The control on the board that was last used.
let before = {};

// A control that has just been tapped is drawn smaller, which moves its edges but not its middle.
function middleOf(control) {
  const { top, bottom } = control.getBoundingClientRect();
  return (top + bottom) / 2;
}

board.addEventListener("click", ({ target }) => (anchor = target.closest("#setup :is(button, select, input)")));

document.addEventListener("table:before-swap", () => {
  const heights = [...document.querySelectorAll(".held-seat")].map((part) => [part.id, part.getBoundingClientRect().height]);
  const isOpen = document.querySelector(".cover[open]");
  before = { prompt: table.prompt, heights: isOpen ? [] : heights, middle: anchor && middleOf(anchor) };
});

document.addEventListener("table:swapped", () => {
  // On a shared phone, whoever has answered leaves a gap until the table moves on.
  for (const [id, height] of before.prompt === table.prompt ? before.heights : []) {
    if (height) document.getElementById(id)?.style.setProperty("min-block-size", `${height}px`);
  }
  if (anchor?.isConnected && before.middle > 0 && before.middle < innerHeight) {
    board.scrollTop += Math.round(middleOf(anchor) - before.middle);
  }
});
