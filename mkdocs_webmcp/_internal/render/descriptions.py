"""Conditions and constraints in words: for a parameter's description, and for a reader."""

from collections.abc import Iterator, Mapping

from mkdocs_webmcp._internal.markup import inline_markdown
from mkdocs_webmcp._internal.markup.strings import Strings
from mkdocs_webmcp._internal.model.conditions import Condition, Dependent, Test
from mkdocs_webmcp._internal.model.form import NUMBER_TYPES, TIME_TYPES, Field
from mkdocs_webmcp._internal.model.values import parse_boolean
from mkdocs_webmcp._internal.schema.attributes import parse_number

_MAX_TESTS_IN_A_SENTENCE = 12


def has_words(condition: Condition) -> bool:
    """A matrix's condition may have hundreds of tests, or none if the option has no row."""
    return 0 < len(condition.tests) <= _MAX_TESTS_IN_A_SENTENCE


def condition_words(condition: Condition, strings: Strings, *, for_people: bool) -> str:
    """People get labels. Agents get the names and values that they pass."""
    alternatives = [
        _joined([_test_words(test, strings, for_people) for test in tests], "both", strings)
        for tests in condition.alternatives
    ]
    if len(alternatives) > 1:
        are_long = (len(tests) > 1 for tests in condition.alternatives)
        pairs = zip(alternatives, are_long, strict=True)
        alternatives = [f"({words})" if is_long else words for words, is_long in pairs]
    return _joined(alternatives, "either", strings)


def _joined(parts: list[str], key: str, strings: Strings) -> str:
    # Filling in "{first} or {second}" for each part would be quadratic, so we join with " or ".
    between = strings[key].removeprefix("{first}").removesuffix("{second}")
    return between.join(parts)


def _test_words(test: Test, strings: Strings, for_people: bool) -> str:
    field = test.field
    name = field.caption if for_people else field.name
    if test.is_about_emptiness and field.type == "checkbox":
        if for_people:
            return strings.fill("is_ticked" if test.negated else "is_unticked", field=name)
        return strings.fill("is", field=name, value="true" if test.negated else "false")
    if test.is_about_emptiness:
        return strings.fill("is_filled" if test.negated else "is_empty", field=name)
    labels = {option.value: option.label for option in field.options} if for_people else {}
    values = [labels.get(value) or value or '""' for value in test.values]
    key = ("includes" if test.needs_all else "is") + ("_not" if test.negated else "")
    words = _joined(values, "both" if test.needs_all else "either", strings)
    return strings.fill(key, field=name, value=words)


def describe(
    dependent: Dependent,
    help_text: str,
    option_help: Mapping[str, str],
    strings: Strings,
    remark: str | None,
) -> str:
    """`remark` is the key of a text that the back end adds."""
    field = dependent.field
    parts = _own_words(field, help_text, option_help)
    parts += [*_conditions(dependent, strings), *_notes(field, strings)]
    return _sentences([*parts, strings[remark] if remark else ""])


def as_written(field: Field) -> str:
    """The part of a parameter's description that is the author's."""
    helps = {it.value: inline_markdown.help_text(it.help, str) for it in field.options if it.help}
    return _sentences(_own_words(field, inline_markdown.help_text(field.help or "", str), helps))


def _own_words(field: Field, help_text: str, option_help: Mapping[str, str]) -> list[str]:
    if field.description:
        return [field.description]
    return [field.caption, help_text, *(f"{value}: {text}" for value, text in option_help.items())]


def _sentences(parts: list[str]) -> str:
    *leading, last = filter(None, parts)
    ended = [part if part.endswith(tuple(".!?:。！？：\n")) else f"{part}." for part in leading]
    return " ".join([*ended, last.rstrip("\n")])


def _conditions(dependent: Dependent, strings: Strings) -> Iterator[str]:
    if not dependent.when.is_always_true:
        words = condition_words(dependent.when, strings, for_people=False)
        yield strings.fill("only_if", condition=words)
        if dependent.field.required:
            yield strings["required_then"]
    possible = {value: when for value, when in dependent.options.items() if when.tests}
    if never := [v for v, when in dependent.options.items() if not when.alternatives]:
        yield strings.fill("unavailable", option=" / ".join(never))
    if not all(map(has_words, possible.values())):
        fields = dict.fromkeys(test.field.name for when in possible.values() for test in when.tests)
        yield strings.fill("depends_on", fields=", ".join(fields))
        return
    by_condition: dict[str, list[str]] = {}
    for value, when in possible.items():
        by_condition.setdefault(condition_words(when, strings, for_people=False), []).append(value)
    for words, values in by_condition.items():
        yield strings.fill("option_if", option=" / ".join(values), condition=words)


def _notes(field: Field, strings: Strings) -> Iterator[str]:
    if field.minlength:
        yield strings.fill("min_length", min=field.minlength)
    if field.maxlength is not None:
        yield strings.fill("max_length", max=field.maxlength)
    if field.type in TIME_TYPES and field.min:
        yield strings.fill("earliest", min=field.min)
    if field.type in TIME_TYPES and field.max:
        yield strings.fill("latest", max=field.max)
    if field.type in NUMBER_TYPES:
        start = field.min or "".join(field.default)
        step = parse_number(field.step or "1")
        if step and (parse_number(start) or 0) % step:
            yield strings.fill("steps", step=field.step or "1", start=start)
    if field.type == "email" and field.multiple:
        yield strings["several_addresses"]
    if field.takes_list and field.required:
        yield strings["choose_one"]
    default = ", ".join(field.default)
    if field.type == "checkbox":
        default = "true" if parse_boolean(default) else ""
    if default and field.type != "password":
        yield strings.fill("default", value=default)
