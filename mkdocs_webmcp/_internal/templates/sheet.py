"""A template's sheet: each of its answers, under the choices that give it."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from itertools import islice, takewhile

from mkdocs_webmcp._internal.markup.direction import isolated
from mkdocs_webmcp._internal.markup.html import length_of
from mkdocs_webmcp._internal.markup.strings import Strings
from mkdocs_webmcp._internal.model.boxes import Bits, Index, Space, TooMuchWorkError
from mkdocs_webmcp._internal.model.conditions import ALWAYS, MAX_WORK, Dependent, FormSpace
from mkdocs_webmcp._internal.schema import Json
from mkdocs_webmcp._internal.templates.answers import Answerer, Combination
from mkdocs_webmcp._internal.templates.answers.fields import Field
from mkdocs_webmcp._internal.templates.answers.template import Shown
from mkdocs_webmcp._internal.templates.answers.values import Entry, holds, to_text
from mkdocs_webmcp._internal.templates.drawing import in_sheet

MAX_COMBINATIONS = 2000
MAX_CHARACTERS = 20_000
_MAX_OPTIONS_TRIED = 50_000
"""Each change in a partial sheet goes through all the form's options, so this bounds the work."""
_MAX_WAYS_TRIED = 20
"""A way to an option fails if it needs a text that the sheet does not have."""

Row = tuple[Entry | None, ...]
"""What each choice field holds in one combination. None if the field does not apply."""


