// Reads the game aloud. It reads only what everyone may see, and the few things that a template marks `data-aloud`.
import { onUpdate, table } from "./connection.js";
import { memory } from "./memory.js";
import { dipMusic } from "./sounds.js";

const ON_THE_BOARD = ".board :is(.headline, .lesson, .result h2, .finale .act, [data-say]), .host [data-say]";
// A lie is read without its sentence, which the room has already heard.
const IN_A_MOMENT = "#show :is(.stamp, .note, .shout, .caller, .payout p, .blank, .victims > *, .culprit .star)";
const NOT_NOW = ".early, .act:has(+ .act:not(.early)), .curtain :is(.board, .host, .dock), .suspense .dock";
const PHRASES = "p, li, h2, h3";

const isTv = document.documentElement.matches(".big-screen");
const button = document.getElementById("voice-on");
const notice = document.getElementById("no-voice");
const speech = window.speechSynthesis;
// A TV's browser speaks only after a press, so there the switch always starts off.
let isOn = !isTv && Boolean(memory.voice);
let present = new Set();
let waiting = [];
let current = null;
let turn = { prompt: table.prompt, isOurs: false, wasOurs: false };

// The other voices send the text to their maker's servers.
function voiceFor(language) {
  const base = (code) => code.toLowerCase().split(/[-_]/)[0];
  const own = (speech?.getVoices() ?? []).filter((voice) => voice.localService && base(voice.lang) === base(language));
  return own.find((voice) => voice.default) ?? own[0];
}

function sayThereIsNone(language) {
  const names = new Intl.DisplayNames([document.documentElement.lang], { type: "language" });
  notice.lastElementChild.textContent = names.of(language);
  notice.hidden = false;
}

function wordsOf(part) {
  const copy = part.cloneNode(true);
  for (const silent of copy.querySelectorAll("[aria-hidden], li > small[lang]")) silent.remove();
  for (const inner of copy.querySelectorAll("b, small, q, span")) inner.after(" ");
  return copy.textContent.replace(/[✓✗·\s]+/g, " ").trim();
}

// The smallest phrases in a part, so that no words are said twice.
function phrasesIn(part) {
  const inner = [...part.querySelectorAll(PHRASES)].filter((each) => !each.closest("[aria-hidden]"));
  return inner.length ? inner.filter((each) => !inner.some((other) => other !== each && each.contains(other))) : [part];
}

// By a key, which is the same for as long as the phrase stays on the screen.
function phrasesOnShow() {
  const parts = [
    (isTv || turn.wasOurs) && IN_A_MOMENT,
    (isTv || table.awaited) && ON_THE_BOARD,
    !isTv && ".dock [data-aloud]",
  ];
  const found = [...document.querySelectorAll(parts.filter(Boolean).join())]
    .flatMap(phrasesIn)
    .filter((part) => !part.closest(`${NOT_NOW}, .beside, .wordings, .source, .picture`));
  const phrases = found.map((part) => {
    const words = wordsOf(part);
    const language = (part.querySelector(":scope > .answer") ?? part).closest("[lang]").lang;
    // An answer is said again at its reveal, although it has just been read among the choices.
    return { key: `${part.matches(".blank")} ${words}`, words, language };
  });
  return new Map(phrases.filter(({ words }) => words).map((phrase) => [phrase.key, phrase]));
}

function speakNext() {
  const { key, words, language } = waiting.shift() ?? {};
  const voice = words && voiceFor(language);
  current = null;
  dipMusic(Boolean(voice));
  if (!words) return;
  if (!voice) {
    sayThereIsNone(language);
    speakNext();
    return;
  }
  const utterance = Object.assign(new SpeechSynthesisUtterance(words), { voice, lang: voice.lang });
  utterance.onend = utterance.onerror = () => current?.utterance === utterance && speakNext();
  current = { key, utterance };
  speech.speak(utterance);
}

// Whatever has left the screen is no longer said, so speech never runs on into the next card.
function follow() {
  if (turn.prompt !== table.prompt) turn = { prompt: table.prompt, isOurs: false, wasOurs: turn.isOurs };
  turn.isOurs ||= Boolean(table.awaited);
  const phrases = isOn ? phrasesOnShow() : new Map();
  const fresh = [...phrases.values()].filter(({ key }) => !present.has(key));
  waiting = [...waiting.filter(({ key }) => phrases.has(key)), ...fresh];
  present = new Set(phrases.keys());
  if (current && !phrases.has(current.key)) {
    current = null;
    speech.cancel();
  }
  if (!current) speakNext();
}

function showSwitch() {
  button.setAttribute("aria-pressed", isOn);
  notice.hidden = true;
  if (isOn && !voiceFor(document.documentElement.lang)) sayThereIsNone(document.documentElement.lang);
}

button.addEventListener("click", () => {
  isOn = !isOn;
  if (!isTv) memory.voice = isOn ? "yes" : "";
  showSwitch();
  // Safari speaks later only if it has first been asked to during a tap.
  const voice = isOn && voiceFor(document.documentElement.lang);
  if (voice) waiting = [{ words: button.textContent.trim(), language: voice.lang }];
  if (voice) speakNext();
  follow();
});
// A browser finds its voices some time after the page has loaded.
if (speech) speech.onvoiceschanged = showSwitch;
onUpdate(follow);
document.addEventListener("table:cued", follow);
showSwitch();
follow();
