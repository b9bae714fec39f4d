"""Runs an author's regular expression, within a time limit.

A pattern such as `(a+)+b` can take years, and a running match cannot be interrupted. So matches
run in a second process, which ends itself when one takes too long.
"""

import atexit
import json
import subprocess
import sys
from functools import cache
from pathlib import Path
from typing import Literal


@cache
def _worker() -> subprocess.Popen[str]:
    program = Path(__file__).with_name("pattern_worker.py")
    worker = subprocess.Popen(
        [sys.executable, "-P", program], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    )
    atexit.register(worker.communicate)
    assert worker.stdout
    if "ready\n" not in worker.stdout:
        raise RuntimeError(f"{program} did not start.")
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
    atexit.unregister(worker.communicate)
    worker.communicate()
    _worker.cache_clear()
    raise TimeoutError
