// One tap sends a form once. The second half of a double tap may even land on the next page.
(() => {
  const PAUSE = 1500;
  let sentAt = -PAUSE;

  addEventListener("click", (event) => {
    if (event.detail > 1 && event.target.closest("button, input[type=submit]")?.form) event.preventDefault();
  });

  addEventListener("submit", (event) => {
    // A preview is sent to a frame, and saves nothing.
    if (event.target.method !== "post" || event.submitter?.hasAttribute("formtarget")) return;
    if (event.timeStamp - sentAt < PAUSE) event.preventDefault();
    else sentAt = event.timeStamp;
  });

  addEventListener("pageshow", () => {
    sentAt = -PAUSE;
  });
})();
