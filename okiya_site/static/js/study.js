// A garden to learn on. Its form is sent by htmx, and the answer replaces `#table`.

import { land, preview, setTabStop } from "./garden.js";
import "./steps.js";

const find = (selector) => document.querySelector(selector);
const tokens = () => document.querySelectorAll("#garden .token").length;
const isForTable = ({ detail }) => detail.target?.id === "table";

let previewed = null; // the table as it was before a move that is not yet answered
let hadFocus = false;
let early = []; // the tiles tapped since then, on the board where one hand plays both sides

document.addEventListener("click", (event) => {
  const tile = previewed && event.target.closest(".analysis #garden .plot");
  if (!tile) return;
  event.preventDefault();
  if (tile.matches(".tile") && !early.includes(tile.id)) early.push(tile.id);
});

document.addEventListener("htmx:beforeRequest", (event) => {
  if (!isForTable(event)) return;
  hadFocus = find("#table").contains(document.activeElement);
  const plot = event.detail.requestConfig.triggeringEvent?.submitter;
  const before = find("#table").outerHTML;
  if (plot?.matches(".plot") && preview(plot)) previewed = { before, tokens: tokens() };
  else early = [];
});

for (const failure of ["htmx:sendError", "htmx:responseError"]) {
  document.addEventListener(failure, (event) => {
    if (!isForTable(event)) return;
    if (previewed) htmx.swap(find("#table"), previewed.before, { swapStyle: "outerHTML" });
    [previewed, early] = [null, []];
    setTabStop();
    find("#refusal").hidden = false;
  });
}

document.addEventListener("htmx:afterSettle", (event) => {
  if (!isForTable(event)) return;
  setTabStop();
  if (previewed && tokens() > previewed.tokens) land(find("#garden .last"), find(".stack-top svg"));
  previewed = null;
  if (hadFocus && document.activeElement === document.body) find("#garden [tabindex='0']")?.focus({ preventScroll: true });
  const { address } = find("#table").dataset;
  if (address) history.replaceState(null, "", address);
  find("#refusal").hidden = true;
  find("#spoken").textContent = [...document.querySelectorAll("#table [data-speak]")].map((each) => each.textContent).join(" ");
  if (!find("#table.my-turn")) early = [];
  if (early.length) document.getElementById(early.shift()).click();
});

setTabStop();
