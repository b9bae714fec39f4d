"""Finds the forms in a tree of elements, and derives their tools as Chromium does.

Tests hold each rule to the browser.
"""

import re
from collections import defaultdict
from fractions import Fraction
from functools import cached_property

from mkdocs_webmcp._internal.schema import Json, Tool
from mkdocs_webmcp._internal.schema.attributes import is_valid_pattern, json_number, parse_number
from mkdocs_webmcp._internal.schema.dom import Element, read_tree

WHITESPACE = " \t\n\r\f"
_LISTED = {"button", "fieldset", "input", "object", "output", "select", "textarea"}
_LABELABLE = {"button", "input", "meter", "output", "progress", "select", "textarea"}
_INPUT_TYPES = {
    "button", "checkbox", "color", "date", "datetime-local", "email", "file", "hidden", "image",
    "month", "number", "password", "radio", "range", "reset", "search", "submit", "tel", "text",
    "time", "url", "week",
}  # fmt: skip
_CAN_BE_READONLY = {
    "date", "datetime-local", "email", "month", "number", "password", "search", "tel", "text",
    "textarea", "time", "url", "week",
}  # fmt: skip


class Control:
    def __init__(self, element: Element, ancestors: list[Element]) -> None:
        self.element = element
        self.ancestors = ancestors
        """The nearest first."""
        self.get, self.has = element.get, element.has
        self.labels: list[Element] = []
        self.name = (self.get("name") or "").strip(WHITESPACE)
        self.kind = element.name
        declared = (self.get("type") or "").lower()
        if self.kind == "input":
            self.kind = declared if declared in _INPUT_TYPES else "text"
        elif self.kind == "button" and declared not in ("button", "reset"):
            self.kind = "submit"
        self.disabled = self.kind not in ("fieldset", "object", "output") and self._is_disabled()
        self.writable = not (
            self.disabled or (self.has("readonly") and self.kind in _CAN_BE_READONLY)
        )

    @property
    def label(self) -> str:
        return "; ".join([label.text(_LABELABLE).strip(WHITESPACE) for label in self.labels])

    @property
    def options(self) -> list[tuple[str, str]]:
        """The value and text of each option of a `<select>`."""
        options = []
        for option, _ in self.element.descendants():
            if option.name == "option":
                text = option.text()
                if (value := option.get("value")) is None:
                    value = re.sub(f"[{WHITESPACE}]+", " ", text).strip(" ")
                options.append((value, text))
        return options

    def _is_disabled(self) -> bool:
        """A disabled fieldset disables its controls, but for those in its first legend."""
        inner = self.element
        for outer in self.ancestors:
            if outer.name == "fieldset" and outer.has("disabled"):
                legends = (
                    c for c in outer.children if not isinstance(c, str) and c.name == "legend"
                )
                if inner.name != "legend" or inner is not next(legends):
                    return True
            inner = outer
        return self.has("disabled")


class HtmlForm:
    def __init__(self, element: Element) -> None:
        self.get, self.has = element.get, element.has
        self.controls: list[Control] = []

    @cached_property
    def groups(self) -> dict[str, list[Control]]:
        """The writable controls by name. Chromium also groups those with no name, under ""."""
        groups = defaultdict(list)
        for control in self.controls:
            if control.writable:
                groups[control.name].append(control)
        return groups


def _is_labelable(element: Element) -> bool:
    return element.name in _LABELABLE and (element.get("type") or "").lower() != "hidden"


def find_forms(html: str) -> list[HtmlForm]:
    """The forms in markup that an author wrote."""
    return forms_in(read_tree(html))


def forms_in(root: Element) -> list[HtmlForm]:
    """The forms in a tree, whose root may itself be one."""
    parents = dict(root.descendants())

    def ancestors_of(element: Element) -> list[Element]:
        ancestors = []
        while element is not root:
            ancestors.append(element := parents[element])
        return ancestors

    elements = [root, *parents]
    # Of two elements with one id, the first counts.
    by_id = {id: each for each in reversed(elements) if (id := each.attributes.get("id"))}
    forms = {each: HtmlForm(each) for each in elements if each.name == "form"}
    controls = {
        each: Control(each, ancestors_of(each)) for each in elements if each.name in _LISTED
    }

    for control in controls.values():
        if (form_id := control.get("form")) is not None:
            owner = by_id.get(form_id)
        else:
            owner = next((outer for outer in control.ancestors if outer.name == "form"), None)
        if owner in forms:
            forms[owner].controls.append(control)
    for label in (each for each in elements if each.name == "label"):
        if (target_id := label.get("for")) is not None:
            target = by_id.get(target_id)
        else:
            target = next((each for each, _ in label.descendants() if _is_labelable(each)), None)
        if target in controls and _is_labelable(target):
            controls[target].labels.append(label)
    return list(forms.values())


_TEXT = {"text", "email", "url", "tel", "search", "password"}
_DATE_NOTICE = "Dates MUST be provided in 'YYYY-MM-DD' format."
_MONTH = "[0-9]{4}-(0[1-9]|1[0-2])"
_FORMATS = {
    "date": "date",
    "month": f"^{_MONTH}$",
    "week": "^[0-9]{4}-W(0[1-9]|[1-4][0-9]|5[0-3])$",
    "color": "^#[0-9a-zA-Z]{6}$",
}


