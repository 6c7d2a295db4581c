// The service worker. It shows pushes, and an offline page when the site cannot be reached.
//
// It keeps nothing but that page and its files, so it has no old page, board or script to serve.
// games/pages/app.py defines SITE, and loads subscription.js and then this file.

const GATEWAY_FAILURES = [502, 504]; // a proxy's own page, from which an installed app has no way out
const ANSWERS_WITHIN = 500; // a browser lets a tap open a window only for a moment

addEventListener("install", (event) => {
  skipWaiting();
  // A post that came by way of this worker could be lost when its page closes, as a note's last one is.
  event.addRoutes?.({ condition: { requestMethod: "POST" }, source: "network" });
  // Without cookies: what is kept belongs to nobody.
  const requests = [SITE.offlinePage, ...SITE.offlineFiles].map((url) => new Request(url, { credentials: "omit" }));
  event.waitUntil(caches.open(SITE.cache).then((cache) => cache.addAll(requests)));
});

addEventListener("activate", (event) => event.waitUntil(takeOver()));

async function takeOver() {
  for (const name of await caches.keys()) if (name !== SITE.cache) await caches.delete(name);
  await clients.claim();
}

addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET") return;
  if (request.mode === "navigate") {
    event.respondWith(fetchOr(SITE.offlinePage, request));
  } else if (SITE.offlineFiles.includes(request.url.replace(location.origin, ""))) {
    event.respondWith(fetchOr(request.url, request));
  }
});

async function fetchOr(keptUrl, request) {
  const response = await fetch(request).catch(() => Response.error());
  const isUnreachable = response.type === "error" || GATEWAY_FAILURES.includes(response.status);
  return (isUnreachable && (await caches.match(keptUrl, { cacheName: SITE.cache, ignoreVary: true }))) || response;
}

// Every push is shown, even one that cannot be read: browsers end a subscription that shows nothing.
addEventListener("push", (event) => event.waitUntil(show(read(event.data))));

function read(data) {
  try {
    return { ...data.json() };
  } catch {
    return {};
  }
}

async function show({ title = SITE.fallbackTitle, body, url = "/", tag = "news", lang, silent, notices = [], turns }) {
  // Safari does not replace a notification that has the same tag.
  for (const old of await registration.getNotifications({ tag }).catch(() => [])) old.close();
  const looks = { body, tag, lang, icon: SITE.icon, badge: SITE.badge };
  const sound = silent ? { silent } : { renotify: true };
  await registration.showNotification(title, { ...looks, ...sound, data: { url, notices } });
  if (turns !== undefined) await navigator.setAppBadge?.(turns).catch(() => {});
}

addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openInWindow(new URL(event.notification.data.url, location.origin)));
});

// The page is always loaded afresh, since a window that was asleep may show an earlier position.
async function openInWindow(url) {
  const windows = await clients.matchAll({ type: "window" }); // the last that had the focus is first
  const reused = windows.find((each) => pathOf(each) === url.pathname) ?? (await firstFree(windows));
  await reused?.focus().catch(() => {});
  const arrived = await reused?.navigate(url.href).catch(() => null);
  if (!arrived) await clients.openWindow(url.href);
}

const pathOf = (client) => new URL(client.url).pathname;

// Leaving a live match could lose it, and leaving a form would lose what was typed.
async function firstFree(windows) {
  const inUse = await Promise.all(windows.map(isInUse));
  return windows.find((_, index) => !inUse[index]);
}

// app.js answers, unless its window is asleep.
function isInUse(client) {
  if (pathOf(client).startsWith("/admin/")) return true;
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }) => resolve(data);
    client.postMessage("in use?", [port2]);
    setTimeout(resolve, ANSWERS_WITHIN, false);
  });
}

addEventListener("pushsubscriptionchange", (event) => event.waitUntil(self.subscription.inTurn(subscribeAgain)));

async function subscribeAgain() {
  const state = await self.subscription.fetchState(SITE.pushState);
  if (state.wanted) await self.subscription.mend(registration, state);
}
