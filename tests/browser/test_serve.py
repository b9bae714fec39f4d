"""A real `mkdocs serve`, through its rebuilds."""

import json
import re
import socket
import subprocess
import sys
import time
from urllib.request import urlopen

import pytest

from tests.support.issue_forms import BUG, PAGE, PATH, REPO
from tests.support.sites import form, page, write_files, write_project


def eventually(url, condition):
    for _ in range(300):
        try:
            with urlopen(url) as response:
                if condition(text := response.read().decode()):
                    return text
        except OSError:
            pass
        time.sleep(0.1)
    raise AssertionError(f"{url} never became what was expected.")


def shared(name):
    return json.dumps({"forms": [form(name, pages=["index.md"])]})


@pytest.mark.parametrize("flags", [[], ["--dirty"]])
def test_rebuilds_leave_no_stale_or_doubled_tools(tmp_path, flags):
    files = {
        "index.md": "",
        "a.md": page(form("send_a")),
        "rows.md": page(form("find_row", lookup="t.csv")),
        "t.csv": "a\nold",
        "draft.md": page(form("send_draft"), body="Aardvark"),
        "../forms.yml": shared("rate_old"),
    }
    options = {"shared_forms": "forms.yml", "site_tools": True}
    write_project(tmp_path, files, options, draft_docs="draft.md")
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = f"127.0.0.1:{free.getsockname()[1]}"
    url = f"http://{address}/"

    def expect_tools(*names):
        def forms(text):
            tools = json.loads(text)["tools"]
            return [
                t["name"] for t in tools for _ in t["_meta"]["mkdocs-webmcp/tool"].get("pages", [])
            ]

        eventually(f"{url}webmcp.json", lambda text: forms(text) == list(names))

    command = [sys.executable, "-m", "mkdocs", "serve", "--livereload", "-a", address, *flags]
    with subprocess.Popen(command, cwd=tmp_path) as server:
        try:
            expect_tools("find_row", "rate_old", "send_a")
            eventually(url, lambda text: "<webmcp-inspector" in text)
            write_files(tmp_path, {"docs/a.md": page(form("send_b"))})
            expect_tools("find_row", "rate_old", "send_b")
            listed = eventually(f"{url}assets/webmcp/pages/index.json", bool)
            assert [each["url"] for each in json.loads(listed)] == ["", "a/", "rows/"]
            write_files(tmp_path, {"forms.yml": shared("rate_new")})
            expect_tools("find_row", "rate_new", "send_b")

            before = eventually(f"{url}rows/", bool)
            data = re.compile(r"assets/webmcp/data/\w+\.json")
            write_files(tmp_path, {"docs/t.csv": "a\nnew"})
            after = eventually(f"{url}rows/", lambda text: data.search(before)[0] not in text)
            eventually(url + data.search(after)[0], lambda text: '[["new"]]' in text)
        finally:
            server.terminate()


@pytest.mark.parametrize("flags", [[], ["--dirty"]])
def test_an_issue_form_is_followed_even_if_it_is_named_later(tmp_path, flags):
    write_project(tmp_path, {"index.md": "", "other.md": "", f"../{PATH}": BUG}, repo_url=REPO)
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = f"127.0.0.1:{free.getsockname()[1]}"
    command = [sys.executable, "-m", "mkdocs", "serve", "--livereload", "-a", address, *flags]
    with subprocess.Popen(command, cwd=tmp_path) as server:
        try:
            eventually(f"http://{address}/", bool)
            for name, text, path, expected in [
                ("docs/index.md", PAGE, "", 'name="version"'),
                ("docs/other.md", "Aardvark", "other/", "Aardvark"),
                (PATH, BUG.replace("id: version", "id: release"), "", 'name="release"'),
            ]:
                write_files(tmp_path, {name: text})
                eventually(f"http://{address}/{path}", lambda html, text=expected: text in html)
        finally:
            server.terminate()
