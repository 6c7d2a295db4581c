// The match page: sends what the player does, and has htmx swap in the server's frames.
//
// A move goes down this file. `act` draws it at once, and `send` gives it to the socket, whose other
// end is games/matches/consumers.py. The answer comes to `receive` as a frame, or to `refuse`. While
// there is no socket, plain requests take its place, and their answers arrive as its events.
//
// A game's script may pass `setBoard` two hooks and a flag:
//   preview(button)        draws a move at once, and says whether it did
//   arrived({ moved })     dresses a fresh display; `moved` if it has a move that was not previewed
//   morphs                 a frame changes the display in place, which suits a large board

import "./seen.js";
import { tick } from "./clocks.js";
import { morph } from "./morph.js";
import { setOpen } from "./popovers.js";
import { request, showFailure } from "./requests.js";
import { socket } from "./socket.js";
import { MOVE_TIME, sound } from "./sound.js";
import { keepAddress } from "./steps.js";
import { ignoreSecondClick } from "./taps.js";

const CATCH_UP_WITHIN = 5000;
const POLL_EVERY = 1500;
const form = document.getElementById("act");
const warning = document.getElementById("offline");
const pause = document.getElementById("paused");
const display = () => document.getElementById("table");

let board = { preview: () => false, arrived: ({ moved }) => void (moved && sound("move")) };
let shown; // the step, revision and status of the display last swapped in
let latest = { revision: Number(display().dataset.revision) };
let lastSent; // the socket's last frame, which a poll may have overtaken
let unconfirmed = null; // the display as it was before a previewed move
let unanswered = null; // what was last sent by socket, until the server has dealt with it
let stepping = null; // htmx's record of the last request for another step
let whenLeft; // what `shown` was when the viewer last saw the present
let swaps = Promise.resolve();
let polling = false;
let refusalTimer;

const isAtPresent = () => shown.step === shown.steps;
const queueChange = (change) => (swaps = swaps.then(change).catch(reportError));

// Frames wait for a move in flight to land, so that a quick reply is seen as a second move.
const hold = () => queueChange(() => document.hidden || new Promise((done) => setTimeout(done, MOVE_TIME)));

// A frame can leave the position as it was: one with a draw offer that crosses our move, say.
const isOfVersion = (frame, version) => frame.html.includes(`data-version="${version}"`);

function act(event) {
  event.preventDefault();
  const button = event.submitter;
  const dialog = button.closest("[popover]");
  if (dialog) setOpen(dialog, false);
  if (button.name === "move") {
    if (unconfirmed) return;
    const before = display().outerHTML;
    if (board.preview(button)) {
      unconfirmed = before;
      hold();
    }
  }
  document.getElementById("refusal").hidden = true;
  send({ [button.name]: button.value, version: shown.version });
}

