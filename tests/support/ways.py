"""The three ways in which an agent reaches a form.

- `native`: Chromium with WebMCP turned on.
- `registerTool`: a stand-in for browsers that ignore forms. It is Chromium, with its real
  `registerTool`, less the signs of declarative WebMCP and the attribute that registers a form.
- `polyfill`: the real @mcp-b/webmcp-polyfill, in Chromium without WebMCP.

A test runs natively unless it is marked with `every_way`, or with other values for `way`.
"""

import re
import shutil
import subprocess
import tarfile
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from tests.support.sites import REPOSITORY

WAYS = ["native", "registerTool", "polyfill"]
# Once it has registered a form, the polyfill takes the same path as `registerTool`.
every_way = pytest.mark.parametrize(
    "way", ["native", "registerTool", pytest.param("polyfill", marks=pytest.mark.slow)]
)
# The polyfill gives a tool no signal, so a page never hears that its agent has withdrawn.
WAYS_THAT_WITHDRAW = ["native", "registerTool"]

POLYFILL_VERSION = "5.1.0"
HIDE_DECLARATIVE_API = """
  delete SubmitEvent.prototype.agentInvoked;
  const supports = CSS.supports;
  CSS.supports = (...query) => !query[0].includes(":tool-") && supports(...query);
"""
# Playwright fetches a routed page itself, past the browser's own limit to loopback.
PAGE_URL = re.compile(r"^http://127\.0\.0\.1:.*(/|\.html)(\?.*)?$")


@cache
def polyfill_script():
    """Fetched on first use. No npm, or no package, is a failure and never a skip."""
    script = REPOSITORY / f".cache/webmcp-polyfill-{POLYFILL_VERSION}.js"
    if script.exists():
        return script
    npm = shutil.which("npm")
    assert npm, "The tests need npm, to fetch the WebMCP polyfill."
    script.parent.mkdir(exist_ok=True)
    with TemporaryDirectory(dir=script.parent) as folder:
        command = [npm, "pack", "--ignore-scripts", f"@mcp-b/webmcp-polyfill@{POLYFILL_VERSION}"]
        packed = subprocess.run(command, cwd=folder, capture_output=True, text=True)
        assert packed.returncode == 0, f"npm could not fetch the polyfill:\n{packed.stderr}"
        [archive] = Path(folder).glob("*.tgz")
        unpacked = archive.with_suffix(".js")
        with tarfile.open(archive) as package:
            unpacked.write_bytes(package.extractfile("package/dist/index.iife.js").read())
        # A rename is atomic, so a parallel worker finds the whole file or none.
        unpacked.replace(script)
    return script


def _without_native_forms(route):
    response = route.fetch()
    route.fulfill(response=response, body=response.text().replace(" tooldescription", " x"))


def prepare(tab, way):
    """Before the first page is opened. For the polyfill, `tab` is of a browser without WebMCP."""
    if way == "registerTool":
        tab.add_init_script(HIDE_DECLARATIVE_API)
        tab.route(PAGE_URL, _without_native_forms)
    elif way == "polyfill":
        tab.add_init_script(path=polyfill_script())
