import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.web.client import PATIENCE
from tests.web.hosting import Server

CHROMIUM = shutil.which("chromium-headless-shell") or shutil.which("chromium")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
COSTLY = ["WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "SpareRendererForSitePerProcess"]
"""Chromium starts processes for these with every window, which would take a second of each test."""
UNWANTED = [
    *("AimEnabled", "LensOverlay", "MediaRouter", "NetworkTimeServiceQuerying", "OptimizationHints"),
    *("PreconnectToSearch", "HttpsUpgrades", "HttpsFirstBalancedModeAutoEnable", "PaintHolding"),
    *("AvoidUnnecessaryBeforeUnloadCheckSync", "AvoidCorsURLLoaderRestartOnRedirect", "DestroyProfileOnBrowserClose"),
    *("SuppressFullscreenFromUnfocusedView", "ThirdPartyStoragePartitioning"),
]
"""The features that Playwright disables itself. Chromium heeds only the last list that it is given."""

expect.set_options(timeout=PATIENCE * 1000)


@pytest.fixture(scope="package")
def browser():
    """The Chromium on the PATH, without its windows if it can be had so, or else Playwright's own."""
    with sync_playwright() as playwright:
        options = [*QUIET, f"--disable-features={','.join(COSTLY + UNWANTED)}"]
        chromium = playwright.chromium.launch(executable_path=CHROMIUM, args=options)
        yield chromium
        chromium.close()


@pytest.fixture
def server(tmp_path, close_soon):
    """A server with no games. Ask for it before any page, so that it outlives them."""
    running = Server(tmp_path / "home")
    yield running
    close_soon(running)


@pytest.fixture
def new_page(browser):
    """Opens tabs that share no cookies. The test fails if one logs an error that does not contain `expected`."""
    tabs, errors = [], []

    def open_tab(width=1440, height=900, expected=None, **options):
        def hear(message):
            if message.type == "error" and not (expected and expected in message.text):
                errors.append(message.text)

        tabs.append(tab := browser.new_page(viewport={"width": width, "height": height}, **options))
        tab.set_default_timeout(PATIENCE * 1000)
        tab.on("pageerror", lambda error: errors.append(error.stack))
        tab.on("console", hear)
        return tab

    yield open_tab
    for tab in tabs:
        tab.close()
    assert errors == []


@pytest.fixture
def page(new_page):
    """A tab. The test fails if it logs an error."""
    return new_page()
