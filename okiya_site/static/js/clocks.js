// Clocks count down to deadlines in the server's time, whatever this device thinks the time is.

import { socket } from "./socket.js";
import { sound } from "./sound.js";

const LOW = 10000;
const samples = [];
const arrived = performance.getEntriesByType("navigation")[0]?.responseStart ?? 0;
let offset = document.getElementById("table").dataset.now - (Date.now() - performance.now() + arrived);

export const serverNow = () => Date.now() + offset;

socket.on("pong", ({ now, sentAt }) => {
  const trip = Date.now() - sentAt;
  samples.unshift({ trip, offset: now + trip / 2 - Date.now() });
  samples.length = Math.min(samples.length, 5);
  // The quickest round trip leaves the least room for error.
  offset = samples.reduce((best, each) => (each.trip < best.trip ? each : best)).offset;
});

function face(left) {
  const seconds = Math.floor(left / 1000);
  const text = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  return left < LOW ? `${text}.${Math.floor(left / 100) % 10}` : text;
}

export function tick() {
  for (const clock of document.querySelectorAll("[data-deadline]")) {
    const { deadline, starts = 0, enables } = clock.dataset;
    const left = Math.max(0, deadline - Math.max(serverNow(), starts));
    if (clock.textContent !== face(left)) clock.textContent = face(left);
    if (enables) document.getElementById(enables).disabled = left > 0;
    if (left < LOW && !clock.classList.contains("low")) {
      clock.classList.add("low");
      if (clock.closest(".my-turn")) sound("low");
    }
  }
}

setInterval(tick, 100);
