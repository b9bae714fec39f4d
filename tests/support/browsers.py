"""Starts Chromium for a test, and opens its tabs. No browser is a failure, never a skip."""

import os
import shutil
from contextlib import contextmanager, suppress

from playwright.sync_api import TimeoutError as BrowserTimeoutError

from mkdocs_webmcp._internal.chromium import BROWSER_VARIABLE, find_browser

_UNWANTED_FEATURES = [
    # Each new window would load the address bar's pages, which costs more than most tests do.
    "WebUIOmniboxPopup", "WebUIOmniboxAimPopup",
    # This flag replaces Playwright's own, so what matters of that is repeated.
    "AvoidUnnecessaryBeforeUnloadCheckSync", "DestroyProfileOnBrowserClose", "HttpsUpgrades",
    "LensOverlay", "MediaRouter", "NetworkTimeServiceQuerying", "OptimizationHints", "PaintHolding",
    "AimEnabled", "PreconnectToSearch",
]  # fmt: skip


def _headless_shell():
    """Chromium without its own windows and toolbars, which halves the cost of a test.

    A browser that the environment names comes first, so that any test can run in the full one.
    """
    return None if os.environ.get(BROWSER_VARIABLE) else shutil.which("chromium-headless-shell")


def launch_chromium(playwright, flags, shell=False, **options):
    """With `shell`, the headless shell if it is installed. It has no back/forward cache."""
    program = (shell and _headless_shell()) or find_browser()
    args = [*flags, f"--disable-features={','.join(_UNWANTED_FEATURES)}"]
    # When Chromium redraws only a part of a tile, a round corner's pixels can differ between runs.
    args.append("--disable-partial-raster")
    return playwright.chromium.launch(
        executable_path=program, channel="chromium", args=args, **options
    )


@contextmanager
def new_tab(browser, **options):
    """A tab in a context of its own, which can be left in the middle of a navigation."""
    context = browser.new_context(**options)
    context.set_default_timeout(15_000)
    try:
        yield context.new_page()
    finally:
        for tab in context.pages:
            _close(tab)
        context.close()


def pose_as_mac(tab, architecture, bitness="64"):
    """The user agent says Intel, as on every Mac. Only the client hints tell the processor."""
    hints = {"platform": "macOS", "platformVersion": "15", "model": "", "mobile": False}
    tab.context.new_cdp_session(tab).send(
        "Emulation.setUserAgentOverride",
        {
            "userAgent": "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7)",
            "userAgentMetadata": hints | {"architecture": architecture, "bitness": bitness},
        },
    )


def _close(tab):
    """Chromium forgets a request to close that meets a navigation, so it is asked again.

    Without `run_before_unload`, Playwright would wait for ever for the first request.
    """
    for _ in range(30):
        if tab.is_closed():
            return
        with suppress(BrowserTimeoutError), tab.expect_event("close", timeout=1000):
            tab.close(run_before_unload=True)
    raise AssertionError(f"{tab.url} does not close.")
