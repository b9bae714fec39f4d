"""Fields, values and handlers that the tests of calls share."""

from tests.support.agent import until

# With no number, range or colour among them, a form stays native.
ALL_KINDS = [
    {"name": "text"},
    {"name": "area", "type": "textarea"},
    {"name": "day", "type": "date"},
    {"name": "one", "options": ["a", "b"]},
    {"name": "preset", "options": ["a", "b"], "default": "b"},
    {"name": "many", "options": ["a", "b"], "multiple": True},
    {"name": "radio", "type": "radio", "options": ["a", "b"], "default": "a"},
    {"name": "boxes", "type": "checkboxes", "options": ["a", "b"]},
    {"name": "flag", "type": "checkbox", "default": True},
]
FILLED = {
    "text": "x", "area": "y\nz", "day": "2030-01-31", "one": "a", "preset": "a",
    "many": ["a", "b"], "radio": "b", "boxes": ["b"], "flag": False,
}  # fmt: skip
DEFAULTS = {"preset": "b", "radio": "a", "flag": True}
TEXT = [{"name": "text"}, {"name": "other"}]
# With these, a form with autosubmit stays native.
CHOICES = [field | {"options": ["1", "2", "first only"]} for field in TEXT]
# Answers when the test says so, through `window.finish[text]()`.
SLOW = """export default (values, { signal }) => new Promise((resolve) => {
  (window.signals ??= []).push(signal);
  (window.finish ??= {})[values.text] = () => resolve({ status: "success", result: values });
});"""
FAILS_ONCE = """let calls = 0;
export default (values) => { if (!calls++) throw new Error("busy"); return { result: values }; };"""
# Records the plugin's events in `window.seen`.
LISTEN = """() => {
  window.seen = [];
  for (const type of ["activated", "submitted", "result", "cancelled"]) {
    document.addEventListener("webmcp:" + type, ({ detail }) => seen.push([type, detail]));
  }
}"""
# For the support form of the sample and the example site.
REQUEST = {"email": "reader@example.com", "category": "technical", "message": "It broke."}


def finish(tab, text):
    until(tab, lambda: tab.evaluate("text => !!window.finish?.[text]", text))
    tab.evaluate("text => window.finish[text]()", text)
