"""The plugin's options, and the values that each of them takes."""

import os
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

import yaml

from mkdocs_webmcp._internal.diagnostics import ERRORS, LEVELS, suggest
from mkdocs_webmcp._internal.markup.strings import PLACEHOLDER, Overrides, bundled
from mkdocs_webmcp._internal.source import variables
from mkdocs_webmcp._internal.source.sources import is_value_from


@dataclass(frozen=True, kw_only=True)
class Options:
    enabled: bool = True
    manifest: str = "webmcp.json"
    shared_forms: Path | None = None
    site_tools: bool = False
    llms_txt: bool = False
    inspector: bool | Literal["serve"] = "serve"
    origin_trial: Sequence[str] = ()
    ignore: Sequence[str] = ()
    strings: Overrides = field(default_factory=dict)
    vars: Mapping[str, str | dict[str, str] | None] = field(default_factory=dict)


DEFAULTS = vars(Options())


class OptionError(Exception):
    """The message says what was expected."""


def read_option(name: str, value: object, config_file: Path) -> Any:
    """Raises `OptionError`."""
    if value is None:
        return DEFAULTS[name]
    if name == "shared_forms":
        return _existing_file(value, config_file.parent)
    if name == "vars":
        return _variables(value, config_file)
    return _READERS[name](value)


def _switch(value: object) -> bool:
    if not isinstance(value, bool):
        raise OptionError("Expected true or false, without quotes.")
    return value


def _switch_or_serve(value: object) -> object:
    if value not in ("serve", True, False):
        raise OptionError("Expected one of: serve, true, false.")
    return value


def _existing_file(value: object, folder: Path) -> Path:
    if not isinstance(value, str | Path):
        raise OptionError("Expected a file's path.")
    # Unlike those of `Path`, these take any name, and leave links as they are.
    file = os.path.abspath(folder / value)  # noqa: PTH100
    if not os.path.isfile(file):  # noqa: PTH113
        raise OptionError(f"The path '{file}' isn't an existing file.")
    return Path(file)


def _site_path(value: object) -> str:
    if not isinstance(value, str) or not re.fullmatch(r"((?!\.+/)[\w.-]+/)*[\w.-]*\w", value):
        raise OptionError("Expected a file's path inside the site, such as 'webmcp.json'.")
    return value


def _texts(value: object) -> list[str]:
    """One text, or a list of them."""
    items = value if isinstance(value, list | tuple) else [value]
    # `!ENV` gives None for a variable that is not set.
    if not all(item is None or isinstance(item, str) for item in items):
        raise OptionError("Expected text, or a list of texts.")
    return [str(item).strip() for item in items if item]


def _codes(value: object) -> list[str]:
    codes = _texts(value)
    for code in codes:
        if code in ERRORS:
            raise OptionError(f"'{code}' is an error, and errors cannot be ignored.")
        if code not in LEVELS:
            hint = suggest(code, sorted(LEVELS.keys() - ERRORS))
            raise OptionError(f"Unknown code '{code}'. {hint}")
    return codes


def _strings(value: object) -> Overrides:
    if not isinstance(value, dict):
        raise OptionError("Expected 'key: text' lines.")
    for key, override in value.items():
        if key not in (english := bundled("en")):
            raise OptionError(f"Unknown text '{key}'. {suggest(str(key), english)}")
        known = PLACEHOLDER.findall(english[key])
        for pair in override.items() if isinstance(override, dict) else [("", override)]:
            if not all(isinstance(part, str) for part in pair):
                raise OptionError(f"'{key}' must be text. Put it in quotes.")
            for name in set(PLACEHOLDER.findall(pair[1])) - set(known):
                raise OptionError(f"'{key}' has no '{{{name}}}'. {suggest(name, known)}")
    return value


def _variables(value: object, config_file: Path) -> dict[str, object]:
    if not isinstance(value, dict):
        raise OptionError("Expected 'name: value' lines.")
    for name in value:
        if not isinstance(name, str):
            raise OptionError(f"A name is read as {name}, and not as text. Put it in quotes.")
        if not variables.NAME.fullmatch(name):
            raise OptionError(f"'{name}' cannot be a name. {variables.NAME_RULE}")
    return {name: _variable(name, given, config_file) for name, given in value.items()}


def _variable(name: str, given: object, config_file: Path) -> object:
    if is_value_from(given):
        return given
    if isinstance(given, dict | list):
        raise OptionError(f"'{name}' is neither a text nor a source. {variables.VALUE_RULE}")
    if isinstance(given, str):
        return given
    text, is_from_environment = _spelt_variable(config_file, name) or (None, False)
    # Nobody can put quotes around what `!ENV` reads, and it takes even "3.10" for a number.
    if is_from_environment:
        return text
    if isinstance(given, float):
        raise OptionError(
            f"'{name}' is read as the number {given}, which drops any zeros at its end. "
            f'Put it in quotes, as in "{text or given}".'
        )
    # `str` gives "True" for what YAML and TOML spell as "true".
    return None if given is None else (text or str(given).lower())


def _spelt_variable(config_file: Path, name: str) -> tuple[str, bool] | None:
    """The variable's text, and whether `!ENV` took that from the environment.

    The file's loader reads `010` as 8, and `no` as false, so it is read again.
    None if neither the file has it, nor one that the file inherits from.
    """
    try:
        root = yaml.compose(config_file.read_bytes(), yaml.SafeLoader)
    except (OSError, yaml.YAMLError):
        return None
    node = _follow(root, "plugins", "webmcp", "vars", name)
    if not node and (parent := _follow(root, "INHERIT")):
        return _spelt_variable(config_file.parent / str(parent.value), name)
    if node and node.tag == "!ENV":
        items = node.value if isinstance(node, yaml.SequenceNode) else [node]
        # Of several items, the last is the default and names no variable.
        for item in items[:-1] if len(items) > 1 else items:
            if item.value in os.environ:
                return os.environ[item.value], True
        node = items[-1]
    return (node.value, False) if isinstance(node, yaml.ScalarNode) else None


def _follow(node: yaml.Node | None, *keys: str) -> yaml.Node | None:
    for key in keys:
        # `plugins` may be a list of mappings, or one mapping.
        holders = node.value if isinstance(node, yaml.SequenceNode) else [node]
        node = None
        for each in holders:
            if isinstance(each, yaml.MappingNode):
                yaml.SafeLoader("").flatten_mapping(each)  # This resolves `<<: *anchor`.
                node = next((value for name, value in each.value[::-1] if name.value == key), node)
    return node


_READERS: dict[str, Callable[[object], object]] = {
    "enabled": _switch,
    "manifest": _site_path,
    "site_tools": _switch,
    "llms_txt": _switch,
    "inspector": _switch_or_serve,
    "origin_trial": _texts,
    "ignore": _codes,
    "strings": _strings,
}
