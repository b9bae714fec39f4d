"""`vars`, and `{vars.NAME}` filled into a declaration before anything checks it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from mkdocs_webmcp._internal.diagnostics import Place, Reporter, closest, shorten
from mkdocs_webmcp._internal.source import LinedDict, LinedList, Node, inserts
from mkdocs_webmcp._internal.source.docs import DocsFolder
from mkdocs_webmcp._internal.source.sources import is_value_from, read_value_from
from mkdocs_webmcp._internal.source.yaml_tree import DECLARATION_LIMITS

NAME = re.compile(r"[\w.-]{1,128}")
NAME_RULE = "Use letters, digits, '_', '-' and '.'."
VALUE_RULE = (
    "Write a text, '{from: \"FILE#/pointer\"}' or '{from: FILE, match: PATTERN}'. "
    "Quote a text that starts with '{', and a pattern."
)

# This also finds near misses, such as `{ var.NAME }`. But `${{vars.NAME}}` is GitHub's own.
_PLACEHOLDER = re.compile(
    rf"(?<!\$\{{)\{{ *+(?i:vars?|variables?)[.:](?P<name>{NAME.pattern})(?P<modifier>:\w+)? *+\}}"
)
_LITERAL = re.compile(rf"\{{({NAME.pattern}):literal\}}")
_ADDRESSES_AND_VALUES = {"action", "link", "query", "default", "value", "options", "vars"}
"""Outside a template, the keys whose texts are no prose."""
_HAVE_OWN_BRACES = {"columns", "examples", "pattern"}
"""Under these keys, `{name}` is not a variable that has lost its `vars.`."""


@dataclass(frozen=True)
class Variable:
    text: str | None
    """None if it is faulty, or has no value."""
    faults: Reporter = field(default_factory=Reporter)
    """Each form that uses it repeats these, so that `serve` shows them in that form's place."""
    if_placed: Reporter = field(default_factory=Reporter)


Variables = Mapping[str, Variable]


def read_variable(written: object, docs: DocsFolder, at: Place, report: Reporter) -> Variable:
    own, if_placed = Reporter(), Reporter()
    text = _text_of(written, replace(docs, if_placed=if_placed), at, own)
    report.found.extend(own.found)
    return Variable(text, own, if_placed)


def _text_of(written: object, docs: DocsFolder, at: Place, report: Reporter) -> str | None:
    if written is None or isinstance(written, str):
        if written and (found := _PLACEHOLDER.search(written)):
            message = f"{shorten(found[0])} is not filled in inside a variable."
            report(at, "placeholder-typo", message, "Write both variables where they are used.")
        return written
    if is_value_from(written):
        return read_value_from(written, docs, at, report)
    report(at, "invalid-value", "This variable is neither a text nor a source.", VALUE_RULE)
    return None


def with_variables(form: Node, of_site: Variables, docs: DocsFolder, report: Reporter) -> Node:
    """A copy of a form's declaration, as if its author had typed the variables' values."""
    variables, at = dict(of_site), form.child("vars")
    if at.value is not None and not isinstance(at.value, dict):
        report(at, "invalid-value", "'vars' must be a mapping.", "Write 'name: value' lines.")
    for name, written in at.entries().items():
        if not NAME.fullmatch(name):
            message = f"{shorten(name)} cannot be the name of a variable."
            report(written, "invalid-value", message, NAME_RULE)
        variables[name] = read_variable(written.value, docs, written, report)
    if not variables:
        return form
    fields = {str(each.child("name").value) for each in form.child("fields").items()}
    filler = _Filler(variables, fields, docs, report)
    return Node(form.path, form.line, filler.value(form, ()))


