// The switches in the header's menu. They are kept in the account, or without one in this browser.

const root = document.documentElement;
const { savesTo, needsZone } = document.getElementById("menu").dataset;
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

function save(name, value) {
  const body = new FormData(document.getElementById("post"));
  body.set(name, value);
  fetch(savesTo, { method: "POST", body, keepalive: true }).catch(() => {});
}

for (const input of document.querySelectorAll("[data-preference]")) {
  const name = input.dataset.preference;
  if (name === "dark") input.checked = root.dataset.theme === "dark";
  else if (!savesTo && stored(name)) input.checked = stored(name) === "on";
  input.addEventListener("change", () => {
    root.dataset.theme = prefers("dark") ? "dark" : "light";
    if (!savesTo) store(name, input.checked ? "on" : "off");
    else if (name === "dark") save("theme", root.dataset.theme);
    else save(name, input.checked);
  });
}

if (needsZone !== undefined) save("time_zone", Intl.DateTimeFormat().resolvedOptions().timeZone);
