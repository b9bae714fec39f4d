"""Whichever request fails, a call ends in the true answer or a failure, and the next recovers."""

import json
import subprocess
from contextlib import contextmanager

import pytest
from deno import find_deno_bin

from mkdocs_webmcp._internal.chromium import WEBMCP_FLAG, only_reaching
from mkdocs_webmcp._internal.publish.assets import HEADLESS_SCRIPT, runtime_url
from tests.support.agent import Agent, until
from tests.support.browsers import launch_chromium, new_tab
from tests.support.faulty_host import FAULTS, faulty_host
from tests.support.server import UncachedHandler
from tests.support.sites import build_project, form, page, write_project

FILES = {
    "index.md": "# Home",
    "guide.md": page(form(), body="# Guide\n\n## Walruses\n\nThey eat clams."),
}
CALLS = {
    "search_docs": {"query": "what do walruses eat"},
    "read_page": {"url": "guide/"},
    "list_pages": {},
    "find_tools": {},
}
# One line of JSON in, and one out. A call is given up when the caller says so.
DENO_CALLER = """
const { callTool } = await import(Deno.args[0]);
let controller;
for await (const lines of Deno.stdin.readable.pipeThrough(new TextDecoderStream())) {
  for (const [name, input] of lines.trim().split("\\n").map((line) => JSON.parse(line))) {
    if (!name) controller.abort();
    else {
      controller = new AbortController();
      callTool({ name, input, signal: controller.signal })
        .then((answer) => console.log(JSON.stringify(answer)));
    }
  }
}"""


def deploy(folder, files):
    config = write_project(
        folder, files, {"site_tools": True}, theme={"name": None, "custom_dir": "theme"}
    )
    (folder / "theme").mkdir(exist_ok=True)
    (folder / "theme/main.html").write_text("<head></head><main>{{ page.content }}</main>")
    assert not build_project(config, folder / "site").failed


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("network")
    deploy(folder, FILES)
    return folder


@pytest.fixture(scope="module")
def host(project):
    with faulty_host(project / "site") as host:
        yield host


@pytest.fixture(scope="module")
def chromium(playwright, host):
    flags = [WEBMCP_FLAG, only_reaching([host.address])]
    browser = launch_chromium(playwright, flags, shell=True)
    yield browser
    browser.close()


@contextmanager
def in_chromium(chromium, host):
    with new_tab(chromium) as tab:
        tab.clock.install()
        tab.goto(host.url, wait_until="commit")
        yield InChromium(tab, host)


class InChromium:
    def __init__(self, tab, host):
        self.host, self.tab, self.agent = host, tab, Agent(tab)

    def registered(self):
        until(self.tab, lambda: len(self.agent.tools()) == 5)

    def call(self, name, input, stalls=False):
        call = self.agent.start(input, name)
        if stalls:
            until(self.tab, self.host.struck.is_set)
            self.tab.clock.fast_forward(20_000)
        return call.answer()


class InDeno:
    """With no permission but to reach the site."""

    def __init__(self, host, folder):
        self.host = host
        (folder / "caller.js").write_text(DENO_CALLER)
        command = [find_deno_bin(), "run", "--no-config", "--no-prompt", "--reload", "--quiet"]
        command += [f"--allow-net={host.address}", f"--allow-import={host.address}", "caller.js"]
        command += [f"{host.url}{runtime_url()}/{HEADLESS_SCRIPT}"]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        self.process = subprocess.Popen(
            command, cwd=folder, env={"DENO_DIR": str(folder / "deno")}, **pipes
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.communicate()

    def registered(self):
        assert self.call("no_tool", {})["status"] == "error"

    def call(self, name, input, stalls=False):
        print(json.dumps([name, input]), file=self.process.stdin, flush=True)
        if stalls:
            assert self.host.struck.wait(30)
            print("[]", file=self.process.stdin, flush=True)
        return json.loads(self.process.stdout.readline())


@pytest.fixture(params=["Chromium", "Deno"])
def connect(request, host, tmp_path):
    if request.param == "Deno":
        return lambda: InDeno(host, tmp_path)
    return lambda: in_chromium(request.getfixturevalue("chromium"), host)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["search_docs", "read_page", "find_tools"])
def test_each_request_of_a_call_fails_in_each_way(connect, host, name):
    with connect() as client:
        client.registered()
        host.requested.clear()
        truth = client.call(name, CALLS[name])
    paths = sorted({path for path in host.requested if "webmcp" in path})
    assert truth["result"]
    assert len(paths) >= {"search_docs": 7, "read_page": 3, "find_tools": 2}[name]
    for path in paths:
        with connect() as client:
            client.registered()
            for fault in FAULTS:
                host.fail_next(path, fault)
                answer = client.call(name, CALLS[name], stalls=fault == "stalled")
                assert host.struck.is_set(), (path, fault)
                # Deno tries an import again by itself.
                if answer == truth:
                    break
                assert answer["status"] == "error", (path, fault)
                assert "again" in answer["error"], (path, fault)
            assert client.call(name, CALLS[name]) == truth, path


def test_deno_answers_as_chromium_does(chromium, host, tmp_path):
    with in_chromium(chromium, host) as browser, InDeno(host, tmp_path) as deno:
        for name, input in CALLS.items():
            assert deno.call(name, input)["result"] == browser.call(name, input)["result"] != []
        assert deno.call("read_page", {})["fields"] == {"url": "This is required."}
        assert "does not offer open_page" in deno.call("open_page", {"url": "guide/"})["error"]


def test_a_host_may_declare_the_index_as_gzipped(connect, host, monkeypatch):
    end_headers, declared = UncachedHandler.end_headers, []

    def declare(handler):
        if ".pf_" in handler.path:
            declared.append(handler.path)
            handler.send_header("Content-Encoding", "gzip")
        end_headers(handler)

    monkeypatch.setattr(UncachedHandler, "end_headers", declare)
    with connect() as client:
        client.registered()
        answer = client.call("search_docs", CALLS["search_docs"])
    assert declared
    assert "clams" in json.dumps(answer["result"])


def test_after_a_redeploy_each_answer_is_of_the_new_build(connect, project):
    def long(word):
        return FILES | {"guide.md": "# Guide\n\n" + f"All about the {word}.\n\n" * 1000}

    deploy(project, long("walrus"))
    try:
        with connect() as client:
            assert client.call("search_docs", {"query": "walrus"})["result"]
            offset = client.call("read_page", {"url": "guide/"})["next_offset"]
            deploy(project, long("narwhal"))
            assert client.call("search_docs", {"query": "walrus"})["result"] == []
            assert client.call("search_docs", {"query": "narwhal"})["result"]
            rest = client.call("read_page", {"url": "guide/", "offset": offset})
            assert "Read it again from offset 0" in rest["error"]
            assert "narwhal" in client.call("read_page", {"url": "guide/"})["result"]

            (project / "site/assets/webmcp/site.json").write_text('{"format": 99}')
            assert "Reload the page" in client.call("list_pages", {})["error"]
    finally:
        deploy(project, FILES)
