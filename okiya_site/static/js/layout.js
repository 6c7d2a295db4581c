// Laying out a garden. Each request names every tile so far, so taps may outrun the server.

document.addEventListener("htmx:beforeRequest", ({ detail }) => {
  const tile = detail.requestConfig.triggeringEvent?.submitter;
  if (tile?.name !== "add") return;
  tile.form.elements.tiles.value += tile.value;
  tile.setAttribute("aria-disabled", "true");
});
