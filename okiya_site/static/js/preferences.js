// The switches in the header's menu. They are kept in this browser.

const root = document.documentElement;
const switchFor = (name) => document.querySelector(`[data-preference="${name}"]`);

export const prefers = (name) => switchFor(name).checked;

function stored(name) {
  try {
    return localStorage.getItem(`okiya.${name}`);
  } catch {
    return null;
  }
}

function store(name, value) {
  try {
    localStorage.setItem(`okiya.${name}`, value);
  } catch {
    // Storage is blocked: the choice lasts for this page.
  }
}

for (const input of document.querySelectorAll("[data-preference]")) {
  const name = input.dataset.preference;
  input.checked = name === "dark" ? root.dataset.theme === "dark" : stored(name) !== "off";
  input.addEventListener("change", () => {
    root.dataset.theme = prefers("dark") ? "dark" : "light";
    store(name, input.checked ? "on" : "off");
  });
}
