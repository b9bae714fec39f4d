"""Runs the build over the site that Zensical has written."""

import json
import logging
import posixpath
import re
import shutil
from collections.abc import Container, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from json import JSONDecodeError
from pathlib import Path

import click

from mkdocs_webmcp._internal.builders.zensical.inputs import (
    CannotFinishError,
    Exclusions,
    GivenOptions,
    default_order,
    docs_files,
    feed_names,
    outline_from,
    read_options,
    settings_from,
    source_text,
)
from mkdocs_webmcp._internal.builders.zensical.internals import Config, cache_folder
from mkdocs_webmcp._internal.builders.zensical.stamps import (
    StampedPage,
    feed_without_stamps,
    read_stamps,
    without_stamps,
)
from mkdocs_webmcp._internal.diagnostics import Verdict
from mkdocs_webmcp._internal.pages.metadata import PageSource, declares_forms
from mkdocs_webmcp._internal.pages.mistakes import with_mistakes
from mkdocs_webmcp._internal.pages.records import PageRecord, Settings
from mkdocs_webmcp._internal.publish.assets import template_with_tags, with_scripts
from mkdocs_webmcp._internal.publish.own_files import (
    linked_manifest,
    remove_moved_manifest,
    remove_published,
    replace_loose_files,
    write,
)
from mkdocs_webmcp._internal.publish.searches import with_forms
from mkdocs_webmcp._internal.publish.withholding import (
    Withholding,
    private_files,
    published_at,
    withhold,
)
from mkdocs_webmcp._internal.render.element import HiddenForms
from mkdocs_webmcp._internal.site import Site
from mkdocs_webmcp._internal.source.docs import Project
from mkdocs_webmcp._internal.source.fences import without_fence_marks
from mkdocs_webmcp._internal.urls import digest

_REDIRECT = re.compile(r"""<meta http-equiv=["']?refresh""")
_NOT_STAMPED = (
    "No page in '{}' was built by Zensical with the extension. Add 'mkdocs_webmcp.zensical' to "
    "'markdown_extensions', and run 'zensical build'."
)


@dataclass(frozen=True)
class _Output:
    """An HTML file of the site."""

    path: str
    modified: int
    original: str
    stamped: StampedPage | None

    def order(self) -> tuple[object, ...]:
        return default_order(self.stamped.page.path if self.stamped else self.path)


class _Originals:
    """Keeps what we change as Zensical wrote it, so that a second run can start from that."""

    def __init__(self, settings: Settings) -> None:
        project = settings.config_file.parent.resolve()
        site = digest(settings.site_dir.relative_to(project).as_posix(), 24)
        self._folder = cache_folder(project) / "webmcp" / site
        self._folder.mkdir(parents=True, exist_ok=True)
        self._unused = set(self._folder.iterdir())
        self._withheld = self._folder.with_suffix(".json")

    def withheld(self) -> list[str]:
        """The files that the last run took out of the site."""
        return json.loads(self._withheld.read_bytes()) if self._withheld.is_file() else []

    def note_withheld(self, paths: Iterable[str]) -> None:
        self._withheld.write_text(json.dumps(sorted(paths)), encoding="utf-8")

    def find(self, finished: str) -> str:
        """The text from before we finished it, or the same text if we never did."""
        file = self._folder / digest(finished, 24)
        return file.read_bytes().decode() if file.is_file() else finished

    def keep(self, original: str, finished: str) -> None:
        file = self._folder / digest(finished, 24)
        file.write_bytes(original.encode())
        self._unused.discard(file)

    def drop_unused(self) -> None:
        for file in self._unused:
            file.unlink(missing_ok=True)


