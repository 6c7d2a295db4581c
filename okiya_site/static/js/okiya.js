// The garden under the hand: arrow keys, hints, and a tile's flight to the stack.

import { serverNow } from "./clocks.js";
import { prefers } from "./preferences.js";
import { sound } from "./sound.js";
import { MOVE_TIME, openTable } from "./table.js";

const INTERLUDE = 4000;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const find = (selector) => document.querySelector(selector);
const plots = () => [...document.querySelectorAll("#garden .plot")];
const clamp = (index) => Math.max(0, Math.min(3, index));

let cursor = null; // the one plot that Tab stops at
let interlude = { game: null, endsAt: 0 };

function land(plot, stackTop) {
  sound("move");
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const [from, to] = [plot, stackTop.parentNode].map((each) => each.getBoundingClientRect());
  const away = `translate(${from.x - to.x}px, ${from.y - to.y}px) scale(${from.width / to.width})`;
  const timing = { duration: MOVE_TIME, easing: "cubic-bezier(.3, .7, .3, 1)" };
  stackTop.animate({ transform: [away, "none"] }, timing);
  plot.querySelector("svg").animate({ scale: [1.4, 1], opacity: [0, 1] }, timing);
}

function preview(plot) {
  if (!plot.matches(".my-turn .legal")) return false;
  const [art, stackTop] = [plot.querySelector("use"), find("#table > .prompt .stack-top svg")];
  stackTop.firstElementChild.setAttribute("href", art.getAttribute("href"));
  art.setAttribute("href", `#token-${find("#table").dataset.seat}`);
  const leaves = plot.dataset.leaves.split(" ");
  for (const other of plots()) {
    other.classList.remove("last", "left");
    other.classList.toggle("legal", leaves.includes(other.id));
  }
  plot.className = "plot token last";
  find("#table").classList.remove("my-turn");
  find("#confirm").hidden = true;
  land(plot, stackTop);
  return true;
}

// Shows the game that has just ended, once, and returns its result to be spoken.
function showInterlude() {
  const cover = find(".interlude");
  if (!cover) return "";
  const game = find("#table > .prompt").dataset.game;
  const isNew = interlude.game !== game;
  if (isNew) interlude = { game, endsAt: Number(cover.dataset.until) || serverNow() + INTERLUDE };
  cover.hidden = serverNow() >= interlude.endsAt;
  setTimeout(() => (cover.hidden = true), interlude.endsAt - serverNow());
  return cover.hidden ? "" : [...cover.querySelectorAll("h2, p")].map((each) => each.textContent).join(". ");
}

function endInterlude() {
  interlude.endsAt = 0;
  find(".interlude").hidden = true;
}

function arrived({ moved }) {
  const stop = document.getElementById(cursor) ?? find("#garden .legal") ?? plots()[0];
  for (const plot of plots()) plot.tabIndex = plot === stop ? 0 : -1;
  const wasCovered = serverNow() < interlude.endsAt;
  const result = showInterlude();
  const [garden, prompt] = result ? [".interlude", ".interlude"] : ["#garden", "#table > .prompt"];
  const last = find(`${garden} .last`);
  if (moved && last && !wasCovered) land(last, find(`${prompt} .stack-top svg`));
  return result;
}

function hint(target) {
  const leaves = prefers("hints") && target.closest?.(".my-turn #garden .legal")?.dataset.leaves;
  for (const plot of plots()) plot.classList.toggle("left", !!leaves && leaves.includes(plot.id));
}

document.addEventListener("pointerover", (event) => event.pointerType === "touch" || hint(event.target));

document.addEventListener("focusin", ({ target }) => {
  if (!target.matches("#garden .plot")) return;
  cursor = target.id;
  for (const plot of plots()) plot.tabIndex = plot === target ? 0 : -1;
  if (target.matches(":focus-visible")) hint(target);
});

document.addEventListener("keydown", (event) => {
  const index = plots().indexOf(event.target);
  if (index < 0 || !ARROWS[event.key] || event.altKey || event.metaKey) return;
  event.preventDefault();
  const [right, down] = ARROWS[event.key];
  plots()[clamp(Math.floor(index / 4) + down) * 4 + clamp((index % 4) + right)].focus();
});

// With confirmation on, the first press only chooses a tile. A second, or the button, takes it.
function choose(plot) {
  for (const each of plots()) each.classList.toggle("chosen", each === plot);
  find("#confirm").hidden = false;
  hint(plot);
}

document.addEventListener("click", (event) => {
  const unchosen = event.target.closest(".my-turn #garden .legal:not(.chosen)");
  if (event.target.closest(".garden") && find(".interlude:not([hidden])")) {
    event.preventDefault(); // nobody moves on a board that they cannot see
    endInterlude();
  } else if (unchosen && prefers("confirm_moves")) {
    event.preventDefault();
    choose(unchosen);
  } else if (event.target.closest("#confirm")) {
    find(".chosen").click();
  }
});

openTable({ preview, arrived });
