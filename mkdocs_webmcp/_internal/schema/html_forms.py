"""Finds the forms in a piece of HTML, with their controls and labels."""

from __future__ import annotations

import re
from collections import defaultdict
from functools import cached_property, lru_cache

from bs4 import Tag

from mkdocs_webmcp._internal.schema.dom import (
    ancestors_of,
    attributes_of,
    live_tags,
    parse,
    text_of,
)
from mkdocs_webmcp._internal.schema.inert import without_inert_content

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


class Element:
    def __init__(self, tag: Tag) -> None:
        self.tag = tag
        self._attributes = attributes_of(tag)

    def get(self, attribute: str) -> str | None:
        return self._attributes.get(attribute)

    def has(self, attribute: str) -> bool:
        return attribute in self._attributes


class Control(Element):
    def __init__(self, tag: Tag) -> None:
        super().__init__(tag)
        self.ancestors = ancestors_of(tag)
        self.labels: list[Tag] = []
        self.name = (self.get("name") or "").strip(WHITESPACE)
        self.kind = tag.name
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
        return "; ".join(text_of(label, _LABELABLE).strip(WHITESPACE) for label in self.labels)

    @cached_property
    def options(self) -> list[tuple[str, str]]:
        """The value and text of each option of a `<select>`."""
        options = []
        for option in (tag for tag in live_tags(self.tag) if tag.name == "option"):
            text = text_of(option)
            if (value := attributes_of(option).get("value")) is None:
                value = re.sub(f"[{WHITESPACE}]+", " ", text).strip(" ")
            options.append((value, text))
        return options

    def _is_disabled(self) -> bool:
        inner = self.tag
        for outer in self.ancestors:
            if outer.name == "fieldset" and "disabled" in outer.attrs:
                in_caption = inner.name == "legend" and not inner.find_previous_sibling("legend")
                if not in_caption:
                    return True
            inner = outer
        return self.has("disabled")


class HtmlForm(Element):
    def __init__(self, tag: Tag) -> None:
        super().__init__(tag)
        self.controls: list[Control] = []

    @cached_property
    def groups(self) -> dict[str, list[Control]]:
        """The writable controls by name. To Chromium, no name is a name like any other."""
        groups = defaultdict(list)
        for control in self.controls:
            if control.writable:
                groups[control.name].append(control)
        return groups


def _is_labelable(tag: Tag) -> bool:
    return tag.name in _LABELABLE and attributes_of(tag).get("type", "").lower() != "hidden"


def find_forms(html: str) -> list[HtmlForm]:
    """The forms in markup that an author wrote."""
    return _forms_in(parse(without_inert_content(html)))


def own_form(empty_form: str, controls: str) -> HtmlForm:
    """A form that the plugin wrote, and which so needs no repair."""
    [form] = _forms_in(parse(empty_form, well_formed=True))
    form.controls += _own_controls(controls)
    return form


# Forms on many pages may have the same controls, with a long list of options from a data file.
@lru_cache(maxsize=4)
def _own_controls(html: str) -> list[Control]:
    return _forms_in(parse(f"<form>{html}</form>", well_formed=True))[0].controls


def _forms_in(body: Tag) -> list[HtmlForm]:
    tags = live_tags(body)
    by_id = {name: tag for tag in reversed(tags) if (name := tag.attrs.get("id"))}
    # Keyed by identity, since Beautiful Soup holds tags equal if they look the same.
    forms = {id(tag): HtmlForm(tag) for tag in tags if tag.name == "form"}
    controls = {id(tag): Control(tag) for tag in tags if tag.name in _LISTED}

    for control in controls.values():
        if (form_id := control.get("form")) is not None:
            owner = by_id.get(form_id)
        else:
            owner = next((outer for outer in control.ancestors if outer.name == "form"), None)
        if form := forms.get(id(owner)):
            form.controls.append(control)
    for label in (tag for tag in tags if tag.name == "label"):
        if "for" in label.attrs:
            target = by_id.get(label.attrs["for"])
        else:
            target = next(filter(_is_labelable, live_tags(label)), None)
        if (labelled := controls.get(id(target))) and _is_labelable(labelled.tag):
            labelled.labels.append(label)
    return list(forms.values())
