// What a swap must leave as it was: half-typed text, open cards and covers, and the focus.
const dock = document.querySelector(".dock");
let focusWasInDock = false;

document.addEventListener("DOMContentLoaded", () => {
  Idiomorph.defaults.callbacks.beforeAttributeUpdated = (name, element) => {
    if (name === "open") return false;
    if (name === "value" && element.matches("input:not([type=hidden]), textarea")) return false;
    if (name === "selected" && element.closest(".sheet-of-paper")) return false;
  };
});

document.addEventListener("table:before-swap", () => {
  focusWasInDock = dock?.contains(document.activeElement);
});

document.addEventListener("table:swapped", () => {
  // New lines come by themselves, in a box that the swap leaves round them. The log keeps eight.
  document.querySelectorAll(".log > div").forEach((added) => added.replaceWith(...added.children));
  document.querySelectorAll(".log li:nth-child(n + 9)").forEach((line) => line.remove());
  const isLost = () => !dock.contains(document.activeElement) || document.body.matches(".curtain");
  if (focusWasInDock && isLost()) dock.focus();
});
