"""What searches get of a site's forms. One that many pages share must not flood them."""

import json
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence

from mkdocs_webmcp._internal.markup.html import compact_json
from mkdocs_webmcp._internal.pages.records import PageRecord, PlacedTool
from mkdocs_webmcp._internal.render.element import element_id
from mkdocs_webmcp._internal.schema.dom import parse

_PAGES_OF_A_COMMON_FORM = 10
_KEPT_TAGS = ("p", "pre", "code", "ul", "li")

Repeats = defaultdict[str, set[str]]
"""By a page's path, the ids of those of its forms that a search has from another page."""


def _repeats(
    pages: Iterable[PageRecord], same: Callable[[PlacedTool], Hashable], most: int
) -> Repeats:
    """A form on more than `most` pages counts on the first that does not keep it from searches."""
    places = defaultdict(list)
    for page in pages:
        for placed in page.tools:
            id = element_id(placed.tool.name)
            is_kept_out = page.info.encrypted or not page.info.searchable or id in page.unsearched
            places[same(placed)].append((is_kept_out, page.info.path, id))
    repeats: Repeats = defaultdict(set)
    for uses in (each for each in places.values() if len(each) > most):
        for _, path, id in sorted(uses, key=lambda use: use[0])[1:]:
            repeats[path].add(id)
    return repeats


def _declaration(placed: PlacedTool) -> Hashable:
    return placed.at.path, placed.tool.name


def repeated_sheets(pages: Iterable[PageRecord]) -> Repeats:
    return _repeats(pages, _declaration, 1)


def repeated_forms(pages: Iterable[PageRecord]) -> Repeats:
    """Those that do not describe their page, such as a rating. They may be hand-written."""
    return _repeats(pages, lambda it: (it.tool.name, it.tool.description), _PAGES_OF_A_COMMON_FORM)


def texts_for_theme(pages: Sequence[PageRecord]) -> Iterator[tuple[str, dict[str, str]]]:
    """Each page's path, and by its id the HTML that the theme's search gets of each form there."""
    titles, sheets = _repeats(pages, _declaration, _PAGES_OF_A_COMMON_FORM), repeated_sheets(pages)
    for page in pages:
        path, texts = page.info.path, {}
        for id, element in page.elements.items():
            title = "" if id in titles[path] else element.title
            texts[id] = title if id in sheets[path] else title + element.sheet
        yield path, texts


def with_forms(index: str, pages: Sequence[PageRecord]) -> str:
    """Adds each form to its section in `search.json`, which Zensical writes before the forms."""
    texts = dict(texts_for_theme(pages))
    pages = [page for page in pages if any(texts[page.info.path].values())]
    if not pages:
        return index
    whole = json.loads(index)
    items = {item["location"]: item for item in whole["items"]}
    for page in pages:
        content = parse(page.content, well_formed=True)
        searched = [id for id in page.elements if id not in page.unsearched]
        for form in content.find_all("webmcp-form", id=searched):
            heading = form.find_previous(["h1", "h2", "h3", "h4", "h5", "h6"], id=True)
            item = items.get(f"{page.info.url}#{heading['id']}") if heading else None
            if not item and (not heading or heading is content.h1):
                item = items.get(page.info.url)
            # A page that the author keeps out of the search has no item.
            if item:
                text = parse(texts[page.info.path][str(form["id"])], well_formed=True)
                for tag in text.find_all():
                    tag.attrs.clear()
                    if tag.name not in _KEPT_TAGS:
                        tag.unwrap()
                item["text"] = f"{item['text']} {text.decode_contents()}".strip()
    return compact_json(whole)
