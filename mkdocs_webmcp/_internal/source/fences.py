"""Has each fence's HTML name its language, which Pygments' markup does not.

The mark is only for the build, which takes it out of the finished page.
"""

import re
from collections.abc import Callable
from functools import partial
from html import escape
from typing import Any

from markdown import Extension, Markdown
from markdown.extensions.attr_list import get_attrs
from markdown.extensions.fenced_code import FencedBlockPreprocessor
from markdown.preprocessors import Preprocessor

FENCE_LANGUAGE = "data-webmcp-fence"
"""On a fence's `<pre>`: the language as the author typed it, which may be none."""
# A minifier may have dropped the quotes or the empty value.
_MARK = re.compile(rf'(<pre\b[^<>]*?) {FENCE_LANGUAGE}(?:="[^"]*"|=[^\s>]*)?')


def without_fence_marks(html: str) -> str:
    return _MARK.sub(r"\1", html) if FENCE_LANGUAGE in html else html


class FenceMarks(Extension):
    def extendMarkdown(self, md: Markdown) -> None:  # noqa: N802
        md.preprocessors.register(_WrapFenceRenderers(md), "webmcp_fences", 1000)


class _WrapFenceRenderers(Preprocessor):
    """Wraps the renderers at the first page, since their extension may be loaded after ours."""

    _is_done = False

    def run(self, lines: list[str]) -> list[str]:
        if self._is_done or "fenced_code_block" not in self.md.preprocessors:
            return lines
        self._is_done = True
        # Markdown's `fenced_code` and pymdownx's `superfences` both register under this name.
        fences = self.md.preprocessors["fenced_code_block"]
        if isinstance(fences, FencedBlockPreprocessor):
            fences.run = partial(_run_fenced_code, fences)  # type: ignore[method-assign]
        for kind in getattr(getattr(fences, "extension", None), "superfences", ()):
            kind["formatter"] = partial(_format_superfence, fences, kind["formatter"])
        return lines


def _format_superfence(
    fences: object, formatter: Callable[..., str | None], **fence: Any
) -> str | None:
    html = formatter(**fence)
    return html and _marked(html, fence["language"] or getattr(fences, "default_lang", ""))


def _run_fenced_code(fences: FencedBlockPreprocessor, lines: list[str]) -> list[str]:
    """`fenced_code` stashes one block for each fence, unless the fence's braces do not match."""
    stash = fences.md.htmlStash.rawHtmlBlocks
    languages = []
    for fence in fences.FENCED_BLOCK_RE.finditer("\n".join(lines)):
        classes = (value for key, value in get_attrs(fence["attrs"] or "") if key == ".")
        languages.append(fence["lang"] or next(classes, None) or "")
    start = len(stash)
    lines = type(fences).run(fences, lines)
    if len(languages) == len(stash) - start:
        stash[start:] = map(_marked, map(str, stash[start:]), languages)
    return lines


def _marked(html: str, language: str) -> str:
    # A custom fence may render further Markdown, whose fences have their own marks.
    if FENCE_LANGUAGE in html:
        return html
    return re.sub(r"<pre\b", lambda _: f'<pre {FENCE_LANGUAGE}="{escape(language)}"', html)
