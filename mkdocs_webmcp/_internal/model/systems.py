"""Which of a field's options stands for which system or processor."""

import re

from mkdocs_webmcp._internal.model.form import Field, Option

_DISTRIBUTIONS = "ubuntu|debian|fedora|centos|rhel|red ?hat|(?:open)?suse|alpine|nixos"
# Each has its own names, and then those that fit it only loosely.
_NAMES = {
    "os": {
        "windows": ("windows|win", ""),
        "macos": ("macos|mac|osx|darwin", "unix"),
        "linux": ("linux", f"unix|{_DISTRIBUTIONS}"),
    },
    "arch": {
        "arm64": ("arm64|aarch64", r"arm(?!\d)"),
        "x64": ("x64|x86[_-]64|amd64", ""),
    },
}


def detected_options(field: Field) -> dict[str, list[str]]:
    """The options of each system or processor that has any, the most fitting first."""
    kinds = _NAMES[field.detect or "os"]
    found = {}
    for kind, (names, loose) in kinds.items():
        others = "|".join(["wsl", *(own for other, (own, _) in kinds.items() if other != kind)])
        # "Linux" beats "Linux on Arm", which beats "Linux or macOS", which beats "Fedora".
        ranks = {
            it.value: (not _is_named(it, names), not _mentions(it, names), _mentions(it, others))
            for it in field.options
            if _mentions(it, names) or _mentions(it, loose)
        }
        if ranks:
            found[kind] = sorted(ranks, key=ranks.__getitem__)
    return found


def labels_of_one_system(field: Field) -> list[list[str]]:
    """Each group names one system or processor in several ways, as "Linux" and "Unix" do."""
    captions = {option.value: option.caption for option in field.options}
    groups = (values for values in detected_options(field).values() if len(values) > 1)
    return [[captions[value] for value in values] for values in groups]


def _is_named(option: Option, names: str) -> bool:
    return any(re.fullmatch(names, text.lower()) for text in (option.value, option.caption))


def _mentions(option: Option, names: str) -> bool:
    words = f"{option.value} {option.caption}".lower()
    return bool(names and re.search(f"(?<![a-z])(?:{names})(?![a-z])", words))
