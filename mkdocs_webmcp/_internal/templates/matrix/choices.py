"""How a form's choices and a matrix's rows fit together.

`Choice` matches one field with its column. `Reach` works out which rows some choices reach, and
which options lead to a case from the earlier choices.
"""

import itertools
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cache, reduce
from itertools import chain
from operator import or_

from mkdocs_webmcp._internal.backends.placeholders import names_in
from mkdocs_webmcp._internal.diagnostics import Reporter, shorten, suggest
from mkdocs_webmcp._internal.lookups import filters
from mkdocs_webmcp._internal.model.boxes import OTHER, Index
from mkdocs_webmcp._internal.model.conditions import (
    ALWAYS,
    MAX_WORK,
    NEVER,
    Condition,
    Dependent,
    FormSpace,
    Test,
)
from mkdocs_webmcp._internal.model.form import CHOICE_TYPES, Field
from mkdocs_webmcp._internal.model.values import parse_boolean
from mkdocs_webmcp._internal.source import Node, texts_in
from mkdocs_webmcp._internal.source.tables import column_key
from mkdocs_webmcp._internal.templates.matrix.rows import PICKING_TYPES, MatrixError, Row

Value = tuple[str, str]
"""The name of a field, and one of its options."""

_MAX_NAMED = 2
"""'Linux or macOS' tells a reader what to choose, and so beats the shorter 'not Windows'."""


class Reach:
    """Takes the conditions of all the cases in order. A case is known by its place among them."""

    def __init__(self, dependents: Sequence[Dependent], conditions: Sequence[Condition]) -> None:
        self._space = space = FormSpace(dependents, conditions, MAX_WORK, every_option=True)
        self._conditions = conditions
        self.boxes = list(map(space.of, conditions))
        self._offered = space.every
        self.lost: set[Value] = set()

    def settle(self, answering: Collection[int], optional: set[Value]) -> set[int]:
        """Those of the cases with an answer that can win.

        An `optional` option is lost unless a case that names it wins with it. A row for any value
        may have won with that option alone, so this goes on until no more is lost.
        """
        space = self._space
        self._covers_all = any(self._conditions[number].is_always_true for number in answering)
        sets = (boxes if number in answering else [] for number, boxes in enumerate(self.boxes))
        self._index = Index(space, [chain(*space.impossible), *sets])
        while True:
            winners = {number for number in answering if self.wins(number, self._offered)}
            unused = optional - self.lost
            for number in winners:
                for value in unused.intersection(self._named(number)):
                    if self.wins(number, self._offered & space.having(*value)[0]):
                        unused.remove(value)
            if not unused:
                return winners
            self.lost |= unused
            for value in (each for each in unused if each[0] in space.fields):
                self._offered &= space.having(*value, negated=True)[0]

    def _named(self, number: int) -> list[Value]:
        return [(t.field.name, value) for t in self._conditions[number].tests for value in t.values]

    def wins(self, number: int, within: int = -1) -> bool:
        """Whether a valid form in that box meets this case's condition, and no earlier one's."""
        boxes = self._space.common(self.boxes[number], [within])
        return any(self._index.outside(boxes, before=number + 1))

    def condition(self, number: int) -> Condition:
        """The case's condition, without the name of any option that is lost."""
        if self.lost.isdisjoint(self._named(number)):
            return self._conditions[number]
        return self._condition(
            self._space.common(self.boxes[number], [self._offered]), self._offered
        )

    def needs(self, winners: Collection[int]) -> dict[Value, Condition]:
        """What each option needs besides the author's own conditions, unless that is nothing."""
        if self._covers_all:
            return {}
        space, needs, later = self._space, {}, 0
        boxes = space.common(
            [box for n in sorted(winners) for box in self.boxes[n]], [self._offered]
        )
        covered = list(self._index.outside(boxes, before=1))
        occurring = reduce(or_, covered, 0)
        for dependent in reversed(space.dependents):
            name = dependent.field.name
            covered = list(dict.fromkeys(box | later for box in covered))
            shown = Index(space, [space.common(covered, space.of(dependent.when))])
            later |= space.fields[name].every
            earlier = space.merged(box | later for box in shown.inside(space.every))
            everywhere = Index(space, [earlier])
            for value in (option.value for option in dependent.field.options):
                holds = [box | later for box in shown.inside(*space.having(name, value))]
                own = dependent.options.get(value)
                asked = Index(space, [space.common(earlier, space.of(own))]) if own else everywhere
                when = self._condition(self._shortest(holds, asked), occurring)
                if not when.is_always_true:
                    needs[name, value] = when
        return needs

    def _shortest(self, holds: list[int], asked: Index) -> list[int]:
        """A condition is tried only in the states `asked`, so it may hold in any other."""
        space = self._space
        widest_first = sorted(space.axes, key=int.bit_count, reverse=True)
        holds = min(space.merged(holds), space.merged(holds, widest_first), key=len)
        index = Index(space, [holds])
        fits = cache(lambda box: not any(index.outside(asked.inside(box))))
        grown = []
        for box in holds:
            for axis in widest_first:
                if axis & ~box and fits(box | axis):
                    box |= axis
            grown.append(box)
        return space.merged(grown)

    def _condition(self, boxes: Iterable[int], occurring: int) -> Condition:
        """It names only values that are among the `occurring` bits."""
        fields = [each.field for each in self._space.dependents]
        tests = ((t for f in fields for t in self._tests(f, box, occurring)) for box in boxes)
        return Condition(tuple(map(tuple, tests)))

    def _tests(self, field: Field, box: int, occurring: int) -> list[Test]:
        bits = self._space.fields[field.name]
        if not bits.every & occurring & ~box:
            return []
        if bits.is_list:
            settled, fixed = bits.settled(box), bits.settled(occurring)
            if len(settled) == len(bits.values) and not any(settled.values()):
                return [Test(field, ("",))]
            return [Test(field, (v,), True, not on) for v, on in settled.items() if v not in fixed]
        taken, rest = box & bits.every, occurring & bits.every & ~box
        other = 0 if field.options else bits.holding([OTHER])
        is_long = taken.bit_count() > max(rest.bit_count(), _MAX_NAMED) and not rest & other
        negated = is_long or bool(taken & other)
        return [Test(field, tuple(bits.allowed(rest if negated else taken)), negated=negated)]


