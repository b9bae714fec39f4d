"""The controls of a field, and the values that the `field.html` partial gets."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from markupsafe import Markup

from mkdocs_webmcp._internal.markup.direction import isolated_parts, option_label
from mkdocs_webmcp._internal.markup.html import Tag, as_markup, tag, templated
from mkdocs_webmcp._internal.model.form import Field
from mkdocs_webmcp._internal.model.values import parse_boolean
from mkdocs_webmcp._internal.schema.dom import Element

_AS_IN_HTML = (
    "placeholder", "multiple", "pattern", "min", "max", "step", "minlength", "maxlength",
    "autocomplete", "accept",
)  # fmt: skip

_OPTION_HELP = "webmcp-help webmcp-option-help"


@dataclass(slots=True)
class FieldView:
    id: str
    name: str
    type: str
    label: str
    help: Markup
    is_group: bool
    attributes: Mapping[str, object]
    control: Markup
    element: Element
    """The control, or the group's fieldset, for the schema reader."""


def field_view(
    field: Field,
    id: str,
    help: Markup,
    option_help: Mapping[str, Markup],
    description: str,
    *,
    blank: str,
    starts_hidden: bool,
    is_unseen: bool,
) -> FieldView:
    is_group = field.type in ("radio", "checkboxes")
    for_agents = {"toolparamdescription": description, "toolparamtitle": field.title}
    described = {"aria-describedby": f"{id}-help {id}-error" if help else f"{id}-error"}
    wrapper: dict[str, object] = {
        "class": "webmcp-field",
        "data-required": field.required,
        "data-inactive": starts_hidden,
        "data-unseen": is_unseen,
    }
    # A conditional field gets no `required`, or the schema would demand it of every call.
    required = field.required and not field.when
    if is_group:
        wrapper |= described | for_agents
        boxes = _boxes(field, id, required, for_agents, option_help)
        choices = tag("div", {"class": "webmcp-choices"}, *boxes)
        control, element = as_markup(choices), templated("fieldset", wrapper, [choices])
    else:
        common: dict[str, object] = {"name": field.name, "required": required}
        common |= {key: value for key in _AS_IN_HTML if (value := getattr(field, key)) is not None}
        common |= for_agents if field.is_parameter else {}
        name, own, content = _control(field, common, blank)
        element = tag(name, {"id": id, **own, **described}, *content)
        control = as_markup(element, *_after_control(field, option_help))
    if _holder(help) == "div" and field.type != "checkbox":
        # Partials put the help into a paragraph, so one with a code block comes with the control.
        block = tag("div", {"class": "webmcp-help", "id": f"{id}-help"}, help)
        control, help = as_markup(block) + control, Markup()
    return FieldView(
        id, field.name, field.type, field.caption, help, is_group, wrapper, control, element
    )


def _holder(help: Markup) -> str:
    """A paragraph cannot hold a code block."""
    return "div" if "<pre>" in help else "p"


def _control(
    field: Field, common: dict[str, object], blank: str
) -> tuple[str, dict[str, object], Sequence[Tag | str]]:
    """The element's name, attributes and content."""
    default = field.default[0] if field.default else None
    if field.type == "textarea":
        # The parser drops one line break after the start tag.
        text = f"\n{default}" if default and default.startswith("\n") else default or ""
        return "textarea", common | {"rows": field.rows or 4}, [text]
    if field.type == "select":
        return "select", common, _options(field, blank) or [""]
    if field.type == "checkbox":
        state: dict[str, object] = {"checked": parse_boolean(default or "")}
    else:
        state = {"value": default}
    return "input", {"type": field.type, **common, **state}, []


def _after_control(field: Field, option_help: Mapping[str, Markup]) -> Iterator[Tag]:
    for option in field.options if option_help else ():
        if help := option_help.get(option.value):
            yield tag(_holder(help), {"class": _OPTION_HELP}, f"{option.caption}: ", help)
    if field.type == "range":
        yield tag("span", {"class": "webmcp-reading", "aria-hidden": "true"}, "")


def has_blank_option(field: Field) -> bool:
    # Chromium would offer a blank option to agents as a valid choice. So a required select has
    # none, and the runtime clears its selection instead.
    may_be_empty = field.type == "select" and not (
        field.required or field.multiple or field.default
    )
    return may_be_empty and all(option.value for option in field.options)


def _options(field: Field, blank_label: str) -> list[Tag]:
    blank = [("", blank_label)] if has_blank_option(field) else []
    options = [(option.value, option.caption) for option in field.options]
    return _option_tags((*blank, *options), frozenset(field.default))


# Forms on many pages may take the same long list from a data file.
@lru_cache(maxsize=16)
def _option_tags(options: tuple[tuple[str, str], ...], chosen: frozenset[str]) -> list[Tag]:
    return [
        tag(
            "option", {"value": v, "label": option_label(caption), "selected": v in chosen}, caption
        )
        for v, caption in options
    ]


def _boxes(
    field: Field,
    id: str,
    required: bool,
    for_agents: Mapping[str, object],
    option_help: Mapping[str, Markup],
) -> list[Tag | str]:
    alone = len(field.options) == 1
    common = {
        "type": "radio" if field.type == "radio" else "checkbox",
        "name": field.name,
        # `required` on a checkbox demands that very box. The runtime enforces "at least one".
        "required": required and (field.type == "radio" or alone),
        # Chromium takes a description from the fieldset only for a group of two or more.
        **(for_agents if alone else {}),
    }
    chosen = set(field.default)
    lines: list[Tag | str] = []
    for number, option in enumerate(field.options):
        help_id = f"{id}-{number}-help" if option.value in option_help else None
        state = {"value": option.value, "checked": option.value in chosen}
        box = tag("input", {**common, **state, "aria-describedby": help_id})
        # The label is a flex box. Without the span, Firefox gives its text no direction.
        caption = tag("span", {}, *isolated_parts(option.caption))
        lines += [tag("label", {"class": "webmcp-choice"}, box, " ", caption), "\n"]
        # The help stands outside the label, since agents get all of a label as the choice's title.
        if help_id:
            own = {"class": _OPTION_HELP, "id": help_id}
            lines += [tag(_holder(option_help[option.value]), own, option_help[option.value]), "\n"]
    return lines[:-1] or [""]
