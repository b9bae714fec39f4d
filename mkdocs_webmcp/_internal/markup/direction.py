"""Right-to-left languages, and the Latin words that stand in their texts."""

import re
from itertools import islice
from typing import Any

from markupsafe import Markup, escape

from mkdocs_webmcp._internal.markup.html import Tag, as_markup, tag
from mkdocs_webmcp._internal.markup.strings import is_right_to_left
from mkdocs_webmcp._internal.schema.dom import parse

_RTL_LETTER = re.compile("[\u05d0-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")

_LATIN = "A-Za-z\u00c0-\u024f"
_IN_WORD = rf"[{_LATIN}0-9#$%&*+/=@\\^_|~-]"
_BRACKETS = r"\([ -'*-~]*\)|\[[ -Z^-~]*\]"
# Such as `C++`, `.NET 8`, `-2` or a URL. Punctuation at its end belongs to the sentence around it.
_LATIN_RUN = re.compile(
    rf"([./~$@#+-]{{0,3}}[{_LATIN}0-9](?:(?:[,:]? |[.,:;?!']{{0,3}})(?:{_IN_WORD}|{_BRACKETS}))*)"
)
_BETWEEN_ISOLATES = "\N{LEFT-TO-RIGHT ISOLATE}\\1\N{POP DIRECTIONAL ISOLATE}"


def direction(page_language: str, site_language: str) -> str | None:
    """A form's `dir`. None leaves it to the theme, which may have a setting of its own."""
    if is_right_to_left(page_language):
        return "rtl"
    return "ltr" if is_right_to_left(site_language) else None


def option_label(caption: str) -> str | None:
    """As `isolated`, for an `<option>`, which takes no markup. Agents do not get its `label`."""
    is_mixed = _RTL_LETTER.search(caption) and _LATIN_RUN.search(caption)
    return _LATIN_RUN.sub(_BETWEEN_ISOLATES, caption) if is_mixed else None


def isolated_parts(text: str) -> list[Tag | str]:
    """A text, with `<bdi>` around the Latin words of a right-to-left sentence.

    Otherwise `C++` would show as `++C`, and a Latin first word would turn the sentence around.
    """
    return _around_latin_runs(text) if _RTL_LETTER.search(text) else [text]


def _around_latin_runs(text: str) -> list[Tag | str]:
    parts = enumerate(_LATIN_RUN.split(text))
    return [tag("bdi", {}, part) if index % 2 else part for index, part in parts]


def _html(parts: list[Tag | str]) -> Markup:
    return Markup().join(as_markup(part) if isinstance(part, Tag) else part for part in parts)


def isolated(text: str) -> Markup:
    """As `isolated_parts`, but as HTML. The text may be `Markup`, whose code is left alone."""
    if not _RTL_LETTER.search(html := escape(text)):
        return html
    if not isinstance(text, Markup):
        return _html(_around_latin_runs(text))
    _isolate_runs(tree := parse(text, well_formed=True))
    return Markup(tree.decode_contents())


def _isolate_runs(parent: Any) -> None:
    """A run may go across elements, as in `<b>Visual</b> Studio`, so each counts as one letter."""
    units = [unit for it in parent.contents for unit in (it if isinstance(it, str) else [it])]
    letters = ""
    for unit in units:
        if isinstance(unit, str):
            letters += unit.replace("\n", " ")
            continue
        own = _RTL_LETTER.search(unit.text)
        letters += "\n" if unit.name in ("br", "p", "pre") else own[0] if own else "a"
        if own and unit.name != "code":
            _isolate_runs(unit)
    parent.clear()
    waiting = iter(units)
    for line in re.split("(?<=\n)", letters):
        for index, run in enumerate(_LATIN_RUN.split(line) if _RTL_LETTER.search(line) else [line]):
            if index % 2:
                parent.extend(parse("<bdi></bdi>", well_formed=True).contents)
            (parent.contents[-1] if index % 2 else parent).extend(islice(waiting, len(run)))
