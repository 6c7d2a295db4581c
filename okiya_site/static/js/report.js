// What is typed into a report outlasts a reload, and being logged out meanwhile.

import { draft } from "./drafts.js";

const form = document.getElementById("report");
const box = form.elements.text;
let isSent = false;
const { kept, keep } = draft(form.dataset.draft, () => (isSent ? null : box.value));

if (kept && !box.value) box.value = kept;

function note(event) {
  isSent = event.type !== "input";
  keep();
}
box.addEventListener("input", note);
form.addEventListener("submit", note);
form.querySelector("a.button").addEventListener("click", note);
