// Gives the page a class for each thing on it that changes the look of the rest, such as `has-duel`.
// `:has()` could say the same, but on the board or above it has the whole page restyled after every change.
// It is loaded before the page is drawn, so that no frame has the wrong look.
{
  const SIGNS = {
    lesson: ".lesson",
    finale: ".finale",
    show: "#show > *",
    moment: "#show > .moment:not(.brief)",
    stars: "#show .star",
    acts: "#show .acts",
    "seventh-seat": "#seat-6 > .seat",
    "ninth-seat": "#seat-8 > .seat",
    performer: ".in-perform",
    duel: ".duel",
    countdown: ".in-countdown",
    battle: ".in-battle",
    showdown: "#stage > .showdown",
    leaderboard: "#stage > .leaderboard",
    remote: "#go-on",
    lie: "#dock > .lie, .cover[open] .lie",
    picks: "#dock > .picks, .cover[open] .picks",
    answers: ".answers",
    summary: ".round-summary",
  };
  const root = document.documentElement;

  new MutationObserver(() => {
    for (const [name, sign] of Object.entries(SIGNS)) {
      root.classList.toggle(`has-${name}`, Boolean(document.querySelector(sign)));
    }
  }).observe(root, { subtree: true, childList: true, attributeFilter: ["open"] });
}
