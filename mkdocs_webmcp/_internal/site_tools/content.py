"""Rewrites the markup of common Markdown extensions into plain HTML that says the same.

It is generated, and so regular enough for regular expressions, which cost a fraction of a parse.
"""

import re

_PERMALINK = re.compile(r'<a class="headerlink"[^>]*>.*?</a>')
_NUMBERED_CODE = re.compile(
    r'<table class="\w*(?:highlight|codehilite)table">(?:<tr><th[^>]*>(.*?)</th></tr>)?'
    r'<tr><td class="linenos">.*?<td class="code">(.*?)</td></tr></table>',
    re.DOTALL,
)
_CODE_BLOCK = re.compile(r"<pre\b[^>]*>(.*?)</pre>", re.DOTALL)
_LANGUAGE = re.compile(r'class="[^"]*\blanguage-([\w+#-]+)')
_LINE_NUMBER = re.compile(r'<span class="linenos">[^<]*</span>')
_TAG = re.compile(r"<[^>]*>")
_TITLE = re.compile(r'<p class="admonition-title">(.*?)</p>|<span class="filename">(.*?)</span>')
_TABS = re.compile(r'<div class="tabbed-labels">(.*?)</div>|<div class="tabbed-block">', re.DOTALL)
_LABEL = re.compile(r'<label for="__tabbed[^>]*>(.*?)</label>', re.DOTALL)


def simplify(html: str) -> str:
    html = _PERMALINK.sub("", html)
    html = _NUMBERED_CODE.sub(lambda match: f"{match[1] or ''}{match[2]}", html)
    html = _plain_code(html)
    html = _TITLE.sub(lambda match: _caption(match[1] or match[2] or ""), html)
    return _label_tabs(html) if "__tabbed" in html else html


def _caption(text: str) -> str:
    return f"<p><strong>{text}</strong></p>"


def _plain_code(html: str) -> str:
    def plain(block: re.Match[str]) -> str:
        # The language is a class of the <code>, or of the <div> that has just been opened.
        wrapper = html[max(block.start() - 300, 0) : block.start()].rpartition("<div class=")[2]
        wrapper = "" if "</div>" in wrapper or "</pre>" in wrapper else f"class={wrapper}"
        language = _LANGUAGE.search(wrapper + block[0][:200])
        own = f' class="language-{language[1]}"' if language else ""
        return f"<pre><code{own}>{_TAG.sub('', _LINE_NUMBER.sub('', block[1]))}</code></pre>"

    return _CODE_BLOCK.sub(plain, html)


def _label_tabs(html: str) -> str:
    """Move each tab's label from the bar to its panel."""
    # A stack, next label last: a nested set's labels are used up before the outer set's next.
    waiting: list[str] = []

    def move(match: re.Match[str]) -> str:
        if match[1] is not None:
            waiting.extend(reversed(_LABEL.findall(match[1])))
            return ""
        return match[0] + (_caption(waiting.pop()) if waiting else "")

    return _LABEL.sub(lambda match: _caption(match[1]), _TABS.sub(move, html))
