"""Runs an author's regular expression, within a time limit.

A pattern such as `(a+)+b` can take years, and a running match cannot be interrupted. So this file
also runs as a second process, which does the matching and ends itself when that takes too long.
"""

import atexit
import faulthandler
import json
import os
import re
import signal
import subprocess
import sys
from functools import cache
from typing import Literal


@cache
def _worker() -> subprocess.Popen[str]:
    worker = subprocess.Popen(
        [sys.executable, "-P", __file__], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    )
    atexit.register(worker.communicate)
    assert worker.stdout
    # This reads until the worker is ready, past anything that Python prints as it starts.
    if "ready\n" not in worker.stdout:
        raise RuntimeError(f"{__file__} did not start.")
    return worker


def search(
    syntax: Literal["javascript", "python"], pattern: str, text: str, seconds: float
) -> list[str | None] | None:
    """None if a valid pattern does not match. Otherwise, in Python's syntax, its groups.

    Raises `TimeoutError`.
    """
    worker = _worker()
    assert worker.stdin and worker.stdout  # noqa: PT018
    print(json.dumps([syntax, pattern, text, seconds]), file=worker.stdin, flush=True)
    if answer := worker.stdout.readline():
        groups: list[str | None] | None = json.loads(answer)
        return groups
    # The worker has ended itself, so the next search starts another.
    atexit.unregister(worker.communicate)
    worker.communicate()
    _worker.cache_clear()
    raise TimeoutError


def _answer_searches() -> None:
    """Reads one search from each line, and answers it."""
    import regress  # Only this process needs it.

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the build's, which closes our input.
    nowhere = os.open(os.devnull, os.O_WRONLY)
    print("ready", flush=True)
    for line in sys.stdin:
        syntax, pattern, text, seconds = json.loads(line)
        # Only this timer can fire during a match, since it needs no Python code to run.
        faulthandler.dump_traceback_later(seconds, exit=True, file=nowhere)
        if syntax == "python":
            groups = found.groups() if (found := re.search(pattern, text, re.MULTILINE)) else None
        else:
            groups = None if regress.Regex(pattern, "uv").find(text) is None else ()
        faulthandler.cancel_dump_traceback_later()
        print(json.dumps(groups), flush=True)


if __name__ == "__main__":
    _answer_searches()
