// What every page does: keep its lists fresh.

import "./app.js";
import "./attention.js";
import "./copy.js";
import "./popovers.js";
import "./preferences.js";
import "./search.js";
import "./share.js";
import "./summons.js";
import { isLeaving } from "./forms.js";
import { parse } from "./requests.js";
import { socket } from "./socket.js";

const POLL_EVERY = 30000;

function refresh(...topics) {
  if (isLeaving()) return;
  for (const topic of topics) htmx.trigger(document.body, `okiya:${topic}`);
}

socket.on("inbox", () => refresh("inbox"));
socket.on("chat", () => refresh("chat"));

// A nudge can be lost, or come before the socket is open. The server's fingerprints reveal that.
socket.on("fingerprints", ({ topics }) => {
  const parts = [...document.querySelectorAll("[data-topic]")].map((part) => part.dataset);
  const stale = parts.filter(({ topic, fingerprint }) => topics[topic] !== fingerprint);
  refresh(...new Set(stale.map(({ topic }) => topic)));
});
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const fingerprint = detail.xhr.getResponseHeader("Fingerprint");
  if (fingerprint && detail.target.dataset.topic) detail.target.dataset.fingerprint = fingerprint;
});

// After a gap anything may have happened, even a change of who is logged in.
let hasConnected = false;
socket.on("up", () => {
  if (hasConnected) refresh("inbox", "chat");
  hasConnected = true;
});

// A page polls only while it has no socket, or to try again what has failed.
let hasFailed = false;
document.addEventListener("okiya:failed", () => (hasFailed = true));
setInterval(() => {
  if (document.hidden || (socket.isOpen && !hasFailed)) return;
  hasFailed = false;
  refresh("inbox", "lobby", "chat");
}, POLL_EVERY);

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

const moderatorsNotices = () => [...document.querySelectorAll("[data-notice]")].map((n) => n.dataset.notice).join();
let knownNotices = moderatorsNotices();

document.getElementById("inbox")?.addEventListener("htmx:afterSwap", () => {
  if (knownNotices !== moderatorsNotices()) refresh("moderators", "chat"); // they may have muted the player
  knownNotices = moderatorsNotices();
  const turns = document.querySelector("[data-turns]")?.dataset.turns;
  document.title = (turns ? `(${turns}) ` : "") + document.title.replace(/^\(\d+\) /, "");
});
