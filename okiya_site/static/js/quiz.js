// A quiz round. Its form posts by htmx, and the answer replaces `#round`.

import { queueTaps } from "./taps.js";

// A button's id names its turn, so no tap reaches a question that has not been seen.
queueTaps("round");

// The second half of a double click would land on whatever has taken the button's place.
document.addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.closest("#round button")) event.preventDefault();
});

document.addEventListener("htmx:afterSettle", ({ detail }) => {
  if (detail.target?.id !== "round") return;
  // The last is the latest news: a refusal, the verdict, the poll or else the question.
  [...document.querySelectorAll("#round [data-focus]")].at(-1).focus();
});
