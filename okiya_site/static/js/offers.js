// Offers to install the site and to turn on notifications, on the home page and the Account page.
//
// An element with `data-install` or `data-push` lists the states in which it is shown.

import { store, stored } from "./preferences.js";
import * as push from "./push.js";

const offer = document.getElementById("app-offer");
const problem = document.getElementById("push-problem");
// An iPad says that it is a Mac.
const isIphone = /iPhone|iPad|Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 0;

let isInstalled = navigator.standalone || matchMedia("(display-mode: standalone)").matches;
let installPrompt = null;
let isTurningOn = false;

function states() {
  const install = isInstalled ? "installed" : installPrompt ? "ready" : isIphone ? "iphone" : "unknown";
  return { install, push: install === "iphone" && push.status === "unsupported" ? "needs-install" : push.status };
}

function show() {
  for (const [name, state] of Object.entries(states())) {
    for (const part of document.querySelectorAll(`[data-${name}]`)) {
      part.hidden = !part.dataset[name].split(" ").includes(state);
    }
  }
  // Whoever has declined the offer is still told, once each time, that their notifications have stopped.
  if (push.status === "on" && stored("dismissed")) store("dismissed", "on");
  if (!offer) return;
  const isNews = !stored("dismissed") || (push.status === "stopped" && stored("dismissed") !== "stopped");
  offer.hidden = !isNews || !offer.querySelector(":is([data-install], [data-push]):not([hidden])");
}

async function turnOn(button) {
  if (isTurningOn) return;
  isTurningOn = true;
  button.setAttribute("aria-disabled", "true");
  try {
    problem.textContent = (await push.turnOn()) ? "" : problem.dataset.notAllowed;
  } catch (error) {
    problem.textContent = error.reason ?? problem.dataset.failed;
  }
  problem.hidden = !problem.textContent;
  isTurningOn = false;
  button.removeAttribute("aria-disabled");
  if (button.hidden) document.getElementById("push-status")?.focus();
}

function install() {
  installPrompt?.prompt();
  installPrompt = null; // each can be used once
  show();
}

function dismiss() {
  store("dismissed", push.status ?? "unknown");
  offer.remove();
}

document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-turn-on]")) turnOn(target);
  if (target.matches("button[data-install]")) install();
  if (target.matches("#app-offer [data-dismiss]")) dismiss();
});

// The device that was removed may be this one.
document.getElementById("push-devices")?.addEventListener("htmx:afterSwap", ({ detail }) => {
  if (!detail.requestConfig.path.endsWith("/remove/")) return;
  document.getElementById("push-status").focus();
  push.noteTurnedOff();
});

addEventListener("beforeinstallprompt", (event) => {
  event.preventDefault(); // the browser's own banner
  installPrompt = event;
  show();
});
addEventListener("appinstalled", () => {
  isInstalled = true;
  show();
});
document.addEventListener("okiya:push", show);

show();
// push.js has begun its own check if notifications are allowed.
if (window.Notification?.permission !== "granted") push.check();
