// A move with words of the player's own: a form marked `data-typed`, with one field.
// The field is never emptied or rewritten while it is on show, so a keyboard that is composing a word loses nothing.
import { onUpdate, serverTime, table } from "./connection.js";
import { issue } from "./controls.js";
import { tabMemory } from "./memory.js";

// Time for the last letters to set off before the clock runs out. The rules' grace lets them arrive.
const SENT_WITH_LEFT = 150;
const WAIT_FOR_AN_ANSWER = 2000;

const forms = () => [...document.querySelectorAll("form[data-typed]")];
const decision = () => `${table.tableUrl}${table.prompt}`;
let lastSent = {};
let timer = 0;

// By the form's id. They belong to one decision, and outlast a reload.
function drafts() {
  const kept = JSON.parse(tabMemory.typedMoves ?? "{}");
  return kept.decision === decision() ? kept.drafts : {};
}

function preview(form) {
  const blank = form.querySelector("[data-preview]");
  if (blank) blank.textContent = form.elements.text.value;
}

function send(form) {
  const { value: text } = form.elements.text;
  const isRepeat = lastSent.form === form && lastSent.text === text;
  if (isRepeat && performance.now() - lastSent.at < WAIT_FOR_AN_ANSWER) return;
  lastSent = { form, text, at: performance.now() };
  issue(form, { move: { ...JSON.parse(form.dataset.command).move, text } });
}

function sendWhatIsTyped() {
  for (const form of forms()) {
    const field = form.elements.text;
    // Some keyboards let a word that is being composed run past the limit.
    if (field.value.length > field.maxLength) field.value = [...field.value].slice(0, field.maxLength).join("");
    if (field.value.trim()) send(form);
  }
}

document.addEventListener("input", ({ target }) => {
  if (!target.form?.matches("[data-typed]")) return;
  const typed = { ...drafts(), [target.form.id]: target.value };
  tabMemory.typedMoves = JSON.stringify({ decision: decision(), drafts: typed });
  preview(target.form);
});

document.addEventListener("submit", (event) => {
  if (!event.target.matches("[data-typed]")) return;
  event.preventDefault();
  send(event.target);
});

const known = new WeakMap(); // Each form, and the decision that it was last shown for.

function update() {
  for (const form of forms()) {
    const field = form.elements.text;
    if (known.get(form) !== decision()) {
      if (known.has(form) || !field.value) field.value = drafts()[form.id] ?? "";
      if (matchMedia("(pointer: fine)").matches && !document.querySelector("dialog[open]")) field.focus();
    }
    known.set(form, decision());
    preview(form);
  }
  clearTimeout(timer);
  const endsAt = forms().length && document.querySelector("#clock [data-ends]")?.dataset.ends;
  if (endsAt) timer = setTimeout(sendWhatIsTyped, endsAt - serverTime() - SENT_WITH_LEFT);
}

onUpdate(update);
update();
