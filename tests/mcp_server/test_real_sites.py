"""Sites as they are really published, and as they fail."""

import shutil
import socket
import subprocess

import pytest
from mcp import MCPError

from mkdocs_webmcp._internal.chromium import SiteHandler, serve
from tests.support.mcp_client import PROGRAM, connect, refusal
from tests.support.sites import REPOSITORY, build_project, form, page, write_files


def text_form(text, name="get_text", **keys):
    return form(name, template=text, **keys)


def test_tools_of_one_name_each_keep_their_own_answer(build):
    files = {
        "index.md": page(text_form("home")),
        # The manifest has one entry for these two, since their schemas are equal.
        "guide/a.md": page(text_form("a")),
        "guide/b.md": page(text_form("b", fields=[{"name": "x"}])),
        "private.md": page(text_form("hush"), exclude=True),
    }
    built = build(files, {"manifest": "api/tools.json"})
    assert built.files_holding("hush") == ["private/index.html"]
    with connect(f"{built.url}guide/a#part") as client:
        answers = {name: client.call(name)["result"] for name in client.tools()}
        assert answers == {
            "get_text__index": "home",
            "get_text__guide_a": "a",
            "get_text__guide_b": "b",
        }
        with pytest.raises(MCPError, match="Did you mean get_text__"):
            client.call("get_text")


def test_the_site_tools_give_the_names_that_can_be_called(build):
    files = {f"{os}.md": page(text_form(os), body=f"# On {os}") for os in ("linux", "windows")}
    built = build({"index.md": page(text_form("one", "get_one")), **files}, {"site_tools": True})
    with connect(built.url) as client:
        found = {tool["name"]: tool["url"] for tool in client.call("find_tools")["result"]}
        assert found == {
            "get_one": built.url,
            "get_text__linux": f"{built.url}linux/",
            "get_text__windows": f"{built.url}windows/",
        }
        [best, *_] = client.call("find_tools", {"query": "windows text"})["result"]
        assert client.call(best["name"])["result"] == "windows"
        assert client.call("read_page", {"url": "windows/"})["tools"] == [best["name"]]
        [hit] = client.call("search_docs", {"query": "windows"})["result"]
        assert hit["tools"] == [best["name"]]


def test_a_version_and_a_language_are_found_from_their_pages(build, www, origin):
    languages = [{"locale": "en", "name": "E", "default": True}, {"locale": "de", "name": "D"}]
    fields = [{"name": "x", "required": True}]
    files = {
        "index.md": page(text_form("hello {x}", fields=fields)),
        "index.de.md": page(text_form("hallo {x}", fields=fields)),
    }
    built = build(files, plugins=[{"i18n": {"languages": languages}}])
    shutil.copytree(built.site, www / "versions/1.2")
    # As mike writes its root and its aliases.
    refresh = '<noscript><meta http-equiv="refresh" content="1; url={}" /></noscript>'
    pointers = {"index.html": "latest/", "latest/index.html": "../1.2/"}
    write_files(www / "versions", {path: refresh.format(to) for path, to in pointers.items()})
    with connect(f"{origin}/versions") as client:
        assert client.call("get_text", {"x": "y"})["result"] == "hello y"
    with connect(f"{origin}/versions/1.2/de/") as client:
        assert client.call("get_text", {"x": "y"})["result"] == "hallo y"
        assert client.call("get_text")["fields"] == {"x": "Füllen Sie dieses Feld aus."}


def test_a_redeploy_and_an_outage_while_the_server_runs(build):
    table = form("find_row", lookup="rows.csv", fields=[{"name": "code"}])
    built = build({"index.md": page(text_form("old"), table), "rows.csv": "code\nA\n"})
    state = {"down": False}

    class Host(SiteHandler):
        def do_GET(self):
            return self.send_error(503) if state["down"] else super().do_GET()

    with serve(built.site, Host) as host, connect(f"http://{host}/", mode="legacy") as client:
        assert client.call("get_text")["result"] == "old"
        forms = text_form("new"), table, text_form("more", "get_more")
        write_files(built.project / "docs", {"index.md": page(*forms), "rows.csv": "code\nB\n"})
        build_project(built.project / "mkdocs.yml", built.site)
        assert client.call("get_text")["result"] == "new"
        assert client.call("find_row")["result"] == [{"code": "B"}]
        assert client.notifications == ["notifications/tools/list_changed"]
        assert "get_more" in client.tools()

        state["down"] = True
        assert "HTTP 503. Try again later." in client.call("get_text")["error"]
        state["down"] = False
        assert client.call("get_text")["result"] == "new"


def test_on_a_site_of_the_first_release_every_form_is_handed_off(tmp_path):
    shutil.copy(REPOSITORY / "tests/sites/release-0.1/webmcp.json", tmp_path)
    with connect(tmp_path) as client:
        tools = client.tools()
        assert "search_docs" not in tools
        assert client.call("get_install_command", {"tool": "pip"})["result"].endswith("/install/")
        assert all("confirm" in client.call(name)["note"] for name in tools)


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"index.html": "<h1>No tools</h1>"}, "links to no WebMCP manifest"),
        ({"index.html": "<webmcp-start data-value=x>"}, "'mkdocs-webmcp finish' has not run"),
        ({"mkdocs.yml": ""}, "is not a built site"),
        ({"webmcp.json": '{"version":2}'}, "from a newer mkdocs-webmcp"),
        ({"webmcp.json": '{"version":1,"tools":[{"name":1}]}'}, "cannot be read: tools.0.name"),
        ({"index.html": '<link rel="webmcp" href="gone.json">'}, "HTTP 404"),
    ],
)
def test_a_site_that_cannot_be_served_says_why(tmp_path, files, words):
    write_files(tmp_path, files)
    assert words in refusal(tmp_path)


def test_a_host_that_is_down_or_a_url_without_its_scheme(tmp_path):
    with socket.socket() as ours:
        # Bound, so that it is ours, but not listening.
        ours.bind(("127.0.0.1", 0))
        assert "cannot be reached" in refusal(f"http://127.0.0.1:{ours.getsockname()[1]}/")
    ran = subprocess.run([PROGRAM, "mcp", "docs"], cwd=tmp_path, capture_output=True, text=True)
    assert (ran.returncode, ran.stdout) == (2, "")
    assert ran.stderr.startswith("Error: There is no folder")
    assert "a URL with its https://" in ran.stderr


def test_a_folder_is_not_asked_for_through_a_proxy(build, tmp_path):
    built = build({"index.md": page(text_form("home"))})
    with serve(tmp_path) as proxy:
        env = dict.fromkeys(["HTTP_PROXY", "http_proxy"], f"http://{proxy}")
        with connect(built.site, env=env | {"NO_PROXY": "", "no_proxy": ""}) as client:
            assert client.call("get_text") == {"status": "success", "result": "home"}
