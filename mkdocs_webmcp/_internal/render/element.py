"""Finds rendered forms in a page again, without parsing it."""

import re

FORM_ELEMENT = re.compile(r"<webmcp-form\b(?:[^<]++|<(?!/webmcp-form>))*+</webmcp-form>")
_STAND_IN = re.compile(r"<!--webmcp-form (\d+)-->")


def take_out_forms(html: str) -> tuple[str, list[str]]:
    forms: list[str] = []

    def stand_in(match: re.Match[str]) -> str:
        forms.append(match[0])
        return f"<!--webmcp-form {len(forms) - 1}-->"

    return FORM_ELEMENT.sub(stand_in, html), forms


def put_back_forms(html: str, forms: list[str]) -> str:
    return _STAND_IN.sub(lambda match: forms[int(match[1])], html) if forms else html
