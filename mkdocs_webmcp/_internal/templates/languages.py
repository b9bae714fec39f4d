"""The languages that a template can be written in."""

from typing import Literal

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
