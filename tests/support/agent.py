"""An agent, as far as a page can tell: it uses the browser's own WebMCP API."""

import json

SUBMIT = "webmcp-form [type=submit]"
# Playwright's `call_tool` blocks, and a manual form needs a click in the meantime.
START = """async ([name, input]) => {
  const tool = (await document.modelContext.getTools()).find((tool) => tool.name === name);
  const call = { controller: new AbortController() };
  document.modelContext.executeTool(tool, input, { signal: call.controller.signal }).then(
    (answer) => call.outcome = { answer },
    (error) => call.outcome = { rejected: error.message },
  );
  return (window.calls ??= []).push(call) - 1;
}"""
TOOLS = """async () => (await document.modelContext.getTools()).map(
  ({ name, title, description, inputSchema, annotations }) =>
    ({ name, title, description, inputSchema, annotations }))"""


class Call:
    def __init__(self, page, index):
        self.page, self.reference = page, f"window.calls[{index}]"

    @property
    def pending(self):
        self.page.wait_for_timeout(100)
        return self.page.evaluate(f"() => !{self.reference}.outcome")

    def outcome(self):
        return until(self.page, lambda: self.page.evaluate(f"() => {self.reference}.outcome"))

    def answer(self):
        outcome = self.outcome()
        assert "answer" in outcome, outcome
        return json.loads(outcome["answer"])

    def abort(self):
        self.page.evaluate(f"() => {self.reference}.controller.abort()")


class Agent:
    def __init__(self, page):
        self.page = page

    def tools(self):
        return {tool["name"]: tool for tool in self.page.evaluate(TOOLS)}

    def start(self, input=None, name="send_note"):
        until(self.page, lambda: name in self.tools())
        return Call(self.page, self.page.evaluate(START, [name, input or {}]))

    def call(self, input=None, name="send_note"):
        return self.start(input, name).answer()

    def confirmed(self, input=None, name="send_note"):
        """A call to a manual form, with the person's click."""
        call = self.start(input, name)
        self.page.click(f'form[toolname="{name}"] [type=submit]')
        return call.answer()


def until(page, condition):
    for _ in range(500):
        if value := condition():
            return value
        page.wait_for_timeout(20)
    raise AssertionError("The condition never held.")
