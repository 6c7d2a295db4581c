// What every page does: keep its lists fresh.

import "./attention.js";
import "./copy.js";
import "./popovers.js";
import "./preferences.js";
import "./summons.js";
import { isLeaving } from "./forms.js";
import { parse } from "./requests.js";
import { socket } from "./socket.js";

function refresh(...topics) {
  if (isLeaving()) return;
  for (const topic of topics) htmx.trigger(document.body, `okiya:${topic}`);
}

socket.on("inbox", () => refresh("inbox"));
socket.on("chat", () => refresh("chat"));
// News is not stored, so catch up on whatever was missed.
socket.on("up", () => refresh("inbox", "chat"));
setInterval(() => document.hidden || refresh("inbox", "chat", ...(socket.isOpen ? [] : ["lobby"])), 30000);

socket.on("signed-out", () => isLeaving() || location.reload());

// Swapping a list for its twin would only lose the focus, or a click that is half made.
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const parsed = parse(detail.serverResponse);
  const selector = detail.target.getAttribute("hx-select");
  const fresh = selector ? parsed.content.querySelector(selector)?.outerHTML : parsed.innerHTML;
  if ([detail.target.innerHTML.trim(), detail.target.outerHTML].includes(fresh?.trim())) {
    detail.shouldSwap = false;
  }
});

document.getElementById("inbox")?.addEventListener("htmx:afterSwap", () => {
  const turns = document.querySelector("[data-turns]")?.dataset.turns;
  document.title = (turns ? `(${turns}) ` : "") + document.title.replace(/^\(\d+\) /, "");
});
