"""Text files and positions in them."""

from mkdocs_webmcp._internal.diagnostics import ErrorCode, InputError


def decode(data: bytes, code: ErrorCode) -> str:
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InputError(
            line, code, "The file is not UTF-8.", "Save it again with the encoding UTF-8."
        ) from None


def line_at(text: str, offset: int) -> int:
    return text.count("\n", 0, max(offset, 0)) + 1
