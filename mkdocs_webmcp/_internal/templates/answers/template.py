"""Chooses a template's case and fills it in, as `runtime/core/backends/template.js` does."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import accumulate, groupby
from typing import NamedTuple

from mkdocs_webmcp._internal.model.values import is_plain
from mkdocs_webmcp._internal.schema import Json
from mkdocs_webmcp._internal.templates.answers.fields import Field, Say, StandIn
from mkdocs_webmcp._internal.templates.answers.filling import (
    Inline,
    Page,
    Source,
    Stretch,
    fill_note,
    href_of,
    plain_text,
    to_markdown,
    unquotable,
)
from mkdocs_webmcp._internal.templates.answers.values import ALWAYS, Conditions, Held, regex, trim

PROMPT = "webmcp-prompt gp"
_MAX_KEPT = 2000


class Code(NamedTuple):
    title: str
    language: str
    text: str
    """What is copied."""
    shown: str
    """The same, with any prompts and output."""
    spans: tuple[tuple[str, str], ...]
    """`shown` in runs, each with its class: one of Pygments', `PROMPT`, or none."""


class Link(NamedTuple):
    label: str
    url: str


class Shown(NamedTuple):
    """What the person sees. Equal answers are equal, and can be keys."""

    blocks: tuple[Code, ...] = ()
    links: tuple[Link, ...] = ()
    note: tuple[Inline, ...] = ()
    error: str = ""
    """A failure in a person's words. If there is a note too, this is that note as plain text."""


class Outcome(NamedTuple):
    answer: Json
    shown: Shown


def failure(error: str, shown: Shown, fields: Mapping[str, str] | None = None) -> Outcome:
    named = {"fields": dict(fields)} if fields else {}
    return Outcome({"status": "error", "error": error, **named}, shown)


