"""A script of a page with a form fails to load. The form says so, and recovers."""

import re

import pytest
from playwright.sync_api import expect

from mkdocs_webmcp._internal.chromium import WEBMCP_FLAG, only_reaching
from tests.support.agent import SUBMIT, until
from tests.support.browsers import launch_chromium
from tests.support.faulty_host import faulty_host
from tests.support.sites import THEMES, build_project, form, page, write_project

TEXT = [{"name": "q", "default": "start"}]
PAGES = {
    "sent": form("send_note", fields=TEXT),
    "picker": form(
        "get_text", template="{q}", live=True, share=True, fields=[{**TEXT[0], "maxlength": 9}]
    ),
    "rows": form("get_rows", lookup="t.csv", live=True, fields=TEXT),
}
each_fault = pytest.mark.parametrize("fault", ["503", "stalled", "cut short", "gone"])


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    folder = tmp_path_factory.mktemp("failing")
    files = {f"{name}.md": page(declared) for name, declared in PAGES.items()}
    config = write_project(folder, {**files, "t.csv": "q\nstart\nwalrus"}, theme=THEMES["material"])
    assert not build_project(config, folder / "site").failed
    with faulty_host(folder / "site") as host:
        yield host


@pytest.fixture(scope="module")
def browser(playwright, host):
    flags = [WEBMCP_FLAG, only_reaching([host.address])]
    with launch_chromium(playwright, flags, shell=True) as browser:
        yield browser


def ask(tab, name):
    tab.fill("webmcp-form [name=q]", "walrus")
    if name == "sent":
        tab.click(SUBMIT)
    else:
        tab.keyboard.press("Enter")


@each_fault
def test_a_handler_is_tried_again(host, tab, fault):
    tab.clock.install()
    host.fail_next("/echo.js", fault)
    tab.goto(f"{host.url}sent/")
    ask(tab, "sent")
    until(tab, host.struck.is_set)
    if fault == "stalled":
        tab.clock.fast_forward(20_000)
    expect(tab.locator("webmcp-form")).to_contain_text(re.compile("has not loaded|no answer"))
    ask(tab, "sent")
    expect(tab.locator(".webmcp-result")).to_contain_text("walrus")
    expect(tab.locator("webmcp-form")).not_to_contain_text("has not loaded")


@pytest.mark.parametrize(
    ("name", "script", "fault"),
    [
        ("sent", "/form.js", "stalled"),
        ("sent", "/texts.", "gone"),
        ("rows", "/backends/", "cut short"),
        ("picker", "/picker/index", "503"),
    ],
)
def test_without_one_of_its_scripts_a_form_asks_for_a_reload(host, tab, name, script, fault):
    host.requested.clear()
    tab.goto(f"{host.url}{name}/")
    [path] = {path for path in host.requested if script in path and "/webmcp/" in path}
    host.fail_next(path, fault)
    tab.route("**/*", lambda route: route.continue_())  # This turns the cache off.
    tab.reload(wait_until="commit")
    # The message waits for a few seconds, in which the scripts may still come.
    shown = """(form) => {
      form.getAnimations({ subtree: true }).forEach((animation) => animation.finish());
      const { visibility, content } = getComputedStyle(form, "::before");
      return visibility === "visible" && content !== "none" && content;
    }"""
    until(tab, host.struck.is_set)
    assert "eload the page" in until(tab, lambda: tab.locator("webmcp-form").evaluate(shown))
    ask(tab, name)
    expect(tab.locator("webmcp-form [name=q]")).to_have_value("walrus")
    expect(tab.locator(".webmcp-result > *")).to_be_hidden()
    tab.reload()
    ask(tab, name)
    expect(tab.locator(".webmcp-result")).to_contain_text("walrus")
