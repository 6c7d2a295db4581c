// <button data-share> opens a phone's share sheet, and elsewhere copies the link.

import { copy } from "./copy.js";

// Some desktop browsers have a sheet too, but people there expect to paste.
const hasSheet = "share" in navigator && matchMedia("(pointer: coarse)").matches;
document.documentElement.dataset.shares = hasSheet ? "sheet" : "copy";

const tag = (name) => document.querySelector(`meta[property="og:${name}"]`)?.content;

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-share]");
  if (!button) return;
  const input = document.getElementById(button.dataset.copy);
  const url = input?.value ?? tag("url") ?? location.href;
  if (hasSheet) {
    try {
      return await navigator.share({ title: document.title.replace(/^\(\d+\) /, ""), url });
    } catch ({ name }) {
      // The player closed the sheet, or tapped again while it was opening.
      if (name === "AbortError" || name === "InvalidStateError") return;
    }
  }
  input?.select();
  copy(url, button);
});
