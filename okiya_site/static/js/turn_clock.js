// Counts a correspondence turn down by the minute. It stands still in its player's nights, which
// the server lists, and is worded as the filter `roughly` words it.

import { serverNow } from "./clocks.js";

const MINUTE = 60000;

function roughly(left, words) {
  const minutes = Math.round(left / MINUTE);
  const parts = { d: Math.floor(minutes / 1440), h: Math.floor(minutes / 60) % 24, m: minutes % 60 };
  const units = parts.d ? ["d", "h"] : parts.h ? ["h", "m"] : ["m"];
  const shown = units.filter((unit, place) => !place || parts[unit]).join("");
  return words[shown].replace(/%\((\w)\)d/g, (_, unit) => parts[unit]);
}

function tick() {
  const now = serverNow();
  for (const clock of document.querySelectorAll("[data-due]")) {
    const due = Number(clock.dataset.due);
    const nights = JSON.parse(clock.dataset.nights);
    const asleep = nights.reduce((sum, [falls, ends]) => sum + Math.max(0, ends - Math.max(falls, now)), 0);
    const text = roughly(Math.max(0, due - now - asleep), JSON.parse(clock.dataset.words));
    const face = clock.querySelector(".left");
    if (face.textContent !== text) face.textContent = text;
    clock.classList.toggle("asleep", nights.some(([falls, ends]) => falls <= now && now < ends));
  }
}

setInterval(tick, 1000);
