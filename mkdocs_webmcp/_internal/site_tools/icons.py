"""Material's icons are drawings with no name in the page. The theme's files have the names."""

import os
from functools import cache
from pathlib import Path


@cache
def icon_name(outlines: tuple[str, ...], theme_dirs: tuple[str, ...]) -> str | None:
    """Such as `material-check`. `outlines` are the `d` attributes of the drawing's paths."""
    if not outlines:
        return None
    quoted = [f'"{outline}"'.encode() for outline in outlines]
    names = (
        name
        for name, drawing in _icons(theme_dirs)
        if quoted[0] in drawing and all(outline in drawing for outline in quoted)
    )
    return min(names, key=lambda name: (len(name), name), default=None)


@cache
def _icons(theme_dirs: tuple[str, ...]) -> list[tuple[str, bytes]]:
    icons = []
    for root in (Path(folder, ".icons") for folder in theme_dirs):
        for folder, _, files in os.walk(root):
            family = Path(folder).relative_to(root).parts
            icons += [
                ("-".join([*family, file.removesuffix(".svg")]), Path(folder, file).read_bytes())
                for file in files
                if file.endswith(".svg")
            ]
    return icons
