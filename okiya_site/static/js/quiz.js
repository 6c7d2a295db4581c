// A quiz round. Its form posts by htmx, and the answer replaces `#round`.

const unanswered = document.getElementById("unanswered");

for (const failure of ["htmx:sendError", "htmx:responseError"]) {
  document.addEventListener(failure, ({ detail }) => {
    if (detail.target?.id === "round") unanswered.hidden = false;
  });
}

// The second half of a double click would land on whatever has taken the button's place.
document.addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.closest("#round button")) event.preventDefault();
});

document.addEventListener("htmx:afterSettle", ({ detail }) => {
  if (detail.target?.id !== "round") return;
  unanswered.hidden = true;
  // The last is the latest news: a refusal, the verdict, the poll or else the question.
  [...document.querySelectorAll("#round [data-focus]")].at(-1).focus();
});
