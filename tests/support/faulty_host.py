"""A static host that fails one request, in the ways that real ones do."""

import threading
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

from mkdocs_webmcp._internal.chromium import serve
from tests.support.server import UncachedHandler

FAULTS = ["503", "gone", "stalled", "cut short", "error page"]


class FaultyHost:
    def __init__(self):
        self.address = ""
        self.requested = []
        self.struck = threading.Event()
        self.closing = threading.Event()
        self.next_fault = {}

    @property
    def url(self):
        return f"http://{self.address}/"

    def fail_next(self, path, fault):
        self.struck.clear()
        self.next_fault = {path: fault}


@contextmanager
def faulty_host(folder):
    host = FaultyHost()

    class Handler(UncachedHandler):
        protocol_version = "HTTP/1.0"

        def do_GET(self):
            path = urlsplit(self.path).path
            host.requested.append(path)
            if not (fault := host.next_fault.pop(path, None)):
                return super().do_GET()
            host.struck.set()
            if fault == "stalled":
                return host.closing.wait()
            if fault in ("503", "gone"):
                return self.send_error(503 if fault == "503" else 404)
            whole = Path(self.translate_path(path)).read_bytes()
            self.send_response(200)
            if fault == "error page":
                self.send_header("Content-Type", "text/html")
                self.send_header("Cache-Control", "max-age=600")
                self.end_headers()
                return self.wfile.write(b"<!doctype html><title>Not found</title>")
            self.send_header("Content-Type", self.guess_type(path))
            self.send_header("Content-Length", str(len(whole)))
            self.end_headers()
            return self.wfile.write(whole[: len(whole) // 2])

    with serve(folder, Handler) as host.address:
        try:
            yield host
        finally:
            host.closing.set()
