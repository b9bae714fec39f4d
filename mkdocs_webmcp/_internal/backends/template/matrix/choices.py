"""How a form's choices and a matrix's rows fit together."""

import itertools
import re
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from functools import cache

from mkdocs_webmcp._internal.backends.lookup import filters
from mkdocs_webmcp._internal.backends.template.matrix.rows import MatrixError, Row
from mkdocs_webmcp._internal.diagnostics import Reporter, shorten, suggest
from mkdocs_webmcp._internal.model.conditions import NEVER, Condition, Test
from mkdocs_webmcp._internal.model.field import CHOICE_TYPES, Field
from mkdocs_webmcp._internal.model.values import parse_boolean
from mkdocs_webmcp._internal.source.node import Node, texts_in
from mkdocs_webmcp._internal.source.tables.table import column_key


class Choice:
    """A field as it picks rows. If it declares no options, it gets them from the rows."""

    def __init__(
        self, field: Field, rows: Sequence[Row], named: Collection[str], report: Reporter
    ) -> None:
        self._places: dict[str, Node] = {}
        for row in rows:
            for text in row.wanted.get(field.name, ()):
                self._places.setdefault(text, row.cells[column_key(field.name)])
        self.is_derived = field.type in CHOICE_TYPES and not field.options
        if self.is_derived:
            options = filters.derived_options(self._places.items(), named, report)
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
            ticked = {text: parse_boolean(text) for text in texts}
            tests = {
                Test(field, ("",), negated=it): None for it in ticked.values() if it is not None
            }
            return list(tests), [text for text in texts if ticked[text] is None]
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

    def check(
        self,
        field: Field,
        needs: Mapping[str, Condition],
        named: Collection[str],
        at: Node,
        report: Reporter,
    ) -> None:
        """Report the default and the options that the data lacks. `field` is the completed one."""
        in_data = self._places
        covered = {each.value for each in field.options if needs.get(each.value) != NEVER}
        others = [text for text in in_data if covered.isdisjoint(self._options(text))]
        for value in field.default if field.options else ():
            if value and value not in covered:
                message = (
                    f"No row gives a result for {shorten(value)}, the default of '{field.name}'."
                )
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
        choice = choices[name]
        if not choice.is_derived and (unknown := choice.match(texts)[1]):
            options = [option.value for option in choice.field.options] or ["true", "false"]
            message = f"{shorten(unknown[0])} is not an option of '{name}'."
            return MatrixError(row.cells[column_key(name)], message, suggest(unknown[0], options))
    return None


def meant_columns(
    field: Field, rows: Sequence[Row], spare: Mapping[str, bool], is_used: bool
) -> list[str]:
    """The columns by which a choice that is named as none may be meant to pick the rows.

    `spare` are those that no field picks by, each with whether a text shows it. A choice that has
    another use is in doubt only where such a column is all that tells two rows apart.
    """

    def keys(row: Row, column: str) -> set[str]:
        texts = texts_in(row.cells[column].value) if column in row.cells else ()
        return {filters.choice_key(text) for _, text in texts}

    if is_used:
        firsts: dict[object, Row] = {}
        pairs = [(firsts.setdefault(tuple(row.wanted.items()), row), row) for row in rows]
        twins = [(first, row) for first, row in pairs if first is not row]
        spare = {c: spare[c] for c in spare if any(keys(a, c) != keys(b, c) for a, b in twins)}
    options = {filters.choice_key(option.value) for option in field.options if option.value}
    alike = [column for column in spare if any(options & keys(row, column) for row in rows)]
    return alike or [column for column, is_shown in spare.items() if not is_shown]
