"""A declaration that would leak, lose a reader's values or let any text pass does not build."""

import pytest
from bs4 import BeautifulSoup

from tests.support.sites import form, page

SECRET = [{"name": "pw", "type": "password"}]
TAGS = {"name": "tags", "type": "checkboxes", "options": ["a", "b"]}
REFUSED = [
    ("exposed-secret", form(action="/in", fields=SECRET)),
    ("exposed-secret", form(action="/in", method="GET", fields=SECRET)),
    ("exposed-secret", form(handler="echo.js", action="/in", fields=SECRET)),
    ("exposed-secret", form(link="/in/{pw}", fields=SECRET)),
    ("exposed-secret", form(link="mailto:a@example.org", query={"body": "{pw}"}, fields=SECRET)),
    ("invalid-value", form(fields=[{"name": "a", "pattern": "[a-z0-9_-]+"}])),
    ("invalid-value", form(fields=[{"name": "a", "default": "{page.url}"}])),
    ("invalid-value", form(action="forms.example.test/f/a")),
    ("invalid-value", form(link="team@example.org")),
    ("invalid-value", form(link="gone.md")),
    ("misread-text", form(link="/new?t={tgas}", fields=[TAGS])),
    ("reserved-name", form(action="/in", fields=[{"name": "_gotcha"}])),
]


def test_each_is_an_error(build):
    built = build({f"{n:02}.md": page(declared) for n, (_, declared) in enumerate(REFUSED)})
    assert built.failed
    assert built.codes() == [code for code, _ in REFUSED]


def test_a_password_may_be_posted(build):
    built = build({"index.md": page(form(action="/in", method="post", fields=SECRET))})
    assert built.codes() == ["password-field"]


# Each pattern that browsers refuse, with what the hint makes of it.
RESPELT = {
    r"[-a-z]{2,}": r"[\-a-z]{2,}",
    r"[\w-.]+/[^/|]+": r"[\w\-.]+/[^\/\|]+",
    r"[a-z-0-9()[\]]": r"[a-z\-0-9\(\)\[\]]",
    r"[{}]": r"[\{\}]",
    r"\d{3}\-\d\_\@\:\#": r"\d{3}-\d_@:#",
}


def test_a_refused_pattern_is_told_what_browsers_want(build):
    fields = [{"name": f"f{n}", "pattern": pattern} for n, pattern in enumerate(RESPELT)]
    built = build({"index.md": page(form(fields=fields))})
    assert built.codes() == ["invalid-value"] * len(RESPELT)
    assert all("'v' flag" in each and r"'[a-z_\-]+'" in each for each in built.messages())


def test_a_pattern_that_follows_the_hint_builds(build):
    fields = [{"name": f"f{n}", "pattern": pattern} for n, pattern in enumerate(RESPELT.values())]
    built = build({"index.md": page(form(fields=fields))}, strict=True)
    parameters = built.tools["send_note"]["inputSchema"]["properties"].values()
    assert [each["pattern"] for each in parameters] == list(RESPELT.values())


def test_a_class_may_hold_several_punctuation_marks(build):
    field = {"name": "a", "pattern": r"[\w.@$!%*?&]+", "default": "a.$&"}
    built = build({"index.md": page(form(fields=[field]))}, strict=True)
    assert built.tools["send_note"]["inputSchema"]["properties"]["a"]["pattern"] == field["pattern"]


@pytest.mark.parametrize(("kind", "method"), [("checkboxes", "dialog"), ("radio", "post")])
def test_a_browser_does_not_send_choices_that_web3forms_would_drop(build, kind, method):
    fields = [TAGS | {"type": kind}, {"name": "access_key", "type": "hidden", "default": "KEY"}]
    built = build({"index.md": page(form(service="web3forms", fields=fields))})
    assert BeautifulSoup(built.text(), "html5lib").find(toolname=True)["method"] == method
