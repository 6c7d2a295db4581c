// Notifications on this device: turning them on, keeping them working, and clearing stale ones.

import "./subscription.js";
import { store, stored } from "./preferences.js";

const { inTurn, fetchState, subscribe, mend } = self.subscription;
const stateUrl = document.querySelector("meta[name=release]")?.dataset.pushState;
const isSupported = Boolean(stateUrl && navigator.serviceWorker && window.PushManager && window.Notification);

// "unsupported", "blocked", "off", "on" or "stopped", once it is known. `okiya:push` tells of a change.
export let status = isSupported ? null : "unsupported";
let registration, state;

function report(found) {
  // Who had them on. It outlasts their session, so that they are told when they log in again.
  if (found === "on") store("push", state.player);
  status = found !== "on" && Notification.permission === "denied" ? "blocked" : found;
  document.dispatchEvent(new Event("okiya:push"));
}

async function compare() {
  // These are read first, so that one which comes meanwhile is not judged by an older answer.
  const shown = await registration.getNotifications();
  state = await fetchState(stateUrl);
  for (const notification of shown) {
    const holds = notification.data?.notices.every((id) => state.notices.includes(id));
    if (!state.wanted || !holds) notification.close();
  }
  if (!state.wanted) {
    // Or what the push service still holds would reach whoever uses this browser next.
    await (await registration.pushManager.getSubscription())?.unsubscribe();
    return report(state.isMember && stored("push") === state.player ? "stopped" : "off");
  }
  if (Notification.permission !== "granted") return report("stopped");
  try {
    if (await mend(registration, state)) htmx.trigger(document.body, "okiya:devices");
    report("on");
  } catch {
    report("stopped");
  }
}

export async function check() {
  if (!isSupported) return;
  registration = await navigator.serviceWorker.ready;
  await inTurn(compare).catch(() => {}); // the server is out of reach, and the next page will ask
}

// Safari asks for permission only during a tap, so nothing is awaited before that.
export async function turnOn() {
  const isAllowed = (await Notification.requestPermission()) === "granted";
  if (isAllowed) await inTurn(() => subscribe(registration, state));
  report(isAllowed ? "on" : "off");
  htmx.trigger(document.body, "okiya:devices");
  return isAllowed;
}

export function noteTurnedOff() {
  store("push", "");
  return check();
}

// Only a browser that may show notifications pays for any of this.
if (isSupported && Notification.permission === "granted") {
  const checkIfAnyShown = async () => (await registration?.getNotifications())?.length && check();
  check();
  document.addEventListener("visibilitychange", () => document.hidden || check());
  document.getElementById("inbox")?.addEventListener("htmx:afterRequest", checkIfAnyShown);
}
