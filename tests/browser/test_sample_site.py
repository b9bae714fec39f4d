"""The sample site is clean, and the flows that `verify` never submits work."""

import logging
import re

import pytest
from playwright.sync_api import expect

from tests.support.calls import REQUEST
from tests.support.sites import REPOSITORY, build_project


@pytest.fixture(scope="module")
def url(www, origin):
    built = build_project(REPOSITORY / "mkdocs.yml", www / "sample", strict=True)
    assert (built.failed, built.messages(logging.INFO)) == (False, [])
    return f"{origin}/sample/"


def test_a_ticket_is_opened_and_withdrawn(url, tab, agent):
    tab.goto(f"{url}support/")
    expect(tab.locator("details.example")).to_contain_text("name: create_support_request")
    assert agent.confirmed(REQUEST, "create_support_request")["ticketId"] == "DEMO-001"
    withdraw = {"ticket": "DEMO-001"}, "cancel_support_request"
    assert agent.confirmed(*withdraw)["status"] == "success"
    assert agent.confirmed(*withdraw)["fields"] == {"ticket": "No open ticket has this number."}


def test_feedback_knows_its_page(url, tab, agent):
    tab.goto(f"{url}install/")
    assert agent.confirmed({"helpful": "Yes"}, "rate_page")["simulated"]


def test_the_picker_quotes_for_each_system_and_offers_downloads(url, tab, agent):
    tab.goto(f"{url}install/")
    for system, language, folder in (
        ("mac", "sh", r"'a'\''b'"),
        ("windows", "powershell", "'a''b'"),
    ):
        answer = agent.call(
            {"system": system, "tool": "uv", "project": "a'b"}, "get_install_command"
        )
        assert answer["result"] == f"uv add --project {folder} layover"
        assert answer["language"] == language
    tab.reload()
    tab.get_by_label("Windows").check()
    tab.get_by_label("Download 2.4.0").check()
    result = tab.locator(".webmcp-result").first
    expect(result.get_by_role("link")).to_have_attribute("href", re.compile("windows-x64.zip$"))
    expect(result).to_contain_text("add its folder to your PATH.")


def test_a_bug_report_opens_prefilled(url, tab, agent):
    tab.goto(f"{url}report-a-bug/")
    answer = agent.confirmed({"title": "<b>", "steps": "Run it."}, "start_bug_report")
    assert answer["result"].endswith("/issues/new?template=bug.yml&title=%3Cb%3E&steps=Run%20it.")
    assert answer["note"].endswith("Left to fill in there: Operating system")


@pytest.mark.slow
def test_each_suggestion_on_the_home_page_works(url, tab):
    def follow(page):
        """Opens the page from the table, and gives the words that its row stresses."""
        tab.goto(url)
        untried.remove(page)
        row = tab.get_by_role("row").filter(has=tab.get_by_role("link", name=page))
        words = row.locator("strong").all_inner_texts()
        row.get_by_role("link").click()
        tab.wait_for_url(lambda now: now != url)
        return words

    def press(name):
        tab.get_by_role("button", name=name, exact=True).click()

    tab.goto(url)
    untried = tab.locator("article tr:has(strong) a").all_inner_texts()
    in_code = re.findall(r'"(.*?)"', tab.locator("article pre").inner_text())
    result = tab.locator(".webmcp-result").first

    installer, system = follow("Install")
    tab.get_by_label(installer).check()
    expect(result).to_contain_text("brew install layover")
    tab.get_by_label(system).check()
    expect(result).to_contain_text("py -m pip install layover")

    platform, project = follow("Deploy")
    tab.click(f".tabbed-labels >> text={platform} >> nth=0")
    tab.fill("[name=project]", project)
    expect(tab.get_by_text(f"kubectl logs --namespace {project} layover")).to_be_visible()

    query, city = follow("Airports")
    tab.get_by_label("Code or city").fill(query)
    expect(tab.locator("tbody tr:visible")).to_have_text([re.compile("ZRH")])
    tab.click(f"p >> text={city}")
    expect(tab.locator("#kix")).to_be_in_viewport()

    for origin, destination in (in_code, follow("Flights")):
        tab.select_option("[name=from]", origin)
        tab.fill("[name=to]", destination)
        expect(result).not_to_have_attribute("inert", "")
        expect(result.locator("tbody tr").first).to_contain_text(origin)

    [ticket] = follow("Support")
    tab.fill("[name=email]", REQUEST["email"])
    tab.select_option("[name=category]", REQUEST["category"])
    tab.fill("[name=message]", REQUEST["message"])
    press("Send request")
    expect(tab.get_by_text(f"Your request was filed as ticket {ticket}.")).to_be_visible()
    tab.click("text=Solved it yourself?")
    tab.fill("[name=ticket]", ticket)
    press("Withdraw ticket")
    expect(tab.locator(".webmcp-status").last).to_have_text(f"Ticket {ticket} is withdrawn.")
    for shown in tab.locator("webmcp-form").all_inner_texts():
        assert not re.search("is open|ticket ?id|simulated", shown, re.IGNORECASE)

    [title] = follow("Report a bug")
    tab.context.route("https://example.org/**", lambda route: route.fulfill(body=""))
    tab.fill("[name=title]", title)
    tab.fill("[name=steps]", "Run it.")
    with tab.expect_popup() as opened:
        press("Open the issue")
    assert "title=Wrong%20time%20zone" in opened.value.url

    [choice] = follow("Feedback")
    tab.get_by_label(choice, exact=True).check()
    expect(tab.get_by_label("What was missing")).to_be_visible()

    follow("Ask the docs")
    tab.fill("[name=question]", tab.get_attribute("[name=question]", "placeholder"))
    tab.keyboard.press("Enter")
    expect(result.get_by_role("link").first).to_have_text("Install")

    [tool] = follow("Playground")
    tab.click("webmcp-inspector >> text=WebMCP inspector")
    tab.click(f"webmcp-inspector summary:text-is('{tool}')")
    press("Run")
    expect(tab.locator("webmcp-form")).to_have_attribute("data-state", "waiting")
    press("Generate")
    expect(result).to_contain_text("min_connection_minutes = 90")
    assert untried == []
