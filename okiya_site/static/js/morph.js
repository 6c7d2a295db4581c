// Changes an element into what some markup describes, and leaves alone whatever is the same.
//
// A large board then costs a phone little to draw again, its pictures do not blink, and a frame
// that arrives in the middle of a tap does not take the button from under the finger.

import { parse } from "./requests.js";

const SET_BY_SCRIPTS = ["style", "tabindex"];

// htmx reads its attributes once, so an element with another address is another element.
const kindOf = (node) =>
  [node.nodeName, node.id, node.classList?.[0], node.getAttribute?.("hx-get"), node.getAttribute?.("hx-post")].join();

function copyAttributes(old, fresh) {
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name) && !SET_BY_SCRIPTS.includes(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
}

// Text is so alike that looking ahead for it would throw good elements away.
function counterpart(fresh, from) {
  const kind = kindOf(fresh);
  for (let old = from; old; old = old.nextSibling) {
    if (kindOf(old) === kind) return old;
    if (!(fresh instanceof Element)) break;
  }
  return null;
}

function change(old, fresh) {
  if (old.isEqualNode(fresh) || old.hasAttribute?.("hx-preserve")) return;
  if (!(old instanceof Element)) return void (old.nodeValue = fresh.nodeValue);
  copyAttributes(old, fresh);
  let next = old.firstChild;
  const removeUpTo = (node) => {
    while (next !== node) {
      const gone = next;
      next = next.nextSibling;
      gone.remove();
    }
  };
  for (const child of [...fresh.childNodes]) {
    const kept = counterpart(child, next);
    if (kept) {
      removeUpTo(kept);
      next = kept.nextSibling;
      change(kept, child);
    } else {
      old.insertBefore(child, next);
    }
  }
  removeUpTo(null);
}

export function morph(element, html) {
  const focused = document.activeElement;
  change(element, parse(html).content.firstElementChild);
  htmx.process(element);
  if (!focused.isConnected) document.getElementById(focused.id)?.focus({ preventScroll: true });
}
