"""Makes a section's sets of content tabs into the form's choices."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import count

from selectolax.lexbor import LexborNode

from mkdocs_webmcp._internal.diagnostics import Reporter, shorten, suggest
from mkdocs_webmcp._internal.model.checks import check_field
from mkdocs_webmcp._internal.model.field import Field, Option
from mkdocs_webmcp._internal.page_text.content import panels_and_labels, words_of
from mkdocs_webmcp._internal.source.node import Node

Labels = tuple[str, ...]
"""Those of one set. A tab that shows only an icon has the empty label, which nobody can choose."""


def labels_of(tabs: LexborNode) -> Labels:
    return tuple(map(words_of, panels_and_labels(tabs)[1]))


def with_choices(
    declared: Sequence[Field], section: LexborNode, at: Node, report: Reporter, *, is_shared: bool
) -> tuple[list[Field], dict[Labels, str]]:
    """The form's fields, and the name of the field that chooses in each set."""
    sets = list(dict.fromkeys(filter(any, map(labels_of, section.css(".tabbed-set")))))
    owners: dict[Labels, str] = {}
    choices = [(index, field) for index, field in enumerate(declared) if not field.replaces]
    for index, field in choices:
        free = [labels for labels in sets if labels not in owners]
        captions = {option.caption for option in field.options}
        owners |= {labels: field.name for labels in free if captions.intersection(labels)}
        if not is_shared:
            _check_options(field, free, at.child(index), report)

    fields = list(declared)
    if is_shared or report.failed:
        return fields, owners
    names = {field.name for field in declared}
    left = _groups([labels for labels in sets if labels not in owners])

    def taking(field: Field, group: list[Labels]) -> Field:
        owners.update(dict.fromkeys(group, field.name))
        options = [Option(value=label) for label in _all_labels(group)]
        return field.model_copy(update={"options": options})

    for index, field in choices:
        if field.options:
            continue
        if group := next(left, None):
            fields[index] = taking(field, group)
            check_field(fields[index], at.child(index), report)
        else:
            message = f"The section has no tabs {'left ' * bool(sets)}for the field '{field.name}'."
            hint = "Remove the field. If it stands for a text in the code, add 'replaces: …'."
            report(at.child(index), "not-on-page", message, hint)
    numbered = (f"choice_{number}" if number > 1 else "choice" for number in count(1))
    unused = (name for name in numbered if name not in names)
    return fields + [taking(Field(name=next(unused), type="radio"), it) for it in left], owners


def _check_options(field: Field, free: list[Labels], at: Node, report: Reporter) -> None:
    labels = _all_labels(free)
    for number, option in enumerate(field.options):
        if option.value and option.caption not in labels:
            message = f"The section has no tab {shorten(option.caption)} for '{field.name}'."
            hint = "If the field stands for a text in the code, add 'replaces: …'."
            hint = f"{suggest(option.caption, labels)} {hint}" if labels else hint
            report(at.child("options", number), "not-on-page", message, hint)
            return


def _all_labels(sets: list[Labels]) -> dict[str, None]:
    return dict.fromkeys(label for labels in sets for label in labels if label)


def _groups(sets: list[Labels]) -> Iterator[list[Labels]]:
    """Sets that share a label, directly or through other sets. All stay in the page's order."""
    having = defaultdict(list)
    for number, labels in enumerate(sets):
        for label in filter(None, labels):
            having[label].append(number)
    grouped: set[int] = set()
    for first in (number for number in range(len(sets)) if number not in grouped):
        group, waiting = set(), [first]
        while waiting:
            if (number := waiting.pop()) not in group:
                group.add(number)
                waiting += (other for label in sets[number] for other in having.pop(label, ()))
        grouped |= group
        yield [sets[number] for number in sorted(group)]
