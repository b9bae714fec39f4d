"""Work that many pages need, done once."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from mkdocs_webmcp._internal.diagnostics import Diagnostic, Reporter

T = TypeVar("T")


class Memo:
    """A cache that lasts one build, so nothing in it goes stale under `serve`."""

    def __init__(self) -> None:
        self._done: dict[Hashable, tuple[Any, list[Diagnostic]]] = {}

    def once(self, key: Hashable, work: Callable[[Reporter], T], report: Reporter) -> T:
        """Run `work` once for each key, and repeat its diagnostics to every caller."""
        if key not in self._done:
            own = Reporter()
            self._done[key] = work(own), own.found
        result: T
        result, found = self._done[key]
        report.found.extend(found)
        return result
