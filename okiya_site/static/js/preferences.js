// The switches in the header's menu. They are kept in the account, or without one in this browser.

import { request, showFailure } from "./requests.js";

const root = document.documentElement;
const { savesTo, needsZone } = document.getElementById("menu").dataset;
const switchFor = (name) => document.querySelector(`[data-preference="${name}"]`);

export const prefers = (name) => switchFor(name).checked;

export function stored(name) {
  try {
    return localStorage.getItem(`okiya.${name}`);
  } catch {
    return null;
  }
}

export function store(name, value) {
  try {
    localStorage.setItem(`okiya.${name}`, value);
  } catch {
    // Storage is blocked: the choice lasts for this page.
  }
}

async function save(name, value) {
  await request(savesTo, { fields: { [name]: value } });
  showInForm(name, value);
}

// The account page has the same preferences in a form, which must not go on showing the old value.
function showInForm(name, value) {
  const form = document.getElementById("preferences");
  if (!form) return;
  form.elements[name][typeof value === "boolean" ? "checked" : "value"] = value;
  // The player has seen this value, so a choice that they make after it is not from a stale page.
  form.addEventListener("change", ({ target }) => {
    const shown = new URLSearchParams(form.elements.shown_values.value);
    if (target.name === name) shown.delete(name);
    form.elements.shown_values.value = shown;
  });
}

const showTheme = () => (root.dataset.theme = prefers("dark") ? "dark" : "light");

function keepInAccount(input, name) {
  let saved = input.checked;
  let saving = Promise.resolve(); // one at a time, so that the last choice is the one that stays
  input.addEventListener("change", () => {
    const { checked } = input;
    saving = saving.then(async () => {
      try {
        await (name === "dark" ? save("theme", checked ? "dark" : "light") : save(name, checked));
        saved = checked;
      } catch (failure) {
        showFailure(failure);
        if (input.checked === checked) input.checked = saved;
        showTheme();
      }
    });
  });
}

for (const input of document.querySelectorAll("[data-preference]")) {
  const name = input.dataset.preference;
  if (name === "dark") input.checked = root.dataset.theme === "dark";
  else if (!savesTo && stored(name)) input.checked = stored(name) === "on";
  input.addEventListener("change", showTheme);
  if (savesTo) keepInAccount(input, name);
  else input.addEventListener("change", () => store(name, input.checked ? "on" : "off"));
}

const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
// A visitor becomes a guest and starts a match in one request, and the match fixes their night.
if (!savesTo) document.cookie = `zone=${timeZone}; path=/; samesite=lax`;
// Nobody asked for this, so a failure is not mentioned. The next page tries again.
if (needsZone !== undefined) save("time_zone", timeZone).catch(() => {});
