"""Where in a text a quoted value stays one value. The quoting itself happens in the browser.

A scanner gets the text with `SLOT` for the placeholders, and yields the offsets of the safe ones.
It leaves out any place that it is unsure of.
"""

import re
from collections.abc import Callable, Iterator

import yaml

from mkdocs_webmcp._internal.source.yaml_tree import LOADER

SLOT = "\ue000"

DIALECTS = {
    **dict.fromkeys(("sh", "bash", "zsh", "ksh", "dash", "shell", "console"), "shell"),
    **dict.fromkeys(("shell-session", "posix"), "shell"),
    **dict.fromkeys(("powershell", "pwsh", "ps1", "posh"), "powershell"),
    **dict.fromkeys(("json", "jsonc", "json5"), "json"),
    **dict.fromkeys(("yaml", "yml"), "yaml"),
    "toml": "toml",
}
PROSE = {"text", "txt", "plain", "plaintext", "markdown", "md"}


def _outside(protected: str, text: str) -> Iterator[int]:
    """The slots that are not inside a match of `protected`."""
    for match in re.finditer(f"(?P<slot>{SLOT})|{protected}", text, re.DOTALL | re.MULTILINE):
        if match["slot"]:
            yield match.start()


_SHELL_PROTECTED = "|".join(
    [
        r"\\.",
        r"\$'(?:\\.|[^'\\])*'?",
        r"'[^']*'?",
        # Quotes nest inside "$(…)", so after one with a quote in it nothing is certain.
        r'"(?:\\.|[^"\\])*?\$[({][^")}]*".*',
        r'"(?:\\.|[^"\\])*"?',
        r"`(?:\\.|[^`\\])*`?",
        r"\$\{[^}]*\}?",
        r"\(\(.*?(?:\)\)|\Z)",
        r"\$\[[^\]]*\]?",
        r"(?<![^\s;&|(])#[^\n]*",
        r"<<<",
        r"""<<-?[ \t]*['"\\]?(?P<end>\w*).*?(?:^\t*(?P=end)$(?<=\w)|\Z)""",
        rf"(?:\$\w*|~){SLOT}",
    ]
)
_POWERSHELL_PROTECTED = "|".join(
    [
        r"`.",
        r"""@(?P<quote>['"])\n.*?(?:^(?P=quote)@|\Z)""",
        r"['‘’‚‛][^'‘’‚‛]*['‘’‚‛]?",
        r'["“”„](?:`.|[^"“”„`])*?\$\([^"“”„)]*["“”„].*',
        r'["“”„](?:`.|[^"“”„`])*["“”„]?',
        r"<#.*?(?:#>|\Z)",
        r"(?<![^\s;|(){}])#[^\n]*",
        r"\$\{[^}]*\}?",
        r"--%[^\n]*",
    ]
)
_STRING = r'"(?:\\.|[^"\\\n])*"?'
_JSON_PROTECTED = rf"{_STRING}|'[^'\n]*'?|//[^\n]*|/\*.*?(?:\*/|\Z)"
_TOML_PROTECTED = rf"""\"\"\".*?(?:\"\"\"|\Z)|'''.*?(?:'''|\Z)|{_STRING}|'[^'\n]*'?|#[^\n]*"""


def _between(text: str, offset: int, before: str, after: str) -> bool:
    """Whether the slot's neighbours on its line are among these characters, or its ends."""
    left = text[max(offset - 200, 0) : offset].rstrip(" \t")[-1:]
    right = text[offset + 1 : offset + 200].lstrip(" \t")[:1]
    return left in before + "\n" and right in after + "\n"


def _shell(text: str) -> Iterator[int]:
    return _outside(_SHELL_PROTECTED, text)


def _powershell(text: str) -> Iterator[int]:
    # An argument that starts with a quote ends with it, and `-Name='a b'` is not unquoted.
    for offset in _outside(_POWERSHELL_PROTECTED, text):
        start = re.search(r"(^|[\s(,]|\s--\w[\w-]*=|\$[\w:]+=)\Z", text[:offset][-200:])
        if start and text[offset + 1 : offset + 2] in " \t\n),;|}":
            yield offset


def _json(text: str) -> Iterator[int]:
    return (at for at in _outside(_JSON_PROTECTED, text) if _between(text, at, "[{,:", "]},:/"))


def _toml(text: str) -> Iterator[int]:
    return (at for at in _outside(_TOML_PROTECTED, text) if _between(text, at, "[{,=.", "]},=.#"))


def _yaml(text: str) -> Iterator[int]:
    offsets = [offset for offset, character in enumerate(text) if character == SLOT]
    numbers = iter(range(len(offsets)))
    probe = re.sub(SLOT, lambda _: f'"{SLOT}{next(numbers)}"', text)
    try:
        for token in yaml.scan(probe, Loader=LOADER):
            if not isinstance(token, yaml.ScalarToken) or token.style != '"':
                continue
            if whole := re.fullmatch(rf"{SLOT}(\d+)", token.value):
                offset = offsets[int(whole[1])]
                if _between(text, offset, "[{,:-?", "]},:#"):
                    yield offset
    except yaml.YAMLError:
        return


_SCANNERS: dict[str, Callable[[str], Iterator[int]]] = {
    "shell": _shell,
    "powershell": _powershell,
    "json": _json,
    "yaml": _yaml,
    "toml": _toml,
}


def safe_slots(dialect: str, text: str) -> set[int]:
    return set(_SCANNERS[dialect](text))
