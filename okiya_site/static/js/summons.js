// Calls the player to a live match that waits for them. The header has the words and the button.
// An idle page goes there by itself, and a hidden tab rings and waits until it is looked at.

import { isLeaving } from "./forms.js";
import { socket } from "./socket.js";
import { sound } from "./sound.js";

const BETWEEN_RINGS = 10000;
const CALL_IN_TITLE = /^(\(\d+\) )?(● .*? · )?/; // after the count of turns

let hasTyped = false;
let rungAt = -Infinity;
let isRinging = false;
let destination = null; // for when the tab is shown again

// So the server knows that fetching a board is not yet seeing it: seen.js will say when it is.
document.cookie = "scripts=1; path=/; samesite=lax";

// A match's chat and note are kept as they are typed, so leaving them loses nothing.
document.addEventListener("input", ({ target }) => {
  if (target.form && !target.closest(".match")) hasTyped = true;
});
export const isInUse = () => hasTyped || Boolean(document.querySelector(".table.live.seated"));
// Some account pages show a key or a token only once.
export const isIdle = () => !(isInUse() || isLeaving() || location.pathname.startsWith("/accounts/"));

function showInTitle() {
  const words = isRinging ? `● ${document.getElementById("calls").dataset.title} · ` : "";
  document.title = document.title.replace(CALL_IN_TITLE, (_, turns = "") => turns + words);
}

function ring() {
  isRinging = document.hidden;
  showInTitle();
  if (performance.now() - rungAt < BETWEEN_RINGS) return;
  rungAt = performance.now();
  sound("low");
}

socket.on("summons", ({ url, fetch }) => {
  if (url === location.pathname) return document.hidden && ring();
  if (fetch && isIdle() && !document.hidden) return location.assign(url);
  if (fetch) destination = url;
  ring();
});

// A page that polls for its match is sent there too. Once it had gone, it could make no sound.
document.addEventListener("htmx:beforeOnLoad", (event) => {
  const url = event.detail.xhr.getResponseHeader("HX-Redirect");
  if (!document.hidden || !event.detail.xhr.getResponseHeader("Live-Match")) return;
  event.preventDefault();
  if (destination !== url) ring();
  destination = url;
});

document.addEventListener("htmx:afterSettle", ({ target }) => {
  const isOver = target.id === "inbox" && !document.querySelector(".call.live, [data-report-to]");
  if (isOver) [isRinging, destination] = [false, null];
  showInTitle(); // htmx may have put the page's own title back
});

document.addEventListener("visibilitychange", () => {
  if (document.hidden) return;
  if (isRinging && destination && isIdle()) location.assign(destination);
  [isRinging, destination] = [false, null];
  showInTitle();
});

// An arena pairs only those who have it open, so it is told at once when this page goes.
addEventListener("pagehide", () => {
  const url = document.querySelector("[data-away-to]")?.dataset.awayTo;
  const csrfmiddlewaretoken = document.getElementById("post")?.csrfmiddlewaretoken.value;
  // One of its own buttons leads back to it, and the beacon might arrive after that.
  if (url && !isLeaving()) navigator.sendBeacon(url, new URLSearchParams({ csrfmiddlewaretoken }));
});
