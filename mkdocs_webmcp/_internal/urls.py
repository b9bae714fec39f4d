"""Addresses in the site: relative, so that any sub-path works, and named by content for data."""

import hashlib
import json
import posixpath
from dataclasses import dataclass
from functools import cached_property
from urllib.parse import unquote, urljoin, urlsplit

ASSETS = "assets/webmcp"
"""The folder, in each language of a site, that holds the plugin's files."""


def address(base: str, url: str) -> str:
    """The same text for each way in which a page at `base` can spell a link to one page or file."""
    try:
        parts = urlsplit(urljoin(base, url.strip()))
    except ValueError:  # Such as `http://[host]`, a sample that is no URL.
        return ""
    return parts.netloc + unquote(parts.path).removesuffix("/index.html").rstrip("/")


@dataclass(frozen=True)
class SiteUrl:
    """A URL relative to the site's root, to be written relative to whichever page uses it."""

    path: str

    def seen_from(self, page_url: str) -> str:
        here = posixpath.dirname(page_url).split("/") if "/" in page_url else []
        *folders, last = self.path.split("/")
        while here and folders and here[0] == folders[0]:
            del here[0], folders[0]
        url = "/".join([".."] * len(here) + folders + [last])
        # A leading "#", "?" or "name:" would mean something else.
        return f"./{url}" if url[:1] in "#?" or ":" in url.split("/")[0] else url


def digest(content: str | bytes, length: int) -> str:
    data = content.encode(errors="replace") if isinstance(content, str) else content
    return hashlib.sha256(data).hexdigest()[:length]


class Data(dict[str, object]):
    """Data that pages fetch as a file. Forms that use the same data share one instance."""

    @cached_property
    def file(self) -> tuple[str, str]:
        """A name that changes with the data, so that no cache keeps old rows, and the JSON."""
        text = json.dumps(self, ensure_ascii=False, separators=(",", ":"))
        return f"{digest(text, 16)}.json", text
