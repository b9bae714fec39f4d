"""Each code has a case that fires, and a close one that does not."""

import base64
import json
import logging
from functools import partial

import pytest

from mkdocs_webmcp._internal.diagnostics import ERRORS, LEVELS
from tests.support.issue_forms import FILE, PAGE, REPO, with_element
from tests.support.sites import THEMES, form, page


@pytest.fixture
def build(build, tmp_path):
    """With an empty theme, since compiling a real one takes most of a small build's time."""
    (tmp_path / "main.html").write_text("<head></head><body>{{ page.content }}</body>")
    return partial(build, theme={"name": None, "custom_dir": str(tmp_path)})


def declared(**keys):
    return {"files": {"index.md": page(form(**keys))}}


def field(**keys):
    return declared(fields=[{"name": "a", "label": "A", **keys}])


def template(text, **keys):
    return declared(template=text, fields=[{"name": "version", "label": "Version"}], **keys)


def under_header(header):
    declared = form(table=True, fields=[{"name": "city"}])
    return {"files": {"index.md": page(declared, body=f"| {header} |\n|-|\n| Oslo |")}}


def detecting(*options):
    field = {"name": "os", "label": "System", "options": list(options), "detect": "os"}
    return declared(fields=[field])


def conditional(when, option_when="os"):
    os = {"name": "os", "label": "System", "options": ["a", "b"], "default": "a"}
    options = ["x", {"value": "y", "when": option_when}]
    return declared(fields=[os, {"name": "c", "label": "C", "options": options, "when": when}])


def issue_input(id, label="A"):
    element = f"type: input\n    {id}\n    attributes:\n      label: {label}"
    return {"files": {"index.md": PAGE, FILE: with_element(element)}, "repo_url": REPO}


def web3forms(*fields):
    key = {"name": "access_key", "type": "hidden", "default": "KEY"}
    return declared(service="web3forms", fields=[key, *fields])


def marked(body):
    return {"files": {"index.md": page(form(), body=body)}}


def twice(**other):
    return {"files": {"index.md": page(form()), "other.md": page(form(**other))}}


def inherited(**block):
    files = {"index.md": "", ".meta.yml": json.dumps({"webmcp": block})}
    return {"files": files, "theme": THEMES["material"], "plugins": ["meta"]}


def offline(**options):
    return {**declared(), "theme": THEMES["material"], "plugins": [{"offline": options}]}


def with_data(lookup, rows, body="[All](t.csv)"):
    return {"files": {"index.md": page(lookup, body=body), "t.csv": rows}}


def price(cell):
    lookup = form(lookup="t.csv", fields=[{"name": "price", "type": "number", "label": "Price"}])
    return with_data(lookup, f"item;price\ntea;{cell}")


def table(*cells, **column):
    fields = [{"name": "site", "type": "select", "label": "Site"}]
    lookup = form(lookup="t.csv", fields=fields, columns=[{"name": "site", **column}])
    return with_data(lookup, "\n".join(["site", *cells]))


def attachment(**keys):
    return declared(service="netlify", fields=[{"name": "log", "type": "file", **keys}])


def shared(*pages):
    forms = json.dumps({"forms": [form(pages=pages)]})
    return {"files": {"index.md": "", "../f.yml": forms}, "options": {"shared_forms": "f.yml"}}


def html(inner="", attributes='toolname="send_note" tooldescription="Send it."', button=True):
    button = "<button>Go</button>" if button else ""
    return {"files": {"index.md": f"<form {attributes}>{inner}{button}</form>"}}


def token(text, site_url="https://docs.example.org/v1/"):
    return {"files": {"index.md": ""}, "options": {"origin_trial": text}, "site_url": site_url}


def signed(**payload):
    fitting = {"origin": "https://docs.example.org:443", "feature": "WebMCP", "expiry": 2**33}
    return base64.b64encode(bytes(69) + json.dumps(fitting | payload).encode()).decode()


def expiring(expiry):
    return token(signed(expiry=expiry))


def beside(line):
    return {"files": {"index.md": page(form()).replace("---\n#", f"{line}\n---\n#")}}


def number(attributes="", kind="number"):
    return html(INPUT.format(f"type={kind} {attributes}"))


