"""A phone: a whole Chromium with a profile of its own, which can install the site and be pushed to.

The service worker, its notifications and the installing are Chromium's own. Two things stand in.
`PushManager` hands out subscriptions of the stand-in service, since the real one would ask Google.
And a tap is an event that is dispatched in the worker, since nothing can press a notification.
"""

from tests.live.browser.tab import PHONE, Tab
from tests.push_service import encode, hurry

# No name resolves, so the browser cannot reach a real push service, or anything else.
LOOPBACK_ONLY = [
    "--disable-background-networking",
    "--no-proxy-server",
    "--host-resolver-rules=MAP club.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
STAND_IN = """(ask) => {
  const dress = (held) => held && {
    endpoint: held.endpoint,
    options: { applicationServerKey: new Uint8Array(held.key).buffer },
    toJSON: () => held,
    unsubscribe: () => ask("unsubscribe"),
  };
  PushManager.prototype.getSubscription = async () => dress(await ask("get"));
  PushManager.prototype.subscribe = async ({ applicationServerKey }) =>
    dress(await ask("subscribe", [...applicationServerKey]));
}"""
# Nothing can read the count on an icon, so it is noted on its way there.
NOTE_BADGE = """() => {
  const set = navigator.setAppBadge?.bind(navigator);
  if (set) navigator.setAppBadge = (count) => set((self.iconCount = count));
}"""
NOTE_SHOWING = """() => {
  self.hasShown = false;
  registration.showNotification = (...given) =>
    ServiceWorkerRegistration.prototype.showNotification.apply(registration, given)
      .then(() => (self.hasShown = true));
}"""
DISPATCH = """async ([type, title]) => {
  const notification = (await registration.getNotifications()).find((n) => n.title === title);
  const event = title ? new NotificationEvent(type, { notification }) : new ExtendableEvent(type);
  let work;
  event.waitUntil = (promise) => (work = promise);
  dispatchEvent(event);
  await work;
}"""
SHOWN = """async () => (await registration.getNotifications()).map(
  ({ title, body, silent, renotify }) => ({ title, body, sounds: renotify && !silent }))"""


class Phone(Tab):
    """It is also its first tab. `subscription` is what it now holds at the stand-in service."""

    OPTIONS = PHONE | {"args": LOOPBACK_ONLY}

    def __init__(self, context, url, service):
        self.context, self.url, self.service = context, url, service
        self.subscription, self._key, self._delivered = None, None, 0
        self.can_subscribe = True
        context.expose_function("askPushService", self._answer)
        context.add_init_script(f"if (self.PushManager) ({STAND_IN})(askPushService)")
        context.add_init_script(f"({NOTE_BADGE})()")
        super().__init__(context.pages[0])
        self.devtools, self._registrations = context.new_cdp_session(self.page), []
        self.devtools.on(
            "ServiceWorker.workerRegistrationUpdated",
            lambda event: self._registrations.extend(event["registrations"]),
        )
        self.devtools.send("ServiceWorker.enable")

    def _answer(self, call, key=None):
        if call == "unsubscribe":
            self.lose_subscription()
        if call == "subscribe" and not self.subscription:
            if not self.can_subscribe:
                raise RuntimeError("The push service cannot be reached")
            self.replace_subscription(key)
        held = self.subscription
        return held and {"endpoint": held.endpoint, "keys": held.keys, "key": self._key}

    def lose_subscription(self):
        if self.subscription:
            self.subscription.has_ended = True
        self.subscription = None

    def replace_subscription(self, key=None):
        self.lose_subscription()
        self._key, self._delivered = key or self._key, 0
        self.subscription = self.service.subscribe(encode(bytes(self._key)))

    @property
    def worker(self):
        """The service worker, once it controls the page."""
        self.until(lambda: self.page.evaluate("navigator.serviceWorker.controller !== null"))
        return self.context.service_workers[-1]

    def new_tab(self, place):
        return Tab(self.context.new_page()).go(place)

    def installability_errors(self):
        errors = self.devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
        return [error["errorId"] for error in errors]

    def install(self):
        """Install the site that is open, as agreeing to the browser's question does."""
        app = {"manifestId": f"{self.url}/"}
        self.devtools.send("PWA.install", app | {"installUrlOrBundleUrl": self.page.url})
        self.devtools.send("PWA.changeAppUserSettings", app | {"displayMode": "standalone"})

    def turn_on_notifications(self):
        """Press the button on the home page or the Account page, and allow them."""
        button = self.button("Turn on notifications")
        button.wait_for()
        self.context.grant_permissions(["notifications"])
        button.tap()
        button.wait_for(state="hidden")

    def receive(self):
        """Wait for the next push at the stand-in service, deliver it, and return its message."""
        self.until(lambda: hurry() or self.subscription.received[self._delivered :])
        push = self.subscription.received[self._delivered]
        self._delivered += 1
        self.worker.evaluate(NOTE_SHOWING)
        self.deliver(push.text)
        # Chromium may lose a notification if the list is read while it is being shown.
        self.until(lambda: self.worker.evaluate("self.hasShown"))
        self.until(lambda: push.message["title"] in self.titles)
        return push.message

    def deliver(self, text):
        self.worker.evaluate(NOTE_BADGE)
        target = {"origin": self.url, "registrationId": self._registrations[-1]["registrationId"]}
        self.devtools.send("ServiceWorker.deliverPushMessage", target | {"data": text})

    @property
    def notifications(self):
        return self.worker.evaluate(SHOWN)

    @property
    def titles(self):
        return [each["title"] for each in self.notifications]

    def tap_notification(self, title):
        self.worker.evaluate(DISPATCH, ["notificationclick", title])

    def announce_new_subscription(self):
        """Replace the subscription while no page looks, and tell the service worker so."""
        self.replace_subscription()
        self.worker.evaluate(f"(held) => ({STAND_IN})(() => held)", self._answer("get"))
        self.worker.evaluate(DISPATCH, ["pushsubscriptionchange", None])
