import asyncio
import json

from mcp import ClientSession, StdioServerParameters
from mcp.client.stdio import stdio_client

from tests.judges.conftest import FORM_PAGES, PROGRAMS, TOOLS, tools_on

REQUEST = {"email": "reader@example.com", "category": "technical", "message": "It fails."}
# Page, tool, input, and text that the answer holds.
CALLS = [
    ("agents/", "get_mcp_configuration", {"client": "cursor"}, "mcpServers"),
    ("airports/", "find_airport", {"query": "zurich"}, "ZRH"),
    ("ask/", "search_this_site", {"question": "Which Python version?"}, "/install/"),
    ("deploy/", "get_deploy_steps", {"project": "trips"}, "--namespace trips"),
    ("feedback/", "rate_page", {"helpful": "Yes"}, "simulated"),
    ("flights/", "search_flights", {"from": "London", "to": "sao paulo"}, "São Paulo"),
    ("install/", "get_install_command", {"tool": "pip"}, "pip install layover"),
    ("playground/", "generate_config", {"traveller": "A", "connection": 90}, "minutes = 90"),
    ("report-a-bug/", "start_bug_report", {"title": "A b", "steps": "C"}, "title=A%20b"),
    ("support/", "create_support_request", REQUEST, "DEMO-001"),
    ("support/", "cancel_support_request", {"ticket": "DEMO-001"}, "DEMO-001"),
    ("support/", "search_docs", {"query": "timetable CSV"}, "/flights/"),
    ("support/", "read_page", {"url": "install/"}, "3.11 or newer"),
    ("support/", "list_pages", {}, "/playground/"),
    ("support/", "find_tools", {"query": "flights"}, "search_flights"),
    ("support/", "open_page", {"url": "flights/"}, "/flights/"),
]
# The server is blocked while a form waits, so it cannot click for the person itself.
CONFIRM = """() => addEventListener("webmcp:activated", ({ target }) => setTimeout(() =>
  target.closest("[data-state=waiting]")?.querySelector("[type=submit]").click()))"""


def test_every_tool_is_listed_and_called(host, chromium, flags):
    assert {call[1] for call in CALLS} == {tool["name"] for tool in TOOLS}
    server = StdioServerParameters(
        command=str(PROGRAMS / "chrome-devtools-mcp"),
        args=[
            *("--headless", "--isolated", "--category-experimental-webmcp", "--no-page-id-routing"),
            *("--no-usage-statistics", "--no-performance-crux", f"--executable-path={chromium}"),
            *(f"--chrome-arg={flag}" for flag in flags),
        ],
        env={
            f"CHROME_DEVTOOLS_MCP_NO_{name}": "1"
            for name in ("USAGE_STATISTICS", "UPDATE_CHECKS", "CONFIG_DISCOVERY")
        },
    )
    asyncio.run(asyncio.wait_for(_visit_pages(server, host), 300))


async def _visit_pages(server, host):
    async with stdio_client(server) as streams, ClientSession(*streams) as session:

        async def ask(name, **arguments):
            return (await session.call_tool(name, arguments)).content[0].text

        await session.initialize()
        for page in FORM_PAGES:
            await ask("navigate_page", url=f"http://{host}/{page}")
            await ask("evaluate_script", function=CONFIRM)
            listed = await ask("list_webmcp_tools")
            assert [name for name in tools_on(page) if f'name="{name}"' not in listed] == []
            for name, input, expected in (call[1:] for call in CALLS if call[0] == page):
                reply = await ask("execute_webmcp_tool", toolName=name, input=json.dumps(input))
                answer = json.JSONDecoder().raw_decode(reply)[0]["output"]
                # Chromium passes on as unparsed text an answer with letters such as "ã".
                answer = json.loads(answer) if isinstance(answer, str) else answer
                assert answer["status"] == "success", reply
                assert expected in json.dumps(answer, ensure_ascii=False)
