// Taps that outrun the server. Each waits for the answer before it, so all count, once and in order.

// `partId` names what the answers replace. A tap is repeated on the control with the same id in
// the new part, if there is one and `stillCounts` agrees.
export function queueTaps(partId, stillCounts = () => true) {
  let waiting = false;
  let early = [];

  function goOn() {
    waiting = false;
    while (!waiting && early.length) {
      const control = document.getElementById(early.shift());
      if (control && !control.matches("[aria-disabled]") && stillCounts(control)) control.click();
    }
  }

  // Captured, so that it comes before htmx.
  document.addEventListener("click", (event) => {
    const control = waiting && event.target.closest(`#${partId} :is(a, button)[id]`);
    // The second half of a double click would land on whatever has taken its target's place.
    const isRepeat = event.detail > 1 && event.target.closest(`#${partId} [data-once]`);
    if (!control && !isRepeat) return;
    event.preventDefault();
    event.stopPropagation();
    if (!isRepeat) early.push(control.id);
  }, { capture: true });

  document.addEventListener("htmx:beforeRequest", ({ detail: { target, xhr } }) => {
    if (target?.id !== partId) return;
    waiting = xhr;
    // Unlike htmx's own events, this one comes whether or not anything was swapped.
    xhr.addEventListener("loadend", () => waiting === xhr && goOn());
  });

  document.addEventListener("okiya:failed", ({ detail }) => {
    if (detail.target?.id === partId) early = [];
  });
}

// The second click would repeat the first, or land on whatever has taken its target's place.
export function ignoreSecondClick(event) {
  if (event.detail < 2 || !event.target.closest("#table") || event.target.closest("a")) return;
  event.preventDefault();
  event.stopPropagation();
}
