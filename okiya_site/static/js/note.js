// The private note, which saves itself, and says "Saved" only of the text that the server has.

import { draft } from "./drafts.js";
import { parse, request, showFailure } from "./requests.js";
import { socket } from "./socket.js";

const AFTER_TYPING = 700;
const RETRY_EVERY = 5000;
const form = document.querySelector("#note form");
const box = form.elements.note;
const status = document.getElementById("note-status");
const conflict = document.getElementById("note-conflict");

// A copy of the note that the server had, with the mark by which the server knows that copy.
const copyIn = (parent) => {
  const input = parent.querySelector("[name=shown_values]");
  return { text: parent.querySelector("[data-stored]").dataset.stored, mark: input.value };
};

let base = copyIn(form); // the copy that the box began from
let other; // a copy that was saved elsewhere since then
let unanswered = null; // a text that was sent, and may or may not have been saved
let isSaving = false;
let timer;

const isUnsaved = () => box.value !== base.text || unanswered !== null;
const { kept, keep } = draft(form.dataset.draft, () => (isUnsaved() ? { text: box.value, base, unanswered } : null));

function tell(words, { isProblem = false } = {}) {
  if (status.textContent !== words) status.textContent = words;
  status.classList.toggle("errorlist", isProblem);
  document.getElementById("note-unsaved").hidden = !isProblem;
}

function saveIn(delay) {
  clearTimeout(timer);
  timer = setTimeout(save, delay);
}

async function save() {
  clearTimeout(timer);
  if (isSaving) return;
  isSaving = true;
  // That text goes first. If it did arrive, it would otherwise pass for another device's.
  const text = (unanswered ??= box.value);
  keep();
  try {
    const reply = await request(form.action, { fields: { note: text, shown_values: base.mark } });
    unanswered = null;
    answered(text, parse(reply.text).content);
  } catch (failure) {
    tell(`${form.dataset.notSaved} ${failure.message}`, { isProblem: true });
    if (failure.isTemporary) saveIn(RETRY_EVERY);
    else showFailure(failure);
  }
  isSaving = false;
  keep();
}

function answered(text, reply) {
  const { outcome } = reply.querySelector("[data-outcome]").dataset;
  conflict.hidden = outcome !== "conflict";
  if (outcome === "conflict") {
    other = copyIn(reply);
    conflict.querySelector("blockquote").textContent = other.text;
  }
  const hasTypedOn = box.value !== text;
  if (outcome === "saved") {
    const stored = copyIn(reply);
    // An untouched box is answered with any newer copy, which what was typed since has not seen.
    if (!hasTypedOn || text !== base.text) base = stored;
    if (!hasTypedOn && box.value !== stored.text) box.value = stored.text;
  }
  if (hasTypedOn) saveIn(0);
  else tell(reply.textContent.trim(), { isProblem: outcome !== "saved" });
}

function changed(delay) {
  if (!status.matches(".errorlist")) tell(form.dataset.saving);
  keep();
  saveIn(delay);
}

box.addEventListener("input", () => changed(AFTER_TYPING));

form.addEventListener("submit", (event) => {
  event.preventDefault();
  tell(form.dataset.saving);
  save();
});

conflict.addEventListener("click", ({ target }) => {
  const texts = { mine: [box.value], other: [other.text], both: [other.text, box.value] }[target.value];
  if (!texts) return;
  [base, unanswered, box.value, conflict.hidden] = [other, null, texts.join("\n\n"), true];
  box.focus();
  tell(form.dataset.saving);
  changed(0);
});

socket.on("up", () => isUnsaved() && save());
document.addEventListener("visibilitychange", () => isUnsaved() && save());

if (kept && kept.text !== base.text) ({ text: box.value, base, unanswered } = kept);
if (isUnsaved()) {
  form.closest("details").open = true;
  changed(0);
} else {
  keep();
}
