"""Runs a site's own module in Deno, which lets it reach the site's origin and nothing else."""

import asyncio
import json
import math
import os
import secrets
import time
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
from deno import find_deno_bin
from httpx2 import URL

from mkdocs_webmcp._internal.cli import CannotRunError
from mkdocs_webmcp._internal.cli.mcp_server.network import origin_of, pause_after_429
from mkdocs_webmcp._internal.schema import Json

MAX_MEGABYTES = 500
MAX_OUTPUT_BYTES = 1_000_000
MAX_PROCESSES = 100
_PATIENCE_SECONDS = 0.1
"""About what it takes to start a process. Most calls are over sooner, and free theirs."""
_IDLE_SECONDS = 300
_SPARE_IDLE_SECONDS = 15
_WATCH_SECONDS = 0.05


def _failed(how: str) -> CannotRunError:
    return CannotRunError(f"The site's code {how}. You can call again.")


class _Process:
    """One Deno process, which ends at the first sign of trouble."""

    def __init__(
        self, process: asyncio.subprocess.Process, home: TemporaryDirectory[str], module: URL
    ) -> None:
        self._process = process
        self._home = home
        self._module = module
        self._broken_limit: str | None = None
        self.expiry = math.inf
        self.life = asyncio.create_task(self._watch())
        """Done when the process and its folder have gone."""

    @classmethod
    async def start(cls, module: URL, network: Mapping[str, str]) -> "_Process":
        # Deno's cache goes here, so that nothing of the site outlives the process.
        home = TemporaryDirectory(prefix="mkdocs-webmcp-", ignore_cleanup_errors=True)
        # Deno needs these variables to connect. The site's code cannot read them.
        environment = {**network, "SYSTEMROOT": os.environ.get("SYSTEMROOT", "")}
        environment |= dict.fromkeys(("DENO_DIR", "TMPDIR", "TEMP"), home.name)
        environment |= {"DENO_TLS_CA_STORE": "system,mozilla", "DENO_NO_UPDATE_CHECK": "1"}
        host = origin_of(module).partition("//")[2]
        process = await asyncio.create_subprocess_exec(
            find_deno_bin(),
            *("run", "--quiet", "--no-prompt", "--no-config", "--no-lock", "--no-npm"),
            *(f"--allow-net={host}", f"--allow-import={host}", "--v8-flags=--optimize-for-size"),
            Path(__file__).with_name("runner.js"),
            str(module),
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
            limit=MAX_OUTPUT_BYTES,
            cwd=home.name,
            env=environment | {"NO_COLOR": "1"},
        )
        return cls(process, home, module)

    def can_run(self, module: URL) -> bool:
        has_ended = self._process.returncode is not None or self._broken_limit
        return not has_ended and time.monotonic() < self.expiry and module == self._module

    async def call(self, call: Json) -> Json:
        stdin, stdout = self._process.stdin, self._process.stdout
        assert stdin is not None and stdout is not None  # noqa: PT018
        id, self.expiry = secrets.token_hex(8), math.inf
        stdin.write(json.dumps({"id": id, "call": call}).encode() + b"\n")
        room, last_words = MAX_OUTPUT_BYTES, b""
        with suppress(ValueError):  # `readline` raises this for a line past the limit.
            while (line := await stdout.readline()) and (room := room - len(line)) >= 0:
                if not line.startswith(id.encode()):
                    last_words = line if line.startswith(b"error") else last_words
                elif url := (reply := _as_reply(line[len(id) :])).get("limited"):
                    pause = pause_after_429(url, str(reply.get("retryAfter")), reply.get("retries"))
                    stdin.write(json.dumps({"pause": pause}).encode() + b"\n")
                elif isinstance(answer := reply.get("answer"), dict):
                    return answer
                else:
                    raise _failed(f"failed ({str(reply.get('thrown', 'it gave no answer'))[:500]})")
            if not line:
                said = last_words[:300].decode(errors="replace").strip()
                raise _failed(self._broken_limit or f"stopped ({said or 'with no message'})")
        raise _failed(f"gave more than {MAX_OUTPUT_BYTES:,} bytes")

    async def _watch(self) -> None:
        """Ends the process at its expiry, and kills a greedy one before that."""
        while time.monotonic() < self.expiry:
            if self._process.returncode is None:
                self._limit_memory()
            await asyncio.sleep(_WATCH_SECONDS)
        with suppress(ProcessLookupError):
            self._process.kill()
        await self._process.communicate()
        self._home.cleanup()

    def _limit_memory(self) -> None:
        """Deno's own limit misses buffers and WebAssembly."""
        with suppress(psutil.Error):
            process = psutil.Process(self._process.pid)
            if process.memory_info().rss > MAX_MEGABYTES * 1_000_000:
                self._broken_limit = f"used more than {MAX_MEGABYTES} MB of memory"
                process.kill()

    def end(self) -> None:
        self.expiry = -math.inf

    def end_at_once(self) -> None:
        """For a signal handler, which cannot await anything."""
        if self._process.returncode is None:
            with suppress(psutil.Error):
                process = psutil.Process(self._process.pid)
                process.kill()
                process.wait(timeout=1)
        self._home.cleanup()


def _as_reply(text: bytes) -> Json:
    with suppress(ValueError, RecursionError):
        if isinstance(reply := json.loads(text), dict):
            return reply
    raise _failed("gave no answer that can be read")


class Runner:
    """Gives each call a process to itself, so that one that stalls or is killed costs no other."""

    def __init__(self, network: Mapping[str, str]) -> None:
        self._network = network
        self._living: set[_Process] = set()
        # The last to be freed goes first: it has the site's files at hand, and spare ones expire.
        self._idle: asyncio.LifoQueue[_Process] = asyncio.LifoQueue()
        self._turns = asyncio.Semaphore(MAX_PROCESSES)
        self._starting = asyncio.Lock()

    async def call(self, module: URL, call: Json) -> Json:
        """The caller sets the time limit, by cancelling this."""
        async with self._turns:
            process = await self._take(module)
            try:
                answer = await process.call(call)
            except BaseException:
                # A cancelled call ends the process too, since its code may be in an endless loop.
                process.end()
                raise
            seconds = _IDLE_SECONDS if len(self._living) == 1 else _SPARE_IDLE_SECONDS
            process.expiry = time.monotonic() + seconds
            self._idle.put_nowait(process)
            return answer

    async def _take(self, module: URL) -> _Process:
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(_PATIENCE_SECONDS if self._living else 0):
                    while not (process := await self._idle.get()).can_run(module):
                        process.end()
                    return process
            # Starting one at a time lets most of a burst of calls take a process that is freed.
            async with self._starting:
                if self._idle.empty():
                    self._living.add(process := await _Process.start(module, self._network))
                    break
        process.life.add_done_callback(lambda _: self._living.remove(process))
        return process

    async def end(self) -> None:
        for process in self._living:
            process.end()
        await asyncio.shield(asyncio.gather(*(process.life for process in self._living)))

    def end_at_once(self) -> None:
        for process in self._living:
            process.end_at_once()
