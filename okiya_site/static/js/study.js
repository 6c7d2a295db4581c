// A garden to learn on. Its form is sent by htmx, and the answer replaces `#table`.

import { renew } from "./forms.js";
import { land, preview, setTabStop } from "./garden.js";
import "./steps.js";
import { queueTaps } from "./taps.js";

const find = (selector) => document.querySelector(selector);
const tokens = () => document.querySelectorAll("#garden .token").length;
const garden = () => [...document.querySelectorAll("#garden use")].map((art) => art.getAttribute("href")).join();
const isForDisplay = ({ detail }) => detail.target?.id === "table";

let previewed = null; // the display as it was before a move that is not yet answered
let hadFocus = false;
let gardenBefore = "";

// Where one hand plays both sides, the garden to come is known. Elsewhere a tile is never taken in
// a garden that the player has not seen.
function stillCounts(control) {
  if (!control.matches("#garden .plot")) return true;
  return control.matches(".tile") && (control.closest(".analysis, .planning") || garden() === gardenBefore);
}

if (!find("#table.layout")) queueTaps("table", stillCounts); // laying out needs no waiting

document.addEventListener("htmx:beforeRequest", (event) => {
  if (!isForDisplay(event)) return;
  hadFocus = find("#table").contains(document.activeElement);
  const plot = event.detail.requestConfig.triggeringEvent?.submitter;
  gardenBefore = garden();
  const before = find("#table").outerHTML;
  if (plot?.matches(".plot") && preview(plot)) previewed = { before, tokens: tokens() };
});

document.addEventListener("okiya:failed", (event) => {
  if (!isForDisplay(event)) return;
  if (previewed) htmx.swap(find("#table"), previewed.before, { swapStyle: "outerHTML" });
  previewed = null;
  setTabStop();
});

document.addEventListener("htmx:afterSettle", (event) => {
  if (!isForDisplay(event)) return;
  setTabStop();
  if (previewed && tokens() > previewed.tokens) land(find("#garden .last"), find(".stack-top svg"));
  previewed = null;
  if (hadFocus && document.activeElement === document.body) find("#garden [tabindex='0']")?.focus({ preventScroll: true });
  const { address } = find("#table").dataset;
  if (address) history.replaceState(null, "", address);
  find("#spoken").textContent = [...document.querySelectorAll("#table [data-speak]")].map((each) => each.textContent).join(" ");
  if (find("#act")) renew(find("#act")); // in a retry, the same move is a new submission
});

setTabStop();
