// Forms that are sent the ordinary way, and so leave the page.
//
// The server acts on each `form_id` once. All that is left here is to spare it a double click, and
// to keep the page from being reloaded or replaced while the answer is on its way.

const DOUBLE_CLICK = 5000; // or an impatient second one
const LONGEST_WAIT = 60000; // nothing tells a page that its user has pressed Stop

let sent = { button: null, at: -Infinity };

export const isLeaving = () => performance.now() - sent.at < LONGEST_WAIT;

// Makes the form's next post a new submission, and no repeat of the last.
export function renew(form) {
  const id = form.elements.form_id;
  if (id) id.value = crypto.getRandomValues(new Uint32Array(4)).join("-");
}

// On the window, so that it runs after any script that sends the form itself.
addEventListener("submit", (event) => {
  const { target: form, submitter: button } = event;
  if (event.defaultPrevented || form.getAttribute("method") !== "post") return;
  if (button === sent.button && performance.now() - sent.at < DOUBLE_CLICK) return event.preventDefault();
  // A download leaves the page where it is.
  sent = { button, at: button?.matches("[data-download]") ? -Infinity : performance.now() };
});

// Someone who comes back to a form and sends it again means to.
addEventListener("pageshow", ({ persisted }) => {
  sent = { button: null, at: -Infinity };
  const cameBack = persisted || performance.getEntriesByType("navigation")[0]?.type === "back_forward";
  if (cameBack) for (const form of document.forms) renew(form);
});
