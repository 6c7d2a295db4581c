// Keeps this browser's push subscription and the server's record of it the same.
//
// Pages import this and the service worker loads it as a plain script, so it exports nothing and
// sets `self.subscription` instead.

self.subscription = (() => {
  const PATIENCE = 15000;

  const bytesOf = (key) => Uint8Array.from(atob(key.replace(/-/g, "+").replace(/_/g, "/")), (c) => c.charCodeAt(0));
  const hasKey = ({ options }, key) => new Uint8Array(options.applicationServerKey).join() === bytesOf(key).join();

  // One at a time, also across tabs, or two that are opened together would each replace the other's.
  const inTurn = (work) => navigator.locks.request("okiya.push", work);

  // `state` in games/pages/account/push.py has the fields.
  async function fetchState(url) {
    const response = await fetch(url, { signal: AbortSignal.timeout(PATIENCE) });
    if (!response.ok) throw new Error(`The server answered ${response.status}`);
    return response.json();
  }

  // A refusal is thrown with its `reason`, which is for the player.
  async function subscribe({ pushManager }, { key, saveTo, csrfToken }) {
    const made = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: bytesOf(key) });
    const { endpoint, keys } = made.toJSON();
    const response = await fetch(saveTo, {
      method: "POST",
      headers: { "X-CSRFToken": csrfToken },
      body: new URLSearchParams({ endpoint, ...keys }),
      signal: AbortSignal.timeout(PATIENCE),
    });
    if (!response.ok) throw Object.assign(new Error("Refused"), await response.json());
  }

  // Resolves to whether there was anything to mend.
  async function mend(registration, state) {
    const held = await registration.pushManager.getSubscription();
    const fitsKey = held && hasKey(held, state.key);
    if (fitsKey && held.endpoint === state.endpoint) return false;
    // If the server has no record, the push service may have told it that this one is dead.
    if (!fitsKey || !state.endpoint) await held?.unsubscribe();
    await subscribe(registration, state);
    return true;
  }

  return { inTurn, fetchState, subscribe, mend };
})();
