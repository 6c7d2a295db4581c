// The match page: sends what the player does, and has htmx swap in the server's frames.
//
// A game's script passes `openTable` two hooks:
//   preview(button)        draws a move at once, and says whether it did
//   arrived({ moved })     dresses a fresh table; `moved` if it has a move that was not previewed

import "./seen.js";
import "./steps.js";
import { tick } from "./clocks.js";
import { isOfVersion, send } from "./line.js";
import { socket } from "./socket.js";
import { MOVE_TIME, sound } from "./sound.js";

const form = document.getElementById("act");
const table = () => document.getElementById("table");

let board;
let shown; // the step, revision and status of the table last swapped in
let latest = { revision: Number(table().dataset.revision) };
let unconfirmed = null; // the table as it was before a previewed move
let swaps = Promise.resolve();
let refusalTimer;

const inTurn = (change) => (swaps = swaps.then(change).catch(reportError));

// Frames wait for a move in flight to land, so that a quick reply is seen as a second move.
const hold = () => inTurn(() => document.hidden || new Promise((done) => setTimeout(done, MOVE_TIME)));

function swap(html) {
  const hadKeyboard = table().querySelector(":focus-visible");
  htmx.swap(table(), html, { swapStyle: "outerHTML" }, { afterSettleCallback: arrived });
  // htmx keeps the focus only on an element that is still there.
  if (hadKeyboard && document.activeElement === document.body) table().querySelector("[tabindex='0']")?.focus();
}

function arrived() {
  const now = { ...table().dataset, playing: table().classList.contains("playing") };
  const moved = shown && Number(now.step) > Number(shown.step) && !unconfirmed;
  if (shown?.playing && !now.playing) {
    document.getElementById("resign")?.remove();
    sound("end");
  }
  const first = !shown;
  [shown, unconfirmed] = [now, null];
  tick();
  const aside = board.arrived({ moved }) ?? "";
  const words = [...table().querySelectorAll("[data-speak]")].map((each) => each.textContent);
  const spoken = document.getElementById("spoken");
  const text = [aside, ...words].filter(Boolean).join(" ");
  if (!first && spoken.textContent !== text) spoken.textContent = text;
}

function receive(frame) {
  if (frame.revision <= latest.revision) return;
  latest = frame;
  inTurn(() => {
    if (unconfirmed && isOfVersion(frame, shown.version)) unconfirmed = frame.html;
    else swap(frame.html);
  });
}

function refuse(reason) {
  inTurn(() => {
    if (unconfirmed) swap(unconfirmed);
    const refusal = document.getElementById("refusal");
    refusal.textContent = reason;
    refusal.hidden = false;
    clearTimeout(refusalTimer);
    refusalTimer = setTimeout(() => (refusal.hidden = true), 5000);
    sound("refused");
  });
}

function act(event) {
  event.preventDefault();
  const button = event.submitter;
  button.closest("[popover]")?.hidePopover();
  if (button.name === "move") {
    if (unconfirmed) return;
    const before = table().outerHTML;
    if (board.preview(button)) {
      unconfirmed = before;
      hold();
    }
  }
  document.getElementById("refusal").hidden = true;
  send({ [button.name]: button.value, version: shown.version });
}

// The second click would repeat the first, or land on whatever has taken its target's place.
function ignoreSecondClick(event) {
  if (event.detail < 2 || !event.target.closest("#table") || event.target.closest("a")) return;
  event.preventDefault();
  event.stopPropagation();
}

export function openTable(hooks) {
  board = hooks;
  arrived();
  form.addEventListener("submit", act);
  addEventListener("click", ignoreSecondClick, { capture: true });
  socket.on("frame", receive);
  socket.on("refused", ({ reason }) => refuse(reason));
  document.addEventListener("htmx:afterSettle", ({ detail }) => {
    if (!detail.xhr || detail.target.id !== "table") return;
    // A step back was asked for before the latest frame came.
    if (table().dataset.revision < latest.revision && latest.html) swap(latest.html);
    else arrived();
  });
}
