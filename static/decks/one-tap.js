// The second half of a double tap can land on the next page, and publish a card that nobody has read.
addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.closest("button, input[type=submit]")?.form) event.preventDefault();
});
