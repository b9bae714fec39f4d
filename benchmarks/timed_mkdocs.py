"""MkDocs, which also prints its peak memory and the CPU time spent in the plugin's events.

On a large site, the difference between two whole builds is mostly noise.
"""

import atexit
import os
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from mkdocs.__main__ import cli
from mkdocs.plugins import PluginCollection

spent = 0.0


def _now() -> float:
    children = os.times()
    return time.process_time() + children.children_user + children.children_system


def _peak_megabytes() -> float:
    """`ru_maxrss` would count the memory of the process that started this one."""
    status = Path("/proc/self/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) / 1024


def _timed(method: Callable[..., Any]) -> Callable[..., Any]:
    def run(*args: Any, **kwargs: Any) -> Any:
        global spent
        start = _now()
        try:
            return method(*args, **kwargs)
        finally:
            spent += _now() - start

    run.__dict__.update(getattr(method, "__dict__", {}))
    return run


def _register(self: PluginCollection, event: str, method: Any, plugin_name: Any = None) -> None:
    ours = plugin_name == "webmcp" and not hasattr(method, "methods")
    _register_untimed(self, event, _timed(method) if ours else method, plugin_name)


if __name__ == "__main__":
    _register_untimed = PluginCollection._register_event
    PluginCollection._register_event = _register  # type: ignore[assignment,method-assign]
    atexit.register(lambda: print(_peak_megabytes(), spent))
    cli()
