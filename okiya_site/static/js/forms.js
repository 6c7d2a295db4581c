// Forms that are sent the ordinary way, and so leave the page.

let leaving = false;

export const isLeaving = () => leaving;

document.addEventListener("submit", (event) => {
  if (event.defaultPrevented || event.target.method !== "post") return;
  if (leaving) event.preventDefault(); // a double click
  leaving = true;
  setTimeout(() => (leaving = false), 5000);
});
addEventListener("pageshow", () => (leaving = false));
