"""The languages of templates, and where a text's quotes, comments and expansions are.

YAML is left to its own scanner.
"""

from __future__ import annotations

import itertools
import re
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Literal

import yaml

from mkdocs_webmcp._internal.source.inserts import CONTEXT

Dialect = Literal["shell", "powershell", "cmd", "json", "yaml", "toml"]

_NAMES: dict[Dialect, tuple[str, ...]] = {
    "shell": ("sh", "bash", "zsh", "ksh", "dash", "shell", "console", "shell-session", "posix"),
    "powershell": ("powershell", "pwsh", "ps1", "posh", "pwsh-session", "ps1con"),
    "cmd": ("cmd", "bat", "batch", "dosbatch", "winbatch", "doscon"),
    "json": ("json", "jsonc", "json5"),
    "yaml": ("yaml", "yml"),
    "toml": ("toml",),
}
DIALECTS = {name: dialect for dialect, names in _NAMES.items() for name in names}
SHELLS = ("shell", "powershell", "cmd")
PROSE = {"text", "txt", "plain", "plaintext", "markdown", "md"}
UNSAFE_IN_CMD = '["%!\r\n]'
"""A pattern for what cmd.exe reads as its own syntax, even between double quotes."""


MARK = "\0"
"""Stands for a placeholder."""
UNCOPIED = "\v"
"""Stands for a character of a prompt or of output, which no shell gets."""
HIDDEN = '"'

_WORD_START = r"(?<![^\s;&|(])"
_EXPANSIONS = "escape backticks command braces sum"
_COMMANDS = f"{_EXPANSIONS} ansi single double process test comment"
_POWERSHELL = "escape here single double braces comment block"
# For each kind of span: what opens it, what closes it, and the kinds that can open inside it.
# The empty kind is the text itself.
_GRAMMARS: dict[Dialect, dict[str, tuple[str, str, str]]] = {
    "shell": {
        "": ("", "(?!)", f"{_COMMANDS} heredoc"),
        "escape": (r"\\", r"\n|.#*", ""),
        "single": ("'", "'", ""),
        "ansi": (r"\$'", "'", "escape"),
        "double": ('"', '"', _EXPANSIONS),
        "backticks": ("`", "`", "escape"),
        "command": (r"\$\(", r"\)", f"{_COMMANDS} heredoc brackets case"),
        "process": (rf"[<>]\(|{_WORD_START}\((?=\()", r"\)", f"{_COMMANDS} brackets"),
        "brackets": (r"\(", r"\)", "escape backticks command single double brackets"),
        # The `)` after a pattern does not end the command around it.
        "case": (r"\bcase \S+ in\b", r"\besac\b", _COMMANDS),
        "braces": (r"\$\{", r"\}", f"{_EXPANSIONS} single double"),
        "sum": (r"\$\[", r"\]", _EXPANSIONS),
        "test": (rf"{_WORD_START}\[\[(?=\s)", r"\s\]\]", f"{_EXPANSIONS} single double"),
        "comment": (f"{_WORD_START}#", "$", ""),
        "heredoc": (r"""(?<!<)<<(?!<)-?[ \t]*(?:'[^']*'|"[^"]*"|[^\s;&|()<>])*""", "", ""),
    },
    # PowerShell takes typographic quotes for plain ones.
    "powershell": {
        "": ("", "(?!)", _POWERSHELL),
        "escape": ("`", r"\n|.#*", ""),
        "here": (r"""@['"] *\n""", r"""^['"]@""", ""),
        "single": ("['‘’‚‛]", "['‘’‚‛]", ""),
        "double": ('["“”„]', '["“”„]', "escape command"),
        "command": (r"\$\(", r"\)", f"{_POWERSHELL} brackets"),
        "brackets": (r"\(", r"\)", f"{_POWERSHELL} brackets"),
        "braces": (r"\$\{", r"\}", ""),
        "comment": (r"(?<![^\s;|(){},])(?:#|--%)", "$", ""),
        "block": ("<#", "#>", ""),
    },
    "cmd": {
        "": ("", "(?!)", "escape double variable comment"),
        "escape": (r"\^", r"\n?.?", ""),
        "double": ('"', '"|$', ""),
        "variable": (r'%[^%\s"]+(?=%)|![^!\s"]+(?=!)', ".", ""),
        "comment": (r"^[ \t\v@]*(?i:rem\b|::)", "$", ""),
    },
    "json": {
        "": ("", "(?!)", "single double comment block"),
        "escape": (r"\\", r"\n|.", ""),
        "single": ("'", "'|$", "escape"),
        "double": ('"', '"|$', "escape"),
        "comment": ("//", "$", ""),
        "block": (r"/\*", r"\*/", ""),
    },
    "toml": {
        "": ("", "(?!)", "literal long single double comment"),
        "escape": (r"\\", r"\n|.", ""),
        "literal": ("'''", "'{3,5}", ""),
        "long": ('"""', '"{3,5}', "escape"),
        "single": ("'", "'|$", ""),
        "double": ('"', '"|$', "escape"),
        "comment": ("#", "$", ""),
    },
}
_YAML_STYLES = {"": "scalar", "'": "single", '"': "double", "|": "scalars", ">": "scalars"}
NOT_READ = ("comment", "block", "heredoc")
"""The kinds of span that hold no words."""


