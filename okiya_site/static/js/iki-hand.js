// The street under the hand, in a match or the lesson: arrow keys, cards' faces, and keeping what is asked in view.

import { still } from "./iki-motion.js";

const MARGIN = 6;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const find = (selector) => document.querySelector(selector);
const all = (selector) => [...document.querySelectorAll(selector)];

export let byKeyboard = false;

function centre(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}

// Scrolls no further than it must, and not at all if these are in view or the viewer is typing.
export function show(...elements) {
  if (document.activeElement.matches("input, textarea")) return;
  const boxes = elements.map((each) => each.getBoundingClientRect());
  const top = Math.min(...boxes.map((box) => box.top)) - find(".status").offsetHeight;
  const clearance = (index) => parseFloat(getComputedStyle(elements[index]).scrollMarginBottom);
  const bottom = Math.max(...boxes.map((box, index) => box.bottom + clearance(index))) + MARGIN;
  // On a phone's side the board takes the whole screen, and the street is always in view.
  const isOnItsSide = getComputedStyle(find(".scene")).position === "sticky";
  const distance = isOnItsSide ? find(".room").getBoundingClientRect().top : Math.min(top, Math.max(0, bottom - innerHeight));
  scrollBy({ top: distance, behavior: still() ? "instant" : "smooth" });
}

// Tab stops at whatever can be done, and once in each other group. Arrows reach the rest.
export function setTabStops() {
  for (const group of all("[data-group]")) {
    const things = [...group.querySelectorAll(".thing")];
    const stops = things.filter((each) => each.matches(".can, :focus"));
    for (const thing of things) {
      thing.tabIndex = (stops.length ? stops.includes(thing) : thing === things[0]) ? 0 : -1;
      const reader = thing.parentNode.querySelector(":scope > .read");
      if (reader) reader.tabIndex = thing.tabIndex;
    }
  }
}

function neighbour(thing, [right, down]) {
  const [x, y] = centre(thing);
  const ahead = [...thing.closest("[data-group]").querySelectorAll(".thing")].flatMap((other) => {
    const [dx, dy] = centre(other).map((value, axis) => value - [x, y][axis]);
    const [along, across] = [dx * right + dy * down, Math.abs(dx * down + dy * right)];
    return along > 8 ? [{ other, distance: along + 2 * across }] : [];
  });
  return ahead.sort((a, b) => a.distance - b.distance)[0]?.other;
}

export function focusChoice() {
  if (byKeyboard) (find(".can:not(.aside)") ?? find(".can"))?.focus({ preventScroll: true });
}

// A frame has a card's words alone, and its face is taken from the page when someone reads it.
export function showFace(panel) {
  const words = panel.querySelector(":scope > [data-face]");
  if (!words) return;
  const { face: key, level } = words.dataset;
  const face = find("#faces").content.querySelector(`[data-key="${key}"]`).cloneNode(true);
  face.querySelector(`.iki-level-${level}`)?.classList.add("iki-reached");
  words.replaceWith(face);
}

document.addEventListener("beforetoggle", ({ target }) => showFace(target), { capture: true });

document.addEventListener("pointerdown", () => (byKeyboard = false));
document.addEventListener("focusin", ({ target }) => target.matches(".thing") && setTabStops());

document.addEventListener("keydown", (event) => {
  byKeyboard = true;
  if (!ARROWS[event.key] || !event.target.matches("[data-group] .thing") || event.altKey || event.metaKey) return;
  event.preventDefault();
  neighbour(event.target, ARROWS[event.key])?.focus();
});
