"""A loopback server for built sites, with endpoints that tests define."""

import json
from contextlib import suppress
from dataclasses import dataclass, field
from email import policy
from email.parser import BytesParser
from urllib.parse import parse_qs, urlsplit

from mkdocs_webmcp._internal.chromium import SiteHandler


class UncachedHandler(SiteHandler):
    def send_header(self, name, value):
        # With it, browsers cache by guesswork, and miss a file's change within the same second.
        if name != "Last-Modified":
            super().send_header(name, value)


@dataclass
class Raw:
    """A reply's exact bytes and headers."""

    body: bytes = b""
    headers: dict = field(default_factory=dict)


@dataclass
class Request:
    method: str
    query: dict
    headers: object
    body: bytes
    path: str

    @property
    def content_type(self):
        return self.headers.get_content_type()

    @property
    def fields(self):
        if self.content_type == "application/json":
            return json.loads(self.body)
        if self.content_type == "multipart/form-data":
            head = f"Content-Type: {self.headers['Content-Type']}\r\n\r\n".encode()
            parts = BytesParser(policy=policy.HTTP).parsebytes(head + self.body).iter_parts()
            pairs = {}
            for part in parts:
                name = part.get_param("name", header="content-disposition")
                pairs.setdefault(name, []).append(part.get_payload(decode=True).decode())
        else:
            pairs = parse_qs(self.body.decode(), keep_blank_values=True)
        return {name: values if values[1:] else values[0] for name, values in pairs.items()}


class Api:
    """Answers everything under `/api`. A `reply` of None drops the connection."""

    def __init__(self):
        self.reset()

    def reset(self):
        self.requests = []
        self.headers = {}
        self.reply = lambda request: (200, {"ok": True})

    def handler(self):
        api = self

        class Handler(UncachedHandler):
            # On a reused connection, Chromium itself repeats a request that was dropped.
            protocol_version = "HTTP/1.0"

            def end_headers(self):
                for name, value in api.headers.items():
                    self.send_header(name, value)
                super().end_headers()

            def do_GET(self):
                return self.do_POST() if self.path.startswith("/api") else super().do_GET()

            def do_POST(self):
                body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
                query = parse_qs(urlsplit(self.path).query, keep_blank_values=True)
                request = Request(self.command, query, self.headers, body, urlsplit(self.path).path)
                api.requests.append(request)
                if (reply := api.reply(request)) is None:
                    return
                status, content = reply
                if isinstance(content, str):
                    content = Raw(content.encode(), {"Content-Type": "text/html"})
                elif not isinstance(content, Raw):
                    content = Raw(
                        json.dumps(content).encode(), {"Content-Type": "application/json"}
                    )
                self.send_response(status)
                for name, value in content.headers.items():
                    self.send_header(name, value)
                self.end_headers()
                # The runtime hangs up on a reply that is too large.
                with suppress(ConnectionError):
                    self.wfile.write(content.body)

        return Handler
