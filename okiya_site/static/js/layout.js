// Laying out a garden. Each request names every tile so far, so taps may outrun the server.

const shown = () => document.getElementById("box").elements.tiles.value;

let tiles = shown();

function lay(digits) {
  tiles = digits;
  const disable = (control, off) => (control.ariaDisabled = off ? "true" : null);
  for (const tile of document.querySelectorAll("#box button")) disable(tile, tiles.includes(tile.value));
  for (const link of document.querySelectorAll("#undo, #clear")) disable(link, !tiles);
  document.getElementById("analyse")?.toggleAttribute("hidden", tiles !== shown());
}

document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (detail.target?.id !== "table") return;
  const tile = detail.triggeringEvent?.submitter?.value ?? "";
  if (detail.elt.id === "undo") lay(tiles.slice(0, -1));
  else if (detail.elt.id === "clear") lay("");
  else if (!tiles.includes(tile)) lay(tiles + tile);
  detail.path = location.pathname;
  detail.parameters.tiles = tiles;
  delete detail.parameters.add;
});

// The player is told of the failure, and goes on from the garden that is shown.
document.addEventListener("okiya:failed", ({ detail }) => detail.target?.id === "table" && lay(shown()));
