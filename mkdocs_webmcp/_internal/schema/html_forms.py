"""Finds the forms in a piece of HTML, with their controls and labels."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property

from mkdocs_webmcp._internal.schema.dom import Tag, parse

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


@dataclass
class Element:
    tag: Tag

    def get(self, attribute: str) -> str | None:
        return self.tag.attributes.get(attribute)

    def has(self, attribute: str) -> bool:
        return attribute in self.tag.attributes


@dataclass
class Control(Element):
    labels: list[Tag] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.name = (self.get("name") or "").strip(WHITESPACE)
        self.kind = self.tag.name
        declared = (self.get("type") or "").lower()
        if self.kind == "input":
            self.kind = declared if declared in _INPUT_TYPES else "text"
        elif self.kind == "button" and declared not in ("button", "reset"):
            self.kind = "submit"
        self.disabled = self.kind not in ("fieldset", "object", "output") and _is_disabled(self.tag)
        self.writable = not (
            self.disabled or (self.has("readonly") and self.kind in _CAN_BE_READONLY)
        )

    @property
    def label(self) -> str:
        return "; ".join(label.text(_LABELABLE).strip(WHITESPACE) for label in self.labels)


@dataclass
class HtmlForm(Element):
    controls: list[Control] = field(default_factory=list)

    @cached_property
    def groups(self) -> dict[str, list[Control]]:
        """The writable controls by name. To Chromium, no name is a name like any other."""
        groups = defaultdict(list)
        for control in self.controls:
            if control.writable:
                groups[control.name].append(control)
        return groups


def _is_disabled(control: Tag) -> bool:
    inner = control
    for outer in control.ancestors():
        if outer.name == "fieldset" and "disabled" in outer.attributes:
            in_caption = inner.name == "legend" and inner.is_first_of_its_name()
            if not in_caption:
                return True
        inner = outer
    return "disabled" in control.attributes


def _labelable(tag: Tag) -> bool:
    return tag.name in _LABELABLE and tag.attributes.get("type", "").lower() != "hidden"


def find_forms(html: str) -> list[HtmlForm]:
    tags = parse(html)
    by_id = {id: tag for tag in reversed(tags) if (id := tag.attributes.get("id"))}
    forms = {tag: HtmlForm(tag) for tag in tags if tag.name == "form"}
    controls = {tag: Control(tag) for tag in tags if tag.name in _LISTED}

    for tag, control in controls.items():
        if (form_id := control.get("form")) is not None:
            owner = by_id.get(form_id)
        else:
            owner = next((outer for outer in tag.ancestors() if outer.name == "form"), None)
        if owner in forms:
            forms[owner].controls.append(control)
    first_inside = {
        outer: tag for tag in reversed(tags) if _labelable(tag) for outer in tag.ancestors()
    }
    for label in (tag for tag in tags if tag.name == "label"):
        target_id = label.attributes.get("for")
        target = first_inside.get(label) if target_id is None else by_id.get(target_id)
        if target in controls and _labelable(target):
            controls[target].labels.append(label)
    return list(forms.values())
