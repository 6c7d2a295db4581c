// Whether anybody is at this page. One that was opened by a script may have nobody in front of it.

const KEY = "okiya.unattended";
const IDLE = 60000;
const IDLE_ELSEWHERE = 5000; // once another window has the focus
export const SIGNS_OF_LIFE = ["pointerdown", "pointermove", "keydown"];

let activeAt = Date.now();
let hasFocus = true; // followed, because a page that is being left may have lost it already
let unattended = false;
try {
  unattended = sessionStorage.getItem(KEY) === "yes" && document.referrer.startsWith(location.origin);
} catch {
  // Storage is blocked.
}
document.body.classList.toggle("unattended", unattended);

export const isAttended = () => !document.hidden && !unattended;
export const lastTouched = () => (unattended ? 0 : activeAt);

function note() {
  activeAt = Date.now();
  if (!unattended) return;
  unattended = false;
  document.body.classList.remove("unattended");
  document.dispatchEvent(new Event("okiya:attended"));
}
addEventListener("blur", () => (hasFocus = false));
addEventListener("focus", () => {
  if (!hasFocus) note();
  hasFocus = true;
});
for (const sign of SIGNS_OF_LIFE) addEventListener(sign, note, { passive: true });
document.addEventListener("visibilitychange", () => document.hidden || note());

addEventListener("pagehide", () => {
  const isAway = unattended || Date.now() - activeAt > (hasFocus ? IDLE : IDLE_ELSEWHERE);
  try {
    sessionStorage.setItem(KEY, isAway ? "yes" : "no");
  } catch {
    // Storage is blocked.
  }
});
