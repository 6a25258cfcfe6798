// Turns taps into commands, and answers each at once.
import { onUpdate, send, table } from "./connection.js";

const DOUBLE_TAP = 350;
const TOAST = 3500;
const CHEERS_SHOWN = 6;

let awaitsAnswer = false;

function toast(text) {
  const note = Object.assign(document.createElement("p"), { className: "toast", textContent: text });
  document.getElementById("refusal").replaceChildren(note);
  tidyUp();
}

export function issue(control, fields = {}) {
  send({ ...JSON.parse(control.dataset.command), ...fields, prompt: Number(table.prompt) });
}

document.addEventListener("click", ({ target }) => {
  const opener = target.closest("[data-open]");
  if (opener) document.getElementById(opener.dataset.open).showModal();

  const button = target.closest("button[data-command]");
  if (!button || button.matches(".tapped")) return; // It is still waiting for its answer.
  if (button.dataset.confirm && !confirm(button.dataset.confirm)) return;
  issue(button);
  button.classList.add("tapped");
  awaitsAnswer = true;
  if (button.closest(".dock")) {
    document.body.classList.add("settling");
    setTimeout(() => document.body.classList.remove("settling"), DOUBLE_TAP);
  }
  if ("close" in button.dataset) button.closest("dialog")?.close();
  button.closest(".fouls details, .reactions, .avatars")?.removeAttribute("open");
  if (button.dataset.thanks) toast(button.dataset.thanks);
});

document.addEventListener("change", ({ target }) => {
  const option = target.selectedOptions?.[0];
  if (!option?.dataset.command) return;
  if (!option.dataset.confirm || confirm(option.dataset.confirm)) issue(option);
  else for (const each of target.options) each.selected = each.defaultSelected;
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.dataset.command || "typed" in form.dataset) return;
  event.preventDefault();
  issue(form, Object.fromEntries(new FormData(form)));
  form.reset();
});

// Older browsers ignore the shared name that lets only one card or cover be open.
document.addEventListener("toggle", ({ target }) => {
  const name = target.open && target.getAttribute("name");
  for (const other of name ? document.querySelectorAll(`details[name="${name}"]`) : []) {
    if (other !== target) other.open = false;
  }
}, true);

function tidyUp() {
  for (const note of document.querySelectorAll(".toast:not(.timed), .cheer:not(.timed)")) {
    note.classList.add("timed");
    setTimeout(() => note.remove(), TOAST);
  }
  [...document.querySelectorAll(".cheer")].slice(0, -CHEERS_SHOWN).forEach((cheer) => cheer.remove());
}

document.addEventListener("table:swapped", () => {
  if (awaitsAnswer) document.dispatchEvent(new Event("table:answered"));
  awaitsAnswer = false;
  document.querySelectorAll(".tapped").forEach((button) => button.classList.remove("tapped"));
  tidyUp();
});

let status = table.status;
onUpdate(() => {
  if (status !== table.status) document.querySelector(".board").scrollTo(0, 0);
  status = table.status;
});