class Sheet:
    def __init__(
        self, answerer: Answerer, run: Json, dependents: Iterable[Dependent], strings: Strings
    ) -> None:
        self._answerer, self._strings = answerer, strings
        self._dependents = {each.field.name: each for each in dependents}
        self._fields = [field for field in answerer.fields.values() if field.is_choice]
        own = {it["name"]: it["own"]["when"] for it in run["conditions"] if "own" in it}
        self._names = [field.name for field in self._fields]
        self._conditions = {n: own[name] for n, name in enumerate(self._names) if name in own}
        self._has_too_many_cases = len(run["settings"]["cases"]) > MAX_COMBINATIONS
        self._written: dict[Shown, str] = {}

    def html(self) -> str:
        # Each case has a combination of its own, so those of a big matrix need no counting.
        count = 1 if self._has_too_many_cases else MAX_COMBINATIONS + 1
        tried = list(islice(self._answerer.combinations(), count))
        entries, is_whole = self._entries(tried) if len(tried) < count else ([], False)
        if not is_whole:
            tried = list(self._near_the_default())
            entries = self._entries(tried)[0]
            entries.insert(0, f"<p>{isolated(self._strings['sheet_partial'])}</p>")
        return "\n".join([*self._typed_values(tried), *entries])

    def _entries(self, combinations: Iterable[Combination]) -> tuple[list[str], bool]:
        """As many as there is room for, but at least one, and whether all had room."""
        by_answer: dict[str, list[Row]] = {}
        answer_of: dict[Row, str] = {}
        room = MAX_CHARACTERS
        for combination in combinations:
            shown = self._answerer.shown(combination)
            if (answer := self._written.get(shown)) is None:
                answer = self._written[shown] = in_sheet(shown)
            answer_of[row := self._row(combination)] = answer
            if answer not in by_answer:
                room -= length_of(answer) + self._shortest_term(row, answer_of)
            by_answer.setdefault(answer, []).append(row)
            if room < 0:
                break

        space = self._space(answer_of)
        entries: list[str] = []
        length = 0
        for answer, rows in by_answer.items():
            entry = f'<div class="webmcp-answer">{self._term(space, rows)}{answer}</div>'
            length += length_of(entry)
            if length > MAX_CHARACTERS:
                return entries or [entry], False
            entries.append(entry)
        return entries, room >= 0

    def _shortest_term(self, row: Row, answer_of: dict[Row, str]) -> int:
        """A bound that ends a hopeless sheet early: a term names each field that makes a change."""
        first, answer = next(iter(answer_of)), answer_of[row]
        return sum(
            len(f"{field.label}: x ·")
            for at, field in enumerate(self._fields)
            if answer_of.get((*row[:at], first[at], *row[at + 1 :]), answer) != answer
        )

    def _row(self, combination: Combination) -> Row:
        row: list[Entry | None] = list(map(combination.held.__getitem__, self._names))
        for place, when in self._conditions.items():
            if not (row[place] or holds(when, combination.held)):
                row[place] = None
        return tuple(row)

    def _space(self, rows: Collection[Row]) -> Space:
        values = {}
        for index, field in enumerate(self._fields):
            may_be_empty = field.is_boolean or any(row[index] == () for row in rows)
            values[field.name] = [*filter(None, field.ticked), *([""] if may_be_empty else [])]
        return Space(values, lists={field.name for field in self._fields if field.takes_several})

    def _term(self, space: Space, rows: Iterable[Row]) -> str:
        """Names exactly these combinations, with one line for each alternative."""
        first, *others = (
            " · ".join(
                self._words(field, bits, box)
                for field, bits in zip(self._fields, space.fields.values(), strict=True)
                if bits.every & ~box
            )
            for box in space.merged(map(space.holding, rows))
        )
        lines = [first, *(self._strings.fill("either", first="", second=it) for it in others)]
        words = "<br>\n".join(f"<strong>{isolated(line.strip())}</strong>" for line in lines)
        return f'<p class="webmcp-term">{words}</p>\n' if first else ""

    def _words(self, field: Field, bits: Bits, box: int) -> str:
        strings, settled = self._strings, bits.settled(box) if bits.is_list else {}
        if 0 < len(settled) < len(bits.values):
            return " · ".join(
                strings.fill(key, field=field.label, value=field.caption(value))
                for key, wanted in (("includes", True), ("includes_not", False))
                for value, is_on in settled.items()
                if is_on == wanted
            )
        values = ([v for v in settled if settled[v]] or [""]) if settled else bits.allowed(box)
        if field.type == "checkbox":
            return f"{field.label}: {strings['ticked' if any(values) else 'unticked']}"
        *first, last = (field.caption(value) or strings["nothing_chosen"] for value in values)
        if first:
            last = strings.fill(
                "both" if settled else "either", first=", ".join(first), second=last
            )
        return f"{field.label}: {last}"

    def _near_the_default(self) -> Iterator[Combination]:
        """The default, and each option changed alone or with the choices that it needs."""
        yield (start := self._answerer.default_input)
        options = sum(len(field.options) or 1 for field in self._fields) or 1
        for field, value in islice(self._changes(), _MAX_OPTIONS_TRIED // options):
            held = start.held[field.name]
            chosen = {*held} ^ {value} if field.is_list or field.is_boolean else {value}
            found = self._answerer.holding({field.name: _entry(field, chosen)})
            if found is None and value and value not in held:
                ways = (way | {field.name: (value,)} for way in self._ways_to(field.name, value))
                found = next(
                    (it for it in map(self._answerer.holding, ways) if it is not None), None
                )
            if found is not None:
                yield found

    def _changes(self) -> Iterator[tuple[Field, str]]:
        # Short lists come first, so that a long one does not take all the room.
        for field in sorted(self._fields, key=lambda field: len(field.options)):
            held = self._answerer.default_input.held[field.name] or ("",)
            for value in field.ticked:
                if field.is_list or field.is_boolean or value not in held:
                    yield field, value

    @cached_property
    def _states(self) -> tuple[FormSpace, Index]:
        """Those of the fields that conditions ask about, and those that no valid form is in."""
        dependents = list(self._dependents.values())
        conditions = [when for each in dependents for when in each.conditions]
        space = FormSpace(dependents, conditions, MAX_WORK, every_option=True)
        return space, Index(space, space.impossible)

    def _ways_to(self, name: str, value: str) -> Iterator[dict[str, Entry]]:
        """Earlier choices that make an option available. Each stays at its default if it can."""
        dependent, start = self._dependents[name], self._answerer.default_input.held
        earlier = list(takewhile(lambda it: it.name != name, self._answerer.fields.values()))
        with suppress(TooMuchWorkError):
            space, impossible = self._states
            asked = [field for field in earlier if field.name in space.fields]
            offered = space.of(dependent.options.get(value, ALWAYS))
            wanted = space.common(space.of(dependent.when), offered)
            for box in islice(impossible.outside(wanted, before=len(asked)), _MAX_WAYS_TRIED):
                yield {
                    field.name: _nearest(field, space.fields[field.name], box, start[field.name])
                    for field in asked
                    if field.is_choice
                }

    def _typed_values(self, combinations: list[Combination]) -> list[str]:
        """Says what the text fields stand at, so that the reader knows what to replace."""
        typed = [
            f"{isolated(field.label)}: <code>{isolated(to_text(value))}</code>"
            for name, field in self._answerer.fields.items()
            if not field.is_choice
            for value in islice((each[name] for each in combinations if name in each), 1)
        ]
        return [f"<p>{' · '.join(typed)}</p>"] if typed else []


def _entry(field: Field, chosen: Iterable[str]) -> Entry:
    return tuple(sorted(filter(None, chosen), key=lambda value: field.places.get(value, 0)))


def _nearest(field: Field, bits: Bits, box: int, default: Entry) -> Entry:
    """What the box lets a choice hold, and differs least from its default."""
    if bits.is_list:
        is_on = dict.fromkeys(default, True) | bits.settled(box)
        return _entry(field, filter(is_on.get, is_on))
    if box & bits.holding(default):
        return default
    first = bits.allowed(box)[0]
    return field.ticked if first and field.is_boolean else _entry(field, [first])
