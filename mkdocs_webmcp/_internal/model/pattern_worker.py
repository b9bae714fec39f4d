"""The program that `patterns.py` runs: reads `[pattern, value]` lines, and answers each in turn."""

import faulthandler
import json
import os
import signal
import sys

import regress


def main(seconds: float) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the build's, which closes our input.
    nowhere = os.open(os.devnull, os.O_WRONLY)
    print("ready", flush=True)
    for line in sys.stdin:
        pattern, value = json.loads(line)
        # Only this timer can fire during a match, since it needs no Python code to run.
        faulthandler.dump_traceback_later(seconds, exit=True, file=nowhere)
        found = regress.Regex(f"^(?:{pattern})$", "uv").find(value)
        faulthandler.cancel_dump_traceback_later()
        print(json.dumps(found is not None), flush=True)


if __name__ == "__main__":
    main(float(sys.argv[1]))
