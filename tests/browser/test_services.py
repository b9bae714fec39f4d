"""Form services, played by loopback stand-ins that enforce each one's documented rules."""

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from tests.support.agent import SUBMIT
from tests.support.sites import form, page

KEY = {"name": "access_key", "type": "hidden", "default": "key-1"}


def formspree(request, html):
    if "application/json" not in request.headers["Accept"]:
        return 406, "<html>A page, where JSON was wanted"
    if request.fields["email"].endswith(".invalid"):
        errors = [{"field": "email", "code": "TYPE_EMAIL", "message": "should be an email"}]
        return 422, {"error": "Validation errors", "errors": errors}
    return (400, "Spam") if request.fields["_gotcha"] else (200, {"ok": True, "next": "/thanks"})


def netlify(request, html):
    detected = BeautifulSoup(html, "html.parser").select_one(
        "form[data-netlify][name][method=post]"
    )
    assert request.content_type == "application/x-www-form-urlencoded"
    known = {control["name"] for control in detected.select("[name]")}
    if request.fields["form-name"] != detected["name"] or request.fields.keys() - known:
        return 404, "Not found"
    return (400, "Spam") if request.fields[detected["netlify-honeypot"]] else (200, "Thank you!")


def web3forms(request, html):
    assert request.content_type in ("application/json", "multipart/form-data")
    if request.fields.get("access_key") != "key-1" or "botcheck" in request.fields:
        return 400, {"success": False, "message": "Invalid request"}
    return 200, {"success": True, "message": "Email sent successfully!"}


@pytest.fixture
def service(show, api):
    def service(rules, **keys):
        fields = [{"name": "email", "type": "email"}, *([KEY] if rules is web3forms else [])]
        built = show(
            page(form(fields=fields, service=rules.__name__, **{"action": "/api", **keys}))
        )
        api.reply = lambda request: rules(request, built.text())
        return built

    return service


@pytest.mark.parametrize(
    ("rules", "keys"),
    [(formspree, {}), (netlify, {}), (netlify, {"action": None}), (web3forms, {})],
)
def test_agents_and_people_are_accepted(service, tab, agent, api, rules, keys):
    built = service(rules, **keys)
    assert agent.confirmed({"email": "a@example.org"})["status"] == "success"
    assert list(agent.tools()["send_note"]["inputSchema"]["properties"]) == ["email"]
    assert "key-1" not in built.text("webmcp.json")
    tab.reload()
    tab.fill("[name=email]", "b@example.org")
    tab.click(SUBMIT)
    expect(tab.get_by_role("status")).to_have_text("Done.")
    assert [each.fields["email"] for each in api.requests] == ["a@example.org", "b@example.org"]
    assert tab.url == built.url


@pytest.mark.parametrize("rules", [formspree, netlify, web3forms])
def test_a_bot_that_fills_the_honeypot_is_given_away(service, tab, rules):
    service(rules)
    expect(tab.locator("[readonly]")).to_be_hidden()
    tab.eval_on_selector("[readonly]", "trap => trap.value = 'spam'")
    tab.click(SUBMIT)
    expect(tab.locator("webmcp-form")).to_have_attribute("data-state", "error")


def test_a_services_errors_land_on_their_fields(service, tab, agent):
    service(formspree)
    assert agent.confirmed({"email": "a@b.invalid"})["fields"] == {"email": "should be an email"}
    expect(tab.locator("[name=email]")).to_have_accessible_description("should be an email")
    assert tab.input_value("[name=email]") == "a@b.invalid"


@pytest.mark.parametrize(
    ("rules", "status", "reply", "words"),
    [
        (formspree, 200, {"error": "Form not found"}, "Form not found"),
        (web3forms, 200, {"success": False, "message": "Bad key"}, "Bad key"),
        (web3forms, 200, {"success": False, "body": {"message": "Bad key"}}, "Bad key"),
        (web3forms, 200, "Log in to the network", "Log in"),
        (netlify, 404, "Not found", "HTTP 404"),
    ],
)
def test_a_failure_is_one_whatever_its_status(
    service, tab, agent, api, rules, status, reply, words
):
    service(rules)
    api.reply = lambda request: (status, reply)
    assert words in agent.confirmed({"email": "a@example.org"})["error"]
    expect(tab.get_by_role("status")).to_contain_text(words)
