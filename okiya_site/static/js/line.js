// A match page's line to the server: the socket, or plain requests while there is none.
// Either way the answers arrive as the socket's events.

import { request, showFailure } from "./requests.js";
import { socket } from "./socket.js";

const POLL_EVERY = 1500;
const form = document.getElementById("act");
const warning = document.getElementById("offline");
const pause = document.getElementById("paused");
let polling = false;
let unanswered = null; // what was last sent by socket, until the server has dealt with it

const refuse = (reason) => socket.emit({ type: "refused", reason });

// A frame can leave the position as it was: one with a draw offer that crosses our move, say.
export const isOfVersion = (frame, version) => frame.html.includes(`data-version="${version}"`);

socket.pingEvery = 5000;
socket.retryWithin = 3000; // a clock may be running

async function ask(url, fields) {
  const sentAt = Date.now();
  const { text } = await request(url, { fields, headers: { Accept: "application/json" }, patience: 4000 });
  for (const message of JSON.parse(text)) socket.emit({ ...message, sentAt });
  warning.hidden = true;
}

async function poll() {
  try {
    await ask(`${form.dataset.poll}?revision=${document.getElementById("table").dataset.revision}`);
  } catch {
    warning.hidden = socket.isOpen;
    if (!socket.isOpen) pause.hidden = true; // nobody can say any more whether it is
  }
}

export async function send(fields) {
  unanswered = socket.isOpen ? fields : null;
  if (socket.isOpen) return socket.send({ type: "act", ...fields });
  try {
    await ask(form.getAttribute("action"), fields);
    socket.emit({ type: "inbox" });
  } catch (failure) {
    if (failure.isTemporary === false) showFailure(failure);
    refuse(failure.kind && failure.kind !== "unanswered" ? form.dataset.failed : form.dataset.unsent);
  }
}

// The server times this round trip, to give lag back on the clock.
socket.on("probe", () => socket.tell({ type: "echo" }));

socket.on("pong", ({ pausedSince }) => (pause.hidden = !pausedSince));
socket.on("failed", (message) => message.request === "act" && refuse(form.dataset.failed));

socket.on("up", () => (warning.hidden = true));
socket.on("frame", (frame) => {
  if (!unanswered?.move || !isOfVersion(frame, unanswered.version)) unanswered = null;
});
socket.on("refused", () => (unanswered = null));
socket.on("down", async () => {
  if (unanswered) refuse(form.dataset.unsent); // nothing is resent: if it did arrive, the next frame shows it
  if (polling) return;
  polling = true;
  warning.hidden = false;
  while (!socket.isOpen) {
    await poll();
    await new Promise((resolve) => setTimeout(resolve, POLL_EVERY));
  }
  polling = false;
});
