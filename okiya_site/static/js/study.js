// A garden to learn on. Its form posts by htmx, and the answer replaces `#table`.

import { land, preview, setTabStop } from "./garden.js";

const find = (selector) => document.querySelector(selector);
let previewed = null;

document.addEventListener("htmx:beforeRequest", ({ detail }) => {
  const plot = detail.requestConfig.triggeringEvent?.submitter;
  const before = find("#table").outerHTML;
  previewed = plot?.matches(".plot") && preview(plot) ? { cell: plot.id, before } : null;
});

for (const failure of ["htmx:sendError", "htmx:responseError"]) {
  document.addEventListener(failure, () => {
    if (!previewed) return;
    htmx.swap(find("#table"), previewed.before, { swapStyle: "outerHTML" });
    find("#refusal").hidden = false;
  });
}

document.addEventListener("htmx:afterSettle", ({ detail }) => {
  if (detail.target?.id !== "table") return;
  setTabStop();
  const last = find("#garden .last");
  if (previewed && last && last.id !== previewed.cell) land(last, find(".stack-top svg"));
  previewed = null;
  find("#refusal").hidden = true;
  find("#spoken").textContent = [...document.querySelectorAll("#table [data-speak]")].map((each) => each.textContent).join(" ");
});

setTabStop();
