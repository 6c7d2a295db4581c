// What has been typed but has not reached the server, kept in this browser until it has.

const PREFIX = "okiya.draft.";

// On the form that deletes an account.
document.querySelector("[data-erases-drafts-of]")?.addEventListener("submit", ({ target }) => {
  const isTheirs = (key) => key.startsWith(PREFIX) && key.endsWith(`.${target.dataset.erasesDraftsOf}`);
  try {
    for (const key of Object.keys(localStorage).filter(isTheirs)) localStorage.removeItem(key);
  } catch {
    // Storage is blocked.
  }
});

// `name` ends with the player's id, since others may log in here. `unsent()` returns what is to be
// kept, or null. Call `keep` whenever that changes.
export function draft(name, unsent) {
  const key = PREFIX + name;
  let kept = null;
  let isAtRisk = false;
  try {
    kept = JSON.parse(localStorage.getItem(key));
  } catch {
    // Storage is blocked.
  }

  function keep() {
    const value = unsent();
    try {
      if (value) localStorage.setItem(key, JSON.stringify(value));
      else localStorage.removeItem(key);
      isAtRisk = false;
    } catch {
      isAtRisk = Boolean(value);
    }
  }

  // Another tab with the same match may have put its own draft there.
  addEventListener("pagehide", () => unsent() && keep());
  addEventListener("beforeunload", (event) => isAtRisk && event.preventDefault());
  return { kept, keep };
}
