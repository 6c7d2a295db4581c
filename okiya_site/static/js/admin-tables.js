// Gives each cell of the admin's tables its column's heading, so that a phone can stack them.

for (const table of document.querySelectorAll(".results table, .inline-group table")) {
  const headings = [...table.querySelectorAll("thead th")].map((heading) =>
    (heading.querySelector(".text") ?? heading).textContent.trim());
  for (const cell of table.querySelectorAll("tbody td")) {
    if (headings[cell.cellIndex]) cell.dataset.heading = headings[cell.cellIndex];
  }
  table.classList.add("stacks");
}
