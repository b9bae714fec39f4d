"""Holds a built site against what Chromium makes of it."""

import subprocess
import sys

from tests.support.agent import until


def assert_manifest_matches(built, agent, count):
    assert len(built.tools) == count
    until(agent.page, lambda: len(agent.tools()) == count)
    registered = agent.tools()
    for name, tool in built.tools.items():
        assert tool["inputSchema"] == registered[name]["inputSchema"], name
        assert tool["description"] == registered[name]["description"]
        assert tool.get("title", "") == registered[name]["title"]


def run_verify(site, *flags):
    command = [sys.executable, "-c", "from mkdocs_webmcp._internal.cli.main import main; main()"]
    return subprocess.run([*command, "verify", site, *flags], capture_output=True, text=True)
