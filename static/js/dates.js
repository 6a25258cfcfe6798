// The server writes dates in UTC, since only the browser knows the viewer's time zone.
const STYLES = {
  day: { dateStyle: "medium" },
  weekday: { dateStyle: "full" },
  hour: { timeStyle: "short" },
  time: { dateStyle: "medium", timeStyle: "short" },
};
// Western digits, as on the rest of the page.
const language = `${document.documentElement.lang}-u-nu-latn`;

for (const time of document.querySelectorAll("time[data-local]")) {
  time.textContent = new Date(time.dateTime).toLocaleString(language, STYLES[time.dataset.local]);
}