@dataclass
class _Filler:
    variables: Variables
    fields: set[str]
    docs: DocsFolder
    report: Reporter
    room: int = DECLARATION_LIMITS.characters
    """How many more characters the variables may add."""

    def value(self, at: Node, path: tuple[str, ...]) -> object:
        """`path` has the keys that lead from the form to the value."""
        if path in (("name",), ("vars",), ("fields", "name")):
            return at.value
        if isinstance(at.value, list):
            items = enumerate(at.items())
            return LinedList((index, item.line, self.value(item, path)) for index, item in items)
        if isinstance(at.value, dict):
            return self._mapping(at, path)
        return self._text(at.value, at, path) if isinstance(at.value, str) else at.value

    def _mapping(self, at: Node, path: tuple[str, ...]) -> LinedDict:
        mapping = LinedDict()
        for written, member in at.entries().items():
            if (key := self._text(written, member, path)) in mapping:
                message = f"With the variables filled in, {shorten(key)} is given twice."
                self.report(member, "duplicate-key", message, "Remove one.")
            mapping[key], mapping.lines[key] = self.value(member, (*path, key)), member.line
        return mapping

    def _text(self, text: str, at: Place, path: tuple[str, ...]) -> str:
        if _HAVE_OWN_BRACES.isdisjoint(path):
            inserts.check_prefix(text, "vars", self._lacks_prefix, at, self.report)
        filled = inserts.fill(text, _PLACEHOLDER, lambda found: self._segment(found, at))
        # A template's reader knows the language, and so has its own checks.
        if path[:1] == ("template",):
            return filled
        if not _ADDRESSES_AND_VALUES.isdisjoint(path[-2:]) and path[-1] not in ("label", "help"):
            for insert, before, after in inserts.empty_inserts(filled):
                if inserts.touches_word(before, after) or inserts.FLAG_AT_END.search(before):
                    inserts.report_empty(insert.name, at, "is part of a longer text", self.report)
        plain = str(filled)
        return _LITERAL.sub(lambda it: f"{{{it[1]}}}" if it[1] in self.variables else it[0], plain)

    def _lacks_prefix(self, name: str) -> bool:
        return name in self.variables and self.fields.isdisjoint([name, name.partition(".")[0]])

    def _segment(self, found: re.Match[str], at: Place) -> inserts.Segment:
        name, modifier, written = found["name"], found["modifier"] or "", found[0]
        meant = name if name in self.variables else closest(name, self.variables)
        if not meant:
            return written, None
        if modifier == ":literal":
            return written.replace(":literal", ""), None
        if written != f"{{vars.{meant}{modifier}}}" or modifier not in ("", ":raw", ":quoted"):
            # A field may be named `vars.NAME`, or be named `vars` and have options with data.
            inner = written[1:-1].partition(":")[0]
            if self.fields.isdisjoint([inner, inner.partition(".")[0]]):
                kept = written[:-1].removesuffix(modifier).rstrip()
                hint = f"Did you mean '{{vars.{meant}}}'? To keep it, write '{kept}:literal}}'."
                self.report(at, "placeholder-typo", f"{shorten(written)} is no variable.", hint)
            return written, None
        if found.string[max(found.start() - 1, 0) : found.end() + 1] == f"{{{written}}}":
            message = f"The outer braces of '{{{written}}}' stay around the value."
            self.report(at, "placeholder-typo", message, f"Did you mean '{written}'?")
        return self._use(name, at), inserts.Insert(f"vars.{name}", modifier[1:], at, at)

    def _use(self, name: str, at: Place) -> str:
        variable = self.variables[name]
        self.report.found.extend(variable.faults.found)
        self.docs.if_placed.found.extend(variable.if_placed.found)
        if (text := variable.text) is None:
            if not variable.faults.failed:
                hint = 'Give it one, even "". With !ENV, set the variable or add a default.'
                self.report(at, "invalid-value", f"The variable '{name}' has no value.", hint)
            return f"{{vars.{name}}}"
        if 0 <= self.room < len(text):
            message = f"Variables add more than {DECLARATION_LIMITS.characters:,} characters."
            self.report(at, "limit", message, "Shorten them, or use them less often.")
        self.room -= len(text)
        return text if self.room >= 0 else f"{{vars.{name}}}"
