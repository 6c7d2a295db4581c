// IKI's lesson. htmx sends each answer, and the reply replaces `#table`. Every reply has an address.

import { focusChoice, setTabStops, show } from "./iki-hand.js";
import { actOut, burn } from "./iki-motion.js";
import { setOpen } from "./popovers.js";
import { sound } from "./sound.js";
import { ignoreSecondClick } from "./taps.js";

const find = (selector) => document.querySelector(selector);
const all = (selector) => [...document.querySelectorAll(selector)];
const isForDisplay = ({ detail }) => detail.target?.id === "table";
const here = () => location.pathname + location.search;

let shown = find("#table").dataset.address;

function dress() {
  setTabStops();
  actOut();
  show(...all(".sheet, #street, .dock, .market .can").filter((each) => each.offsetWidth));
}

function speak() {
  const parts = [...all(".mistake"), ...all("#table [data-speak]")];
  find("#spoken").textContent = parts.map((each) => each.innerText).join(" ");
}

document.addEventListener("submit", ({ submitter }) => {
  const panel = submitter?.closest("#table [popover]");
  if (panel) setOpen(panel, false);
  if (submitter?.matches(".thing.can")) submitter.classList.add("pressed");
}, { capture: true });

// htmx overlooks a button that stands outside its form, unless its type is spelt out.
document.addEventListener("htmx:configRequest", ({ detail }) => {
  const button = detail.triggeringEvent?.submitter;
  if (button?.form.id === "act") detail.parameters[button.name] = button.value;
});

document.addEventListener("okiya:failed", () => find(".pressed")?.classList.remove("pressed"));

document.addEventListener("htmx:afterSettle", (event) => {
  if (!isForDisplay(event)) return;
  const { address } = find("#table").dataset;
  if (address !== here()) history.pushState(null, "", address);
  dress();
  if (address !== shown && find(".story")) burn(find(".story"));
  shown = address;
  if (!document.activeElement.matches("#back, #skip")) focusChoice();
  sound(find(".mistake") ? "refused" : "move");
  speak();
});

addEventListener("popstate", () => {
  if (here() === shown) return; // a link within the page
  htmx.trigger("#table", "htmx:abort");
  htmx.ajax("GET", here(), { source: "#table", target: "#table", swap: "outerHTML" });
});

addEventListener("click", ignoreSecondClick, { capture: true });

history.replaceState(null, "", shown + location.hash);
dress();
