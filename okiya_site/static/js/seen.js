// Tells the server when the board is really on screen, and not in a hidden or deserted tab. Until
// then a turn by correspondence may be mailed or pushed, and the clocks of a new live match wait.

import { SIGNS_OF_LIFE, isAttended, lastTouched } from "./attention.js";
import { socket } from "./socket.js";

const REPORT_EVERY = 5000;
const WALKED_AWAY = 120000;

// A board that was left open at home must not keep a turn from its player's phone.
function tellTurnSeen() {
  if (document.hidden || !document.querySelector(".table.correspondence")) return;
  if (Date.now() - lastTouched() < WALKED_AWAY) return socket.tell({ type: "seen" });
  for (const sign of SIGNS_OF_LIFE) addEventListener(sign, tellTurnSeen, { once: true, passive: true });
}
socket.on("frame", tellTurnSeen);
document.addEventListener("visibilitychange", tellTurnSeen);

// A beacon needs no socket, and is sent even as the page closes.
function reportPresence() {
  const url = document.querySelector("[data-report-to]")?.dataset.reportTo;
  if (!url) return;
  const body = new URLSearchParams({ csrfmiddlewaretoken: document.getElementById("act").csrfmiddlewaretoken.value });
  if (!isAttended()) body.set("hidden", "");
  navigator.sendBeacon(url, body);
}
if (isAttended()) reportPresence();
setInterval(() => isAttended() && reportPresence(), REPORT_EVERY);
document.addEventListener("okiya:attended", reportPresence);
document.addEventListener("visibilitychange", reportPresence);
