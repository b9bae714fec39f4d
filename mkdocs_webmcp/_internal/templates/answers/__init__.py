"""Answers a `template` form without a page, as the runtime would.

Each module here is the twin of some in `runtime/core`, and reads only the data that those read.
`tests/core/test_twin.py` holds the two sides together, so change both at once.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

from mkdocs_webmcp._internal.markup.strings import Strings
from mkdocs_webmcp._internal.schema import Json
from mkdocs_webmcp._internal.templates.answers.fields import Field, Say, StandIn
from mkdocs_webmcp._internal.templates.answers.filling import Page
from mkdocs_webmcp._internal.templates.answers.template import Outcome, Shown, Template, failure
from mkdocs_webmcp._internal.templates.answers.values import ALWAYS, Conditions, Entry, Held

_UNSENT = re.compile(r"^\{unsent\} *| *\{unsent\}")

Input = Mapping[str, object]
"""An agent's arguments."""


class Step(NamedTuple):
    """What comes of one field in a call."""

    argument: object
    """What an agent passes for it. None for nothing."""
    entry: Entry
    problem: str


class Combination(dict[str, object]):
    """An input whose fields have been checked already. To change it, copy it into a `dict`."""

    __slots__ = ("held", "problems")
    held: Held
    """What each field comes to hold. One that is empty or does not apply holds nothing."""
    problems: dict[str, str]

    def __init__(self, steps: Mapping[str, Step], held: Held) -> None:
        self.held, self.problems = dict(held), {}
        for name, (argument, _, problem) in steps.items():
            if argument is not None:
                self[name] = argument
            if problem:
                self.problems[name] = problem


class Rule:
    def __init__(self, field: Field, conditions: Json, say: Say) -> None:
        self.field, self._say = field, say
        self._own: Json = conditions.get("own", {})
        self._needs: dict[str, Json] = dict(conditions.get("options", ()))
        self._conditional = list(self._needs)
        self._free = [value for value in field.options if value not in self._needs]
        whens = [each["when"] for each in self._needs.values()]
        self._conditions = Conditions([*whens, self._own.get("when", ALWAYS)])
        self.depends_on = self._conditions.fields

    def available(self, held: Held) -> list[str] | None:
        """The options that can be chosen, in order. None if the field does not apply."""
        *met, last = sorted(set(self._conditions.holding(held))) or [-1]
        if last != len(self._needs):
            return None
        values = self._free + [self._conditional[number] for number in met]
        return sorted(values, key=self.field.places.__getitem__)

    def step(self, available: Sequence[str] | None, passed: Entry | None) -> Step:
        """`passed` is None if the agent leaves the field out."""
        field, say, condition = self.field, self._say, self._own.get("forAgent")
        if available is None:
            is_stray = passed and passed != field.initial
            return Step(None, (), say("only_if", condition=condition) if is_stray else "")
        entry = field.counted(field.initial if passed is None else passed)
        if field.options and not set(entry).issubset(available):
            kept = entry if field.takes_several else (*field.initial, *available)
            kept = tuple(value for value in kept if value in available)
            entry = kept if field.takes_several else tuple(filter(None, kept[:1]))

        has_no_choice = field.required and not available
        wanted = passed or (self._conditional if has_no_choice else ())
        if option := next((v for v in wanted if v in self._needs and v not in available), ""):
            problem = self._why_unavailable(option, available)
        elif (problem := field.problem(entry, say)) and self._own and not entry:
            problem += " " + say("required_if", condition=condition)
        return Step(None if passed is None else field.as_argument(passed), entry, problem)

    def _why_unavailable(self, option: str, available: Sequence[str]) -> str:
        if needed := self._needs[option].get("forAgent"):
            return self._say("option_if", option=option, condition=needed)
        options = ", ".join(filter(None, available))
        advice = self._say("available", options=options) if options else ""
        return f"{self._say('unavailable', option=option)} {advice}".strip()

    def resting(self, available: Sequence[str]) -> Step:
        """The field as it stands in a sheet, if nobody changes it."""
        field = self.field
        entry = self.step(available, None).entry
        if field.type == "hidden":
            return self.step(available, None)
        if field.is_choice:
            offered = available if field.options else field.ticked
            first = tuple(filter(None, offered))[:1] if field.required else ()
            return self.choosing(available, entry or first)
        # A sheet is published, so it must not hold a password.
        if (entry and field.type == "password") or (field.required and not entry):
            entry = (StandIn(field.name.upper()),)
        return self.step(available, entry or None)

    def choosing(self, available: Sequence[str], entry: Entry) -> Step:
        """An empty single choice can be passed only as a blank option, and is else left out."""
        field = self.field
        can_pass = entry or field.is_boolean or field.is_list or ("" in available and field.initial)
        return self.step(available, entry if can_pass else None)

    def every(self, available: Sequence[str]) -> Iterator[Step]:
        """Each thing that the field can hold in a valid form. A text field has only one."""
        field = self.field
        values = ["true"] if field.type == "checkbox" else [value for value in available if value]
        if not values:
            yield self.resting(available)
            return
        may_be_emptied = field.is_boolean or field.is_list or "" in available
        if not field.required and (may_be_emptied or not field.initial):
            yield self.choosing(available, ())
        for size in range(1, len(values) + 1) if field.is_list else [1]:
            for entry in combinations(values, size):
                yield Step(field.as_argument(entry), entry, "")

    def steps(self, held: Held, fixed: Entry | None, varies: bool) -> Iterable[Step]:
        """Lazy, since a list of thirty options has a billion subsets."""
        if (available := self.available(held)) is None:
            return [self.step(None, None)]
        if fixed is None:
            return self.every(available) if varies else [self.resting(available)]
        is_available = not self.field.options or set(fixed).issubset(available)
        return [self.step(available, fixed)] if is_available else []


