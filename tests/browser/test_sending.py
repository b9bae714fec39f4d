"""What `action` sends, and what it makes of redirects and odd replies."""

import pytest
from playwright.sync_api import expect

from tests.support.agent import SUBMIT, until
from tests.support.browsers import new_tab
from tests.support.server import Raw
from tests.support.sites import form, page

TEXT = [{"name": "text"}]
POST = {"fields": TEXT, "action": "/api", "method": "post", "inline": True}
SIGN_IN = "<!doctype html><h1>Sign in</h1>"
FIND = "/api?site=docs&tag=a+%26&tag=%C3%BC&action=&text=old#top"
FOUND = {"site": ["docs"], "tag": ["a &", "ü"], "action": [""], "text": ["new"]}


def test_a_get_keeps_the_actions_own_query(show, tab, agent, api):
    built = show(page(form(fields=TEXT, action=FIND, autosubmit=True)))
    assert built.messages() == []
    assert list(agent.tools()["send_note"]["inputSchema"]["properties"]) == ["text"]
    agent.call({"text": "new"})
    tab.fill("[name=text]", "new")
    tab.click(SUBMIT)
    until(tab, lambda: api.requests[1:])
    assert [request.query for request in api.requests] == [FOUND, FOUND]


@pytest.mark.parametrize("keys", [{}, {"handler": "echo.js"}])
def test_also_without_javascript(build, plain_browser, api, keys):
    built = build({"index.md": page(form(fields=TEXT, action=FIND, **keys))})
    with new_tab(plain_browser, java_script_enabled=False) as tab:
        tab.goto(built.url)
        tab.fill("[name=text]", "new")
        tab.press("[name=text]", "Enter")
        assert until(tab, lambda: api.requests)[0].query == FOUND


def redirecting(to, end, status=302):
    def reply(request):
        is_first = request.path == "/api" and "next" not in request.query
        return (status, Raw(headers={"Location": f"{to}?next=secret"})) if is_first else end

    return reply


@pytest.mark.parametrize(
    ("keys", "to", "end"),
    [
        ({}, "/api/login", (200, SIGN_IN)),
        ({}, "/api/login", (200, {"login": "required"})),
        ({}, "/api/thanks", (404, "Not found")),
        ({}, "/api/", (200, [])),
        ({"service": "netlify"}, "/api/login", (200, SIGN_IN)),
    ],
)
def test_a_redirect_is_no_proof_of_arrival(show, tab, agent, api, origin, keys, to, end):
    api.reply = redirecting(to, end)
    show(page(form(**POST, **keys)))
    tab.fill("[name=text]", "precious")
    tab.click(SUBMIT)
    expect(tab.get_by_role("status")).to_contain_text(f"ended at {origin}{to}. ")
    expect(tab.locator("[name=text]")).to_have_value("precious")
    error = agent.confirmed({"text": "dear"})["error"]
    assert f"ended at {origin}{to}. " in error
    assert "It is unknown whether the request arrived." in error


@pytest.mark.parametrize(
    ("method", "to", "reply", "is_noted"),
    [
        ("post", "/api", "Thanks", False),
        ("post", "/api/echo", {"result": "success"}, True),
        ("get", "/api/hit", "A hit", True),
    ],
)
def test_redirects_that_succeed(show, agent, api, origin, method, to, reply, is_noted):
    api.reply = redirecting(to, (200, reply), 303)
    show(page(form(**POST | {"method": method})))
    note = {"note": f"The request was redirected, and ended at {origin}{to}."} if is_noted else {}
    assert agent.confirmed() == {"status": "success", "result": reply, **note}


def test_digits_and_letters_are_unchanged(show, tab, agent, api):
    body = '{"id": 12345678901234567890, "team": "Zürich"}'.encode("latin-1")
    api.reply = lambda request: (200, Raw(body, {"Content-Type": "text/plain; charset=iso-8859-1"}))
    show(page(form(**POST)))
    assert agent.confirmed()["result"] == {"id": "12345678901234567890", "team": "Zürich"}
    expect(tab.locator(".webmcp-result dd")).to_have_text(["12345678901234567890", "Zürich"])


def test_of_a_huge_reply_only_the_start_is_passed_on(show, tab, agent, api):
    api.reply = lambda request: (200, "a" * 50_000_000)
    show(page(form(**POST)))
    note = "The reply is larger than 1 MB. This is only its start."
    assert agent.confirmed() == {"status": "success", "result": "a" * 2000, "note": note}
    expect(tab.locator(".webmcp-result")).to_contain_text(note)
