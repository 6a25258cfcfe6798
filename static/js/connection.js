// Keeps the page in step with the table: by the socket, or over HTTP while there is none.
import { Polling } from "./polling.js";
import { Socket } from "./socket.js";
import { swap } from "./swaps.js";

const TICK = 500;
const LONGEST_SILENCE = 3000;
// News shows that the line is alive, but the server must still hear that this page is.
const LONGEST_BETWEEN_BEATS = 10000;
const WAIT_FOR_SOCKET = 1500;
const LONGEST_DELAY = 2000;

// The version, prompt, seat and so on, as the server last sent them.
export const table = document.body.dataset;

let socket = null;
let heardAt = performance.now();
let beatAt = heardAt;
let watchedAt = heardAt;
let socketLostAt = heardAt;
let wasCutOff = true; // The first message brings the present, and no news.
// A phone's own clock may be minutes off, so time is counted from the server's.
let serverLead = Number(table.now) - performance.now();
const unsent = [];

const polling = new Polling(table.pollUrl, table, { deliver, onLost, onBack: () => socket.tryNow() });

export const serverTime = () => performance.now() + serverLead;

export function send(message) {
  post(JSON.stringify(message));
}

export function onUpdate(listener) {
  document.addEventListener("table:update", listener);
}

// As onUpdate, but it waits until any result has been revealed.
export function onShown(listener) {
  document.addEventListener("table:shown", listener);
}

function post(text) {
  if (socket?.works) socket.send(text);
  else if (polling.works) polling.send(text);
  else unsent.push(text);
}

function deliver(data) {
  if (socket.works) polling.stop();
  if (socket.works || polling.works) document.getElementById("offline").hidden = true;
  document.dispatchEvent(new Event("table:before-swap"));
  swap(data);
  readMarkers();
  document.dispatchEvent(new Event("table:swapped"));
  unsent.splice(0).forEach(post);
}

function onLost() {
  wasCutOff = true;
  socketLostAt = performance.now();
  document.getElementById("offline").hidden = false;
}

function beat() {
  if (!socket?.works) return;
  beatAt = performance.now();
  socket.expectAnswer();
  send({ type: "heartbeat", version: Number(table.version) });
}

function watch() {
  const now = performance.now();
  if (now - watchedAt > LONGEST_SILENCE) socket.allowForSleep();
  watchedAt = now;
  socket.check();
  if (!socket.works) {
    if (now - socketLostAt > WAIT_FOR_SOCKET) polling.start();
  } else if (socket.answerBy === null && (now - heardAt > LONGEST_SILENCE || now - beatAt > LONGEST_BETWEEN_BEATS)) {
    beat();
  }
}

// By now htmx has loaded, and read its settings.
document.addEventListener("DOMContentLoaded", () => {
  const url = location.origin.replace("http", "ws") + table.socketUrl;
  socket = new Socket(url, { deliver, onLost, serverAnswers: () => polling.works });
  setInterval(watch, TICK);
});

function readMarkers() {
  for (const marker of document.querySelectorAll("#sync[data-now], #pulse[data-now]")) {
    const { now, after, ...facts } = marker.dataset;
    marker.removeAttribute("data-now");
    heardAt = performance.now();
    // A message that was held up on its way must not put the page's time back.
    const lead = Number(now) - heardAt;
    if (lead > serverLead || lead < serverLead - LONGEST_DELAY) serverLead = lead;
    const isLive = !wasCutOff && !document.hidden;
    wasCutOff = false;
    if (marker.id === "pulse") continue;
    if (after === "0" || after === table.version) {
      Object.assign(table, facts);
      document.dispatchEvent(new CustomEvent("table:update", { detail: { isLive } }));
    } else {
      beat(); // It builds on a message that never came. The old version asks for everything.
    }
  }
}

function excuseAndBeat() {
  if (socket) socket.hasExcuse = true;
  if (!document.hidden) beat();
}

document.addEventListener("visibilitychange", excuseAndBeat);
addEventListener("online", excuseAndBeat);
addEventListener("offline", excuseAndBeat);