@dataclass(eq=False, slots=True)
class Span:
    """A string, a comment or an expansion, with what opens and closes it."""

    kind: str
    start: int
    end: int
    parent: Span | None = None
    closer: str = ""
    """The line that ends a here-document."""


class Lexed:
    def __init__(self, text: str, dialect: Dialect) -> None:
        self.text, self.dialect = text, dialect
        self.whole = Span("", -1, len(text) + 1)
        self.spans = [self.whole] * (len(text) + 1)
        """For each offset, the innermost span that covers it."""
        self.unclosed: Span | None = None
        self.fault = ""
        """Why YAML's scanner gave up."""
        if dialect == "yaml":
            self._scan_yaml()
        else:
            self._lex()

    @cached_property
    def bare(self) -> str:
        """The text with spaces for what is not read, and with `HIDDEN` for each other span."""
        runs, start = [], 0
        for span, same in itertools.groupby(self.spans[:-1]):
            run = self.text[start : (start := start + len(list(same)))]
            is_gap = run[1:] == "\n" and (span.start == 0 or self.text[span.start - 1].isspace())
            is_blank = span.parent is self.whole and (span.kind in NOT_READ or is_gap)
            runs.append(run if span is self.whole else (" " if is_blank else HIDDEN) * len(run))
        return "".join(runs)

    def open_at(self, offset: int) -> Span:
        """The span that has started before this offset, and goes on after it."""
        span = self.spans[offset]
        return span if span.start < offset else span.parent or self.whole

    def _cover(self, span: Span, start: int, end: int) -> None:
        self.spans[start:end] = [span] * (end - start)

    def _lex(self) -> None:
        text, span, position = self.text, self.whole, 0
        heredocs: list[str] = []
        while found := _next_in(self.dialect, span.kind, bool(heredocs)).search(text, position):
            self._cover(span, position, found.start())
            kind, position = found.lastgroup or "", found.end()
            if kind == "close":
                self._cover(span, found.start(), position)
                span.end, span = position, span.parent or self.whole
            elif kind == "heredoc":
                self._cover(Span(kind, found.start(), position, span), found.start(), position)
                heredocs.append(found[0])
            elif kind == "newline":
                position = self._cover_heredoc(heredocs.pop(0), found.start(), span)
            else:
                span = Span(kind, found.start(), len(text), span)
                self._cover(span, found.start(), position)
        self._cover(span, position, len(text))
        self.unclosed = None if span.kind in ("", "escape") else span

    def _cover_heredoc(self, operator: str, start: int, parent: Span) -> int:
        """A here-document starts on the line after its operator. Gives the offset of its end."""
        name = re.sub(r"""^<<-?|["'\\]""", "", operator).strip()
        indent = r"\t*" if operator.startswith("<<-") else ""
        closer = re.compile(rf"\n\v*{indent}{re.escape(name)}$", re.M).search(self.text, start)
        end = closer.end() if closer else len(self.text)
        self._cover(Span("heredoc", start, end, parent, name), start, end)
        return end

    def _scan_yaml(self) -> None:
        """Unlike a parser, the scanner takes a piece of a file, and a key that is given twice."""
        try:
            for token in yaml.scan(self.text.replace(MARK, "x"), yaml.CSafeLoader):
                if isinstance(token, yaml.ScalarToken):
                    start, end = token.start_mark.index, token.end_mark.index
                    kind = _YAML_STYLES[token.style or ""]
                    self._cover(Span(kind, start, end, self.whole), start, end)
        except yaml.YAMLError as error:
            self.fault = getattr(error, "problem", None) or "it has a control character"


def around(text: str, start: int, length: int = 1) -> tuple[str, str]:
    return text[max(start - CONTEXT, 0) : start], text[start + length : start + length + CONTEXT]


@cache
def _next_in(dialect: Dialect, kind: str, awaits_heredoc: bool) -> re.Pattern[str]:
    grammar = _GRAMMARS[dialect]
    _, closer, inner = grammar[kind]
    patterns = [f"(?P<close>{closer})", *(f"(?P<{it}>{grammar[it][0]})" for it in inner.split())]
    if awaits_heredoc and "heredoc" in inner:
        patterns.append(r"(?P<newline>\n)")
    return re.compile("|".join(patterns), re.MULTILINE)
