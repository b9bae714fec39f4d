"""What the sample site has no form for: actions, and the rarer types of field."""

import pytest
from selenium.webdriver.common.keys import Keys

from mkdocs_webmcp._internal.model.form import ALL_TYPES, CHOICE_TYPES
from tests.support.drawing import LEFT_TO_RIGHT
from tests.support.pickers import LINKED, PREFERENCES, RESULT
from tests.support.sites import THEMES, form, page

STATUS = ".webmcp-status"


@pytest.fixture
def show(build, reader):
    def show(declared, theme=THEMES["material"]):
        built = build({"index.md": page(declared)}, theme=theme)
        assert not built.failed, built.messages()
        reader.open(built.url)

    return show


def test_a_post_that_fails_keeps_the_text_and_can_be_sent_again(show, reader, api, origin):
    show(
        form(
            action=f"{origin}/api",
            method="post",
            inline=True,
            fields=[{"name": "text"}],
            success="No. {answer.result.id}",
        )
    )
    api.reply = lambda request: (503, "Busy")
    reader.type("text", "Grüße", Keys.ENTER)
    reader.sees(STATUS, "503")
    reader.holds("send_note", text="Grüße")
    api.reply = lambda request: (200, {"id": 7})
    reader.submit("send_note")
    reader.sees(STATUS, "No. 7")
    assert [request.fields for request in api.requests] == [{"text": "Grüße"}] * 2
    reader.holds("send_note")


def test_a_get_goes_to_its_page(show, reader, api, origin):
    show(form(action=f"{origin}/api?site=docs", method="get", fields=[{"name": "text"}]))
    api.reply = lambda request: (200, "Found")
    reader.type("text", "a b", Keys.ENTER)
    reader.sees("body", "Found")
    assert reader.until(lambda: api.requests)[0].query == {"site": ["docs"], "text": ["a b"]}


def test_a_file_is_uploaded(show, reader, api, origin, tmp_path):
    show(
        form(
            action=f"{origin}/api",
            method="post",
            inline=True,
            fields=[{"name": "log", "type": "file"}],
            success="Sent",
        )
    )
    (file := tmp_path / "log.txt").write_text("walrus")
    reader.find("[name=log]").send_keys(str(file))
    reader.submit("send_note")
    reader.sees(STATUS, "Sent")
    assert api.requests[0].fields == {"log": "walrus"}


@pytest.mark.parametrize("driver", ["firefox"], indirect=True)
@pytest.mark.parametrize(("kind", "valid"), [("month", "2030-01"), ("week", "2030-W05")])
def test_a_type_that_the_browser_lacks_is_still_checked(show, reader, kind, valid):
    fields = [{"name": "when", "type": kind, "min": valid}]
    show(form(template="[{when}]", fields=fields))
    reader.type("when", "soon", Keys.ENTER)
    reader.sees(".webmcp-error", valid)
    for text, place, wanted in [
        (valid.replace("2030", "2029"), ".webmcp-error", "Not before"),
        (valid, ".webmcp-code", f"[{valid}]"),
    ]:
        reader.find("[name=when]").clear()
        reader.type("when", text, Keys.ENTER)
        reader.sees(place, wanted)


@pytest.mark.parametrize("layout", ["stacked", "compact"])
@pytest.mark.parametrize("language", ["en", "ar"])
def test_every_type_of_field_is_drawn_inside_the_form(show, reader, layout, language):
    fields = [
        {"name": kind, "type": kind, "required": kind in CHOICE_TYPES}
        | ({"options": {"a": "C++", "b": ".NET"}} if kind in CHOICE_TYPES else {})
        for kind in sorted(ALL_TYPES - {"hidden"})
    ]
    show(form(fields=fields, layout=layout), {**THEMES["material"], "language": language})
    reader.tick("radio", "a")
    reader.submit("send_note")
    reader.sees(".webmcp-error", {"en": "Choose one.", "ar": "اختر واحدًا."}[language])
    whole = reader.find("webmcp-form").rect
    for part in reader.all("webmcp-form [name]"):
        box = part.rect
        assert whole["x"] < box["x"] < box["x"] + box["width"] < whole["x"] + whole["width"]
    group = reader.find("fieldset:has([name=radio])")
    assert group.accessible_name.startswith("Radio")
    label, choice = (reader.all(f"fieldset {part}")[0].rect for part in (".webmcp-label", "label"))
    assert (abs(label["y"] - choice["y"]) < 10) == (layout == "compact")
    for option, caption in [("a", "C++"), ("b", ".NET")]:
        drawn = reader.find(f"label:has([name=radio][value={option}])")
        assert reader.run(f"return ({LEFT_TO_RIGHT})(arguments[0])", drawn) == caption


def test_a_choice_is_detected_remembered_and_linked_to_tabs(build, reader):
    built = build(PREFERENCES, **LINKED)
    reader.open(built.url)
    # These tests run on Linux, and both browsers say so.
    reader.sees(RESULT, "linux-x64")
    reader.tick("os", "win")
    reader.sees(".tabbed-block", "On Windows.")
    reader.click(".tabbed-labels label:nth-child(2)")
    reader.sees(RESULT, "apple")
    reader.click("article a[href*=next]")
    reader.sees("#webmcp-get_next .webmcp-result code", "apple")
    reader.open(f"{built.url}next/")
    reader.sees(RESULT, "apple")


def test_each_history_entry_keeps_its_typed_text(show, reader):
    show(form(fields=[{"name": "text"}], template="run {text}", live=True, share=True))
    if not reader.run("return !!globalThis.navigation"):
        pytest.skip("This browser lacks the Navigation API, as the manual's limits say.")
    reader.type("text", "mine")
    reader.reload()
    reader.sees(RESULT, "run mine")
    reader.run("location.hash = '?text=theirs'")
    reader.sees(RESULT, "run theirs")
    reader.back()
    reader.sees(RESULT, "run mine")
