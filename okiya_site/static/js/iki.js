// The street under the hand: arrow keys, the panels that tell and explain, and keeping what is asked in view.

import { showLog } from "./iki-log.js";
import { actOut, BEAT, burn, still } from "./iki-motion.js";
import { playOn } from "./playback.js";
import { isOpen, setOpen, targetOf } from "./popovers.js";
import { sound } from "./sound.js";
import { setBoard } from "./match.js";

const MARGIN = 6;
const SECOND_TAP_WITHIN = 700;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const find = (selector) => document.querySelector(selector);
const all = (selector) => [...document.querySelectorAll(selector)];

const opened = new Set(); // popovers and details, which a new frame would otherwise close
let question; // what was last asked of the viewer
let story = { id: null, began: 0 };
let byKeyboard = false;
let wasReplaying = false;

function centre(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}

function preview(button) {
  const thing = button.matches(".choose") ? button.closest("[popover]").parentNode.querySelector(".thing") : button;
  if (!thing.matches(".can")) return false;
  opened.delete(`about-${thing.id}`); // now, because the next frame may come before the toggle event does
  thing.classList.add("pressed");
  sound("move");
  return true;
}

// Scrolls no further than it must, and not at all if these are in view or the viewer is typing.
function show(...elements) {
  if (document.activeElement.matches("input, textarea")) return;
  const boxes = elements.map((each) => each.getBoundingClientRect());
  const top = Math.min(...boxes.map((box) => box.top)) - find(".status").offsetHeight;
  const bottom = Math.max(...boxes.map((box) => box.bottom)) + MARGIN;
  // On a phone's side the board takes the whole screen, and the street is always in view.
  const isOnItsSide = getComputedStyle(find(".scene")).position === "sticky";
  const distance = isOnItsSide ? find(".room").getBoundingClientRect().top : Math.min(top, Math.max(0, bottom - innerHeight));
  scrollBy({ top: distance, behavior: still() ? "instant" : "smooth" });
}

// Tab stops at whatever can be done, and once in each other group. Arrows reach the rest.
function setTabStops() {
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

function isNews(id) {
  const [key, value] = ["okiya.iki.story", `${location.pathname}${id}`];
  try {
    const known = sessionStorage.getItem(key) === value;
    sessionStorage.setItem(key, value);
    return !known && story.id !== id;
  } catch {
    return story.id !== id;
  }
}

// A frame may arrive in the middle of the telling, which then goes on from where it was.
function pace(panel) {
  const elapsed = performance.now() - story.began;
  panel.querySelectorAll(".beat").forEach((beat, index) => {
    beat.style.setProperty("--delay", `${index * BEAT - elapsed}ms`);
  });
}

function tellStory() {
  const panel = find(".story");
  if (!panel) return "";
  const news = panel.matches(".fresh") && isNews(panel.id);
  if (news) {
    story = { id: panel.id, began: performance.now() };
    setOpen(panel, true);
    show(find("#street"));
    burn(panel);
    opened.add(panel.id); // now, because the next frame may come before the toggle event does
  }
  pace(panel);
  return news ? panel.dataset.summary : "";
}

function reopen() {
  for (const id of opened) {
    const element = document.getElementById(id);
    const givesWay = element?.matches(".dock .planning:not([open])") && find(".dock .wanted[open]"); // to the next plan
    if (!element || givesWay) opened.delete(id);
    else if (element.matches("[popover]")) setOpen(element, true);
    else element.open = true;
  }
}

// The plan appears where "Confirm the turn" was, and on a phone the dock where the replay's buttons
// were, so a second tap would make a choice there.
function shield(mark) {
  document.body.classList.add(mark);
  setTimeout(() => document.body.classList.remove(mark), SECOND_TAP_WITHIN);
}

function arrived({ moved }) {
  if (moved && find(".my-turn")) sound("move");
  reopen();
  const asked = find(".dock").dataset.question;
  if (asked && asked !== question) {
    const lost = document.activeElement === document.body || document.activeElement.matches(":is(.iki-board, .dock) :not(.can)");
    if (byKeyboard && lost) (find(".can:not(.aside)") ?? find(".can"))?.focus({ preventScroll: true });
    show(find("#street"), ...all(".dock, .market .can, .table:has(.ways) .pool"));
  }
  if (!asked && question !== "" && find(".playing:not(.replaying)")) show(find("#street"), find(".dock"));
  if (question && !asked) shield("just-confirmed");
  if (byKeyboard && question && !asked) find(".dock .wanted[open] summary")?.focus();
  if ((moved || question) && find(".sheet")) scrollTo({ top: 0 });
  if (wasReplaying && !find(".table.replaying")) shield("just-returned");
  wasReplaying = Boolean(find(".table.replaying"));
  showLog({ turnBegan: Boolean(asked && !question), chose: Boolean(question) && asked !== question });
  playOn();
  question = asked;
  setTabStops();
  actOut();
  return tellStory();
}

// A frame has a card's words alone, and its face is taken from the page when someone reads it.
document.addEventListener("beforetoggle", ({ target }) => {
  const words = target.querySelector(":scope > [data-face]");
  if (!words) return;
  const { face: key, level } = words.dataset;
  const face = find("#faces").content.querySelector(`[data-key="${key}"]`).cloneNode(true);
  face.querySelector(`.iki-level-${level}`)?.classList.add("iki-reached");
  words.replaceWith(face);
}, { capture: true });

document.addEventListener("toggle", ({ target }) => {
  if (!target.isConnected || !target.matches(".iki-board [id], .iki-players [id], .planning")) return;
  if (target.open || isOpen(target)) opened.add(target.id);
  else opened.delete(target.id);
}, { capture: true });

document.addEventListener("click", ({ target }) => {
  const panel = targetOf(target);
  if (!panel?.matches(".story") || isOpen(panel)) return;
  story = { id: panel.id, began: performance.now() };
  pace(panel);
  show(find("#street"));
  burn(panel);
});

document.addEventListener("pointerdown", () => (byKeyboard = false));
document.addEventListener("focusin", ({ target }) => target.matches(".thing") && setTabStops());

document.addEventListener("keydown", (event) => {
  byKeyboard = true;
  if (!ARROWS[event.key] || !event.target.matches("[data-group] .thing") || event.altKey || event.metaKey) return;
  event.preventDefault();
  neighbour(event.target, ARROWS[event.key])?.focus();
});

setBoard({ preview, arrived });
