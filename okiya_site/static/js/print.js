// <button data-print> prints the page.

document.querySelector("[data-print]")?.addEventListener("click", () => print());
