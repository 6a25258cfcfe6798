// Stages what has just happened, by the server's clock, so that every screen keeps the same time.
// Until a result has been revealed, a curtain hides the rest of the page, which is already the present.
import { onUpdate, serverTime, table } from "./connection.js";
import { sound } from "./speaker.js";

const TICK = 50;
// A sound that is later than this belongs to something that the page missed.
const LATEST_SOUND = 900;
// A reveal that would end later than this was timed before the server's clock went back.
const LONGEST_WAIT = 30000;
const show = document.getElementById("show");

const moments = new Map(); // By id, in the order of their start. Programs can make several wait.
const cued = new Map(); // The parts of the page that are appearing, by id.
const cuedParts = () => [...document.querySelectorAll("[data-cues]")];
let known = new Set();
let revealedAt = 0;
let hasNews = false;
let hasChanged = false; // Something has appeared or gone since the last tick.
let timer = 0;

const startingAt = (startsAt) => ({ startsAt, sounded: -1 });

function mark(part, name, isSo) {
  hasChanged ||= part.classList.contains(name) !== isSo;
  part.classList.toggle(name, isSo);
}

// Shows the parts whose cue has come. Returns whether any is still to appear.
function advance(root, timing, now) {
  const elapsed = now - timing.startsAt;
  const parts = [...root.querySelectorAll("[data-at]")];
  for (const part of [root, ...parts]) {
    const at = Number(part.dataset.at ?? 0);
    const isDue = at > timing.sounded && at <= elapsed;
    if (isDue && elapsed - at < LATEST_SOUND && !document.hidden) sound(part.dataset.sound);
    mark(part, "early", at > elapsed);
  }
  timing.sounded = Math.max(timing.sounded, elapsed);
  return elapsed < 0 || parts.some((part) => part.matches(".early"));
}

// Once revealed, a moment stays to be read, unless the game has moved on or it would hide a clock.
function lingers({ id, node, startsAt, isResult, isDismissed }, now) {
  const isInTheWay = table.status !== "playing" || (isResult && document.querySelector(".clock"));
  const isLatest = document.querySelector(`[data-latest] > #${id}`);
  return isLatest && !isInTheWay && !isDismissed && now < startsAt + Number(node.dataset.hold);
}

const latestMoment = (now) => [...moments.values()].filter(({ startsAt }) => startsAt <= now).pop();

function tick() {
  clearTimeout(timer);
  const now = serverTime();
  const isRevealing = now < revealedAt;
  const moment = latestMoment(now);
  const node = moment && (isRevealing || lingers(moment, now)) ? moment.node : null;
  if (node !== show.firstChild) {
    show.replaceChildren(...(node ? [node] : []));
    hasChanged = true;
  }
  if (node) advance(node, moment, now);

  let inSuspense = false;
  for (const [id, timing] of cued) {
    const root = document.getElementById(id);
    inSuspense ||= now < timing.startsAt + Number(root?.dataset.suspense);
    if (!root || !advance(root, timing, now)) cued.delete(id);
  }
  mark(document.body, "curtain", isRevealing);
  mark(document.body, "suspense", inSuspense);
  if (hasChanged) document.dispatchEvent(new Event("table:cued"));
  hasChanged = false;
  if (hasNews && !isRevealing && !inSuspense) {
    hasNews = false;
    document.dispatchEvent(new Event("table:shown"));
  }
  const isToCome = [...moments.values()].some(({ startsAt }) => startsAt > now);
  if (node || isRevealing || isToCome || cued.size) timer = setTimeout(tick, TICK);
}

function collectMoments(now) {
  revealedAt = Number(table.revealedAt);
  if (revealedAt - now > LONGEST_WAIT) revealedAt = 0;
  const onShow = latestMoment(now);
  for (const [id, moment] of moments) {
    const isStillNeeded = now < revealedAt && (moment.startsAt > now || (moment === onShow && moment.isResult));
    if (!isStillNeeded && !document.getElementById(id)) moments.delete(id);
  }
  const list = revealedAt && document.querySelector("#moments [data-starts]");
  let startsAt = Number(list?.dataset?.starts);
  for (const { id, content, dataset } of list?.children ?? []) {
    const node = content.firstElementChild.cloneNode(true);
    const revealTime = Number(dataset.revealTime);
    if (!moments.has(id)) moments.set(id, { id, node, isResult: revealTime > 0, ...startingAt(startsAt) });
    // Words that have been struck since, as when an account is deleted, go from a reveal that is under way.
    else if (moments.get(id).node.textContent !== node.textContent) moments.get(id).node = node;
    if (Number(node.dataset.suspense)) revealedAt = Math.max(revealedAt, startsAt + Number(node.dataset.suspense));
    startsAt += revealTime || Number(node.dataset.hold);
    if (table.status === "finished") revealedAt = Math.max(revealedAt, startsAt); // The podium waits for them all.
  }
}

function update(isLive) {
  const now = serverTime();
  collectMoments(now);
  for (const part of cuedParts().filter(({ id }) => !known.has(id))) {
    // What builds up to a result keeps the same time on every screen, even after a reload.
    if (part.dataset.suspense) cued.set(part.id, startingAt(Number(part.dataset.starts ?? revealedAt)));
    else if (isLive) cued.set(part.id, startingAt(Math.max(now, revealedAt)));
  }
  known = new Set(cuedParts().map(({ id }) => id));
  tick();
}

onUpdate(({ detail }) => {
  hasNews = true;
  update(detail.isLive);
});
update(false);

// Whoever has read enough can go on.
function dismiss() {
  const now = serverTime();
  const moment = latestMoment(now);
  if (moment && now >= revealedAt) moment.isDismissed = true;
}

document.querySelector(".boards").addEventListener("pointerdown", dismiss);
document.addEventListener("keydown", ({ key }) => key === "Escape" && dismiss());
