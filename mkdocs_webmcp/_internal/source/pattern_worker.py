"""The program that `patterns.py` runs: reads one search from each line, and answers it."""

import faulthandler
import json
import os
import re
import signal
import sys

import regress


def groups(syntax: str, pattern: str, text: str) -> tuple[str | None, ...] | None:
    if syntax == "javascript":
        return None if regress.Regex(pattern, "uv").find(text) is None else ()
    found = re.search(pattern, text, re.MULTILINE)
    return found.groups() if found else None


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the build's, which closes our input.
    nowhere = os.open(os.devnull, os.O_WRONLY)
    print("ready", flush=True)
    for line in sys.stdin:
        *search, seconds = json.loads(line)
        # Only this timer can fire during a match, since it needs no Python code to run.
        faulthandler.dump_traceback_later(seconds, exit=True, file=nowhere)
        found = groups(*search)
        faulthandler.cancel_dump_traceback_later()
        print(json.dumps(found), flush=True)


if __name__ == "__main__":
    main()
