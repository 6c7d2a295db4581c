// IKI's board in a match: dressing each frame, and telling of fires and closings.

import { markAdvice } from "./iki-advice.js";
import { byKeyboard, focusChoice, setTabStops, show, showFace } from "./iki-hand.js";
import { showLog } from "./iki-log.js";
import { actOut, BEAT, burn } from "./iki-motion.js";
import { playOn } from "./playback.js";
import { isOpen, setOpen, targetOf } from "./popovers.js";
import { sound } from "./sound.js";
import { setBoard } from "./match.js";

const SECOND_TAP_WITHIN = 700;
const find = (selector) => document.querySelector(selector);
const all = (selector) => [...document.querySelectorAll(selector)];

const opened = new Set(); // popovers and details, which a new frame would otherwise close
let question; // what was last asked of the viewer
let story = { id: null, began: 0 };
let wasReplaying = false;

function preview(button) {
  const thing = button.matches(".choose") ? button.closest("[popover]").parentNode.querySelector(".thing") : button;
  if (!thing.matches(".can")) return false;
  opened.delete(`about-${thing.id}`); // now, because the next frame may come before the toggle event does
  thing.classList.add("pressed");
  sound("move");
  return true;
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
  if (news || !panel.querySelector(".beat[style]")) pace(panel);
  return news ? panel.dataset.summary : "";
}

function reopen() {
  for (const id of opened) {
    const element = document.getElementById(id);
    const givesWay = element?.matches(".dock .planning:not([open])") && find(".dock .wanted[open]"); // to the next plan
    if (!element || givesWay) opened.delete(id);
    else if (element.matches("[popover]")) setOpen(element, true);
    else element.open = true;
    if (element) showFace(element);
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
    if (lost) focusChoice();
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
  markAdvice();
  actOut();
  return tellStory();
}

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

setBoard({ preview, arrived, morphs: true });
