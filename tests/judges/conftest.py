"""Other people's tools judge the sample site. `make judges` installs them and builds it."""

import json
import os
from pathlib import Path

import pytest

from mkdocs_webmcp._internal.chromium import WEBMCP_FLAG, find_browser, only_reaching, serve
from mkdocs_webmcp._internal.schema import META_KEY

REPOSITORY = Path(__file__).parents[2]
SITE = REPOSITORY / "site"
PROGRAMS = REPOSITORY / ".cache/judges/node_modules/.bin"
TOOLS = json.loads((SITE / "webmcp.json").read_bytes())["tools"]
FORM_PAGES = sorted({page for tool in TOOLS for page in tool["_meta"][META_KEY].get("pages", [])})


def tools_on(page):
    return {t["name"]: t for t in TOOLS if page in t["_meta"][META_KEY].get("pages", [page])}


@pytest.fixture(scope="session")
def host():
    with serve(SITE) as host:
        yield host


@pytest.fixture(scope="session")
def chromium():
    return find_browser() or pytest.fail("Set WEBMCP_BROWSER to the path of Chrome or Chromium.")


@pytest.fixture(scope="session")
def flags(host):
    as_root = hasattr(os, "geteuid") and os.geteuid() == 0
    return [WEBMCP_FLAG, only_reaching([host]), "--no-proxy-server", *["--no-sandbox"] * as_root]
