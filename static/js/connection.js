// Keeps the socket alive and in step. htmx opens it and swaps in whatever it brings.
const LONGEST_SILENCE = 3000;
// News shows that the line is alive, but the server must still hear that this page is.
const LONGEST_BETWEEN_BEATS = 10000;
const PATIENCE = 4000;
const TIME_TO_CONNECT = 6000;

// The version, prompt, seat and so on, as the server last sent them.
export const table = document.body.dataset;

let socket = null; // htmx's handle, which queues messages while there is no connection.
let line = null; // The WebSocket behind it.
let unansweredSince = null;
let heardAt = performance.now();
let beatAt = heardAt;
// A phone's own clock may be minutes off, so time is counted from the server's.
let serverLead = Number(table.now) - performance.now();
const early = [];

export const serverTime = () => performance.now() + serverLead;

export function send(message) {
  if (socket) socket.send(JSON.stringify(message));
  else early.push(message);
}

export function onUpdate(listener) {
  document.addEventListener("table:update", listener);
}

function showOffline(offline) {
  document.getElementById("offline").hidden = !offline;
}

function beat() {
  beatAt = performance.now();
  unansweredSince ??= beatAt;
  if (line?.readyState === WebSocket.OPEN) {
    send({ type: "heartbeat", version: Number(table.version) });
  }
}

// A dead socket can take minutes to close, so tell htmx at once that it has.
function reconnect() {
  const [dead, tellHtmx] = [line, line?.onclose];
  unansweredSince = performance.now();
  showOffline(true);
  if (!tellHtmx) return;
  dead.onopen = dead.onclose = null;
  dead.close();
  tellHtmx({ code: 1006 });
}

function watch() {
  const now = performance.now();
  if (unansweredSince !== null) {
    if (now - unansweredSince > PATIENCE) reconnect();
  } else if (now - heardAt > LONGEST_SILENCE || now - beatAt > LONGEST_BETWEEN_BEATS) {
    beat();
  }
}

document.addEventListener("htmx:beforeProcessNode", () => {
  htmx.config.wsReconnectDelay = (tries) => Math.min(200 * 2 ** tries, 2000) * (0.5 + Math.random() / 2);
  htmx.createWebSocket = (url) => {
    line = new WebSocket(url);
    unansweredSince = performance.now() + TIME_TO_CONNECT;
    // htmx retries after this by itself, and must not be told a second time.
    line.addEventListener("close", ({ target, code }) => {
      if ([1006, 1011, 1012, 1013].includes(code)) setTimeout(() => (target.onclose = null));
    });
    return line;
  };
}, { once: true, capture: true });

document.addEventListener("htmx:wsOpen", (event) => {
  socket = event.detail.socketWrapper;
  early.splice(0).forEach(send);
});

document.addEventListener("htmx:wsClose", ({ detail }) => {
  if (detail.event.code >= 4400) location.reload(); // The table, or this sign-in, is gone.
  else showOffline(true);
});

document.addEventListener("htmx:wsAfterMessage", () => {
  unansweredSince = null;
  showOffline(false);
  for (const marker of document.querySelectorAll("#sync[data-now], #pulse[data-now]")) {
    const { now, after, ...facts } = marker.dataset;
    marker.removeAttribute("data-now");
    heardAt = performance.now();
    serverLead = Number(now) - heardAt;
    if (marker.id === "pulse") continue;
    if (after === "0" || after === table.version) {
      Object.assign(table, facts);
      document.dispatchEvent(new Event("table:update"));
    } else {
      beat(); // It builds on a message that never came. The old version asks for everything.
    }
  }
});

document.addEventListener("visibilitychange", () => document.hidden || beat());
addEventListener("online", beat);
setInterval(watch, 500);
