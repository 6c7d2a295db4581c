// What every page does for the installed app: the service worker, the icon's count, the colour of
// the window's frame, and leaving an old release behind.

import "./push.js";
import { socket } from "./socket.js";
import { isIdle, isInUse } from "./summons.js";

const root = document.documentElement;
const release = document.querySelector("meta[name=release]");

// The player's choice of theme may differ from the device's.
function colourFrame() {
  const paper = getComputedStyle(root).getPropertyValue("--paper").trim();
  for (const meta of document.querySelectorAll("meta[name=theme-color]")) meta.content = paper;
}

function countOnIcon() {
  const turns = Number(document.querySelector("[data-turns]")?.dataset.turns ?? 0);
  navigator.setAppBadge?.(turns).catch(() => {});
}

// An installed app can stay open for weeks, and has no button to reload it.
async function leaveOldRelease() {
  if (document.hidden) return;
  const response = await fetch(release.dataset.worker, { method: "HEAD" }).catch(() => null);
  const latest = response?.headers.get("Release");
  if (latest && latest !== release.content && isIdle()) location.reload();
}

colourFrame();
new MutationObserver(colourFrame).observe(root, { attributeFilter: ["data-theme"] });

if (release) {
  // Plain HTTP has no service workers, and a private window may refuse them.
  navigator.serviceWorker?.register(release.dataset.worker).catch(() => {});
  // The worker asks before a tap on a notification takes this window somewhere else.
  navigator.serviceWorker?.addEventListener("message", ({ ports }) => ports[0]?.postMessage(isInUse()));

  countOnIcon();
  document.getElementById("inbox")?.addEventListener("htmx:afterSwap", countOnIcon);

  // A release restarts the server, so the socket comes up again.
  let hasConnected = false;
  socket.on("up", () => {
    if (hasConnected) leaveOldRelease();
    hasConnected = true;
  });
  document.addEventListener("visibilitychange", leaveOldRelease);
}
