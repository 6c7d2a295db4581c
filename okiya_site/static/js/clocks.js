// Clocks count down to deadlines in the server's time, whatever this device thinks the time is.

import { socket } from "./socket.js";
import { sound } from "./sound.js";

const LOW = 10000;
const STEP = 3000;
const FRAME_WITHIN = 3000;
const DECIMAL_MARK = (0.5).toLocaleString(document.documentElement.lang)[1];
const samples = [];
const arrived = performance.getEntriesByType("navigation")[0]?.responseStart ?? 0;
const drawnAt = () => document.getElementById("table").dataset.now; // by the server's clock
let offset = drawnAt() - (Date.now() - performance.now() + arrived);
let paused = false;
let stop = null;
let silentUntil = 0; // for as long as the site may be down, and its clocks stopped

export const serverNow = () => Date.now() + offset;

// The clocks stand at this moment while play is paused, and then until the new deadlines arrive.
function stopAt(at) {
  stop = { at, drawnAt: drawnAt(), until: performance.now() + FRAME_WITHIN };
}

function shownNow() {
  const isOver = () => stop.drawnAt !== drawnAt() || performance.now() > stop.until;
  if (stop && !paused && isOver()) stop = null;
  return stop ? stop.at : serverNow();
}

socket.on("pong", ({ now, sentAt, pausedSince }) => {
  const trip = Date.now() - sentAt;
  if (trip < 0) return; // this device's clock was set back meanwhile
  const sample = { trip, offset: now + trip / 2 - Date.now() };
  // The server's clock, or this device's, has been set. The server moves its deadlines to match.
  if (samples.length && Math.abs(sample.offset - offset) > STEP + trip) {
    stopAt(shownNow());
    samples.length = 0;
  }
  samples.unshift(sample);
  samples.length = Math.min(samples.length, 5);
  // The quickest round trip leaves the least room for error.
  offset = samples.reduce((best, each) => (each.trip < best.trip ? each : best)).offset;

  silentUntil = Math.min(silentUntil, performance.now() + FRAME_WITHIN);
  if (pausedSince) stopAt(pausedSince);
  paused = Boolean(pausedSince);
});

socket.on("down", () => (silentUntil = Infinity));

function face(left) {
  if (!left && performance.now() < silentUntil) return "–:––"; // only the server can say that time is up
  const seconds = Math.floor(left / 1000);
  const text = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  return left < LOW ? `${text}${DECIMAL_MARK}${Math.floor(left / 100) % 10}` : text;
}

export function tick() {
  for (const clock of document.querySelectorAll("[data-deadline]")) {
    const { deadline, starts = 0, enables } = clock.dataset;
    const left = Math.max(0, deadline - Math.max(shownNow(), starts));
    if (clock.textContent !== face(left)) clock.textContent = face(left);
    if (enables) document.getElementById(enables).disabled = left > 0;
    if (left < LOW && !clock.classList.contains("low")) {
      clock.classList.add("low");
      // A pocket clock repeats one that is elsewhere on the page.
      if (clock.closest(".my-turn, .seated .near") && !clock.closest(".pocket")) sound("low");
    }
  }
}

setInterval(tick, 100);
