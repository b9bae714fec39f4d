"""A real `mkdocs serve`, through its rebuilds."""

import json
import re
import socket
import subprocess
import sys
import time
from urllib.request import urlopen

import pytest
from playwright.sync_api import expect

from mkdocs_webmcp._internal.chromium import WEBMCP_FLAG, only_reaching
from tests.support.agent import until
from tests.support.browsers import launch_chromium
from tests.support.inspector import expect_log, open_tool
from tests.support.issue_forms import BUG, PAGE, PATH, REPO
from tests.support.sites import THEMES, form, page, write_files, write_project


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
            page_list = json.loads(eventually(f"{url}assets/webmcp/site.json", bool))["pages"]
            listed = json.loads(eventually(f"{url}assets/webmcp/{page_list}", bool))["pages"]
            assert [each["url"] for each in listed] == ["", "a/", "rows/"]
            write_files(tmp_path, {"forms.yml": shared("rate_new")})
            expect_tools("find_row", "rate_new", "send_b")

            before = eventually(f"{url}rows/", bool)
            data = re.compile(r"assets/webmcp/data/\w+\.json")
            write_files(tmp_path, {"docs/t.csv": "a\nnew"})
            after = eventually(f"{url}rows/", lambda text: data.search(before)[0] not in text)
            eventually(url + data.search(after)[0], lambda text: '["new"]' in text)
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


def test_an_author_makes_a_mistake_mends_it_and_calls_again(tmp_path, playwright):
    def declare(template, **field):
        declared = form("get_text", template=template, live=True, fields=[{"name": "q", **field}])
        write_files(tmp_path, {"docs/index.md": page(declared)})

    write_project(tmp_path, {}, theme=THEMES["material"])
    declare("old {q}")
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = f"127.0.0.1:{free.getsockname()[1]}"
    url, terminal = f"http://{address}/", tmp_path / "terminal.txt"
    command = [sys.executable, "-m", "mkdocs", "serve", "--livereload", "-a", address]
    flags = [WEBMCP_FLAG, only_reaching([address])]
    with (
        launch_chromium(playwright, flags) as browser,
        terminal.open("w") as output,
        subprocess.Popen(command, cwd=tmp_path, stderr=output) as server,
    ):
        try:
            eventually(url, bool)
            tab = browser.new_page()
            tab.goto(url)
            tool = open_tool(tab, "get_text")
            arguments = tool.get_by_label("Arguments (JSON)")
            arguments.fill('{"q": "mine"}')
            tool.get_by_role("button", name="Run").click()
            expect(tool.locator("output")).to_contain_text("old mine")

            declare("new {q}", requierd=True)
            until(tab, lambda: "appear stuck" in terminal.read_text())
            assert re.search(r"index.md:\d+: .*\n.*Did you mean 'required'", terminal.read_text())
            expect(tool).to_contain_text("old {q}")
            with pytest.raises(TimeoutError):
                urlopen(url, timeout=1)

            with tab.expect_navigation():
                declare("new {q}", required=True)
            expect(tool).to_contain_text("new {q}")
            expect(arguments).to_have_value('{"q": "mine"}')
            tool.get_by_role("button", name="Run").click()
            expect(tool.locator("output")).to_contain_text("new mine")
            call = ("activated", "submitted")
            expect_log(tab, *call, "old mine", "loaded again", *call, "new mine")
            tool.get_by_role("button", name="Reset arguments").click()
            assert json.loads(arguments.input_value()) == {"q": "example"}
        finally:
            server.terminate()
