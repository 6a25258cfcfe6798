// On a shared phone, a cover closes before the phone is handed on.
function closeCovers() {
  for (const cover of document.querySelectorAll(".cover[open], .desk[open]")) {
    if (cover.contains(document.activeElement)) cover.firstElementChild.focus();
    cover.open = false;
  }
}

document.addEventListener("click", ({ target }) => {
  if (target.closest("button[data-command]") && !target.closest(".desk, [data-stays-open]")) closeCovers();
});
document.addEventListener("visibilitychange", closeCovers);
