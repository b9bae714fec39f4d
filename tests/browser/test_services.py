"""Form services, played by loopback stand-ins that enforce each one's documented rules."""

import logging

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from tests.support.agent import SUBMIT
from tests.support.server import Raw
from tests.support.sites import form, page

KEY = {"name": "access_key", "type": "hidden", "default": "key-1"}


def repeated(request):
    return [name for name, value in request.fields.items() if isinstance(value, list)]


def formspree(request, html):
    assert request.method == "POST"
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
    encoding = detected.get("enctype", "application/x-www-form-urlencoded")
    assert request.content_type == encoding
    if len(request.body) > 8 * 2**20:
        return 413, "Too large"
    if any(not name.endswith("[]") for name in repeated(request)):
        return 400, "Only one of the values would be kept"
    known = {control["name"] for control in detected.select("[name]")}
    if request.fields["form-name"] != detected["name"] or request.fields.keys() - known:
        return 404, "Not found"
    return (400, "Spam") if request.fields[detected["netlify-honeypot"]] else (200, "Thank you!")


def web3forms(request, html):
    assert request.content_type in ("application/json", "multipart/form-data")
    if "redirect" in request.fields:
        return 303, Raw(headers={"Location": request.fields["redirect"]})
    if repeated(request) or request.body.count(b"filename=") > 1 or len(request.body) > 6 * 2**20:
        return 400, {"success": False, "message": "One value for a name, and one small file"}
    if request.fields.get("access_key") != "key-1" or "botcheck" in request.fields:
        return 400, {"success": False, "message": "Invalid request"}
    return 200, {"success": True, "message": "Email sent successfully!"}


@pytest.fixture
def service(show, api):
    def service(rules, *more, **keys):
        fields = [{"name": "email", "type": "email"}, *more, *([KEY] if rules is web3forms else [])]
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
        (formspree, 403, {"error": "reCAPTCHA must be disabled"}, "reCAPTCHA must be disabled"),
        (formspree, 200, {"ok": True}, "no confirmation. It is unknown whether"),
        (formspree, 200, "<html>Log in to the network", "no confirmation"),
        (formspree, 503, "", "HTTP 503. It is unknown whether"),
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


def test_a_host_that_only_serves_the_page_again_is_not_netlify(service, agent, api):
    built = service(netlify)
    api.reply = lambda request: (200, built.text())
    assert "no confirmation" in agent.confirmed()["error"]


@pytest.mark.parametrize(
    ("rules", "name", "keys", "received"),
    [
        (formspree, "tags", {}, ["a", "b"]),
        (netlify, "tags", {}, "a, b"),
        (netlify, "tags[]", {}, ["a", "b"]),
        (web3forms, "tags", {}, "a, b"),
        (web3forms, "tags", {"encoding": "json"}, "a, b"),
    ],
)
def test_every_choice_arrives(service, agent, api, rules, name, keys, received):
    service(rules, {"name": name, "type": "checkboxes", "options": ["a", "b"]}, **keys)
    assert agent.confirmed({"email": "a@example.org", name: ["a", "b"]})["status"] == "success"
    assert api.requests[0].fields[name] == received


@pytest.mark.parametrize("encoding", ["multipart", "json"])
def test_web3forms_is_not_asked_to_redirect(service, agent, encoding):
    redirect = {"name": "redirect", "type": "hidden", "default": "/thanks"}
    service(web3forms, redirect, encoding=encoding)
    assert agent.confirmed()["result"]["success"] is True


@pytest.mark.parametrize(
    ("rules", "sizes", "message"),
    [
        (netlify, {"log": [1, 1]}, "Attach only one file."),
        (netlify, {"log": [5 * 2**20], "picture": [4 * 2**20]}, "Attach at most 8 MB in all."),
        (web3forms, {"log": [1], "picture": [1]}, "Attach only one file."),
        (web3forms, {"log": [5 * 2**20 + 1]}, "Attach at most 5 MB in all."),
    ],
)
def test_files_past_a_services_limit_are_not_sent(service, tab, api, rules, sizes, message):
    def attach(name, sizes):
        files = [{"name": "a.log", "mimeType": "text/plain", "buffer": b"x" * n} for n in sizes]
        tab.set_input_files(f"[name={name}]", files)

    log = {"name": "log", "type": "file", "multiple": True}
    assert "service-limit" in service(rules, log, {"name": "picture", "type": "file"}).codes(
        logging.INFO
    )
    for name, each in sizes.items():
        attach(name, each)
    tab.click(SUBMIT)
    expect(tab.locator("[name=log]")).to_have_accessible_description(message)
    assert api.requests == []
    attach("log", [2])
    attach("picture", [])
    tab.click(SUBMIT)
    expect(tab.get_by_role("status")).to_have_text("Done.")
    assert api.requests[0].fields["log"] == "xx"
