// The left and right arrows step through the moves, unless the garden or a field has the keys.

addEventListener("keydown", (event) => {
  const link = { ArrowLeft: "back", ArrowRight: "forward" }[event.key];
  if (!link || event.defaultPrevented || event.altKey || event.metaKey || event.target.closest("input, textarea")) return;
  document.getElementById(`step-${link}`)?.click();
});
