// What every page does: keep its lists fresh, and go to a live match when one begins.

import "./copy.js";
import "./preferences.js";
import { socket } from "./socket.js";
import { sound } from "./sound.js";

let leaving = false;

function refresh(...topics) {
  if (leaving) return;
  for (const topic of topics) htmx.trigger(document.body, `okiya:${topic}`);
}

socket.on("inbox", () => refresh("inbox"));
socket.on("lobby", () => refresh("lobby"));
socket.on("chat", () => refresh("chat"));
// News is not stored, so catch up on whatever was missed.
socket.on("up", () => refresh("inbox", "lobby", "chat"));
setInterval(() => document.hidden || refresh("inbox", "lobby", "chat"), 30000);

socket.on("summons", ({ url }) => {
  // A running clock is not left behind unasked. The header's badge leads to the new match.
  if (document.querySelector(".table.live.seated")) sound("low");
  else if (!leaving) location.assign(url);
});
socket.on("signed-out", () => leaving || location.reload());

document.addEventListener("submit", (event) => {
  if (event.defaultPrevented || event.target.method !== "post") return;
  if (leaving) event.preventDefault(); // a double click
  leaving = true;
  setTimeout(() => (leaving = false), 5000);
});
addEventListener("pageshow", () => (leaving = false));

document.addEventListener("htmx:configRequest", ({ detail }) => {
  detail.headers["X-CSRFToken"] = document.querySelector("[name=csrfmiddlewaretoken]")?.value;
});

// Swapping a list for its twin would only lose the focus, or a click that is half made.
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const parsed = document.createElement("template");
  parsed.innerHTML = detail.serverResponse;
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