def walk(rules: Sequence[Rule], fixed: Held, others_vary: bool) -> Iterator[Combination]:
    """Takes the fields depth first, so that combinations share the work on their start."""
    deciding = set(fixed)
    for rule in reversed(rules):
        deciding.update(rule.depends_on if rule.field.name in deciding else ())
    steps: dict[str, Step] = {}
    held: dict[str, Entry] = {}
    known: dict[object, Iterable[Step]] = {}
    found = 0

    def try_each(rule: Rule) -> Iterator[bool]:
        """Gives one field each of its values in turn, and pauses for the later fields."""
        name, found_before = rule.field.name, found
        key = (name, *map(held.__getitem__, rule.depends_on))
        own = known[key] if key in known else rule.steps(held, fixed.get(name), others_vary)
        if key not in known and not rule.field.is_list:
            own = known[key] = list(own)
        for step in own:
            steps[name], held[name] = step, step.entry
            yield True
            # A fixed option was unavailable. Only a field that has a say in that can change it.
            if found == found_before and name not in deciding:
                break

    # Recursion would fail on a form with a thousand fields.
    stack: list[Iterator[bool]] = [iter([True])]
    while stack:
        if not next(stack[-1], False):
            stack.pop()
        elif len(stack) <= len(rules):
            stack.append(try_each(rules[len(stack) - 1]))
        else:
            found += 1
            yield Combination(steps, held)


class Answerer:
    """`run` is a stored form's, and `strings` are the interface texts. `Page` has the rest."""

    def __init__(
        self, run: Json, strings: Mapping[str, str], page_url: str = "", site_root: str = ""
    ) -> None:
        # A template sends nothing, so it never has the sentence on that.
        texts = {key: _UNSENT.sub("", text) for key, text in {**strings, **run["strings"]}.items()}
        self._say = Strings("", texts).fill
        self.fields = {spec["name"]: Field(spec) for spec in run["fields"]}
        conditions = {each["name"]: each for each in run["conditions"]}
        self._rules = [
            Rule(field, conditions.get(name, {}), self._say) for name, field in self.fields.items()
        ]
        self._template = Template(
            run["settings"], self.fields, self._say, Page(page_url, site_root)
        )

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
