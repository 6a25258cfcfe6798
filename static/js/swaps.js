// Puts a message's fragments on the page. Each names its place and its way as htmx has them, but htmx would make a
// document of every message and fire a hundred events, which is more than a slow TV has time for in a frame.
// A swap leaves some things as they were: half-typed text, open cards and covers, and the focus.
const LOG_LINES = 8;
const dock = document.querySelector(".dock");
let focusWasInDock = false;

document.addEventListener("DOMContentLoaded", () => {
  Idiomorph.defaults.callbacks.beforeAttributeUpdated = (name, element) => {
    if (name === "open") return false;
    if (name === "value" && element.matches("input:not([type=hidden]), textarea")) return false;
    if (name === "selected" && element.closest(".sheet-of-paper")) return false;
  };
});

const WAYS = {
  morph(place, fragment) {
    Idiomorph.morph(place, fragment);
    if (place.querySelector("[hx-get], [hx-post]")) htmx.process(place);
  },
  outerHTML: (place, fragment) => place.replaceWith(fragment),
  innerHTML: (place, fragment) => place.replaceChildren(...fragment.childNodes),
  afterbegin: (place, fragment) => place.prepend(...fragment.childNodes),
  beforeend: (place, fragment) => place.append(...fragment.childNodes),
};

export function swap(message) {
  const focused = document.activeElement;
  focusWasInDock = dock?.contains(focused);
  const { content } = Object.assign(document.createElement("template"), { innerHTML: message });
  for (const fragment of [...content.children]) {
    const [way, selector] = (fragment.getAttribute("hx-swap-oob") ?? "outerHTML").split(":");
    const place = selector ? document.querySelector(selector) : document.getElementById(fragment.id);
    fragment.removeAttribute("hx-swap-oob");
    if (place) WAYS[way](place, fragment);
  }
  for (const line of [...document.querySelectorAll(".log li")].slice(LOG_LINES)) line.remove();
  if (focused?.id && !focused.isConnected) document.getElementById(focused.id)?.focus({ preventScroll: true });
}

document.addEventListener("table:swapped", () => {
  const isLost = () => !dock.contains(document.activeElement) || document.body.matches(".curtain");
  if (focusWasInDock && isLost()) dock.focus();
});
