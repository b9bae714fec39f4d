"""Tells the commands in a terminal session from its prompts and its output.

The build and the runtime use the same pattern, so the build checks just what the reader copies.
"""

import re

from mkdocs_webmcp._internal.templates.languages import DIALECTS
from mkdocs_webmcp._internal.templates.lexing import MARK, UNCOPIED
from mkdocs_webmcp._internal.templates.tree import Branch, flattened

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
