"""Prepares a tree so that its Markdown, rendered again, says what the page says.

The converter's own escaping is all or nothing, and would fill `time-out` and `snake_case` with
backslashes. It passes text through as it is, so the few escapes that are needed go in here.
"""

import re
from html import escape

from selectolax.lexbor import LexborNode

_LITERAL = "pre,code,kbd,samp"
_SYNTAX = re.compile(
    r"""(?=[\\*_`~\]<&])(?:
        \\(?![\w\s]) | \\(?=[_\n])     # a backslash that would escape what follows
      | (?<!\s)\* | \*(?!\s)           # a star, unless it stands between spaces
      | (?<![^\W_])_++ | _++(?![^\W_]) # underscores, unless they are inside a word
      | ` | ~(?=~) | (?<=~)~
      | \](?=[(\[:])                   # the middle of a link, or of its definition
      | <(?![\s=-]) | &(?=\#?\w+;)     # a tag, an entity
    )""",
    re.VERBOSE,
)
# Python-Markdown knows no backslash before these.
_ENTITIES = {"<": "&lt;", "&": "&amp;"}
_WITHOUT_MARKDOWN = "sup,sub,ins,mark"
_EMPHASIS = "strong,b,em,i,del,s"


def escape_for_markdown(body: LexborNode) -> None:
    literal = {node.mem_id for node in body.css(f"{_LITERAL},:is({_LITERAL}) *")}
    in_link = {node.mem_id for node in body.css("a[href],a[href] *")}
    for node in [node for node in body.traverse(include_text=True) if node.is_text_node]:
        text = node.text_content or ""
        if not (_SYNTAX.search(text) or text.endswith("!")) or node.parent is None:
            continue
        if node.parent.mem_id not in literal:
            node.replace_with(_escaped(text, node, in_link=node.parent.mem_id in in_link))

    needs_tags = body.css(_WITHOUT_MARKDOWN) + list(filter(_stars_would_show, body.css(_EMPHASIS)))
    for node in needs_tags:
        if node.mem_id not in literal:
            _keep_tags(node)
    explained = set()
    for node in body.css("abbr[title]"):
        if (title := node.attrs.get("title") or "") not in explained and node.mem_id not in literal:
            explained.add(title)
            _keep_tags(node, f' title="{escape(title)}"')


def _escaped(text: str, node: LexborNode, *, in_link: bool) -> str:
    def escaped(match: re.Match[str]) -> str:
        if in_link and match[0] == "]":
            return "]"  # The converter looks after the brackets of a link's text.
        return _ENTITIES.get(match[0]) or "".join(f"\\{character}" for character in match[0])

    text = _SYNTAX.sub(escaped, text)
    # Before a link, it would make an image.
    if text.endswith("!") and node.next is not None and node.next.tag == "a":
        return text[:-1] + "\\!"
    return text


def _stars_would_show(node: LexborNode) -> bool:
    """Markdown's emphasis fails between a letter outside and punctuation inside: `**注:**见`."""
    text = node.text()
    edges = (
        (node.prev, -1, node.first_child, text[:1]),
        (node.next, 0, node.last_child, text[-1:]),
    )
    for neighbour, nearest, child, inside in edges:
        outside = "" if neighbour is None else neighbour.text()
        is_punctuation = inside.strip() and not inside.isalnum()
        is_markup = child is not None and child.is_element_node
        if outside and outside[nearest].isalnum() and (is_punctuation or is_markup):
            return True
    return False


def _keep_tags(node: LexborNode, attributes: str = "") -> None:
    node.insert_before(f"<{node.tag}{attributes}>")
    node.insert_after(f"</{node.tag}>")
    node.unwrap(delete_empty=True)