async function send(fields) {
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

// The socket sends a part that has not changed as its number in the frame before.
function assemble(frame) {
  if (!frame.parts) return receive(frame);
  if (frame.since !== null && frame.since !== lastSent?.revision) return socket.reconnect();
  const parts = frame.parts.map((part) => (typeof part === "number" ? lastSent.parts[part] : part));
  lastSent = { revision: frame.revision, parts };
  receive({ revision: frame.revision, html: parts.join("") });
}

function receive(frame) {
  if (!unanswered?.move || !isOfVersion(frame, unanswered.version)) unanswered = null;
  if (frame.revision <= latest.revision) return;
  latest = frame;
  queueChange(() => {
    if (!isAtPresent()) return catchUp();
    if (unconfirmed && isOfVersion(frame, shown.version)) unconfirmed = frame.html;
    else swap(frame.html);
  });
}

function refuse(reason) {
  unanswered = null;
  queueChange(() => {
    if (unconfirmed) swap(unconfirmed);
    const refusal = document.getElementById("refusal");
    refusal.textContent = reason;
    refusal.hidden = false;
    clearTimeout(refusalTimer);
    refusalTimer = setTimeout(() => (refusal.hidden = true), 5000);
    sound("refused");
  });
}

function swap(html) {
  const hadKeyboard = display().querySelector(":focus-visible");
  if (board.morphs) {
    morph(display(), html);
    arrived();
  } else {
    htmx.swap(display(), html, { swapStyle: "outerHTML" }, { afterSettleCallback: arrived });
  }
  // The answer to a step that is on its way would otherwise go to the display that has just gone.
  if (stepping) stepping.target = display();
  // htmx keeps the focus only on an element that is still there.
  if (hadKeyboard && document.activeElement === document.body) display().querySelector("[tabindex='0']")?.focus();
}

function arrived() {
  const now = { ...display().dataset, playing: display().classList.contains("playing") };
  // A previewed move has been seen to land, but a conditional reply comes in the same frame.
  const moved = shown && Number(now.step) > Number(shown.step) && (!unconfirmed || now.version - shown.version > 1);
  if (shown?.playing && !now.playing) {
    document.getElementById("resign")?.remove();
    sound("end");
  }
  const first = !shown;
  if (first || now.step === now.steps) whenLeft = now;
  else markNews(now);
  [shown, unconfirmed] = [now, null];
  if (!first) keepAddress(isAtPresent() ? null : now.step);
  tick();
  const aside = board.arrived({ moved }) ?? "";
  const words = [...display().querySelectorAll("[data-speak]")].map((each) => each.textContent);
  const spoken = document.getElementById("spoken");
  const text = [aside, ...words].filter(Boolean).join(" ");
  if (!first && spoken.textContent !== text) spoken.textContent = text;
}

// Tells a viewer who has stepped back what has become of the present.
function markNews(now) {
  const present = document.getElementById("present");
  if (!present || now.version === whenLeft.version) return;
  present.hidden = document.getElementById("gone-on").hidden = false;
  present.querySelector("p").toggleAttribute("data-speak", true);
  if (now.steps !== shown.steps) sound("move");
}

// A frame shows the present, so an earlier step is fetched again, with the clocks as they are now.
async function catchUp() {
  if (Number(shown.revision) >= latest.revision) return;
  if (isAtPresent()) return swap(latest.html);
  const before = shown;
  // Better to lose the step than to be shown a clock that is not true.
  const reply = await request(`?step=${shown.step}`, { patience: CATCH_UP_WITHIN }).catch(() => null);
  if (shown === before) swap(reply?.text ?? latest.html);
}

async function ask(url, fields) {
  const sentAt = Date.now();
  const { text } = await request(url, { fields, headers: { Accept: "application/json" }, patience: 4000 });
  for (const message of JSON.parse(text)) socket.emit({ ...message, sentAt });
  warning.hidden = true;
}

async function poll() {
  try {
    await ask(`${form.dataset.poll}?revision=${display().dataset.revision}`);
  } catch {
    warning.hidden = socket.isOpen;
    if (!socket.isOpen) pause.hidden = true; // nobody can say any more whether it is
  }
}

async function pollUntilConnected() {
  if (unanswered) refuse(form.dataset.unsent); // nothing is resent: if it did arrive, the next frame shows it
  if (polling) return;
  polling = true;
  warning.hidden = false;
  while (!socket.isOpen) {
    await poll();
    await new Promise((resolve) => setTimeout(resolve, POLL_EVERY));
  }
  polling = false;
}

socket.pingEvery = 5000;
socket.retryWithin = 3000; // a clock may be running
socket.on("frame", assemble);
socket.on("refused", ({ reason }) => refuse(reason));
socket.on("failed", (message) => message.request === "act" && refuse(form.dataset.failed));
socket.on("probe", () => socket.tell({ type: "echo" })); // the server times this, to give lag back on the clock
socket.on("pong", ({ pausedSince }) => (pause.hidden = !pausedSince));
socket.on("up", () => (warning.hidden = true));
socket.on("down", pollUntilConnected);

export function setBoard(hooks) {
  board = hooks;
}

// By now the game's own script has run.
document.addEventListener("DOMContentLoaded", () => {
  arrived();
  form.addEventListener("submit", act);
  addEventListener("click", ignoreSecondClick, { capture: true });
  document.addEventListener("htmx:beforeSend", ({ detail }) => {
    if (detail.target.id === "table") stepping = detail;
  });
  document.addEventListener("htmx:afterSettle", ({ detail }) => {
    if (!detail.xhr || detail.target.id !== "table") return;
    arrived();
    queueChange(catchUp); // the step may have been drawn before the latest frame
  });
});
