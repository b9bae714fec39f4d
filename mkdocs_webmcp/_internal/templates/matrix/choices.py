"""How a form's choices and a matrix's rows fit together."""

import itertools
import re
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from functools import cache

from mkdocs_webmcp._internal.backends.placeholders import names_in
from mkdocs_webmcp._internal.diagnostics import Reporter, shorten, suggest
from mkdocs_webmcp._internal.lookups import filters
from mkdocs_webmcp._internal.model.conditions import ALWAYS, NEVER, Condition, Test
from mkdocs_webmcp._internal.model.dependencies import Dependent
from mkdocs_webmcp._internal.model.field import CHOICE_TYPES, Field
from mkdocs_webmcp._internal.model.values import parse_boolean
from mkdocs_webmcp._internal.source.node import Node, texts_in
from mkdocs_webmcp._internal.source.tables.table import column_key
from mkdocs_webmcp._internal.templates.matrix.reach import Value
from mkdocs_webmcp._internal.templates.matrix.rows import PICKING_TYPES, MatrixError, Row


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
