// The garden under the hand, on any page: arrow keys, hints, and a tile's flight to the stack.

import { prefers } from "./preferences.js";
import { MOVE_TIME, sound } from "./sound.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const find = (selector) => document.querySelector(selector);
const clamp = (index) => Math.max(0, Math.min(3, index));
export const plots = () => [...document.querySelectorAll("#garden .plot")];

let cursor = null; // the one plot that Tab stops at

// A tile's picture is named by a hex digit: 4 * plant + symbol.
const tileOf = (plot) => parseInt(plot.querySelector("use").getAttribute("href").at(-1), 16);

function leftBy(taken) {
  const differences = (plot) => tileOf(plot) ^ tileOf(taken);
  return plots().filter((plot) => plot !== taken && plot.matches(".tile") && !(differences(plot) & 12 && differences(plot) & 3));
}

export function setTabStop() {
  const stop = document.getElementById(cursor) ?? find("#garden .legal") ?? plots()[0];
  for (const plot of plots()) plot.tabIndex = plot === stop ? 0 : -1;
}

export function land(plot, stackTop) {
  sound("move");
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const [from, to] = [plot, stackTop.parentNode].map((each) => each.getBoundingClientRect());
  const away = `translate(${from.x - to.x}px, ${from.y - to.y}px) scale(${from.width / to.width})`;
  const timing = { duration: MOVE_TIME, easing: "cubic-bezier(.3, .7, .3, 1)" };
  stackTop.animate({ transform: [away, "none"] }, timing);
  plot.querySelector("svg").animate({ scale: [1.4, 1], opacity: [0, 1] }, timing);
}

// Draws a move before the server has answered, and says whether it did.
export function preview(plot) {
  if (!plot.matches(".my-turn .legal")) return false;
  const leaves = leftBy(plot);
  const [art, stackTop] = [plot.querySelector("use"), find("#table > .prompt .stack-top svg")];
  stackTop.firstElementChild.setAttribute("href", art.getAttribute("href"));
  art.setAttribute("href", `#token-${find("#table").dataset.seat}`);
  for (const other of plots()) {
    other.classList.remove("last", "left");
    other.classList.toggle("legal", leaves.includes(other));
  }
  plot.className = "plot token last";
  find("#table").classList.remove("my-turn");
  find("#confirm")?.toggleAttribute("hidden", true);
  land(plot, stackTop);
  return true;
}

export function hint(target) {
  const pointed = prefers("hints") && target.closest?.(".my-turn #garden .legal");
  const leaves = pointed ? leftBy(pointed) : [];
  for (const plot of plots()) plot.classList.toggle("left", leaves.includes(plot));
}

document.addEventListener("pointerover", (event) => event.pointerType === "touch" || hint(event.target));

document.addEventListener("focusin", ({ target }) => {
  if (!target.matches("#garden .plot")) return;
  cursor = target.id;
  setTabStop();
  if (target.matches(":focus-visible")) hint(target);
});

document.addEventListener("keydown", (event) => {
  const index = plots().indexOf(event.target);
  if (index < 0 || !ARROWS[event.key] || event.altKey || event.metaKey) return;
  event.preventDefault();
  const [right, down] = ARROWS[event.key];
  plots()[clamp(Math.floor(index / 4) + down) * 4 + clamp((index % 4) + right)].focus();
});