class Choice:
    """A field as it picks rows. If it declares no options, it gets them from the rows."""

    def __init__(
        self, field: Field, rows: Sequence[Row], named: Collection[str], report: Reporter
    ) -> None:
        self._places: dict[str, Node] = {}
        column = column_key(field.name)
        for row in rows:
            for text in row.wanted.get(field.name, ()):
                self._places.setdefault(text, row.cells[column])
        self.derived: set[str] = set()
        if field.type in CHOICE_TYPES and not field.options:
            options = filters.derived_options(self._places.items(), named, report)
            self.derived = {option.value for option in options}
            field = field.model_copy(update={"options": options})
        self.field = field
        self._by_key: dict[str, list[str]] = defaultdict(list)
        for value in dict.fromkeys([*(option.value for option in field.options), ""]):
            self._by_key[filters.choice_key(value)].append(value)
        self.match = cache(self._match)

    def _match(self, texts: tuple[str, ...]) -> tuple[list[Test], list[str]]:
        """The tests of which one holds where the field has such a value, and the unknown values."""
        field = self.field
        if field.type == "checkbox":
            states = {False, True}.intersection(map(parse_boolean, texts))
            unknown = [text for text in texts if parse_boolean(text) is None]
            return [Test(field, ("",), negated=is_ticked) for is_ticked in sorted(states)], unknown
        # CSV has no lists, so people write `linux, mac` there.
        items = tuple(filter(None, re.split(r"\s*[,;|]\s*", texts[0])))
        if len(texts) == 1 and not self._options(texts[0]) and any(map(self._options, items)):
            texts = items
        values = tuple(dict.fromkeys(value for text in texts for value in self._options(text)))
        groups = [(value,) for value in values] if field.takes_list else [values]
        found = [Test(field, group, needs_all=field.takes_list) for group in groups if group]
        return found, [text for text in texts if not self._options(text)]

    def _options(self, text: str) -> list[str]:
        """As in a lookup, case matters only where it is all that tells two options apart."""
        alike = self._by_key.get(filters.choice_key(text), [])
        return [text] if text in alike else alike

    def completed(
        self, own: Dependent, needs: Mapping[Value, Condition], lost: Collection[Value]
    ) -> Field:
        """The field with the options that are left, and all their conditions."""
        options = [
            option.model_copy(update={"when": own.options.get(option.value, ALWAYS) & needs[key]})
            if key in needs
            else option
            for option in self.field.options
            if (key := (self.field.name, option.value)) not in lost
        ]
        return own.field.model_copy(update={"options": options}) if own.field.options else own.field

    def check(self, field: Field, named: Collection[str], at: Node, report: Reporter) -> None:
        """Report the default and the options of the completed field that the data lacks."""
        in_data = self._places
        covered = {option.value for option in field.options if option.when != NEVER}
        others = [text for text in in_data if covered.isdisjoint(self._options(text))]
        for value in field.default if field.options else ():
            if value and value not in covered:
                message = f"No row gives a result for the default, {shorten(value)}."
                hint = suggest(value, (each for each in in_data if each != value))
                report(at.child("default"), "invalid-value", message, hint)
        in_rows = {value for text in in_data for value in self._options(text)}
        for value in (each.value for each in field.options if each.value not in field.default):
            is_misspelt = value and others and value not in in_rows
            hint = suggest(value, others) if is_misspelt else "Remove the option."
            if value not in covered:
                message = f"No row gives a result for {shorten(value)}, so nobody can choose it."
                report(at.child("options"), "never-holds", message, hint)
            elif is_misspelt and value not in named:
                # Another case covers the option, which would hide that it is misspelt.
                message = f"No row names {shorten(value)}, and some rows name no option."
                report(at.child("options"), "never-holds", message, hint)


