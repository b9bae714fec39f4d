"""A template's answer as HTML: as the page's script would draw it, and as a sheet has it."""

import re
from collections.abc import Iterator, Sequence
from html import escape

from markupsafe import Markup

from mkdocs_webmcp._internal.markup.direction import isolated
from mkdocs_webmcp._internal.templates.answers.filling import Inline
from mkdocs_webmcp._internal.templates.answers.template import Code, Shown

_RESULT = re.compile(
    r"""<\w+\s(?:[^<>]*\s)?class\s*=\s*["']?(?:[^"'<>]*\s)?webmcp-result(?![\w-])[^<>]*>"""
)


def with_result(form_html: str, result: str) -> str:
    """Fill in `.webmcp-result`, wherever a theme's partial has put it."""
    return _RESULT.sub(lambda start_tag: start_tag[0] + result, form_html, count=1)


def as_result(shown: Shown, highlight: str | None, copy: str) -> str:
    """It must take the same room as what `page/backends/template.js` and `view.js` then draw."""
    if shown.error:
        words = f'<span class="webmcp-remark">{_inline(shown.note)}</span>' if shown.note else ""
        return f'<p class="webmcp-instead">{words or isolated(shown.error)}</p>'
    blocks = "".join(_drawn(block, highlight, copy) for block in shown.blocks)
    note = f'<div class="webmcp-remark">{_inline(shown.note)}</div>' if shown.note else ""
    return blocks + _links(shown) + note


def _drawn(block: Code, highlight: str | None, copy: str) -> str:
    classes = escape(f"webmcp-code {highlight or ''}".strip())
    title = escape(block.title)
    named = title and f' role="group" aria-label="{title}"'
    heading = title and f'<div class="webmcp-code-title">{title}</div>'
    code = "".join(
        f'<span class="{escape(kind)}">{_text(text)}</span>' if kind else _text(text)
        for text, kind in block.spans
    )
    # The button only keeps the room of the script's own. The styles hide it.
    return (
        f'<div class="{classes}" dir="ltr"{named}>{heading}'
        f'<pre><code class="language-{escape(block.language)}">{code}</code></pre>'
        f'<button type="button" disabled>{escape(copy)}</button></div>'
    )


def in_sheet(shown: Shown) -> str:
    """Plain paragraphs and code blocks, which any theme styles and any converter reads."""
    return "\n".join(filter(None, _sheet_parts(shown)))


def _sheet_parts(shown: Shown) -> Iterator[str]:
    for block in shown.blocks:
        language = f'class="language-{escape(block.language)}"'
        yield block.title and f"<p><em>{isolated(block.title)}</em></p>"
        # mkdocs-llmstxt reads the language from the `<pre>`, and highlight.js from the `<code>`.
        yield f'<pre {language} dir="ltr"><code {language}>{_text(block.shown)}</code></pre>'
    yield _links(shown)
    if shown.note or shown.error:
        yield f"<p>{_inline(shown.note) or isolated(shown.error)}</p>"


def _text(text: str) -> str:
    return escape(text, quote=False)


def _links(shown: Shown) -> str:
    items = (
        f'<li><a href="{escape(url)}">{isolated(label)}</a></li>' for label, url in shown.links
    )
    return f'<ul class="webmcp-links">{"".join(items)}</ul>' if shown.links else ""


def _inline(parts: Sequence[Inline]) -> str:
    def written(part: Inline) -> str:
        if isinstance(part, str):
            return _text(part)
        href = part.href and f' href="{escape(part.href)}"'
        whole = f"<{part.tag}{href}>{''.join(map(written, part.parts))}</{part.tag}>"
        return "<br>" if part.tag == "br" else whole

    return isolated(Markup("".join(map(written, parts))))
