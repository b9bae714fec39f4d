"""Only a form that sends says that nothing was sent, or that something may have arrived."""

import pytest
from playwright.sync_api import expect

from mkdocs_webmcp._internal.markup.strings import LOCALES, bundled
from tests.support.agent import SUBMIT
from tests.support.mcp_client import connect
from tests.support.sites import form, page

ROWS = {"t.csv": "q\nwalrus"}
SHORT = [{"name": "q", "maxlength": 3}]
NEVER_SEND = [
    {"template": "{q}"},
    {"lookup": "t.csv"},
    {"search": True},
    {"link": "https://example.org/?q={q}"},
]
SEND = [{}, {"action": "/api", "method": "post", "inline": True}]


@pytest.mark.parametrize("keys", NEVER_SEND + SEND, ids=str)
def test_a_call_that_is_refused_declined_or_passed_over(show, tab, agent, keys):
    show(page(form(fields=SHORT, autosubmit=False, **keys)), ROWS)
    unsent, did = (" Nothing was sent.", "sent") if keys in SEND else ("", "used")
    refused = agent.call({"q": "long"})["error"]
    assert refused == f"{unsent} Correct these fields and try again.".strip()

    declined = agent.fill({"q": "a"})
    tab.click(".webmcp-cancel")
    assert declined.answer()["error"] == f"The person cancelled this request.{unsent}"
    expect(tab.locator(".webmcp-status")).to_have_text(f"Cancelled.{unsent}")

    tab.fill("[name=q]", "me")
    passed_over = agent.offer({"q": "a"})
    tab.click(SUBMIT)
    assert passed_over.answer()["error"].endswith(f"None of your values were {did}.")


@pytest.mark.parametrize("way", ["polyfill"])
@pytest.mark.parametrize("keys", [NEVER_SEND[0], SEND[0]], ids=str)
def test_a_call_that_is_replaced(show, agent, keys, way):
    show(page(form(fields=SHORT, autosubmit=False, **keys)))
    first = agent.fill({"q": "a"})
    agent.fill({"q": "b"})
    unsent = " Nothing was sent." if keys in SEND else ""
    assert first.answer()["error"] == f"A newer call replaced this one.{unsent}"


def test_a_lookup_whose_rows_do_not_load_or_come_too_late(show, tab, agent):
    tab.clock.install()
    show(page(form(fields=SHORT, lookup="t.csv", autosubmit=True, effect="write")), ROWS)
    tab.route("**/*.json", lambda route: route.abort())
    assert ".json. Check the connection" in agent.call({"q": "wal"})["error"]
    tab.route("**/*.json", lambda route: None)
    with tab.expect_request("**/*.json"):
        late = agent.start({"q": "wal"})
    tab.clock.fast_forward(20_000)
    assert late.answer()["error"] == "There was no answer within 20 seconds. Try again later."


def test_in_each_language_the_browser_and_mcp_agree(build, tab, agent):
    locales = [file.stem for file in LOCALES.iterdir()]
    files = {"index.md": "# Home"}
    for locale in locales:
        forms = [
            form(f"get_{locale}", fields=SHORT, template="{q}", autosubmit=True),
            form(f"send_{locale}", fields=SHORT),
        ]
        files[f"{locale}.md"] = page(*forms).replace("---", f"---\nlang: {locale}", 1)
    built = build(files)
    too_long = {"q": "long"}
    with connect(built.url) as client:
        for locale in locales:
            texts = bundled(locale)
            tab.goto(f"{built.url}{locale}/")
            answer = agent.call(too_long, f"get_{locale}")
            assert answer["error"] == texts["invalid"].removeprefix("{unsent}").strip()
            assert client.call(f"get_{locale}", too_long) == answer
            assert agent.call(too_long, f"send_{locale}")["error"].startswith(texts["unsent"])


def test_an_authors_text_may_have_the_sentence_anywhere(show, agent):
    forms = form("get_text", fields=SHORT, template="{q}"), form(fields=SHORT)
    strings = {"invalid": "Oh. {unsent} Again!", "unsent": "It stayed here."}
    show(page(*forms), options={"strings": strings})
    assert agent.call({"q": "long"}, "get_text")["error"] == "Oh. Again!"
    assert agent.call({"q": "long"}, "send_note")["error"] == "Oh. It stayed here. Again!"