def read_choices(
    fields: Sequence[Field], rows: Sequence[Row], named: Collection[str], at: Node, report: Reporter
) -> dict[str, Choice]:
    """`named` are the values that the declaration names, and `at` is its list of fields."""
    choices = {field.name: Choice(field, rows, named, report) for field in fields if field.options}
    for name, choice in choices.items():
        rows = [row for row in rows if name not in row.wanted or choice.match(row.wanted[name])[0]]
    for index, field in enumerate(fields):
        if not field.options:
            choices[field.name] = choice = Choice(field, rows, named, report)
            if len(choice.field.options) > (limit := filters.MAX_DERIVED_OPTIONS):
                message = f"The rows give '{field.name}' more than {limit:,} options."
                hint = "List those that you want under 'options', and add 'other_rows: skip'."
                report(at.child(index), "limit", message, hint)
    return choices


def condition_of(row: Row, choices: Mapping[str, Choice]) -> Condition:
    tests = (choices[name].match(texts)[0] for name, texts in row.wanted.items())
    return Condition(tuple(itertools.product(*tests)))


def unknown_value(row: Row, choices: Mapping[str, Choice]) -> MatrixError | None:
    for name, texts in row.wanted.items():
        # A derived option is unknown only in a row that has another fault.
        field, unknown = choices[name].field, choices[name].match(texts)[1]
        if unknown and not choices[name].derived and (field.options or field.type == "checkbox"):
            options = [option.value for option in field.options] or ["true", "false"]
            message = f"{shorten(unknown[0])} is not an option of '{name}'."
            return MatrixError(row.cells[column_key(name)], message, suggest(unknown[0], options))
    return None


def check_idle(
    fields: Sequence[Field],
    form: Node,
    all_rows: Sequence[Row],
    table: Sequence[Row],
    shown: Collection[str],
    skips: bool,
) -> None:
    """A choice under another name than its column's would give one row for all of its options.

    So where the table has a column that it could mean, a choice that picks no rows must have
    another use, and no two rows may differ in that column alone. `shown` are those that texts use.
    """
    columns = dict.fromkeys(column for row in table for column in row.cells)
    taken = {column_key(field.name) for field in fields}
    picking = {name for row in all_rows for name in row.wanted}
    for index, field in enumerate(fields):
        name, spare = field.name, [column for column in columns if column not in taken]
        if field.type not in PICKING_TYPES or name in picking or column_key(name) in columns:
            continue
        if is_used := _is_used(name, form, all_rows):
            firsts: dict[object, Row] = {}
            pairs = ((firsts.setdefault(tuple(row.wanted.items()), row), row) for row in table)
            twins = [(first, row) for first, row in pairs if first is not row and not skips]
            spare = [it for it in spare if any(_keys(a, it) != _keys(b, it) for a, b in twins)]
        options = {filters.choice_key(option.value) for option in field.options if option.value}
        alike = [column for column in spare if any(options & _keys(row, column) for row in table)]
        if meant := alike or [column for column in spare if column not in shown]:
            message = f"No column of {table[0].at.path} is named '{name}', so it picks no rows."
            other = "add 'other_rows: skip' to take the first row" if is_used else "remove it"
            hint = f"Name the field as its column, {' or '.join(map(shorten, meant[:12]))}"
            raise MatrixError(form.child("fields", index, "name"), message, f"{hint}, or {other}.")


def _is_used(name: str, form: Node, rows: Sequence[Row]) -> bool:
    """Whether a condition or a placeholder names the field."""
    asked = ((*path, text) for path, text in texts_in(form.value) if {"when", "each"} & {*path})
    braced = names_in([form.value, [row.at.value for row in rows]])
    return any(name in it for it in asked) or any(f"{it}.".startswith(f"{name}.") for it in braced)


def _keys(row: Row, column: str) -> set[str]:
    texts = texts_in(row.cells[column].value) if column in row.cells else ()
    return {filters.choice_key(text) for _, text in texts}
