// A TV's buttons fade while nobody is using its remote.
const PATIENCE = 5000;
let timer = 0;

function wake() {
  document.body.classList.remove("still");
  clearTimeout(timer);
  timer = setTimeout(() => document.body.classList.add("still"), PATIENCE);
}

if (document.documentElement.matches(".big-screen")) {
  for (const use of ["keydown", "pointermove", "pointerdown"]) addEventListener(use, wake);
  wake();
}
