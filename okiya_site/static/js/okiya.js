// A match of Okiya: the pause between games, a pair's goal, confirming a move, and planning one.

import { serverNow } from "./clocks.js";
import { hint, land, plots, preview, setTabStop } from "./garden.js";
import { prefers } from "./preferences.js";
import { setBoard } from "./match.js";

const INTERLUDE = 4000;
const find = (selector) => document.querySelector(selector);

let interlude = { game: null, endsAt: 0 };
let spokenGoal;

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

// A pair's goal is spoken when it changes, and not again with every move.
function newGoal() {
  const goal = find("#table > .prompt .goal")?.textContent;
  const isNew = goal !== spokenGoal;
  spokenGoal = goal;
  return isNew ? goal : "";
}

function arrived({ moved }) {
  setTabStop();
  const wasCovered = serverNow() < interlude.endsAt;
  const result = showInterlude();
  const [garden, prompt] = result ? [".interlude", ".interlude"] : ["#garden", "#table > .prompt"];
  const last = find(`${garden} .last`);
  if (moved && last && !wasCovered) land(last, find(`${prompt} .stack-top svg`));
  return [result, newGoal()].filter(Boolean).join(" ");
}

// With confirmation on, the first press only chooses a tile. A second, or the button, takes it.
function choose(plot) {
  for (const each of plots()) each.classList.toggle("chosen", each === plot);
  find("#confirm").hidden = false;
  hint(plot);
}

document.addEventListener("click", (event) => {
  const unchosen = event.target.closest(".my-turn #garden .legal:not(.chosen)");
  // While the opponent is to move, taking a tile for them begins a line of conditional moves.
  const [foreseen, plan] = [event.target.closest("#garden .legal"), find(".prompt #plan-ahead")];
  if (event.target.closest(".garden") && find(".interlude:not([hidden])")) {
    event.preventDefault(); // nobody moves on a board that they cannot see
    endInterlude();
  } else if (unchosen && prefers("confirm_moves")) {
    event.preventDefault();
    choose(unchosen);
  } else if (foreseen && plan) {
    event.preventDefault();
    location.assign(`${plan.href}&move=${foreseen.id}`);
  } else if (event.target.closest("#confirm")) {
    find(".chosen").click();
  }
});

document.addEventListener("htmx:afterSettle", ({ detail }) => {
  if (detail.target?.id !== "hint") return;
  document.getElementById(find("#hint span").dataset.cell)?.classList.add("hinted");
});

setBoard({ preview, arrived });
