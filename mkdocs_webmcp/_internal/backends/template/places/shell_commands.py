"""What a POSIX shell does with the next word of a command, given the words before it.

A word is safe if it reaches a program as an argument. The exceptions are a closed set: the builtins
of bash, dash and zsh that take code, a variable's name or arithmetic, and the programs that hand an
argument to another shell. A name or a sum counts as code, since `x[$(id)]` is both.
"""

from __future__ import annotations

import re
from enum import Enum, auto

UNKNOWN = "\0"
"""Stands in a word for what is known only later: a value, or an expansion."""


class Role(Enum):
    COMMAND = auto()
    """A command's name, or an assignment before it."""
    ARGUMENT = auto()
    CODE = auto()
    """Code, to the end of the command."""
    SCRIPT = auto()
    """Code for one word, as after `sh -c`."""
    SHELL = auto()
    SHELL_SETTING = auto()
    SU = auto()
    SSH = auto()
    SSH_SETTING = auto()
    REMOTE = auto()
    """After the host of `ssh`: more options, or the command for it."""
    REMOTE_SETTING = auto()
    READ = auto()
    READ_SETTING = auto()
    DECLARATION = auto()
    ECHO = auto()
    PRINT = auto()
    FORMAT = auto()
    LOOP_NAME = auto()
    LOOP_ITEM = auto()
    FUNCTION_NAME = auto()
    TEST = auto()
    """Within `[ … ]`."""
    TEST_NAME = auto()
    CONDITION = auto()
    """Within `[[ … ]]`."""
    CONDITION_SUM = auto()


EVALUATED = {
    Role.CODE, Role.SCRIPT, Role.READ, Role.PRINT, Role.FORMAT, Role.LOOP_NAME,
    Role.TEST_NAME, Role.CONDITION_SUM, Role.REMOTE,
}  # fmt: skip
CONDITIONS = {Role.CONDITION, Role.CONDITION_SUM}
COMPARISONS = {"-eq", "-ne", "-lt", "-le", "-gt", "-ge"}
SHELLS = {"sh", "bash", "dash", "zsh", "ksh", "ash", "fish", "pwsh", "powershell"}
EVALUATED_VARIABLES = {
    "BASH_ENV", "COLUMNS", "ENV", "HISTCMD", "HISTSIZE", "LINES", "OPTIND", "PROMPT",
    "PROMPT_COMMAND", "PS0", "PS1", "PS2", "PS4", "RANDOM", "SAVEHIST", "SECONDS", "SHLVL",
    "SRANDOM",
}  # fmt: skip

_BEFORE_A_COMMAND = (
    "!", "$", "%", "{", "if", "then", "elif", "else", "while", "until", "do", "time", "coproc",
    "command", "builtin", "exec", "noglob", "nocorrect", "sudo", "doas", "env", "nohup",
)  # fmt: skip
_TAKING_CODE = (
    "alias", "bind", "break", "bye", "compgen", "complete", "continue", "emulate", "eval", "exit",
    "fc", "float", "getln", "getopts", "integer", "let", "logout", "mapfile", "readarray", "repeat",
    "return", "sched", "shift", "trap", "unset", "vared", "wait", "watch", "zformat", "zparseopts",
    "zstyle",
)  # fmt: skip
# These may stand anywhere, as in `docker run image sh -c`.
_RUNNERS = {**dict.fromkeys(SHELLS, Role.SHELL), "su": Role.SU}
_COMMANDS = {
    **dict.fromkeys(_BEFORE_A_COMMAND, Role.COMMAND),
    **dict.fromkeys(_TAKING_CODE, Role.CODE),
    **dict.fromkeys(("declare", "export", "local", "readonly", "typeset"), Role.DECLARATION),
    **dict.fromkeys(("for", "select", "foreach"), Role.LOOP_NAME),
    **dict.fromkeys(("[", "test"), Role.TEST),
    **_RUNNERS,
    "[[": Role.CONDITION,
    "case": Role.ARGUMENT,
    "echo": Role.ECHO,
    "function": Role.FUNCTION_NAME,
    "print": Role.PRINT,
    "printf": Role.FORMAT,
    "read": Role.READ,
    "ssh": Role.SSH,
}
KNOWN_WORDS = {*_COMMANDS, *EVALUATED_VARIABLES}

_SSH_OPTION_WITH_VALUE = r"-\w*[BbcDEeFIiJLlmOoPpQRSWw]"
# For each role: the first pattern that matches the whole word gives the next role.
_NEXT: dict[Role, list[tuple[str, Role]]] = {
    Role.SCRIPT: [("-.*", Role.SCRIPT), (".*", Role.ARGUMENT)],
    Role.SHELL: [
        (r"-[a-zA-Z]*c[a-zA-Z]*|-+[cC]ommand", Role.SCRIPT),
        (r"[-+][a-z]*[oO]", Role.SHELL_SETTING),
        (r"--|[^-+].*", Role.ARGUMENT),
    ],
    Role.SHELL_SETTING: [(".*", Role.SHELL)],
    Role.SU: [(r"-[a-z]*c|--command", Role.SCRIPT)],
    Role.SSH: [(_SSH_OPTION_WITH_VALUE, Role.SSH_SETTING), ("[^-].*", Role.REMOTE)],
    Role.SSH_SETTING: [(".*", Role.SSH)],
    Role.REMOTE: [(_SSH_OPTION_WITH_VALUE, Role.REMOTE_SETTING), ("--|[^-].*", Role.CODE)],
    Role.REMOTE_SETTING: [(".*", Role.REMOTE)],
    Role.READ: [(r"-\w*[dip]", Role.READ_SETTING)],
    Role.READ_SETTING: [(".*", Role.READ)],
    # Options such as `-i` and `-a` make the shell evaluate what is assigned.
    Role.DECLARATION: [(r"-.*[^-grx].*", Role.CODE)],
    # zsh takes the argument for `%d` as a sum.
    Role.FORMAT: [
        ("--", Role.FORMAT),
        (r"-v.*|(?:[^%]|%%|%[-\d.]*[bcqs])*%[-+#\d. ']*[^-\d.%bcqs].*", Role.CODE),
        (".*", Role.ECHO),
    ],
    # A value may itself be an option of zsh's `print`, such as `-v`.
    Role.PRINT: [("--", Role.ECHO), (r"-.*[Pfsvz].*", Role.CODE), ("[^-].*", Role.ECHO)],
    Role.LOOP_NAME: [(".*", Role.LOOP_ITEM)],
    Role.FUNCTION_NAME: [(".*", Role.COMMAND)],
    # A value may itself be `-v`.
    Role.TEST: [(f"-[vtR]|{UNKNOWN}", Role.TEST_NAME)],
    Role.TEST_NAME: [(".*", Role.TEST)],
    Role.CONDITION: [
        ("|".join([*COMPARISONS, "-[vtR]"]), Role.CONDITION_SUM),
        (r"\]\]", Role.COMMAND),
    ],
    Role.CONDITION_SUM: [(".*", Role.CONDITION)],
}
SPELLING_MATTERS = set(_NEXT)


def role_after(role: Role, word: str) -> Role:
    """`word` is without its quotes."""
    name = word.rpartition("/")[2]
    if role is Role.COMMAND:
        return role if word.startswith("-") else _COMMANDS.get(name, Role.ARGUMENT)
    if role is Role.ARGUMENT:
        return _RUNNERS.get(name, role)
    rules = _NEXT.get(role, [])
    return next((after for rule, after in rules if re.fullmatch(rule, word, re.DOTALL)), role)