@dataclass
class Finishing:
    config: Config
    file: Path
    served_at: str | None = None
    written: dict[Path, int] = field(default_factory=dict)
    """The pages that it has changed, with their new modification times."""
    followed: dict[Path, int | None] = field(default_factory=dict)
    """Files that forms may depend on, with their modification times from before it read them.

    Zensical writes no page when one of them changes.
    """

    # These are read on first use, so that `run` is what raises for a faulty configuration.
    @cached_property
    def _options(self) -> GivenOptions:
        return read_options(self.file)

    @cached_property
    def _settings(self) -> Settings:
        return settings_from(self._options.sound, self.config, self.file, self.served_at)

    @cached_property
    def _originals(self) -> _Originals:
        return _Originals(self._settings)

    def run(self, *, strict: bool = False) -> bool:
        """Whether the site is free of faults. Raises `CannotFinishError`."""
        project = replace(self._settings.new_project(), followed=self.followed)
        if shared_forms := self._settings.shared_forms:
            project.follow(str(shared_forms))
        try:
            if errors := self._options.errors:
                raise CannotFinishError("\n".join(errors))
            verdict = self._build(project)
        except BaseException:
            self.take_out_data()
            raise

        messages = [(logging.WARNING, text) for text in self._options.warnings]
        messages += [(each.level, str(each)) for each in verdict.shown]
        for level, text in messages:
            click.echo(f"{logging.getLevelName(level):8}-  {text}", err=True)
        failure = verdict.failure
        strict = strict or self.config["strict"]
        if not failure and strict and any(level == logging.WARNING for level, _ in messages):
            failure = "webmcp has warnings, which fail in strict mode."
        if failure:
            click.echo(failure, err=True)
        return not failure

    def take_out_data(self) -> None:
        """Leave an unfinished site with no file that a form names. `run` puts the linked back."""
        settings, originals = self._settings, self._originals
        paths = list(settings.source_paths())
        files = docs_files(settings, paths, {}, Exclusions(self.config), ())
        private = private_files([Withholding(settings, files, settings.new_project())])
        copies = {path for file, _ in private if (path := published_at(file))}
        originals.note_withheld(copies.union(originals.withheld()))
        for path in copies:
            (settings.site_dir / path).unlink()

    def _build(self, project: Project) -> Verdict:
        settings = self._settings
        paths, exclusions = list(settings.source_paths()), Exclusions(self.config)
        others = [path for path in paths if not exclusions.is_page_to_build(path)]
        # A folder's time tells of a new file in it.
        for path in (*others, *set(map(posixpath.dirname, paths))):
            project.follow(str(settings.docs_dir / path))
        outputs = sorted(self._outputs(set(paths)), key=_Output.order)
        pages = {each.stamped.page.path: each.stamped for each in outputs if each.stamped}
        self._clean_feeds()
        taken_out = set(filter(exclusions.is_built, self._originals.withheld())) & set(paths)
        if not settings.enabled:
            self._undo(outputs, set(paths), taken_out)
            return Verdict([], ())

        if not settings.serving:
            _refuse_stale_pages(pages, set(paths))
        expected = {*pages, *filter(exclusions.is_page_to_build, paths)}
        sources = {path: PageSource(path, source_text(settings, path)) for path in expected}
        # Zensical gives up at front matter that it cannot parse, and leaves half a site.
        if any(source.is_faulty for path, source in sources.items() if path not in pages):
            self.take_out_data()
            found = (each for source in sources.values() for each in source.diagnostics)
            return Verdict(found, settings.ignore)
        if not pages:
            raise CannotFinishError(_NOT_STAMPED.format(settings.site_dir))

        urls = {path: each.page.url for path, each in pages.items()}
        files = docs_files(settings, paths, urls, exclusions, taken_out)
        site = Site(settings, files, project)
        finished = {each.path: _finished(each, site, sources, exclusions) for each in outputs}
        site.write(outline := outline_from(self.config, pages, settings.site_dir))
        self._add_to_search(site.in_order(outline))
        withheld = withhold([site.withholding], finished)
        self._put_back(taken_out - withheld)
        self._originals.note_withheld(withheld)
        verdict = Verdict(site.diagnostics(), settings.ignore)
        if settings.serving:
            finished = with_mistakes(finished, verdict.shown)
        for output in outputs:
            self._replace(output, finished[output.path])
        self._originals.drop_unused()
        return verdict

    def _undo(self, outputs: list[_Output], sources: set[str], taken_out: set[str]) -> None:
        """Leave the site as Zensical would build it without us."""
        for output in outputs:
            self._replace(output, without_fence_marks(without_stamps(output.original)))
        replace_loose_files(self._settings, {})
        remove_published(self._settings, kept=sources)
        self._add_to_search([])
        self._put_back(taken_out)

    def _outputs(self, copied: Container[str]) -> Iterator[_Output]:
        """What the theme has rendered: no redirect, and no file copied from `docs_dir`."""
        site_dir = self._settings.site_dir
        for file in filter(Path.is_file, site_dir.rglob("*.html")):
            path, modified = file.relative_to(site_dir).as_posix(), file.stat().st_mtime_ns
            text = file.read_bytes().decode(errors="replace")
            original = self._originals.find(text)
            stamped = read_stamps(original, path)
            if not stamped and (path in copied or _REDIRECT.search(original)):
                continue
            if not stamped and linked_manifest(file, original):
                raise CannotFinishError(
                    f"'{file}' was built by MkDocs, or has changed since it was finished. "
                    "Run 'zensical build' first."
                )
            if stamped:
                remove_moved_manifest(self._settings, file, text)
            yield _Output(path, modified, original, stamped)

    def _put_back(self, paths: Iterable[str]) -> None:
        """Zensical copies a file only once, and a page may since have got a link to it."""
        for path in paths:
            if not (copy := self._settings.site_dir / path).exists():
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(self._settings.docs_dir / path, copy)

    def _add_to_search(self, pages: list[PageRecord]) -> None:
        if not (file := self._settings.site_dir / "search.json").is_file():
            return
        text = file.read_bytes().decode()
        original = self._originals.find(text)
        # Under `serve`, Zensical may be halfway through the file. Its next pages bring us back.
        with suppress(JSONDecodeError):
            finished = with_forms(original, pages)
            self._originals.keep(original, finished)
            write(file, finished)

    def _clean_feeds(self) -> None:
        for name in feed_names(self.config):
            if (file := self._settings.site_dir / name).is_file():
                write(file, feed_without_stamps(file.read_bytes().decode()))

    def _replace(self, output: _Output, finished: str) -> None:
        self._originals.keep(output.original, finished)
        file = self._settings.site_dir / output.path
        # Under `serve`, a newer page from Zensical must stay, and a needless write reloads the tab.
        if file.stat().st_mtime_ns == output.modified and file.read_bytes() != finished.encode():
            write(file, finished)
            self.written[file] = file.stat().st_mtime_ns


def _refuse_stale_pages(pages: Mapping[str, StampedPage], sources: Container[str]) -> None:
    """Only pages with forms count, since a page that Zensical generates has no source either."""
    for path, each in pages.items():
        if path not in sources and declares_forms(each.page.meta):
            raise CannotFinishError(
                f"'{path}' has gone since the build. Run 'zensical build' first."
            )


def _finished(
    output: _Output, site: Site, sources: Mapping[str, PageSource], exclusions: Exclusions
) -> str:
    if not (stamped := output.stamped):
        return template_with_tags(without_stamps(output.original), site.settings, output.path)
    root, url, path = site.settings.url, stamped.page.url, stamped.page.path
    page = replace(stamped.page, canonical_url=root and root + url, draft=exclusions.is_draft(path))
    content = site.add_page(page, sources[path], stamped.content)
    record = site.pages[page.path]
    record.content = HiddenForms(content, record.elements).html
    document = stamped.before + with_scripts(content, site.settings, record) + stamped.after
    return site.finish_page(document, path, url)
