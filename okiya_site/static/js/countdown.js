// Counts down the seconds that the server has named, whatever this device thinks the time is.

const HOUR = 3600;
const endOf = new WeakMap();

function tick() {
  for (const timer of document.querySelectorAll(".countdown")) {
    if (!endOf.has(timer)) endOf.set(timer, Date.now() + timer.dataset.seconds * 1000);
    const left = Math.max(0, Math.round((endOf.get(timer) - Date.now()) / 1000));
    if (left >= 24 * HOUR) continue; // the server's days and hours read better
    const [hours, ...rest] = [Math.floor(left / HOUR), Math.floor(left / 60) % 60, left % 60];
    const [first, ...others] = hours ? [hours, ...rest] : rest;
    timer.textContent = [first, ...others.map((part) => String(part).padStart(2, "0"))].join(":");
  }
}

tick();
setInterval(tick, 250);
document.addEventListener("htmx:afterSwap", tick);
