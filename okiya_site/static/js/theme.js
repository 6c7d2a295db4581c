// Runs before the first paint, so that a dark page never flashes light.
(() => {
  const { dataset } = document.documentElement;
  if (dataset.theme) return; // chosen in the account
  let chosen = null;
  try {
    chosen = !dataset.prefers && localStorage.getItem("okiya.dark");
  } catch {
    // Storage is blocked: follow the system.
  }
  const dark = chosen ? chosen === "on" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = dark ? "dark" : "light";
})();
