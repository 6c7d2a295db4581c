// The left and right arrows step through the moves, unless the garden or a field has the keys.

addEventListener("keydown", (event) => {
  const link = { ArrowLeft: "back", ArrowRight: "forward" }[event.key];
  if (!link || event.defaultPrevented || event.altKey || event.metaKey || event.target.closest("input, textarea")) return;
  document.getElementById(`step-${link}`)?.click();
});

// A reload, a bookmark or a copied address then shows the same step. The present has no number.
export function keepAddress(step) {
  const address = new URL(location);
  address.searchParams.delete("turn");
  if (step === null) address.searchParams.delete("step");
  else address.searchParams.set("step", step);
  try {
    if (address.href !== location.href) history.replaceState(history.state, "", address);
  } catch {
    // Safari refuses after a hundred in quick succession, as when an arrow key is held down.
  }
}
