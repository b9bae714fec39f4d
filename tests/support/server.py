"""A loopback server for built sites, with endpoints that tests define."""

import json
from dataclasses import dataclass
from email import policy
from email.parser import BytesParser
from urllib.parse import parse_qs, urlsplit

from mkdocs_webmcp._internal.chromium import SiteHandler


@dataclass
class Request:
    method: str
    query: dict
    headers: object
    body: bytes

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
            return {
                part.get_param("name", header="content-disposition"): part.get_payload(
                    decode=True
                ).decode()
                for part in parts
            }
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

        class Handler(SiteHandler):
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
                api.requests.append(request := Request(self.command, query, self.headers, body))
                if (reply := api.reply(request)) is None:
                    return
                status, content = reply
                is_text = isinstance(content, str)
                self.send_response(status)
                self.send_header("Content-Type", "text/html" if is_text else "application/json")
                self.end_headers()
                self.wfile.write((content if is_text else json.dumps(content)).encode())

        return Handler
