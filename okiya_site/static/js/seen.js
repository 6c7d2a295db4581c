// Tells the server when the board is really on screen, and not in a hidden or deserted tab. Until
// then a turn by correspondence may be mailed, and the clocks of a new live match wait.

import { isAttended } from "./attention.js";
import { socket } from "./socket.js";

const REPORT_EVERY = 5000;

function tellTurnSeen() {
  if (!document.hidden && document.querySelector(".table.correspondence")) socket.tell({ type: "seen" });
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