NAMED = 'toolname="send_note" tooldescription="Send it." '
INPUT = '<input name="a" toolparamdescription="A" {}>'
CASES = [
    ("autosubmit-write", declared(autosubmit=True), declared(autosubmit=True, effect="read")),
    ("autosubmit-write", html("", NAMED + "method=post toolautosubmit"), html("", NAMED + "toolautosubmit")),
    ("autosubmit-false", html("", NAMED + 'toolautosubmit="false"'), html()),
    ("dropped-pattern", html(INPUT.format('pattern="(?P<x>a)"')), html(INPUT.format('pattern="a"'))),
    ("number-rounding", number("step=0.01"), number("step=0.01 max=9999.99")),
    ("number-rounding", number("step=0.01 max=20000"), number()),
    ("number-rounding", number(f"max={2**31}"), number(f"max={2**31 - 1}")),
    ("number-rounding", number("step=any"), number("step=0.5", "range")),
    ("number-rounding", number("step=0.01"), field(type="number", step="0.01")),
    ("password-field", field(type="password"), html("<input type=password name=a readonly>")),
    ("required-file", field(type="file", required=True), field(type="file")),
    ("incomplete-tool", html("", 'toolname="send_note"'), html("", 'action="/"')),
    ("incomplete-tool", html("", 'tooldescription="d"'), html()),
    ("invalid-tool-name", html("", 'toolname="send it" tooldescription="d"'), html()),
    ("nameless-required", html("<input required>"), html("<input>")),
    ("no-submit-button", html(button=False), html("", NAMED + "toolautosubmit", button=False)),
    ("dropped-parameter", html(INPUT.format("") * 2), html("<input type=hidden name=a>" * 2)),
    ("exposed-honeypot", html(f"<p hidden>{INPUT.format('')}</p>"), html(INPUT.format("hidden readonly"))),
    ("exposed-honeypot", field(name="honeypot"), declared(service="netlify")),
    ("expired-token", expiring(1), expiring(2**33)),
    ("unreadable-token", token("abc"), expiring(2**33)),
    ("wrong-token", token(signed(feature="WebGPU")), token(signed())),
    ("wrong-token", token(signed(origin="https://example.org:443")), token(signed(origin="https://example.org:443", isSubdomain=True))),
    ("wrong-token", token(signed(origin="https://ample.org:443", isSubdomain=True)), token(signed(origin="https://ample.org:443"), None)),
    ("wrong-token", token(signed(), "http://docs.example.org/"), token(signed(origin="https://xn--bcher-kva.example:443"), "https://Bücher.example/")),
    ("wrong-token", token(signed(), "https://docs.example.org:8443/"), token(signed(), "https://docs.example.org:443/")),
    ("wrong-token", token(signed(isThirdParty=True)), token(signed(isThirdParty=False))),
    ("unused-token", token([signed(), signed(origin="https://example.net:443")]), token([signed(), signed(expiry=2**34)])),
    ("stray-key", beside("hide: [toc]\nbutton: Go"), beside("description: A page\nsearch: {boost: 2}\nhide: [toc]")),
    ("stray-key", beside("fields: [biology, physics]"), beside("subjects: [{name: biology}]")),
    ("stray-key", inherited(inspector=True), inherited(exclude=False)),
    ("prohibition", declared(description="Send it. Do not use it for spam."), declared(description="Send what you don't need to the bin.")),
    ("vague-name", declared(name="handle_data"), declared(name="flightSearch")),
    ("vague-name", declared(name="notiz"), declared(name="notiz", description="Eine Notiz senden.")),
    ("vague-name", declared(name="note"), {**declared(name="note"), "theme": {**THEMES["mkdocs"], "locale": "de"}}),
    ("vague-name", declared(name="support_form"), declared(name="translate_text", description="Translates the text.")),
    ("vague-name", declared(name="process_it", description="Process the note."), declared(name="process_order")),
    ("never-holds", conditional({"os": {"not": ["a", "b"]}}), conditional({"os": {"not": "a"}})),
    ("never-holds", conditional("os", {"os": []}), conditional("os", {"os": "b"})),
    ("stray-key", template("{version}", live=True, button="Go"), template("{version}", live=True)),
    ("link-name", declared(name="create_issue", link="/new"), declared(name="start_issue", link="/new")),
    ("undescribed-parameter", declared(fields=[{"name": "a"}]), field()),
    ("undescribed-parameter", under_header("city"), under_header("City")),
    ("undescribed-parameter", html("<input name=a>"), html("<label>A<input name=a></label>")),
    ("length-budget", declared(name="send_" + "x" * 26), declared(name="send_" + "x" * 25)),
    ("length-budget", declared(description="x" * 501), declared(description="x" * 500)),
    ("length-budget", field(description="x" * 151), field(description="x" * 150)),
    ("unfinished-default", field(type="url", default="https://"), field(type="url", default="https://a")),
    ("unused-form", shared("docs/*.md"), shared("*.md")),
    ("unused-form", shared(), shared("index.md")),
    ("broken-link", field(help="[A](www.example.com)"), declared(action="send.php")),
    ("placeholder-typo", declared(vars={"version": "1"}, title="{vars.verison}"), template("{version} {site.url}")),
    ("comment-cuts-text", issue_input("id: a", "See #12"), issue_input("id: a #new", "See it # A comment")),
    ("missing-id", issue_input(""), issue_input("id: a")),
    ("path-taken", {"files": {"llms.txt": "# Mine"}, "options": {"llms_txt": True}}, {"files": {"llms.txt": "# Mine"}}),
    ("service-limit", web3forms({"name": "log", "type": "file"}), web3forms()),
    ("unexpanded-macro", {**declared(intro="{{ v }}"), "plugins": ["macros"]}, declared(intro="{{ v }}")),
    ("name-reused", twice(title="Other"), twice()),
    ("offline", offline(enabled=True), offline(enabled=False)),
    ("stray-marker", marked("<!-- from: send_note -->"), marked("<!-- form: send_note -->")),
    ("doubtful-data", table("Linux", "linux"), table("Linux", "Windows")),
    ("unlinked-cell", table("javascript:go()", link="{site}"), table("https://example.org/", link="{site}")),
    ("untranslated", {**declared(), "theme": {**THEMES["material"], "language": "fi"}}, {**declared(), "theme": {**THEMES["material"], "language": "de"}}),
    ("service-limit", attachment(multiple=True), attachment()),
    ("unmatchable-cell", price("1\nmilk;varies"), price("1.5")),
    ("empty-argument", template("a {version}", language="sh"), template([{"when": "version", "text": "a {version}"}, "a"], language="sh")),
    ("uncovered-choices", template([{"when": "version", "text": "a"}]), template([{"when": "version", "text": "a"}, {"error": "No."}])),
    ("withheld-file", with_data(form(lookup="t.csv"), "a\nx", ""), with_data(form(lookup="t.csv"), "a\nx")),
    ("plain-value", template([{"when": "version", "text": 'a "{version}"'}, "a"], language="sh"), template([{"when": "version", "text": "a {version}"}, "a"], language="sh")),
    ("nothing-to-detect", detecting("pip", "uv"), detecting("Linux", "Other")),
    ("unused-field", template("release"), template("{version}")),
]  # fmt: skip


