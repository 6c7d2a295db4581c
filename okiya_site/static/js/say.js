// The chat box. A line leaves it at once, and waits in view below the chat until the server has it.

import { draft } from "./drafts.js";
import { renew } from "./forms.js";
import { parse, request, showFailure } from "./requests.js";

const form = document.getElementById("say");
const { text: box, form_id: formId } = form.elements;
const lines = document.getElementById("lines");
const list = document.getElementById("unsent");
const problem = document.getElementById("say-problem");

// Oldest first. A line keeps its `form_id`, so it is said once however often it is sent.
let unsent = [];
let isSending = false;

const typed = () => ({ text: box.value, form_id: formId.value });
const { kept, keep } = draft(form.dataset.draft, () => (box.value || unsent.length ? { typed: typed(), unsent } : null));

function putInBox(line) {
  [box.value, formId.value] = [line.text, line.form_id];
}

function show(reason = "") {
  list.querySelector("div").replaceChildren(
    ...unsent.map(({ text }) => Object.assign(document.createElement("p"), { textContent: text })),
  );
  list.hidden = !unsent.length;
  list.querySelector(".buttons").hidden = isSending;
  problem.textContent = reason;
  keep();
}

// Returns why the line was not said, or nothing if it was.
async function say(line) {
  let reply;
  try {
    reply = await request(form.action, { fields: line });
  } catch (failure) {
    if (!failure.isTemporary) showFailure(failure);
    return failure.message;
  }
  // The server answers so when it has had this line before.
  if (reply.redirected) {
    htmx.trigger(document.body, "okiya:chat");
    return;
  }
  const chat = parse(reply.text);
  const refusal = chat.content.querySelector("[role=alert]");
  refusal?.remove(); // it is shown by the box, where the next line to arrive does not erase it
  htmx.swap(lines, chat.innerHTML, { swapStyle: "innerHTML" });
  return refusal?.textContent;
}

async function sendAll() {
  if (isSending) return show();
  isSending = true;
  let reason;
  while (unsent.length && !reason) {
    show();
    reason = await say(unsent[0]);
    if (!reason) unsent.shift();
  }
  isSending = false;
  // Where there is room, the line goes back to be mended or sent again.
  if (unsent.length === 1 && !box.value) putInBox(unsent.pop());
  show(reason && `${form.dataset.notSent} ${form.hidden ? "" : reason}`); // a mute gives its own reason
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (box.value.trim()) unsent.push(typed());
  box.value = "";
  renew(form);
  sendAll();
});

box.addEventListener("input", keep);

list.addEventListener("click", ({ target }) => {
  if (!target.matches("button")) return;
  if (target.value === "discard") unsent = [];
  box.focus();
  sendAll();
});

// A mute or a block hides the box, which keeps its text for when they end.
lines.addEventListener("htmx:afterSwap", () => (form.hidden = Boolean(lines.querySelector("#silence"))));

if (kept) {
  if (kept.typed.text) putInBox(kept.typed);
  unsent = kept.unsent;
  show(unsent.length ? form.dataset.maybeSent : "");
}
