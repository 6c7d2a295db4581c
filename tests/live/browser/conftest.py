"""Tests in a real Chromium. Any script error or breach of the security policy fails its test."""

import pytest
from django.db import connections
from playwright.sync_api import expect, sync_playwright

from tests import servers
from tests.live.browser.network import Network
from tests.live.browser.phone import Phone
from tests.live.browser.tab import Tab
from tests.live.visitor import session_of

PATIENCE = 30_000  # only keeps a failure from hanging

# Playwright presses as soon as a button is drawn, which may be before the page's scripts have run.
UNTOUCHABLE_UNTIL_READY = """{
  const sheet = new CSSStyleSheet();
  sheet.replaceSync("html { pointer-events: none }");
  document.adoptedStyleSheets = [sheet];
  addEventListener("DOMContentLoaded", () => (document.adoptedStyleSheets = []));
}"""


@pytest.fixture(scope="package")
def chromium(django_db_setup):
    """One for all of these tests. The headless shell does the same with half of the work."""
    path = servers.program(
        "chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"
    )
    expect.set_options(timeout=PATIENCE)
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        # Playwright runs an event loop on this thread, in which the ORM would refuse to work.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        # So would broadcasts, and those from this process have nobody to reach.
        patch.setattr("okiya_site.common.after_commit.async_to_sync", lambda send: lambda: None)
        yield playwright.chromium.launch(
            executable_path=path, args=["--disable-background-networking"]
        )
        connections.close_all()  # those opened inside the loop are out of reach after it


@pytest.fixture(scope="module")
def browser(chromium, site):
    return chromium


@pytest.fixture
def prepare(site):
    """`prepare(context, player)` logs a browser in, watches it for faults, and closes it after."""
    contexts, faults = [], []

    def note_breach(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def prepare(context, player):
        contexts.append(context)
        context.set_default_timeout(PATIENCE)
        context.on("weberror", lambda event: faults.append(event.error.stack or event.error))
        context.on("console", note_breach)
        if player:
            context.add_cookies(
                [{"name": "sessionid", "value": session_of(player), "url": site.url}]
            )
        return context

    yield prepare
    for context in contexts:
        for page in context.pages:
            # A handler that is cut off halfway would otherwise raise its error in the next test.
            page.unroute_all(behavior="ignoreErrors")
        context.close()
    assert not faults


@pytest.fixture
def visit(browser, site, prepare):
    """`visit(player, place)` is a tab in a browser of its own. A player of None is logged out."""

    def open_tab(player, place=None, *, through=site, **options):
        context = prepare(browser.new_context(base_url=through.url, **options), player)
        if options.get("java_script_enabled", True):
            context.add_init_script(UNTOUCHABLE_UNTIL_READY)
        tab = Tab(context.new_page())
        return tab.go(place) if place else tab

    return open_tab


@pytest.fixture
def phone_of(browser, site, push_service, prepare):
    """`phone_of(player, place)` is like `visit`, but gives a `Phone`, which is slower to start."""
    # The headless shell shows no notifications, and calls any page installable.
    path = servers.program("chromium", "chromium-browser", "google-chrome")

    def pick_up(player, place, *, through=site, **options):
        context = browser.browser_type.launch_persistent_context(
            "", executable_path=path, base_url=through.url, **Phone.OPTIONS | options
        )
        return Phone(prepare(context, player), through.url, push_service).go(place)

    return pick_up


@pytest.fixture
def network(browser, site):
    with Network(site.port) as between:
        yield between
