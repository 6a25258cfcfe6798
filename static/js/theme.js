// Loaded before the page is drawn, so that the chosen theme never flashes.
{
  const root = document.documentElement;
  try {
    // A TV is always a night scene.
    if (localStorage.theme && !root.dataset.theme) root.dataset.theme = localStorage.theme;
  } catch {
    // Storage is off: follow the system's theme.
  }

  document.addEventListener("click", (event) => {
    if (!event.target.closest("[data-toggle-theme]")) return;
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    root.dataset.theme = (root.dataset.theme ?? system) === "dark" ? "light" : "dark";
    localStorage.theme = root.dataset.theme;
  });
}
