"""Finds the forms in a tree of elements, with their controls and labels."""

import re
from collections import defaultdict
from functools import cached_property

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
