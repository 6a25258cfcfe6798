// Shows an import's progress. Both forms also work without this script.
const LONG_PASTE = 500_000;
const POLL_MILLISECONDS = 300;

document.querySelector("#upload")?.addEventListener("submit", ({ target: form }) => {
  const { file, pasted } = form.elements;
  // Django accepts far more as a file than as a field.
  if (pasted.value.length > LONG_PASTE && !file.files.length) {
    const transfer = new DataTransfer();
    transfer.items.add(new File([pasted.value], "pasted.tsv"));
    file.files = transfer.files;
    pasted.value = "";
  }
  form.querySelector("progress").hidden = false;
});

document.querySelector("#confirm")?.addEventListener("submit", async (event) => {
  // Some browsers stop a page's requests once it starts to navigate, so the form is fetched.
  event.preventDefault();
  const form = event.target;
  const body = new FormData(form);
  body.set("arrival", event.submitter.value);
  const bar = form.querySelector("progress");
  bar.hidden = false;
  for (const button of form.querySelectorAll("button")) button.disabled = true;
  const polling = setInterval(async () => {
    const reply = await fetch(form.dataset.progress).catch(() => null);
    if (reply?.ok) bar.value = (await reply.json()).percent;
  }, POLL_MILLISECONDS);
  try {
    const headers = { Accept: "application/json" };
    const reply = await fetch(location.href, { method: "POST", body, headers });
    location.assign((await reply.json()).next);
  } catch {
    form.querySelector("output").textContent = form.dataset.failure;
  } finally {
    clearInterval(polling);
  }
});
