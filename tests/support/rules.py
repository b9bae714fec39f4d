"""One site for the tests of the seven rules, and the person who uses it."""

from playwright.sync_api import expect

from tests.support.agent import SUBMIT, settle, until
from tests.support.calls import SLOW
from tests.support.sites import form, page

NOTE = [{"name": "text"}, {"name": "other"}, {"name": "third"}]
# Every type but those of numbers and colours. Without the password, such a form is native.
KINDS = [
    *({"name": kind, "type": kind} for kind in (
        "text", "textarea", "email", "url", "tel", "password", "date", "time", "month", "week",
        "checkbox",
    )),
    {"name": "local", "type": "datetime-local"},
    {"name": "select", "options": ["a", "b"]},
    {"name": "several", "options": ["a", "b"], "multiple": True},
    {"name": "radio", "type": "radio", "options": ["a", "b"]},
    {"name": "boxes", "type": "checkboxes", "options": ["a", "b"]},
    {"name": "file", "type": "file"},
]  # fmt: skip
# Names a file, which JSON would give as `{}`.
REPORT = """export default (values, { edited }) =>
  ({ values: { ...values, file: values.file?.name }, edited });"""
# Ends when the test says so, through `window.end(failed)`.
HELD = """export default (values, { edited }) => new Promise((resolve) => {
  (window.sent ??= []).push(values);
  window.end = (failed) => {
    window.end = undefined;
    resolve({ status: failed ? "error" : "success", values, edited });
  };
});"""
RESETS = "export default (values, { form }) => { form.reset(); return values; };"
ELSEWHERE = """# Page

<input id="line" aria-label="Line"> <textarea id="area" aria-label="Area"></textarea>
<div id="rich" contenteditable></div>
<div style="height: 2000px"></div>
"""
POST = {"action": "/api", "method": "post", "inline": True}
SHORT = [{"name": "text", "label": "Your words", "maxlength": 10}, {"name": "other"}]
PAGES = {
    "note": form(fields=NOTE, **POST),
    "held": form(fields=NOTE, handler="held.js"),
    "auto": form(fields=NOTE, autosubmit=True, **POST),
    "slow": form(fields=NOTE, autosubmit=True, handler="slow.js"),
    "resets": form(fields=NOTE, handler="resets.js"),
    "plain": form(fields=NOTE, action="/api", method="post"),
    "amount": form(fields=[*NOTE, {"name": "amount", "type": "number"}], **POST),
    "kinds": form(fields=KINDS, handler="report.js"),
    "kinds-auto": form(fields=KINDS, handler="report.js", autosubmit=True),
    "kinds-post": form(fields=KINDS, **POST),
    "kinds-native": form(fields=[it for it in KINDS if it["name"] != "password"], **POST),
    "kinds-post-auto": form(fields=KINDS, autosubmit=True, **POST),
    "command": form(fields=SHORT, template="run {text}", autosubmit=True),
}
FILES = {
    "index.md": "# Home\n",
    "report.js": REPORT,
    "held.js": HELD,
    "slow.js": SLOW,
    "resets.js": RESETS,
    **{f"{name}.md": page(declared, body=ELSEWHERE) for name, declared in PAGES.items()},
}


class Person:
    """Uses real keys and clicks."""

    def __init__(self, tab, site):
        self.tab, self.site = tab, site
        self.notice = tab.locator(".webmcp-status")
        self.result = tab.locator(".webmcp-result")

    def open(self, name):
        self.tab.goto(f"{self.site.url}{name}/")

    def field(self, name):
        return self.tab.locator(f"webmcp-form [name={name}]").first

    def type(self, name, text):
        """At the end of what the field holds."""
        self.field(name).focus()
        self.tab.keyboard.press("Control+End")
        self.tab.keyboard.type(text)

    def press(self, *keys):
        for key in keys:
            self.tab.keyboard.press(key)
            settle(self.tab)

    def submit(self):
        self.tab.click(SUBMIT)

    def review(self):
        self.tab.get_by_role("button", name="Review").click()

    def look_away(self):
        """Leaves the form, so that the next call shows its values at once."""
        self.tab.locator("h1").click()

    def cancel(self):
        self.tab.click(".webmcp-cancel")

    def sees(self, **values):
        for name, value in values.items():
            expect(self.field(name)).to_have_value(value)

    def sees_state(self, state):
        expect(self.tab.locator("webmcp-form")).to_have_attribute("data-state", state)


def end_send(tab, failed=False):
    """On the page `held`."""
    until(tab, lambda: tab.evaluate("!!window.end"))
    tab.evaluate("failed => window.end(failed)", failed)
    settle(tab)
