"""Writes a block out as the one text that is checked.

All its parts are present, and each placeholder is a mark. Of a terminal session only the commands
count. The runtime finds those by the same pattern, so the build checks just what the reader copies.
"""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from mkdocs_webmcp._internal.diagnostics import Place
from mkdocs_webmcp._internal.model.conditions import Condition, Test
from mkdocs_webmcp._internal.source.inserts import Insert
from mkdocs_webmcp._internal.templates.lexing import DIALECTS, MARK, UNCOPIED
from mkdocs_webmcp._internal.templates.tree import Branch, Passage, Slot, branches, flattened, slots

_PROMPTS = {
    "shell": r"(?:\(\S+\) )?(?:\[?[\w.-]+@[\w.-]+[^\n$#%]{0,80}[$#%]|[$%❯]) ",
    "powershell": r"PS(?: [^\n>]*)?> ",
    "cmd": r"[A-Z]:\\[^\n>]*> ?",
}
# A command ends with its line, unless one of these carries it over the line break.
_POSIX_SPANS = (
    r"(?<!\S)#[^\n]*",
    r"'[^']*'",
    r'"(?:\\[\s\S]|[^"\\])*"',
    r"\\[\s\S]",
    r"(?:\||&&) *\n",
    r"""<<-? *['"]?(\w+)[\s\S]*?\n(?:> )?\t*\2$""",
    r"(?:\bdo|\bthen|\bin|[{(])\n[\s\S]*?\n(?:> )?(?:done|fi|esac|[})])",
)
_WINDOWS_SPANS = (r"[`^|]\n", r"\n>> ", r"[{(]\n[\s\S]*?\n(?:>> )?[})]")
_SECOND_PROMPT = re.compile(r"(?<=\n)>>? ")
_ONLY_ROOT_PROMPTS = re.compile(r"(?:# (?![A-Z][a-z])(?:\\\n|.)*+\n*)++")
_SESSIONS = ("console", "shell-session")
"""In a script, a line that starts with `#` is a comment, and never the prompt of root."""


class Extent(NamedTuple):
    start: int
    end: int
    at: Place


class Layout:
    """`without` are parts to leave out, and `spliced` is a placeholder with texts for it."""

    def __init__(
        self,
        body: Branch,
        without: Collection[Branch] = (),
        spliced: tuple[Slot, Sequence[Passage]] | None = None,
    ) -> None:
        self._without, self._spliced = without, spliced
        self._texts: list[str] = []
        self._length = 0
        self.slots: dict[int, Slot] = {}
        """By the offset of their marks."""
        self.inserts: list[tuple[Extent, Insert]] = []
        self.passages: list[Extent] = []
        self.optional: list[Extent] = []
        """The parts that an answer may lack, each with the `join` that follows it."""
        self._write(body)
        self.text = "".join(self._texts)

    def place_of(self, offset: int) -> Place:
        extents = (*(extent for extent, _ in self.inserts), *self.passages)
        return next((at for start, end, at in extents if start <= offset < end), extents[-1].at)

    def text_to_scan(self, dialect: str) -> str:
        """In YAML, an option or a raw value may be whole lines, for which no word can stand."""

        def line(found: re.Match[str]) -> str:
            return found[0] if self.slots[found.end() - 1].needs_quoting else " " * len(found[0])

        return re.sub(f"(?m)^ *{MARK}$", line, self.text) if dialect == "yaml" else self.text

    def _add(self, text: str) -> None:
        self._texts.append(text)
        self._length += len(text)

    def _write(self, branch: Branch) -> None:
        if isinstance(branch, Passage):
            self._write_passage(branch)
            return
        parts = [part for part in branch.parts if part not in self._without]
        for index, part in enumerate(parts, start=1):
            start = self._length
            self._write(part)
            if isinstance(part, Passage) and part.each:
                # Two items show what happens between any two.
                self._add(branch.join)
                self._write(part)
            self._add(branch.join if index < len(parts) else "")
            if branch.only_first or part.is_optional:
                self.optional.append(Extent(start, self._length, part.at))

    def _write_passage(self, passage: Passage) -> None:
        offsets = [self._length]
        for piece in passage.pieces:
            if self._spliced and piece is self._spliced[0]:
                for index, cell in enumerate(self._spliced[1]):
                    self._add(" " if index else "")
                    self._write_passage(cell)
            elif isinstance(piece, Slot):
                self.slots[self._length] = piece
                self._add(MARK)
            else:
                self._add(piece.replace(MARK, "?"))
            offsets.append(self._length)
        self.passages.append(Extent(offsets[0], self._length, passage.at))
        for first, last, insert in passage.inserts:
            self.inserts.append((Extent(offsets[first], offsets[last], insert.at), insert))


