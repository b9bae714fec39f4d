"""The elements through which the extension tells `finish` about a page.

They travel in the page itself, since a cached build runs no extension. Zensical's minifier may
drop comments and quotes, so they are elements, with values that need no quotes.
"""

import json
import re
from dataclasses import dataclass
from itertools import pairwise
from urllib.parse import quote, unquote

from mkdocs_webmcp._internal.pages.records import RenderedPage
from mkdocs_webmcp._internal.source.fences import FENCE_LANGUAGE
from mkdocs_webmcp._internal.source.html_tokens import tokens_in
from mkdocs_webmcp._internal.source.markers import marker, replace_markers

# The words are an attribute, since Zensical copies all text into its search and its llms.txt.
_NOTICE = (
    '<input type="button" disabled style="all:unset;display:block;margin:1em 0;padding:1em;'
    'border:2px solid red;white-space:normal" value="This site\'s forms and tools are missing. '
    'Its author has to run: mkdocs-webmcp finish">'
)
# A tab that is still loading misses the server's signal that `finish` has rewritten its page, so
# it polls. The fetch also renews the browser's cached copy: the server compares whole seconds, and
# would call that copy current.
_RELOAD_WHEN_FINISHED = """<script>(async () => {
  for (let wait = 250; wait < 30000; wait *= 1.3) {
    await new Promise((resolve) => setTimeout(resolve, wait));
    if (!document.querySelector("webmcp-start")) return;
    const reply = await fetch(location.href, { cache: "reload" }).catch(() => null);
    if (reply?.ok && !/<webmcp-start\\s/.test(await reply.text())) return location.reload();
  }
})()</script>"""
_VALUE = r"""data-value=["']?(?P<value>[\w%.~-]+)["']?"""
_START = re.compile(rf"<webmcp-start {_VALUE}>.*?</webmcp-start>\n?", re.DOTALL)
_SLOT = re.compile(rf"<webmcp-slot {_VALUE}></webmcp-slot>")
_END = "<webmcp-end></webmcp-end>"
_IN_FEED = re.compile(r"(<|&lt;)webmcp-(start|slot|end)\b.*?\1/webmcp-\2(>|&gt;)", re.DOTALL)
_FENCE_IN_FEED = re.compile(rf' {FENCE_LANGUAGE}=(\\?"|&quot;|&#34;).*?\1')
_MARK = "data-search-exclude"
_CARRIED_AS = "data-webmcp-carried-exclude"


def stamp(content: str, page: RenderedPage) -> str:
    content = replace_markers(_carried(content), lambda name: _element("slot", name))
    start = _element("start", json.dumps(vars(page)), _NOTICE + _RELOAD_WHEN_FINISHED)
    return f"{start}\n{content}{_END}"


def _element(name: str, value: str, inside: str = "") -> str:
    return f'<webmcp-{name} data-value="{quote(value, safe="")}">{inside}</webmcp-{name}>'


def is_stamped(text: str) -> bool:
    return "<webmcp-start data-value=" in text


def without_stamps(html: str) -> str:
    return _SLOT.sub("", _START.sub("", _restored(html))).replace(_END, "")


def feed_without_stamps(feed: str) -> str:
    """A feed may hold whole pages, escaped for XML or for JSON."""
    return _FENCE_IN_FEED.sub("", _IN_FEED.sub("", feed))


@dataclass(frozen=True)
class StampedPage:
    page: RenderedPage
    before: str
    content: str
    """As the Markdown gave it, with its markers."""
    after: str


def read_stamps(document: str, path: str) -> StampedPage | None:
    """The page that was built to `path`. A blog's index also holds the stamps of its posts."""
    for start in _START.finditer(document):
        page = RenderedPage(**json.loads(unquote(start["value"])))
        if _output_path(page.url) == path and (end := document.find(_END, start.end())) >= 0:
            content = _SLOT.sub(lambda s: marker(unquote(s["value"])), document[start.end() : end])
            before, after = document[: start.start()], document[end:]
            return StampedPage(
                page, without_stamps(before), _restored(content), without_stamps(after)
            )
    return None


def _output_path(url: str) -> str:
    return unquote(url) + ("index.html" if not url or url.endswith("/") else "")


def _carried(html: str) -> str:
    """Zensical takes `data-search-exclude` out of its pages, and `finish` needs it."""
    if _MARK not in html:
        return html
    marked = (tag for tag in tokens_in(html) if _MARK in dict(tag.attributes))
    cuts = [0, *(tag.offset + len(f"<{tag.name}") for tag in marked), len(html)]
    return f" {_CARRIED_AS}".join(html[start:end] for start, end in pairwise(cuts))


def _restored(html: str) -> str:
    return html.replace(f" {_CARRIED_AS}", f" {_MARK}")
