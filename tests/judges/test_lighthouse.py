import json
import os
import re
import subprocess

import pytest

from tests.judges.conftest import FORM_PAGES, PROGRAMS, tools_on

AUDITS = ["webmcp-registered-tools", "webmcp-form-coverage", "webmcp-schema-validity"]
SCRIPTED_PAGES = ["airports/", "ask/", "deploy/", "flights/", "install/", "playground/"]


def audits_of(url, names, chromium, flags):
    # Lighthouse splits its `--chrome-flags` at each space outside quotes.
    quoted = " ".join(re.sub("=(.* .*)", r'="\1"', flag) for flag in flags)
    command = [
        PROGRAMS / "lighthouse",
        url,
        f"--only-audits={','.join(names)}",
        f"--chrome-flags=--headless {quoted}",
        "--no-enable-error-reporting",
        "--output=json",
        "--quiet",
    ]
    report = subprocess.check_output(command, env={**os.environ, "CHROME_PATH": chromium})
    return json.loads(report)["audits"]


def test_llms_txt_passes(host, chromium, flags):
    audit = audits_of(f"http://{host}/", ["llms-txt"], chromium, flags)["llms-txt"]
    # A site that has no such file is "notApplicable".
    assert (audit["scoreDisplayMode"], audit["score"]) == ("binary", 1)


@pytest.mark.parametrize("page", ["", *FORM_PAGES])
def test_each_tool_is_registered_and_valid(host, chromium, flags, page):
    audits = audits_of(f"http://{host}/{page}", AUDITS, chromium, flags)
    # The first two score 1 whatever they find, so only their details count.
    registered, uncovered = (json.dumps(audits[name].get("details")) for name in AUDITS[:2])
    assert [name for name in tools_on(page) if name not in registered] == []
    # Coverage looks at attributes alone, which a form loses when a script registers it.
    assert ("webmcp-form" in uncovered.lower()) == (page in SCRIPTED_PAGES)
    # A page with no tool is "notApplicable", and also scores 1.
    assert (audits[AUDITS[2]]["scoreDisplayMode"], audits[AUDITS[2]]["score"]) == ("binary", 1)
