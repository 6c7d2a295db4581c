// Goes to a live match when one begins.

import { isLeaving } from "./forms.js";
import { socket } from "./socket.js";
import { sound } from "./sound.js";

socket.on("summons", ({ url }) => {
  // A running clock is not left behind unasked. The header's badge leads to the new match.
  if (document.querySelector(".table.live.seated")) sound("low");
  else if (!isLeaving()) location.assign(url);
});
