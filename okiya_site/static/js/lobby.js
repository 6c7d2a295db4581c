// Keeps the lobby's lists up to date. games/lobby/consumers.py describes the messages.

import { isLeaving } from "./forms.js";
import { parse } from "./requests.js";
import { socket } from "./socket.js";

const lists = new Map([...document.querySelectorAll("[data-list]")].map((list) => [list.dataset.list, list]));
const lastSent = new Map(); // each list's rows, to which the server's next message may refer

// A hidden tab is sent nothing, and gets its lists whole when it is shown again.
const watch = () => socket.tell({ type: "watch", lists: document.hidden ? [] : [...lists.keys()] });
socket.on("up", watch);
document.addEventListener("visibilitychange", watch);
watch();

socket.on("lists", (message) => {
  for (const [name, changes] of Object.entries(message.lists)) {
    const rows = changes.map((row) => (typeof row === "number" ? lastSent.get(name)[row] : row));
    lastSent.set(name, rows);
    show(lists.get(name), parse(rows.join("")).content);
  }
});

document.getElementById("lobby-poll").addEventListener("htmx:afterRequest", ({ detail }) => {
  if (!detail.successful || socket.isOpen) return; // a socket that has come back knows better
  for (const fetched of parse(detail.xhr.response).content.querySelectorAll("[data-list]")) {
    show(lists.get(fetched.dataset.list), fetched);
  }
});

// Rows that have not changed stay in place, so they keep the focus, or a click that is half made.
function show(list, fresh) {
  if (!list || isLeaving()) return;
  const markupOf = (parent) => [...parent.children].map((row) => row.outerHTML);
  const wanted = markupOf(fresh);
  wanted.forEach((row, position) => {
    const shownAt = markupOf(list).indexOf(row, position);
    const there = list.children[position];
    if (shownAt >= 0) remove(list, position, shownAt);
    else if (!there) htmx.swap(list, row, { swapStyle: "beforeend" });
    else htmx.swap(there, row, { swapStyle: wanted.includes(there.outerHTML) ? "beforebegin" : "outerHTML" });
  });
  remove(list, wanted.length);
}

function remove(list, from, until) {
  for (const row of [...list.children].slice(from, until)) row.remove();
}
