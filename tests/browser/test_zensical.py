"""Forms in Zensical's theme, and under a real `zensical serve`."""

import json

import pytest
from playwright.sync_api import expect

from mkdocs_webmcp._internal.chromium import WEBMCP_FLAG, only_reaching
from tests.support import issue_forms
from tests.support.agent import SUBMIT, Agent, until
from tests.support.browsers import launch_chromium
from tests.support.serving import (
    MISTAKES,
    SHARED,
    declaring,
    eventually,
    expect_mistakes,
    expect_outline,
    serving,
)
from tests.support.sites import INSTANT, form, page, write_files
from tests.support.zensical import ZENSICAL, Project

TEXT = [{"name": "text", "label": "Text"}]
NOTICE = "[value*='mkdocs-webmcp finish']"


@pytest.mark.parametrize("variant", ["modern", "classic"])
def test_forms_come_and_go_with_instant_navigation(www, origin, tab, agent, variant):
    url = f"{origin}/{variant}/site/"
    files = {
        "index.md": "# Home\n[Form](deep/form.md)",
        "deep/form.md": page(form(fields=TEXT), body="[Back](../index.md)"),
    }
    project = Project(www / variant, files).configure(
        {"site_tools": True}, theme={**INSTANT, "variant": variant}, site_url=url
    )
    project.zensical()
    tab.goto(url)
    expect(tab.locator(NOTICE)).to_be_in_viewport()

    project.finish("--strict")
    expect(tab.locator(NOTICE)).to_have_count(0, timeout=30_000)
    tab.wait_for_load_state("networkidle")
    tab.evaluate("window.sameDocument = true")
    for visit in "12":
        tab.click("article >> text=Form")
        assert agent.confirmed({"text": visit})["result"] == {"text": visit}
        expect(tab.locator(SUBMIT)).to_have_css("cursor", "pointer")
        tab.click("article >> text=Back")
        until(tab, lambda: "send_note" not in agent.tools())
    assert agent.call({"url": "deep/form/"}, "read_page")["status"] == "success"
    assert tab.evaluate("window.sameDocument")


def test_serve_shows_and_runs_forms_and_follows_their_files(tmp_path, playwright):
    def shared(name):
        return json.dumps({"forms": [form(name, pages=["other.md"])]})

    def echo(word):
        return page(form("say_it", template=word + " {text}", fields=TEXT))

    files = {
        "index.md": echo("Old"),
        "other.md": page(
            form("find_row", lookup="t.csv", fields=[{"name": "a", "type": "select"}])
        ),
        "bug.md": issue_forms.PAGE,
        "t.csv": "a\nold",
        "../forms.yml": shared("rate_old"),
        issue_forms.FILE: issue_forms.BUG,
    }
    options = {"shared_forms": "forms.yml"}
    project = Project(tmp_path, files).configure(options, repo_url=issue_forms.REPO)
    # With a full cache Zensical has no page to render.
    project.zensical()
    with (
        serving(tmp_path, *ZENSICAL, "serve") as url,
        launch_chromium(
            playwright, [WEBMCP_FLAG, only_reaching([url.split("/")[2]])], shell=True
        ) as browser,
    ):
        eventually(f"{url}webmcp.json", lambda text: "say_it" in text)
        tab = browser.new_page()
        tab.goto(url)
        expect(tab.locator("webmcp-inspector")).to_be_attached()
        assert Agent(tab).confirmed({"text": "x"}, "say_it")["result"] == "Old x"

        # The open page follows by itself.
        write_files(tmp_path, {"docs/index.md": echo("New")})
        expect(tab.locator("webmcp-form[data-config*=New]")).to_be_visible(timeout=30_000)
        expect(tab.locator(NOTICE)).to_have_count(0)

        for name, text, expected in [
            ("forms.yml", shared("rate_new"), "rate_new"),
            ("docs/t.csv", "a\naardvark", "aardvark"),
            (issue_forms.PATH, issue_forms.BUG.replace("id: version", "id: rel"), '"rel"'),
        ]:
            write_files(tmp_path, {name: text})
            eventually(f"{url}webmcp.json", lambda text, word=expected: word in text)
        (tmp_path / "docs/bug.md").unlink()
        eventually(f"{url}webmcp.json", lambda text: "start_bug_report" not in text)


def test_serve_shows_mistakes_in_their_forms_places_until_they_are_mended(tmp_path):
    Project(tmp_path, MISTAKES).configure({"shared_forms": "forms.yml"})
    with serving(tmp_path, *ZENSICAL, "serve") as url:
        expect_mistakes(url)
        assert "buton" not in eventually(f"{url}search.json", lambda text: "BEFORE" in text)
        write_files(tmp_path, {"forms.yml": "forms: ]"})
        expect_outline(f"{url}rated/", "Error in ../forms.yml:1 [yaml-syntax]", "BEFORE")
        mended = {"docs/index.md": declaring("send_note"), "docs/t.json": '[{"a": "x"}]'}
        write_files(tmp_path, {**mended, "forms.yml": SHARED})
        expect_outline(url, "BEFORE", "send_note", "AFTER")
        expect_outline(f"{url}rows/", "BEFORE", "find_row", "AFTER")
        expect_outline(f"{url}rated/", "BEFORE", "rate_page")


def test_serve_stops_at_front_matter_that_is_not_yaml(tmp_path):
    misindented = declaring("send_note").replace("      handler", "     handler")
    project = Project(tmp_path, {"index.md": misindented}).configure()
    ran = project.run(*ZENSICAL, "serve", "-a", "127.0.0.1:0")
    assert ran.returncode == 1
    assert "index.md" in ran.stderr
    assert "index.md:6" in project.finish(status=1)
