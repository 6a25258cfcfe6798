// The host's part in a quiz night: naming the teams, and the list of guests.
import { onUpdate, send } from "./connection.js";

// The list follows the table only this long after the host's own command, so that rows stay put.
const WAIT_FOR_EFFECT = 3000;
const guests = document.getElementById("guests");
const refusal = document.getElementById("guest-refusal");
let askedAt = -Infinity;

const fetchGuests = () => htmx.trigger("#guest-search", "outdated");

document.addEventListener("submit", (event) => {
  if (!("teams" in event.target.dataset)) return;
  event.preventDefault();
  const lines = event.target.elements.teams.value.split("\n");
  send({ type: "settings", teams: lines.filter((line) => line.trim()) });
});

document.addEventListener("click", ({ target }) => {
  if (!target.closest("[data-open=guests]")) return;
  document.getElementById("menu").close();
  refusal.textContent = "";
  fetchGuests();
});

// Its rows would be out of date by the next time, and the host may be someone else.
guests?.addEventListener("close", () => document.getElementById("guest-list").replaceChildren());

for (const kind of ["click", "change", "submit"]) {
  guests?.addEventListener(kind, ({ target }) => {
    if (!target.closest("[data-command], select")) return;
    askedAt = performance.now();
    refusal.textContent = "";
  });
}

onUpdate(() => guests?.open && performance.now() - askedAt < WAIT_FOR_EFFECT && fetchGuests());

// A toast would lie behind the open dialog.
document.addEventListener("table:swapped", () => {
  const toast = guests?.open && document.querySelector(".toast[data-code]");
  if (!toast) return;
  refusal.textContent = toast.textContent;
  toast.remove();
  fetchGuests();
});
