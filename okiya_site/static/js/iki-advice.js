// Marks on the board what a hint or a review advises, and brings its words into view.

import { show } from "./iki-hand.js";

let shown; // the words last brought into view, after which the viewer may scroll away

// A hint's later moves cannot be made yet, but a review is about the whole turn.
export function markAdvice() {
  const advice = document.querySelector("[data-hint-moves]");
  if (advice && advice.textContent !== shown) show(advice);
  shown = advice?.textContent;
  const moves = advice?.dataset.hintMoves.split("|") ?? [];
  const isReview = document.querySelector(".table.replaying");
  for (const move of isReview ? moves : moves.slice(0, 1)) {
    const [verb, target] = move.replace("visit", "house").split(" ");
    for (const thing of document.querySelectorAll(`.can[value="${move}"], [id="${verb}-${target}"]`)) {
      thing.dataset.advised = "";
    }
  }
}

document.addEventListener("htmx:afterSettle", ({ target }) => target.closest("#hint") && markAdvice());
