// Popovers, also in a browser that has none, such as Safari 16. There the class `open` shows one.

const areBuiltIn = "togglePopover" in HTMLElement.prototype;
const PANELS = "[popover]:is(.dialog, .story, .reading, .holdings)"; // a tap outside these is only meant to close them

let opener = null; // what had the focus before the open popover

export const isOpen = (popover) => popover.matches(areBuiltIn ? ":popover-open" : "[popover].open");

export function setOpen(popover, open) {
  if (isOpen(popover) === open) return;
  if (areBuiltIn) popover.togglePopover();
  else imitate(popover, open);
}

// The popover that a click on this element opens or closes, if any.
export const targetOf = (element) => document.getElementById(element.closest("[popovertarget]")?.getAttribute("popovertarget"));

function imitate(popover, open) {
  if (open) closeAll();
  popover.dispatchEvent(new Event("beforetoggle"));
  popover.classList.toggle("open", open);
  if (open) {
    opener = document.activeElement;
    popover.querySelector("[autofocus]")?.focus();
  } else if (popover.contains(document.activeElement)) {
    opener.focus();
  }
  popover.dispatchEvent(new Event("toggle"));
}

function closeAll() {
  for (const popover of document.querySelectorAll("[popover].open")) setOpen(popover, false);
}

// A tap on the page closes the popover, and must not also press what lies under the finger,
// unless that only opens another to read.
let isDismissing = false;
addEventListener("pointerdown", ({ target }) => {
  isDismissing = [...document.querySelectorAll(PANELS)].some((each) => isOpen(each) && !each.contains(target));
}, { capture: true });
addEventListener("click", (event) => {
  if (!isDismissing || !event.detail) return; // a key's click has no count
  if (targetOf(event.target)?.matches(".reading")) return;
  event.preventDefault();
  event.stopPropagation();
}, { capture: true });

if (!areBuiltIn) {
  // On the window, so that it comes after the page's own listeners, as the browser's would.
  addEventListener("click", ({ target }) => {
    const popover = targetOf(target);
    if (popover) setOpen(popover, !isOpen(popover));
  });
  addEventListener("pointerdown", ({ target }) => target.closest("[popover], [popovertarget]") || closeAll());
  addEventListener("keydown", ({ key }) => key === "Escape" && closeAll());
}