@pytest.mark.parametrize(("code", "fires", "quiet"), CASES, ids=[case[0] for case in CASES])
def test_rule(build, code, fires, quiet):
    built = build(**fires, strict=True)
    assert built.codes(logging.INFO) == [code]
    assert built.failed == (LEVELS[code] == logging.WARNING)
    assert build(**quiet).codes(logging.INFO) == []


def test_no_code_is_untested():
    assert {code for code, *_ in CASES} == LEVELS.keys() - ERRORS


def test_ignore_silences_a_code(build):
    built = build(
        **declared(autosubmit=True), options={"ignore": ["autosubmit-write"]}, strict=True
    )
    assert not built.failed


def test_a_long_help_may_stay_beside_a_short_description(build):
    def advice(**keys):
        field = {"name": "a", "help": "Words for people. " * 20, **keys}
        return build({"index.md": page(form(fields=[field]))}).messages(logging.INFO)

    assert "Add a short 'description'" in advice()[0]
    assert advice(description="Short.") == []


def test_only_the_authors_words_count_towards_a_descriptions_length(build):
    def built_with(description):
        systems = [f"a-rather-long-system-{number}" for number in range(4)]
        tools = ["pip", *({"value": f"for-{it}", "when": {"os": it}} for it in systems)]
        fields = [
            {"name": "os", "label": "System", "options": systems},
            {"name": "tool", "description": description, "options": tools, "default": "pip"},
        ]
        return build({"index.md": page(form(fields=fields))})

    built = built_with("x" * 150)
    assert len(built.tools["send_note"]["inputSchema"]["properties"]["tool"]["description"]) > 300
    assert built.messages(logging.INFO) == []
    assert "has 151 characters" in built_with("x" * 151).messages(logging.INFO)[0]
