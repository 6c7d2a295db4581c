// A turn counts as seen, and is not mailed, only if the board is really on screen.

import { socket } from "./socket.js";

function tellSeen() {
  if (!document.hidden && document.querySelector(".table.correspondence")) socket.tell({ type: "seen" });
}
socket.on("frame", tellSeen);
document.addEventListener("visibilitychange", tellSeen);
