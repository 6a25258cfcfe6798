// Writing a card in the lobby. What is typed stays in its field until the table has it.
import { onUpdate, send, table } from "./connection.js";
import { tabMemory } from "./memory.js";

let ideas = null;
const ideaShown = {}; // By desk.
const sent = new Map(); // Each field's text, until the table has it.
const typing = new Set();
// What is half written, by its field's id. It outlasts a game that takes the field away, and a reload.
const drafts = new Map(JSON.parse(tabMemory.cardDrafts ?? "[]"));

const deskOf = (part) => part.closest("[data-desk]");
const paperOf = (part) => part.closest(".sheet-of-paper");
const fieldOf = (part) => paperOf(part).querySelector("textarea");
// A desk is a sheet too, with the written cards on it.
const partsOf = (paper) => [...paper.querySelectorAll("[data-part]")].filter((part) => paperOf(part) === paper);
const fieldsOf = (paper) => partsOf(paper).filter((part) => part.matches("textarea"));
const isChanged = (paper) => fieldsOf(paper).some((field) => field.value.trim() !== field.defaultValue);

function storeDrafts() {
  const stored = JSON.stringify([...drafts]);
  if (stored !== (tabMemory.cardDrafts ?? "[]")) tabMemory.cardDrafts = stored;
}

async function showIdeas() {
  const blanks = document.querySelectorAll("[data-ideas]");
  if (!blanks.length) return;
  ideas ??= fetch(table.ideasUrl).then((reply) => reply.json());
  const lists = await ideas.catch(() => (ideas = null));
  for (const blank of lists ? blanks : []) {
    const list = lists[blank.dataset.ideas];
    const place = (ideaShown[deskOf(blank).id] ??= Math.floor(Math.random() * list.length));
    blank.textContent = list[place % list.length];
  }
}

function tellOfTyping(part) {
  const paper = paperOf(part);
  const isTyping = isChanged(paper);
  if (isTyping === typing.has(paper.id)) return;
  typing[isTyping ? "add" : "delete"](paper.id);
  send({ type: "typing", typing: isTyping, seat: Number(deskOf(paper).dataset.desk) });
}

function wordsOn(paper) {
  const card = { translations: {} };
  for (const part of partsOf(paper)) {
    const language = part.closest("[data-translation]")?.dataset.translation;
    if (!language) card[part.dataset.part] = part.value;
    else if (language !== card.language && part.value.trim()) {
      (card.translations[language] ??= { text: "" })[part.dataset.part] = part.value;
    }
  }
  return card;
}

function write(button) {
  const paper = paperOf(button);
  sent.set(paper.id, fieldOf(paper).value);
  send({ type: "write", ...wordsOn(paper), ...JSON.parse(button.dataset.write) });
}

// Safari has only lately learnt `field-sizing`.
function layOut() {
  for (const field of document.querySelectorAll(".sheet-of-paper textarea")) {
    field.style.blockSize = "";
    const missing = field.scrollHeight - field.clientHeight;
    if (missing > 0) field.style.blockSize = `${field.offsetHeight + missing}px`;
  }
  for (const words of document.querySelectorAll("[data-translation]")) {
    words.hidden = words.dataset.translation === words.parentElement.querySelector("select").value;
  }
}

document.addEventListener("toggle", layOut, true);
addEventListener("resize", layOut);

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-write]")) write(target.closest("[data-write]"));
  if (target.closest("[data-another]")) {
    ideaShown[deskOf(target).id]++;
    showIdeas();
  }
});

document.addEventListener("input", ({ target }) => {
  if (!target.matches("[data-part]")) return;
  drafts.set(target.id, { value: target.value, desk: deskOf(target).id, isText: target === fieldOf(target) });
  storeDrafts();
  tellOfTyping(target);
  layOut();
});

const save = (part) => write(paperOf(part).querySelector("[aria-pressed=true]"));

// Leaving a changed card saves it.
document.addEventListener("change", ({ target }) => {
  if (target.matches(".written [data-part]")) save(target);
});

// Enter must not choose between true and false.
document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing || !event.target.matches(".sheet-of-paper textarea")) return;
  event.preventDefault();
  paperOf(event.target).querySelector("[data-write]").focus();
});

const squeezed = (text) => text.normalize().replace(/[\s\u202a-\u202e\u2066-\u2069]/g, "");

function clearWhatArrived() {
  for (const [id, text] of sent) {
    const paper = document.getElementById(id);
    const cards = paper ? [...deskOf(paper).querySelectorAll(".written")] : [];
    if (!cards.some((card) => squeezed(fieldOf(card).defaultValue) === squeezed(text))) continue;
    sent.delete(id);
    typing.delete(id);
    const isNew = paper === deskOf(paper);
    const isUntouched = fieldOf(paper).value === text;
    for (const field of fieldsOf(paper)) {
      if (isNew ? !isUntouched : squeezed(field.value) !== squeezed(field.defaultValue)) continue;
      drafts.delete(field.id);
      if (isNew) field.value = "";
    }
    if (!isNew) continue;
    tellOfTyping(paper);
    ideaShown[id]++;
    paper.closest(".desk")?.removeAttribute("open");
  }
}

function restoreDrafts() {
  for (const id of typing) if (!document.getElementById(id)) typing.delete(id);
  for (const [id, { value, desk, isText }] of drafts) {
    const [part, paper] = [id, desk].map((each) => document.getElementById(each));
    if (paper?.contains(part) && part.value !== value) part.value = value;
    // The card was dealt while it was being changed, so its new words become a new card.
    if (!part && paper && isText && hasLeftLobby && !fieldOf(paper).value) {
      fieldOf(paper).value = value;
      drafts.set(fieldOf(paper).id, drafts.get(id));
    }
    if (!part && paper) drafts.delete(id);
  }
  hasLeftLobby = !document.querySelector("[data-desk]");
}

// "Register to keep the cards" leads back here.
function keepIfAsked() {
  if (location.search !== "?keep") return;
  if (document.querySelector("[data-keep]")?.offsetParent) send({ type: "keep" });
  history.replaceState(null, "", location.pathname);
}

// The table may be wrong about who is typing, and a card that was left in the middle of a change is not yet saved.
function carryOnAfterAReload() {
  for (const desk of document.querySelectorAll("[data-desk]")) {
    if ("typing" in desk.dataset) typing.add(desk.id);
    tellOfTyping(desk);
    [...desk.querySelectorAll(".written")].filter(isChanged).forEach(save);
  }
}

let isFirst = true;
let hasLeftLobby = false;
onUpdate(() => {
  clearWhatArrived();
  showIdeas();
  restoreDrafts();
  storeDrafts();
  layOut();
  keepIfAsked();
  if (isFirst) carryOnAfterAReload();
  isFirst = false;
});
showIdeas();
