"""Finds the forms in a piece of HTML, with their controls and labels."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from bs4 import BeautifulSoup, Comment, Tag
from bs4.element import NavigableString

WHITESPACE = " \t\n\r\f"
_LISTED = {"button", "fieldset", "input", "object", "output", "select", "textarea"}
_LABELABLE = {"button", "input", "meter", "output", "progress", "select", "textarea"}
_NOT_LIVE = {"template", "noscript", "iframe"}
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
        value = self.tag.attrs.get(attribute)
        return None if value is None else str(value)

    def has(self, attribute: str) -> bool:
        return attribute in self.tag.attrs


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

    @property
    def disabled(self) -> bool:
        if self.kind in ("fieldset", "object", "output"):
            return False
        inner = self.tag
        for outer in self.tag.parents:
            if (
                outer.name == "fieldset"
                and "disabled" in outer.attrs
                and inner is not outer.find("legend", recursive=False)
            ):
                return True
            inner = outer
        return self.has("disabled")

    @property
    def writable(self) -> bool:
        return not self.disabled and not (self.has("readonly") and self.kind in _CAN_BE_READONLY)

    @property
    def label(self) -> str:
        return "; ".join(text_of(label, _LABELABLE).strip(WHITESPACE) for label in self.labels)


@dataclass
class HtmlForm(Element):
    controls: list[Control] = field(default_factory=list)

    def groups(self) -> dict[str, list[Control]]:
        """The writable controls by name. To Chromium, no name is a name like any other."""
        groups = defaultdict(list)
        for control in self.controls:
            if control.writable:
                groups[control.name].append(control)
        return groups


def text_of(tag: Tag, skipping: set[str]) -> str:
    return "".join(
        str(node)
        for node in _walk(tag, skipping)
        if isinstance(node, NavigableString) and not isinstance(node, Comment)
    )


def _walk(root: Tag, skipping: set[str]) -> Iterator[object]:
    stack = root.contents[::-1]
    while stack:
        node = stack.pop()
        if isinstance(node, Tag):
            if node.name in skipping:
                continue
            stack += node.contents[::-1]
        yield node


def _labelable(tag: Tag) -> bool:
    return tag.name in _LABELABLE and str(tag.attrs.get("type", "")).lower() != "hidden"


def find_forms(html: str) -> list[HtmlForm]:
    soup = BeautifulSoup(f"<!doctype html><body>{html}", "html5lib", multi_valued_attributes=None)
    tags = [node for node in _walk(soup, _NOT_LIVE) if isinstance(node, Tag)]
    by_id = {tag.attrs["id"]: tag for tag in reversed(tags) if tag.attrs.get("id")}
    # Tags compare by content, so identity has to be the key.
    forms = {id(tag): HtmlForm(tag) for tag in tags if tag.name == "form"}
    controls = {id(tag): Control(tag) for tag in tags if tag.name in _LISTED}

    for control in controls.values():
        if (form_id := control.get("form")) is not None:
            owner = by_id.get(form_id)
        else:
            owner = next((tag for tag in control.tag.parents if tag.name == "form"), None)
        if id(owner) in forms:
            forms[id(owner)].controls.append(control)
    for label in (tag for tag in tags if tag.name == "label"):
        if "for" in label.attrs:
            target = by_id.get(label.attrs["for"])
        else:
            inside = (node for node in _walk(label, _NOT_LIVE) if isinstance(node, Tag))
            target = next(filter(_labelable, inside), None)
        if target is not None and _labelable(target) and id(target) in controls:
            controls[id(target)].labels.append(label)
    return list(forms.values())
