"""An author at the inspector."""

import re

from playwright.sync_api import expect


def open_tool(tab, name="send_note"):
    tab.click("webmcp-inspector >> text=WebMCP inspector")
    tab.click(f"webmcp-inspector summary:text-is('{name}')")
    return tab.locator("webmcp-inspector details details[open]")


def expect_log(tab, *lines):
    patterns = [re.compile(re.escape(line)) for line in lines]
    expect(tab.locator("webmcp-inspector li")).to_have_text(patterns)
