"""How a field matches its column, and the cells that it would miss."""

import re
import unicodedata
from collections.abc import Collection, Iterable
from functools import partial

from mkdocs_webmcp._internal.diagnostics import Place, Reporter, shorten
from mkdocs_webmcp._internal.lookups.columns import Content
from mkdocs_webmcp._internal.lookups.values import BLANKS, TICK, truth_of
from mkdocs_webmcp._internal.model.form import (
    CHOICE_TYPES,
    NUMBER_TYPES,
    TEXT_TYPES,
    TIME_TYPES,
    Field,
    Option,
)
from mkdocs_webmcp._internal.model.values import misspelt

MAX_DERIVED_OPTIONS = 2_000
_SEPARATOR = re.compile(r"[,;|/\n、]")
_MATCHES = {
    **dict.fromkeys(TEXT_TYPES, "contains"),
    **dict.fromkeys(NUMBER_TYPES, "number"),
    **dict.fromkeys(TIME_TYPES, "moment"),
    "search": "anywhere",
    "checkbox": "truth",
}


def match_of(field: Field) -> str:
    return _MATCHES.get(field.type, "choice")


def completed(
    field: Field, column: Content, in_examples: list[str], at: Place, report: Reporter
) -> Field | None:
    """The field, with its column's values if it is a choice without options. None on a fault."""
    own = tuple(option.value for option in field.options)
    check = partial(_check_cells, field, column)
    column.memo.once(("check", field.name, field.type, own), check, report)
    if not field.step and (step := _step_for(field.type, column)):
        return field.model_copy(update={"step": step})
    if field.type not in CHOICE_TYPES or own:
        return field
    named = frozenset([*field.default, *in_examples])
    texts = ((text, Place(column.table.path, line)) for text, line in column.texts.items())
    options = column.memo.once(("options", named), partial(derived_options, texts, named), report)
    if not options:
        message = f"{column.table.path} has no values in the column '{field.name}'."
        report(at, "bad-data", message, "Add some, or give the field 'options'.")
        return None
    if len(options) > MAX_DERIVED_OPTIONS:
        message = (
            f"The column has more than the {MAX_DERIVED_OPTIONS:,} values that can be options."
        )
        report(at, "limit", message, "Make it a text field.")
        return None
    return field.model_copy(update={"options": options})


def _step_for(kind: str, column: Content) -> str | None:
    """By default a field takes only whole numbers or minutes, and would refuse `12.50`."""
    if kind == "number" and not all(float(text).is_integer() for text in column.numbers.values()):
        return "any"
    if kind in ("time", "datetime-local"):
        for ending, step in ((".000", "0.001"), (":00.000", "1")):
            if not all(moment.endswith(ending) for moment in column.moments.values()):
                return step
    return None


def _spelling(text: str) -> str:
    """Must agree with `spelling` in the runtime's `backends/lookup.js`."""
    return " ".join(unicodedata.normalize("NFC", text).split())


def choice_key(text: str) -> str:
    """Must agree with `choiceKey` in the runtime's `backends/lookup.js`."""
    return _spelling(unicodedata.normalize("NFKC", text)).upper().lower()


def derived_options(
    texts: Iterable[tuple[str, Place]], named: Collection[str], report: Reporter
) -> list[Option]:
    """One for each value, spelt as the declaration names it, or else as the file first does."""
    values: dict[str, str] = {}
    merged = None
    for written, at in texts:
        if not (text := written.strip()):
            continue
        key = _option_key(_spelling(text))
        first = values.setdefault(key, text)
        if _spelling(first) != _spelling(text) and not merged:
            merged = f"{shorten(first)} and {shorten(text)} count as one option."
            hint = "Spell them alike. If they differ, list both under the field's 'options'."
            report(at, "doubtful-data", merged, hint)
        if text in named:
            values[key] = text
        if len(values) > MAX_DERIVED_OPTIONS:
            break
    return [Option(value=value) for value in values.values()]


def _option_key(text: str) -> str:
    """`Linux`, `linux` and `LINUX` are one word. In `-V` or `MBps`, the case has a meaning."""
    is_word = sum(map(str.isalpha, text)) > 2 and not text.startswith("-")
    has_usual_case = text in (text.lower(), text.upper(), text.title(), text.capitalize())
    return text.upper().lower() if is_word and has_usual_case else text


def _check_cells(field: Field, column: Content, report: Reporter) -> None:
    """A row with a cell such as `01/02/2030` would silently be missing from the answers."""
    if field.type in CHOICE_TYPES:
        _check_for_lists(field, column, report)
    elif field.type == "checkbox":
        _check_truths(field, column, report)
    elif field.type in NUMBER_TYPES | TIME_TYPES:
        _check_values(field, column, report)


def _check_truths(field: Field, column: Content, report: Reporter) -> None:
    has_ticks = any(map(TICK.search, column.texts))
    for text, line in column.texts.items():
        # Beside a tick, an `x` may be a cross.
        if truth_of(text) is None or (has_ticks and text.strip().lower() == "x"):
            message = f"The checkbox '{field.name}' cannot tell whether {shorten(text)} is true."
            hint = "Write true or false, or make the field a select."
            report(Place(column.table.path, line), "bad-data", message, hint)
            return


def _check_values(field: Field, column: Content, report: Reporter) -> None:
    read = column.numbers if field.type in NUMBER_TYPES else column.moments
    odd = [t for t in column.texts if t not in read and t.strip().lower() not in BLANKS]
    # Among values, a word such as `varies` is rightly matched by none.
    lost = [text for text in odd if not read or any(map(str.isdigit, text))]
    if not odd:
        return
    first = (lost or odd)[0]
    message = f"The {field.type} field '{field.name}' can never match {shorten(first)}."
    hint = misspelt(field.type, "")[1]
    if field.type in NUMBER_TYPES and re.fullmatch(r"-?\d{1,3}[.,]\d{3}", first):
        message = f"In {shorten(first)}, the mark could set off thousands or decimals."
        hint = f"Write {re.sub('[.,]', '', first)} or {first.replace(',', '.')}0."
    at = Place(column.table.path, column.texts[first])
    report(at, "bad-data" if lost else "unmatchable-cell", message, hint)


def _check_for_lists(field: Field, column: Content, report: Reporter) -> None:
    if column.is_split:
        return
    own = {choice_key(option.value) for option in field.options}
    known = own or {choice_key(text) for text in column.texts} - {""}
    for text, line in column.texts.items():
        if not (separator := _SEPARATOR.search(text.strip())) or choice_key(text) in own:
            continue
        items = [choice_key(item) in known for item in text.split(separator[0])]
        # A slash is often part of a name, as in `TCP/IP` beside `TCP`.
        if all(items) if separator[0] == "/" else any(items):
            mark = separator[0].replace("\n", r"\n")
            report(
                Place(column.table.path, line),
                "bad-data",
                f"{shorten(text)} looks like a list, but '{field.name}' takes it as one value.",
                f"""Under 'columns', write '{{name: {field.name}, split: "{mark}"}}', """
                "or 'split: false' if it is one value. List the other columns to show there too.",
            )
            return
