"""Lists the answers of a built site's template, for `mkdocs-webmcp answers`."""

import json
from collections.abc import Iterable, Iterator
from itertools import groupby, islice
from pathlib import Path
from urllib.parse import urljoin

from mkdocs_webmcp._internal.cli import CannotRunError
from mkdocs_webmcp._internal.cli.built_site import (
    BuiltPage,
    FormsFile,
    Manifest,
    no_manifest,
    read_from_site,
)
from mkdocs_webmcp._internal.diagnostics import shorten, suggest
from mkdocs_webmcp._internal.publish.manifest import TEMPLATE_FORMAT
from mkdocs_webmcp._internal.templates.answers import Answerer
from mkdocs_webmcp._internal.templates.answers.fields import Field
from mkdocs_webmcp._internal.urls import ASSETS

MAX_COMBINATIONS = 100_000


def answer_lines(site: Path, tool: str | None, settings: Iterable[str]) -> Iterator[str]:
    """Whatever is wrong is raised before the first line."""
    answerer = _answerer(site, tool)
    fixed = _fixed(answerer, settings)
    try:
        combinations = answerer.combinations(fixed)
    except ValueError as error:
        raise CannotRunError(f"Invalid --set for {error}") from None
    count, unused = 0, set(fixed)
    for combination in islice(combinations, MAX_COMBINATIONS + 1):
        count += 1
        unused.difference_update(combination)
    if count > MAX_COMBINATIONS:
        raise CannotRunError(
            f"'{tool}' has more than {MAX_COMBINATIONS:,} combinations. "
            "Fix some of its fields with --set FIELD=VALUE."
        )
    if unused:
        raise CannotRunError(
            f"No combination of '{tool}' has these values of {', '.join(fixed)}: an option is "
            "unavailable with the others, or a field does not apply. Change or drop a --set."
        )
    for combination in answerer.combinations(fixed):
        yield json.dumps({"input": combination, "answer": answerer.answer(combination)})


def _answerer(site: Path, tool: str | None) -> Answerer:
    manifest_url = _main_manifest(site)
    manifest = read_from_site(Manifest, site, manifest_url)
    _check_is_template(manifest, tool)
    too_old = CannotRunError(f"'{site}' was built by a release before 0.2.0. Build it again.")
    if not manifest.headless:
        raise too_old
    forms_url = urljoin(manifest_url, manifest.headless.forms)
    file = read_from_site(FormsFile, site, forms_url)
    if file.template_format > TEMPLATE_FORMAT:
        raise CannotRunError(f"'{site}' is from a newer mkdocs-webmcp. Upgrade this one.")
    forms = [form for form in file.forms if form.name == tool]
    if not forms:
        raise CannotRunError(f"'{tool}' is missing from '{site}{forms_url}'. Build the site again.")
    # Since 0.2.0, which gave each form texts of its own, a compiled template has only gained keys.
    if "strings" not in (forms[0].run or ()):
        raise too_old
    if any(form.run != forms[0].run for form in forms):
        pages = " and ".join(urljoin(manifest_url, form.pages[0]) for form in forms)
        raise CannotRunError(
            f"Different forms are named '{tool}', on {pages}. Give each a name of its own."
        )
    root = forms_url.rpartition(ASSETS)[0]
    page = urljoin(manifest_url, forms[0].pages[0]).removeprefix(root)
    return Answerer(forms[0].run, file.strings[forms[0].strings], manifest.site_url + page)


def _main_manifest(site: Path) -> str:
    """The URL of the manifest that the topmost pages link to, and so of the default language."""
    files = sorted(site.rglob("*.html"), key=lambda file: (len(file.parts), file))
    for _, level in groupby(files, lambda file: len(file.parts)):
        # One page speaks for its folder, since a flat site has all its pages at the top.
        found: set[str] = set()
        for _, folder in groupby(level, lambda file: file.parent):
            linked = (BuiltPage(file, site).manifest for file in folder)
            found.update(islice(filter(None, linked), 1))
        if len(found) > 1:
            raise CannotRunError(
                f"'{site}' holds several sites, with the manifests {', '.join(sorted(found))}. "
                "Give the folder of one language or version."
            )
        if found:
            return found.pop()
    raise no_manifest(site)


def _check_is_template(manifest: Manifest, tool: str | None) -> None:
    templates = sorted({each.name for each in manifest.tools if each.kind == "template"})
    if tool in templates:
        return
    hint = suggest(tool or "", templates) if templates else "The site has no template."
    if tool is None:
        raise CannotRunError(f"Give --tool one of: {', '.join(templates)}." if templates else hint)
    if any(each.name == tool for each in manifest.tools):
        raise CannotRunError(f"'{tool}' is no template, so its answers cannot be listed. {hint}")
    raise CannotRunError(f"The site's manifest has no tool {shorten(tool)}. {hint}")


def _fixed(answerer: Answerer, settings: Iterable[str]) -> dict[str, object]:
    """Each `--set` as an agent would pass it."""
    fields = {name: field for name, field in answerer.fields.items() if field.type != "hidden"}
    values: dict[str, list[str]] = {}
    for setting in settings:
        name, is_pair, value = setting.partition("=")
        if not is_pair:
            raise CannotRunError(f"--set {shorten(setting)} has no value. Write FIELD=VALUE.")
        if name not in fields:
            hint = suggest(name, fields) if fields else "The form has none."
            raise CannotRunError(f"There is no field {shorten(name)} to set. {hint}")
        if value.encode(errors="ignore").decode() != value:
            raise CannotRunError(f"The value for '{name}' is not in the terminal's encoding.")
        values.setdefault(name, []).append(value)
    return {name: _argument(fields[name], texts) for name, texts in values.items()}


def _argument(field: Field, texts: list[str]) -> object:
    if field.is_list:
        lists = ([text] if text in field.options else text.split(",") for text in texts)
        return [item for items in lists for item in items if item]
    if len(texts) > 1:
        raise CannotRunError(f"'{field.name}' takes one value. Set it only once.")
    return texts[0]
