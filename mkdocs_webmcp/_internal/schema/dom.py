"""HTML parsed as browsers parse it. The only module that knows the parser."""

from __future__ import annotations

from collections.abc import Collection, Iterator

from selectolax.lexbor import LexborHTMLParser, LexborNode

# What stands inside these is text to a browser that runs scripts.
_NOT_LIVE = ("noscript", "iframe")


class Tag:
    """An element. An attribute with no value holds the empty text."""

    def __init__(self, node: LexborNode, parent: Tag | None) -> None:
        self._node = node
        self.parent = parent
        self.name = node.tag or ""
        self.attributes = {name: value or "" for name, value in node.attributes.items()}

    def ancestors(self) -> Iterator[Tag]:
        tag = self.parent
        while tag:
            yield tag
            tag = tag.parent

    def is_first_of_its_name(self) -> bool:
        node = self._node.prev
        while node and node.tag != self.name:
            node = node.prev
        return node is None

    def descendants(self) -> Iterator[Tag]:
        """In document order."""
        stack = [(self, self._node.iter())]
        while stack:
            parent, children = stack[-1]
            if (node := next(children, None)) is None:
                stack.pop()
            elif node.is_element_node and node.tag not in _NOT_LIVE:
                yield (tag := Tag(node, parent))
                if node.first_child:
                    stack.append((tag, node.iter()))

    def text(self, skipping: Collection[str] = ()) -> str:
        parts = []
        stack = [self._node.first_child]
        while stack:
            if node := stack.pop():
                stack += [node.next, None if node.tag in skipping else node.first_child]
                parts.append(node.text_content or "")
        return "".join(parts)


def parse(html: str) -> list[Tag]:
    """The elements of a piece of a page's body, in document order."""
    body = LexborHTMLParser(f"<!doctype html><body>{html}").body
    return list(Tag(body, None).descendants()) if body else []
