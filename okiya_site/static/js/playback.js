// Plays a replay by pressing its forward button, until it reaches the present or is paused.

const LEAST_WAIT = 600;
const WAIT_A_LETTER = 25; // for reading what a step adds to the words beside the board
const MOST_WAIT = 6000;
const find = (selector) => document.querySelector(selector);

let isPlaying = false;
let from = null; // the step for which the timer is set
let told = "";
let timer;

function setPlaying(on) {
  [isPlaying, from] = [on, null];
  clearTimeout(timer);
  label();
}

function label() {
  const button = find("#playback");
  button.textContent = isPlaying ? button.dataset.pause : button.dataset.play;
}

function forward() {
  if (document.hidden) setPlaying(false);
  else htmx.trigger("#step-forward", "click", { byPlayback: true });
}

// To be called with each display. A step is drawn again whenever the match goes on meanwhile.
export function playOn() {
  const { step, steps } = find("#table").dataset;
  if (step === steps) return setPlaying(false);
  label();
  if (!isPlaying || step === from) return;
  const words = find(".asked").textContent;
  const letters = words.length - (words.startsWith(told) ? told.length : 0);
  const wait = from === null ? LEAST_WAIT : Math.min(LEAST_WAIT + letters * WAIT_A_LETTER, MOST_WAIT);
  // It may have been started from the log, far from the street and from the button that pauses it.
  if (from === null) for (const part of ["#street", "#playback"]) find(part).scrollIntoView({ block: "nearest" });
  [from, told] = [step, words];
  clearTimeout(timer);
  timer = setTimeout(forward, wait);
}

document.addEventListener("click", ({ target, detail }) => {
  if (detail?.byPlayback) return;
  if (target.closest("#playback")) {
    setPlaying(!isPlaying);
    playOn();
  } else if (target.closest("[data-plays], .replay a, #to-present")) {
    setPlaying(false);
  }
}, { capture: true });

// Only once the first step is here: a frame of the present may come before it does.
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.requestConfig?.elt.matches("[data-plays]") && !detail.isError) setPlaying(true);
});

document.addEventListener("okiya:failed", ({ detail }) => detail.target.id === "table" && setPlaying(false));
