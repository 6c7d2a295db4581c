// Runs before the first paint, so that a dark page never flashes light.
(() => {
  let chosen = null;
  try {
    chosen = localStorage.getItem("okiya.dark");
  } catch {
    // Storage is blocked: follow the system.
  }
  const dark = chosen ? chosen === "on" : matchMedia("(prefers-color-scheme: dark)").matches;
  document.documentElement.dataset.theme = dark ? "dark" : "light";
})();
