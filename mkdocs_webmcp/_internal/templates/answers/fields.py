"""One field's values, as `values.js` and `rules.js` treat them in the runtime."""

import math
import re
from collections.abc import Callable
from fractions import Fraction

from mkdocs_webmcp._internal.model.values import EMAIL, matches, parse_url, position
from mkdocs_webmcp._internal.schema import Json
from mkdocs_webmcp._internal.schema.attributes import is_valid_pattern
from mkdocs_webmcp._internal.templates.answers.values import Entry, to_text, trim

Say = Callable[..., str]
"""An interface text by its key, with its placeholders filled in from keyword arguments."""

_SCALES = {
    "number": "12.5", "range": "12", "date": "2030-01-31", "time": "09:30",
    "datetime-local": "2030-01-31T09:30", "month": "2030-01", "week": "2030-W05",
}  # fmt: skip
_TRIMMED = {"text", "textarea", "search", "tel", "email", "url"}


class StandIn(str):
    """A field's name in capitals, where the reader's own value will go. No limit applies to it."""

    __slots__ = ()


class Field:
    def __init__(self, spec: Json) -> None:
        self._spec = spec
        self.name: str = spec["name"]
        self.type: str = spec["type"]
        self.label: str = spec["label"]
        self.required: bool = spec["required"]
        self.options: dict[str, str] = dict(
            zip(spec.get("options", ()), spec.get("captions", ()), strict=True)
        )
        """What people see for each value."""
        self.places = {value: place for place, value in enumerate(self.options)}
        self.is_boolean = "checkbox" in self.type and len(self.options) < 2
        self.is_choice = self.is_boolean or bool(self.options)
        self.is_number = self.type in ("number", "range")
        self.takes_several = self.type == "checkboxes" or bool(self.options and spec["multiple"])
        self.is_list = self.takes_several and not self.is_boolean
        self.ticked: Entry = tuple(self.options) or ("true",)
        self.initial = self._starting_entry()

    def caption(self, value: str) -> str:
        return self.options.get(value, value)

    def _starting_entry(self) -> Entry:
        spec, initial = self._spec, self._spec["initial"]
        if self.options:
            return tuple(option for option in self.options if option in initial)
        if initial:
            return self.ticked if self.is_boolean else (self._tidied(initial[0]),)
        if self.type != "range":
            return ("#000000",) if self.type == "color" else ()
        # A slider starts on the step that is nearest to its middle.
        low = float(spec.get("min", 0))
        span = max(float(spec.get("max", 100)) - low, 0)
        offset = span / 2
        if spec.get("step") != "any":
            step = float(spec.get("step", 1))
            offset = min(math.floor(offset / step + 0.5), math.floor(span / step)) * step
        return (to_text(float(f"{low + offset:.15g}")),)

    def _tidied(self, text: str) -> str:
        """The text that a control of this type would hold."""
        if self.type in ("textarea", "hidden"):
            return re.sub("\r\n?", "\n", text) if self.type == "textarea" else text
        if self.type == "color":
            return text.lower()
        if self.type == "datetime-local":
            text = re.sub(r"(\.\d*?)0+$", r"\1", text.replace(" ", "T")).removesuffix(".")
            return re.sub(r"(T\d\d:\d\d):00$", r"\1", text)
        line = re.sub("[\r\n]", "", text)
        return ",".join(map(trim, self._items(line))) if self.type in ("email", "url") else line

    def _items(self, text: str) -> list[str]:
        return text.split(",") if self._spec["multiple"] else [text]

    def read(self, argument: object) -> Entry | str:
        """The entry for an agent's argument, or what is wrong with that."""
        if isinstance(argument, StandIn):
            return (argument,)
        if isinstance(argument, list) != self.is_list:
            return "Pass a list." if self.is_list else "Pass one value."
        items = argument if isinstance(argument, list) else [argument]
        if not all(isinstance(item, str | int | float) for item in items):
            return "Pass text, a number or a boolean."
        texts = list(map(to_text, items))
        if self.is_boolean:
            entries = {"true": self.ticked, "1": self.ticked, "false": (), "0": ()}
            return entries.get(texts[0], "Pass true or false.")
        if not self.options:
            return self._read_text(texts[0])
        if len(self.options.keys() & texts) == len(texts):
            return tuple(sorted(filter(None, texts), key=self.places.__getitem__))
        once = " Name each only once." if any(texts[1:2]) else ""
        return f"Choose from: {', '.join(self.options)}.{once}"

    def _read_text(self, text: str) -> Entry | str:
        kind = self.type
        if kind == "color" and not re.fullmatch("#[0-9a-fA-F]{6}", text):
            return "This is not a valid color. Write it like #3366cc."
        if kind in _SCALES and (text or self.is_number) and position(kind, text) is None:
            noun = "number" if self.is_number else kind
            return f"This is not a valid {noun}. Write it like {_SCALES[kind]}."
        if kind != "textarea" and re.search("[\r\n]", text if kind == "password" else trim(text)):
            return "This takes one line. Pass it without line breaks."
        if held := self._tidied(text):
            return (held,)
        return "This is only white space. Pass a value, or an empty text." if text else ()

    def counted(self, entry: Entry) -> Entry:
        """An entry as a template gets it: without stray spaces, and a number in one spelling."""
        if not entry or isinstance(text := entry[0], StandIn):
            return entry
        if self.is_number:
            return (to_text(float(text)),)
        if self.type not in _TRIMMED:
            return entry
        return () if not trim(text) else entry if self.type == "textarea" else (trim(text),)

    def as_argument(self, entry: Entry) -> object:
        if self.is_boolean or self.is_list:
            return bool(entry) if self.is_boolean else list(entry)
        if self.is_number and entry and not isinstance(entry[0], StandIn):
            number = float(entry[0])
            return int(number) if number.is_integer() and abs(number) < 2**53 else number
        return entry[0] if entry else ""

    def problem(self, entry: Entry, say: Say) -> str:
        """Empty if the field takes this counted entry."""
        text = entry[0] if entry else ""
        if self.required and not (text if self.type == "password" else trim(text)):
            if self.is_list or self.is_boolean:
                return say("choose_one" if self.is_list else "tick")
            return say("choose" if self.options else "required")
        if not text or self.is_choice or self.type == "hidden" or isinstance(text, StandIn):
            return ""
        return (self._problem_on_scale if self.type in _SCALES else self._problem_in)(text, say)

    def _problem_on_scale(self, text: str, say: Say) -> str:
        kind = self.type
        spec = ({"min": "0", "max": "100"} if kind == "range" else {}) | self._spec
        value = position(kind, text) or 0
        low, high = (position(kind, spec.get(key, "")) for key in ("min", "max"))
        below, above = low is not None and value < low, high is not None and value > high
        # A range of times may run over midnight.
        wraps = kind == "time" and low is not None and high is not None and low > high
        if below and (above or not wraps):
            return say("lowest" if self.is_number else "earliest", min=spec["min"])
        if above and not wraps:
            return say("highest" if self.is_number else "latest", max=spec["max"])
        step = spec.get("step", "60" if "time" in kind else "1")
        zero = "0" if self.is_number else "00:00" if kind == "time" else "1970-01"
        start = self._spec.get("min") or (*self.initial, zero)[0]
        if step == "any":
            return ""
        steps = (value - (position(kind, start) or 0)) / Fraction(step)
        return say("steps", step=step, start=start) if abs(steps - round(steps)) > 1e-6 else ""

    def _problem_in(self, text: str, say: Say) -> str:
        spec, length = self._spec, len(text.encode("utf-16-le")) // 2
        if length < int(spec.get("minlength", 0)):
            return say("min_length", min=spec["minlength"])
        if length > int(spec.get("maxlength", length)):
            return say("max_length", max=spec["maxlength"])
        if self.type == "email" and not all(map(EMAIL.fullmatch, self._items(text))):
            return say("bad_email")
        if self.type == "url" and not parse_url(text):
            return say("bad_url")
        pattern = spec.get("pattern")
        if not (pattern and is_valid_pattern(pattern)):
            return ""
        if all(matches(pattern, item) for item in self._items(text)):
            return ""
        if matches(pattern, trim(text)):
            return say("stray_space")
        return trim(f"{say('bad_format')} {spec.get('help', '')}")
