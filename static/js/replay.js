// Plays a replay by pressing its Step forward, and says so when the server cannot be reached.
const [play, offline] = ["play", "offline"].map((id) => document.getElementById(id));
const SHORTEST = 900;
const LONGEST = 6000;
const FOR_EACH_NEW_LETTER = 35;
let timer = 0;
let said = "";

const frame = () => document.getElementById("frame").dataset;
const isPlaying = () => play.getAttribute("aria-pressed") === "true";

function setPlaying(isOn) {
  clearTimeout(timer);
  play.setAttribute("aria-pressed", isOn);
}

// A step that has put new words on the stage stays long enough for them to be read.
function goOnSoon() {
  clearTimeout(timer);
  if (frame().step === frame().last) return setPlaying(false);
  const saying = document.getElementById("stage").innerText;
  const wait = Math.min(LONGEST, SHORTEST + (saying === said ? 0 : saying.length * FOR_EACH_NEW_LETTER));
  said = saying;
  timer = setTimeout(() => document.getElementById("forward").click(), wait);
}

play.addEventListener("click", () => {
  setPlaying(!isPlaying());
  if (isPlaying()) document.getElementById(frame().step === frame().last ? "first" : "forward").click();
});

document.addEventListener("htmx:afterSettle", () => {
  offline.hidden = true;
  if (isPlaying()) goOnSoon();
});

for (const failure of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) {
  document.addEventListener(failure, () => {
    offline.hidden = false;
    setPlaying(false);
    document.getElementById("step").value = frame().step;
  });
}