def rivals(body: Branch) -> dict[frozenset[Branch], set[Slot]]:
    """The placeholders, grouped by the parts that no answer has beside theirs."""
    conditional = [part for part in branches(body) if not part.when.is_always_true]
    groups: dict[frozenset[Branch], set[Slot]] = {}

    def visit(branch: Branch, found: frozenset[Branch], *outer: Branch) -> None:
        if not any(slots(branch)):
            return
        if branch in conditional and branch is not body:
            found |= {part for part in conditional if _exclude(branch.when, part.when)}
        if isinstance(branch, Passage):
            # A part that can never apply rules out its own group, and is judged all the same.
            groups.setdefault(found - {branch, *outer}, set()).update(slots(branch))
            return
        for part in branch.parts:
            visit(part, found.union(branch.parts) if branch.only_first else found, branch, *outer)

    visit(body, frozenset())
    return groups


def _exclude(one: Condition, other: Condition) -> bool:
    return all(
        any(_contradicts(a, b) or _contradicts(b, a) for a in ours for b in theirs)
        for ours in one.alternatives
        for theirs in other.alternatives
    )


def _contradicts(test: Test, other: Test) -> bool:
    if test.field.name != other.field.name or test.negated:
        return False
    if test.needs_all:
        # A list may hold more than a test names, so only a test against those values can fail it.
        is_against = other.negated or other.is_about_emptiness
        return is_against and not other.holds({test.field.name: test.values})
    return not any(other.holds({test.field.name: [value]}) for value in test.values)


def command_pattern(case: Branch, language: str) -> str | None:
    """A pattern for a prompt and, in its first group, the command. None if there is no prompt."""
    dialect = DIALECTS.get(language)
    if not (prompt := _PROMPTS.get(dialect or "")):
        return None
    pieces = list(flattened(case))
    text = "".join(piece if isinstance(piece, str) else MARK for piece in pieces)
    # A part or an option may bring the prompt.
    starts = (t for each in pieces for t in ([each] if isinstance(each, str) else each.options[:9]))
    if re.search(f"^{prompt}", "\n".join([text, *starts]), re.M):
        prompt += "|(?=# )"  # Beside another prompt, this starts a comment, which is kept.
    elif language in _SESSIONS and _ONLY_ROOT_PROMPTS.fullmatch(text):
        prompt = "# "
    else:
        return None
    spans = "|".join(_POSIX_SPANS if dialect == "shell" else _WINDOWS_SPANS)
    return rf"^(?:{prompt})((?:{spans}|[^\n])*\n?)"


def copied(text: str, pattern: str | None) -> str:
    """The text at the same length, with `UNCOPIED` for its prompts and its output."""
    kept = ""
    for command in re.finditer(pattern, text, re.M) if pattern else ():
        kept = kept.ljust(command.start(1), UNCOPIED)
        kept += _SECOND_PROMPT.sub(lambda prompt: UNCOPIED * len(prompt[0]), command[1])
    return kept.ljust(len(text), UNCOPIED) if kept else text