def read_tool(form: HtmlForm, kind: str = "html", effect: str | None = None) -> Tool:
    properties: Json = {}
    required = []
    titles = {}
    for name, controls in form.groups.items():
        if (schema := parameter_schema(controls)) is None:
            continue
        properties[name] = schema
        if any(control.has("required") for control in controls):
            required.append(name)
        if title := _parameter_attribute(controls, "toolparamtitle"):
            titles[name] = title
    return Tool(
        name=form.get("toolname") or "",
        description=form.get("tooldescription") or "",
        title=form.get("tooltitle"),
        input_schema={"type": "object", "properties": properties, "required": required},
        kind=kind,
        effect=effect or ("write" if (form.get("method") or "").lower() == "post" else "read"),
        autosubmit=form.has("toolautosubmit"),
        parameter_titles=titles,
    )


def parameter_schema(controls: list[Control]) -> Json | None:
    """The schema for the controls of one name; None if the browser offers no such parameter."""
    kinds = {control.kind for control in controls}
    schema: Json | None
    if kinds == {"radio"}:
        schema = _one_of([_box_choice(control) for control in controls])
    elif kinds == {"checkbox"} and len(controls) > 1:
        schema = _some_of([_box_choice(control) for control in controls])
    else:
        schema = _single(controls[0]) if len(controls) == 1 else None
    if schema is None:
        return None
    description = authored_description(controls)
    if kinds == {"date"}:
        description = f"{description} ({_DATE_NOTICE})" if description else _DATE_NOTICE
    return schema | {"description": description} if description else schema


def authored_description(controls: list[Control]) -> str | None:
    description = _parameter_attribute(controls, "toolparamdescription")
    if len(controls) > 1:
        return description
    return description or controls[0].label or controls[0].get("aria-description")


def _parameter_attribute(controls: list[Control], attribute: str) -> str | None:
    """The attribute of a lone control, or of the nearest fieldset that holds a whole group."""
    if len(controls) == 1:
        return controls[0].get(attribute)
    common = set.intersection(*(set(control.ancestors) for control in controls))
    for outer in controls[0].ancestors:
        if outer.name == "form":
            break
        if outer.name == "fieldset" and outer in common:
            return outer.get(attribute) or ""
    return None


def _single(control: Control) -> Json | None:
    kind = control.kind
    if kind in _TEXT or (kind == "hidden" and control.get("toolparamdescription")):
        return {"type": "string", **_pattern(control)}
    if kind == "textarea":
        return {"type": "string"}
    if kind == "checkbox":
        return {"type": "boolean"}
    if kind == "number":
        return {"type": "number", **_scale(control), **_pattern(control)}
    if kind == "range":
        return {"type": "number", **_scale(control)}
    if kind == "select":
        choices = _select_choices(control)
        return _some_of(choices) if control.has("multiple") else _one_of(choices)
    if kind in _FORMATS:
        return {"type": "string", "format": _FORMATS[kind]}
    if kind in ("time", "datetime-local"):
        day = f"{_MONTH}-[0-9]{{2}}T" if kind == "datetime-local" else ""
        return {"type": "string", "format": f"^{day}{_clock(control)}$"}
    return None


def _pattern(control: Control) -> Json:
    pattern = control.get("pattern")
    return {"pattern": pattern} if pattern is not None and is_valid_pattern(pattern) else {}


def step_of(control: Control, default: int) -> Fraction:
    step = parse_number(control.get("step"))
    return step if step and step > 0 else Fraction(default)


def _scale(control: Control) -> Json:
    low, high = parse_number(control.get("min")), parse_number(control.get("max"))
    start = low if low is not None else parse_number(control.get("value")) or 0
    step: Fraction | None = step_of(control, 1)
    if control.kind == "range":
        low = low or Fraction(0)
        high = max(low, Fraction(100) if high is None else high)
    elif (control.get("step") or "").lower() == "any":
        step = None
    if step and start % step:
        step = None
    numbers = {"minimum": low, "maximum": high, "multipleOf": step}
    return {key: json_number(number) for key, number in numbers.items() if number is not None}


def _clock(control: Control) -> str:
    step = step_of(control, 60)
    fraction = r"(\.[0-9]{1,3})?" if step < 1 else ""
    return "([01][0-9]|2[0-3]):[0-5][0-9]" + (f"(:[0-5][0-9]{fraction})?" if step < 60 else "")


def _box_choice(control: Control) -> Json:
    value = control.get("value")
    choice = {"type": "string", "const": "on" if value is None else value}
    return choice | {"title": label} if (label := control.label) else choice


def _select_choices(control: Control) -> list[Json]:
    return [{"type": "string", "const": value, "title": text} for value, text in control.options]


def _one_of(choices: list[Json]) -> Json:
    return {"type": "string", "anyOf": choices, "enum": [choice["const"] for choice in choices]}


def _some_of(choices: list[Json]) -> Json:
    return {"type": "array", "items": _one_of(choices), "uniqueItems": True}