class Template:
    def __init__(self, settings: Json, fields: Mapping[str, Field], say: Say, page: Page) -> None:
        self._settings, self._fields, self._say, self._page = settings, fields, say, page
        self._conditions = Conditions([case.get("when", ALWAYS) for case in settings["cases"]])
        # Many combinations share an answer, so a case is filled once for the values that it reads.
        self._filled: dict[int, tuple[list[str], dict[object, Outcome]]] = {}

    def outcome(self, held: Held) -> Outcome:
        number = next(self._conditions.holding(held), -1)
        case = self._settings["cases"][number] if number >= 0 else {}
        if number not in self._filled:
            self._filled[number] = list(set(_fields_in({**case, "when": []}))), {}
        names, outcomes = self._filled[number]
        if (key := tuple(map(held.__getitem__, names))) not in outcomes:
            if len(outcomes) > _MAX_KEPT:
                outcomes.clear()
            source = Source(held, self._settings.get("columns", {}), self._page)
            outcomes[key] = self._fill(case, source) if case else self._no_case()
        return outcomes[key]

    def _no_case(self) -> Outcome:
        say, advice = self._say, ""
        if self._settings["listsChoices"]:
            advice = " " + say("text_if", condition=say("covered"))
        error = say("no_case", cases=self._settings["covered"])
        return failure(error, Shown(error=say("no_text") + advice))

    def _fill(self, case: Json, source: Source) -> Outcome:
        settings = self._settings
        note = tuple(fill_note(case.get("note", ()), source))
        markdown = to_markdown(note) if note else ""
        note = note if markdown else ()
        if case.get("error"):
            if case["blocks"]:
                return self._refusal(case["blocks"][0], source)
            nothing = self._say("no_text")
            return failure(markdown or nothing, Shown(note=note, error=plain_text(note) or nothing))

        problems: dict[str, str] = {}
        language = case.get("language") or settings["language"]
        checked = source._replace(check=partial(self._check, problems))
        blocks = [self._block(block, language, checked) for block in case["blocks"]]
        if problems:
            named = (f"{self._fields[name].label}: {text}" for name, text in problems.items())
            return failure(self._say("invalid"), Shown(error=" ".join(named)), problems)
        if "hasBlocks" in settings or "links" in case or "note" in case:
            blocks = [block for block in blocks if block.shown]
        links = tuple(
            Link(trim(source.text(link["label"])) or url, url)
            for link in case.get("links", ())
            if (url := href_of(link["url"], source))
        )
        answer: Json = {"status": "success", "result": blocks[0].text if blocks else ""}
        if "hasBlocks" in settings:
            answer["result"] = [
                ({"title": b.title} if b.title else {}) | {"language": b.language, "text": b.text}
                for b in blocks
            ]
        if "namesLanguage" in settings:
            answer["language"] = language
        if markdown:
            answer["note"] = markdown
        if links:
            answer["links"] = [link._asdict() for link in links]
        return Outcome(answer, Shown(tuple(blocks), links, note))

    def _refusal(self, block: Json, source: Source) -> Outcome:
        """An `error` case names options by their values to an agent, and by labels to a person."""
        labels = {n: tuple(map(self._fields[n].caption, e)) for n, e in source.held.items()}

        def message(own: Source) -> str:
            [stretches] = source.expand(
                block, lambda slot, _: Stretch((source if "column" in slot else own).fill(slot))
            )
            return "".join(each.text for each in stretches)

        return failure(message(source), Shown(error=message(Source(labels, {}))))

    def _check(self, problems: dict[str, str], slot: Json, items: Sequence[str]) -> None:
        name, typed = slot.get("field", ""), [it for it in items if not isinstance(it, StandIn)]
        if characters := next(filter(None, (unquotable(item, slot) for item in typed)), ""):
            problems[name] = self._say("unsafe_character", characters=characters)
        if "plain" in slot and not all(map(is_plain, typed)):
            problems[name] = self._say("plain_value")
        if "needed" in slot and not any(items):
            problems[name] = self._say("choose" if self._fields[name].options else "required")

    def _block(self, block: Json, language: str, source: Source) -> Code:
        def fill(slot: Json, source: Source) -> Stretch:
            text = source.fill(slot)
            kind = "" if "bare" in slot and "'" not in text else slot.get("kind", "")
            return Stretch(text, kind, "quote" in slot)

        stretches = (source.expand(block, fill) or [[]])[0]
        # A quoted value is blotted out, so that none of its lines can pass for a prompt.
        blotted = "".join("\0" * len(text) if quoted else text for text, _, quoted in stretches)
        if "parts" in block:
            blotted = blotted.rstrip("\n")
        shown = "".join(each.text for each in stretches)[: len(blotted)]
        ranges = _copied_ranges(blotted, block.get("commands"))
        copied, spans = "".join(shown[each] for each in ranges), _spans(shown, stretches, ranges)
        title = trim(source.text(block.get("title", ())))
        return Code(title, block.get("language", language), copied, shown, spans)


def _spans(
    shown: str, stretches: list[Stretch], copied: list[slice]
) -> tuple[tuple[str, str], ...]:
    colours, kinds = [kind for text, kind, _ in stretches for _ in text], [PROMPT] * len(shown)
    for each in copied:
        kinds[each] = colours[each]
    spans, end = [], 0
    for kind, run in groupby(kinds):
        start, end = end, end + len(list(run))
        spans.append((shown[start:end], kind))
    return tuple(spans)


def _copied_ranges(text: str, commands: str | None) -> list[slice]:
    """The stretches of a text that are copied: a terminal session's commands, or else all of it."""
    ranges: list[slice] = []
    encoded = text.encode()
    for match in (commands and regex(commands, "m").find_iter(text)) or ():
        command = encoded[match.group(1) or slice(0)].decode()
        start = len(encoded[: match.range().stop].decode()) - len(command)
        # Every second piece is the prompt of a line that goes on with the command.
        ends = list(accumulate(map(len, re.split(r"(?<=\n)(>>? )", command)), initial=start))
        ranges += map(slice, ends[::2], ends[1::2])
    if not ranges:
        return [slice(len(text))]
    # The last line break goes with the output, or the command would run the moment it is pasted.
    *earlier, last = ranges
    return [*earlier, slice(last.start, len(text[: last.stop].removesuffix("\n")))]


def _fields_in(data: object) -> Iterator[str]:
    if isinstance(data, dict):
        if "field" in data:
            yield data["field"]
        data = list(data.values())
    for each in data if isinstance(data, list) else ():
        yield from _fields_in(each)
