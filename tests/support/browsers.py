"""Starts Chromium for a test. No browser is a failure, never a skip."""

from mkdocs_webmcp._internal.chromium import find_browser

_UNWANTED_FEATURES = [
    # Each new window would load the address bar's pages, which costs more than most tests do.
    "WebUIOmniboxPopup", "WebUIOmniboxAimPopup",
    # This flag replaces Playwright's own, so what matters of that is repeated.
    "AvoidUnnecessaryBeforeUnloadCheckSync", "DestroyProfileOnBrowserClose", "HttpsUpgrades",
    "LensOverlay", "MediaRouter", "NetworkTimeServiceQuerying", "OptimizationHints", "PaintHolding",
    "AimEnabled", "PreconnectToSearch",
]  # fmt: skip


def launch_chromium(playwright, flags, **options):
    args = [*flags, f"--disable-features={','.join(_UNWANTED_FEATURES)}"]
    return playwright.chromium.launch(
        executable_path=find_browser(), channel="chromium", args=args, **options
    )
