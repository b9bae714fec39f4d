"""The text of `llms.txt`, in the format of llmstxt.org, and of each page's Markdown copy."""

import os
import posixpath
import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from itertools import groupby
from urllib.parse import quote, unquote

from mkdocs_webmcp._internal.diagnostics import Reporter
from mkdocs_webmcp._internal.pages.records import Outline, PageRecord, Settings
from mkdocs_webmcp._internal.publish.own_files import own_loose_files
from mkdocs_webmcp._internal.schema import Json
from mkdocs_webmcp._internal.site_tools import SITE_TOOLS
from mkdocs_webmcp._internal.urls import address

INDEX = "llms.txt"
# A query is for the page's forms and scripts, so a link with one stays as it is.
_LINKED_PATH = re.compile(r"^[^?#)]*(?=[#)])")


def copy_url(page_url: str) -> str:
    """`guide/` gives `guide/index.md`, and `guide.html` gives `guide.md`."""
    folder, name = posixpath.split(page_url)
    return posixpath.join(folder, f"{posixpath.splitext(name)[0] or 'index'}.md")


def llms_files(
    settings: Settings,
    pages: Sequence[PageRecord],
    outline: Outline,
    sections: Mapping[str, list[Json]],
) -> dict[str, str]:
    """Each file's text by its path. `sections` has what `read_page` gets, by the source's path."""
    files = {settings.root + INDEX: _index(settings, pages, outline)}
    copies = {_address(it.info.url): quote(copy_url(it.info.url), safe="%/") for it in pages}
    to_copy = cache(lambda path: copies.get(_address(path)) or str(path))
    for page in pages:
        text = _copy(settings, page, sections[page.info.path], to_copy)
        files[unquote(copy_url(page.info.url))] = text
    return files


def report_taken_paths(settings: Settings, paths: Sequence[str], report: Reporter) -> None:
    """Tell the author which of those files have given way to someone else's."""
    own = own_loose_files(settings)
    if taken := [path for path in paths if path not in own]:
        more = f" and {len(taken) - 3} more" if len(taken) > 3 else ""
        report(
            settings.in_config("llms_txt"),
            "path-taken",
            "The site keeps the files that you, the builder or another plugin wrote, in place "
            f"of those of 'llms_txt': {', '.join(taken[:3])}{more}.",
            "They may tell of pages that 'exclude' keeps from agents. Remove them to get ours, "
            "or add 'path-taken' to the 'ignore' option.",
        )


def _address(path: str) -> str:
    """The folder keeps a link that leaves the site by `../` from passing for one of its pages."""
    return address("/site/", f"./{path}")


def own_url(settings: Settings) -> str | None:
    """With mike's `canonical_version`, the site's URL is that of another version."""
    version, url = os.environ.get("MIKE_DOCS_VERSION"), settings.url
    return url if url and (not version or url.endswith(f"/{version}/")) else None


def _site_root(settings: Settings, seen_from: str) -> str:
    """Absolute where possible, since an agent often gets a text without the URL that it had."""
    if url := own_url(settings):
        return quote(url, safe="%/:@[]")
    return "../" * seen_from.count("/") or "./"


def _text(words: str) -> str:
    # Imported late, since this module is loaded for every site and that one loads a parser.
    from mkdocs_webmcp._internal.page_text.markdown import plain_text

    return plain_text(words)


def _link(label: str, root: str, url: str) -> str:
    return f"[{_text(label)}]({root}{quote(url, safe='%/')})"


def _copy(
    settings: Settings, page: PageRecord, sections: list[Json], to_copy: Callable[[str], str]
) -> str:
    root, text = _site_root(settings, page.info.url), ""
    # A section's text is cut wherever a link to the site starts.
    for first, *others in (section["text"] for section in sections):
        linked = (_LINKED_PATH.sub(lambda path: to_copy(path[0]), it, count=1) for it in others)
        text += root.join([first, *linked])
    # Themes show the title of a page that has no heading for it.
    if not text.startswith("# ") and not any(section["level"] == 1 for section in sections):
        text = f"# {_text(page.info.title)}\n\n{text}"
    original = _link("this page", root, page.info.url)
    index = _link(INDEX, root, settings.root + INDEX)
    return f"> A copy of {original} as Markdown. The site's index is {index}.\n\n{text}"


def _index(settings: Settings, pages: Sequence[PageRecord], outline: Outline) -> str:
    root = _site_root(settings, settings.root)
    blocks = [f"# {_text(settings.name)}"]
    if summary := _text(settings.description):
        blocks.append(f"> {summary}")
    manifest = _link(settings.manifest, root, settings.root + settings.manifest)
    blocks.append(
        f"The links below lead to pages as Markdown. The manifest {manifest} has the schema of "
        "each WebMCP tool that the site's pages offer to an agent in a browser."
    )
    if settings.site_tools:
        blocks.append(f"Every page offers {', '.join(f'`{tool.name}`' for tool in SITE_TOOLS)}.")
    uses: Counter[str] = Counter()
    for title, entries in [*_page_lists(pages, outline, root), ("Tools", _tools(pages, root))]:
        if entries:
            # Programs that read this format keep the lists by their headings.
            uses[title] += 1
            number = f" ({uses[title]})" if uses[title] > 1 else ""
            blocks += [f"## {_text(title)}{number}", "\n".join(entries)]
    return "\n\n".join(blocks) + "\n"


def _page_lists(
    pages: Sequence[PageRecord], outline: Outline, root: str
) -> Iterator[tuple[str, list[str]]]:
    """The format has one level of headings, so deeper sections go into the links' labels."""

    def titles(page: PageRecord) -> list[str]:
        around = outline.get(page.info.path, ["Other pages"]) or ["Pages"]
        return [*around, page.info.title]

    for title, run in groupby(pages, lambda page: titles(page)[0]):
        labelled = ((" / ".join(titles(page)[1:]), page) for page in run)
        yield title, [_entry(label, root, page, page.info.description) for label, page in labelled]


def _tools(pages: Sequence[PageRecord], root: str) -> list[str]:
    """Each tool once, with the first page that has it."""
    entries: dict[str, str] = {}
    for page in pages:
        for tool in (placed.tool for placed in page.tools if placed.tool.name not in entries):
            entries[tool.name] = _entry(tool.name, root, page, tool.description)
    return list(entries.values())


def _entry(label: str, root: str, page: PageRecord, description: str) -> str:
    link, note = _link(label, root, copy_url(page.info.url)), _text(description)
    return f"- {link}: {note}" if note else f"- {link}"
