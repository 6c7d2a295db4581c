// A match page's line to the server: the socket, or plain requests while there is none.
// Either way the answers arrive as the socket's events.

import { socket } from "./socket.js";

const POLL_EVERY = 1500;
const form = document.getElementById("act");
const warning = document.getElementById("offline");
let polling = false;
let unanswered = null; // what was last sent by socket, until the server has dealt with it

const giveUp = () => socket.emit({ type: "refused", reason: form.dataset.unsent });

// A frame can leave the position as it was: one with a draw offer that crosses our move, say.
export const isOfVersion = (frame, version) => frame.html.includes(`data-version="${version}"`);

socket.pingEvery = 5000;
socket.retryWithin = 3000; // a clock may be running

async function request(url, options) {
  const sentAt = Date.now();
  try {
    const headers = { Accept: "application/json" };
    const response = await fetch(url, { ...options, headers, signal: AbortSignal.timeout(4000) });
    for (const message of await response.json()) socket.emit({ ...message, sentAt });
    warning.hidden = true;
    return true;
  } catch {
    warning.hidden = socket.isOpen;
    return false;
  }
}

export async function send(fields) {
  unanswered = socket.isOpen ? fields : null;
  if (socket.isOpen) return socket.send({ type: "act", ...fields });
  const body = new FormData(form);
  for (const [name, value] of Object.entries(fields)) body.set(name, value);
  if (await request(form.getAttribute("action"), { method: "POST", body })) socket.emit({ type: "inbox" });
  else giveUp();
}

// The server times this round trip, to give lag back on the clock.
socket.on("probe", () => socket.tell({ type: "echo" }));

socket.on("up", () => (warning.hidden = true));
socket.on("frame", (frame) => {
  if (!unanswered?.move || !isOfVersion(frame, unanswered.version)) unanswered = null;
});
socket.on("refused", () => (unanswered = null));
socket.on("down", async () => {
  if (unanswered) giveUp(); // nothing is resent: if it did arrive, the next frame shows it
  if (polling) return;
  polling = true;
  warning.hidden = false;
  while (!socket.isOpen) {
    await request(`${form.dataset.poll}?revision=${document.getElementById("table").dataset.revision}`);
    await new Promise((resolve) => setTimeout(resolve, POLL_EVERY));
  }
  polling = false;
});
