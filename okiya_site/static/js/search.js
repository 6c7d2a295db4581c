// Keeps a player's live searches going from whichever page they are on, through its socket. A page
// that shows no search says nothing. games/lobby/consumers.py describes the messages.

import { lastTouched } from "./attention.js";
import { isLeaving } from "./forms.js";
import { socket } from "./socket.js";

const REPORT_EVERY = 20000; // a match page pings far more often than that
const POLL_EVERY = 4000;

let reportedAt = 0;

const isSearching = () => document.getElementById("searching") !== null;

function report() {
  if (!isSearching() || !socket.isOpen) return;
  socket.tell({ type: "search", active: lastTouched() > reportedAt });
  reportedAt = Date.now();
}

socket.on("up", report);
socket.on("roll_call", report);
// On a pong and not on a timer, so that a page whose connection has died holds nothing.
socket.on("pong", () => Date.now() - reportedAt > REPORT_EVERY && report());
// A search may have been started in another tab.
document.getElementById("inbox")?.addEventListener("htmx:afterSwap", report);

// Only without a socket. Fetching the inbox keeps the search going, and brings the call.
setInterval(() => {
  if (isSearching() && !socket.isOpen && !isLeaving()) htmx.trigger(document.body, "okiya:inbox");
}, POLL_EVERY);
