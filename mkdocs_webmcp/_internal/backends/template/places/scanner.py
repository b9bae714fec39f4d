"""What a language's scanner reads, and what it finds."""

from __future__ import annotations

from collections.abc import Hashable
from enum import Flag, auto
from typing import Protocol, TypeVar

# Tokens besides characters. They are longer than one, so no text can hold them.
VALUE = "<value>"
"""A quoted value."""
WATCHED = "<watched>"
"""The quoted value whose place is asked for."""
END = "<end>"


class Trait(Flag):
    """What is special about a place. A value of its own, in an ordinary place, has none."""

    NONE = 0
    UNSAFE = auto()
    """Quotes would not make one value here."""
    EVALUATED = auto()
    """A shell takes the quotes off, and then reads the text as code."""
    IN_ARRAY = auto()
    """PowerShell makes an array of this and its neighbours, for a program that takes none."""
    GLUED = auto()
    """It is only a part of a shell word."""
    SYNTAX = auto()
    """A shell could take even a plain word for syntax."""
    MODIFIER = auto()
    """After `$NAME:`, where zsh takes a letter for a modifier."""
    DESCRIPTOR = auto()
    """Before `>`, where a shell takes digits for a file descriptor."""
    NO_HOME = auto()
    """A shell does not expand `~/` here."""
    SUFFIXED = auto()
    """More of the word follows, which would turn a lone `~` into a user's name."""
    EXPRESSION = auto()
    """In PowerShell, not an argument of a command."""
    KEY = auto()
    """A key in TOML."""


State = TypeVar("State", bound=Hashable)


class Scanner(Protocol[State]):
    @property
    def start(self) -> State: ...

    def step(self, state: State, token: str) -> State | Trait:
        """The next state or, once it is clear, the verdict on `WATCHED`. `END` makes it clear."""
