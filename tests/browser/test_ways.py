"""Each of the three ways is the one that it claims to be, and carries a call."""

from tests.support.calls import TEXT
from tests.support.sites import form, page
from tests.support.ways import every_way

SIGNS = """() => ({
  native: !!document.querySelector(":is(:tool-form-active)"),
  polyfill: !!document.modelContext.__isWebMCPPolyfill,
})"""


@every_way
def test_a_call_is_pending_only_until_it_is_answered(show, tab, agent, way):
    show(page(form(fields=TEXT)))
    call = agent.fill({"text": "x"})
    assert tab.evaluate(SIGNS) == {"native": way == "native", "polyfill": way == "polyfill"}
    tab.click(".webmcp-cancel")
    assert not call.pending
    assert call.answer()["status"] == "error"
