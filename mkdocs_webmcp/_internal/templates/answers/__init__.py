"""Answers a `template` form without a page, as the runtime would.

Each module here is the twin of some in `runtime/core`, and reads only the data that those read.
`tests/core/test_twin.py` holds the two sides together, so change both at once.
"""

import re
from collections.abc import Iterator, Mapping
from functools import cached_property

from mkdocs_webmcp._internal.schema.tool import Json
from mkdocs_webmcp._internal.templates.answers.conditions import Entry, Held
from mkdocs_webmcp._internal.templates.answers.fields import Field
from mkdocs_webmcp._internal.templates.answers.rules import Combination, Rule, walk
from mkdocs_webmcp._internal.templates.answers.template import Outcome, Shown, Template, failure

__all__ = ["Answerer", "Combination", "Input", "Shown"]

Input = Mapping[str, object]
"""An agent's arguments."""


class Answerer:
    """`run` is a stored form's, and `strings` are the interface texts.

    If `page_url` is a whole URL, links come out absolute, as in the page. If it is the page's URL
    within the site, links to the site stay relative to the page, and `run` may hold `SiteUrl`s.
    """

    def __init__(self, run: Json, strings: Mapping[str, str], page_url: str) -> None:
        self._strings = {**strings, **run["strings"]}
        self.fields = {spec["name"]: Field(spec) for spec in run["fields"]}
        conditions = {each["name"]: each for each in run["conditions"]}
        self._rules = [
            Rule(field, conditions.get(name, {}), self._say) for name, field in self.fields.items()
        ]
        self._template = Template(run["settings"], self.fields, self._say, page_url)

    def answer(self, input: Input) -> Json:
        """What an agent gets, failures included. Equal answers may be one object."""
        return self._outcome(input).answer

    def shown(self, input: Input) -> Shown:
        """What the person sees. `shown({})` is what a live form starts with."""
        return self._outcome(input).shown

    @cached_property
    def default_input(self) -> Combination:
        """The choices as the page starts, with the text fields as they stand in a sheet.

        A text field stands at its default, else empty if it is optional, else at its name in
        capitals. A password never stands at its default. A required choice is never left empty.
        """
        return next(walk(self._rules, {}, others_vary=False))

    def holding(self, fixed: Held) -> Combination | None:
        """The default, changed to hold these. None if a valid form does not come to hold them."""
        found = next(walk(self._rules, fixed, others_vary=False), None)
        if found is None or found.problems:
            return None
        return found if fixed.items() <= found.held.items() else None

    def combinations(self, fixed: Input | None = None) -> Iterator[Combination]:
        """Each combination of the available choices, in the order of the fields and options.

        A field in `fixed` has only that value: a combination in which that is unavailable is left
        out, and one in which the field does not apply goes without it.

        Raises `ValueError` at once if a field can never take its fixed value.
        """
        given, problems = self._read(fixed or {})
        for name, entry in given.items():
            field = self.fields[name]
            if problem := field.problem(field.counted(entry), self._say):
                problems[name] = problem
        if problems:
            raise ValueError(" ".join(f"'{name}': {text}" for name, text in problems.items()))
        return walk(self._rules, given, others_vary=True)

    def _say(self, key: str, **values: object) -> str:
        # A template sends nothing, so it never has the sentence on that.
        text = re.sub(r"^\{unsent\} *| *\{unsent\}", "", self._strings[key])
        return re.sub(r"\{(\w+)\}", lambda found: str(values.get(found[1], found[0])), text)

    def _read(self, input: Input) -> tuple[dict[str, Entry], dict[str, str]]:
        given, problems = {}, {}
        for name, argument in input.items():
            field = self.fields.get(name)
            if not field or field.type == "hidden":
                problems[name] = "There is no such parameter."
            elif isinstance(entry := field.read(argument), str):
                problems[name] = entry
            else:
                given[name] = entry
        return given, problems

    def _outcome(self, input: Input) -> Outcome:
        held, problems = self._check(input)
        if not problems:
            return self._template.outcome(held)
        labels = {name: self.fields[name].label for name in problems if name in self.fields}
        wrong = (f"{label}: {problems[name]}" for name, label in labels.items() if held.get(name))
        error = next(wrong, self._say("missing", fields=", ".join(labels.values())))
        return failure(self._say("invalid"), Shown(error=error), problems)

    def _check(self, input: Input) -> tuple[Held, Mapping[str, str]]:
        if isinstance(input, Combination):
            return input.held, input.problems
        held: dict[str, Entry] = {}
        given, problems = self._read(input)
        for rule in () if problems else self._rules:
            name = rule.field.name
            _, held[name], problem = rule.step(rule.available(held), given.get(name))
            if problem:
                problems[name] = problem
        return held, problems
