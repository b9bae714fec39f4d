"""Ticks, numbers, dates and times as people and spreadsheets write them, where that is clear."""

import re
from collections.abc import Callable, Collection
from contextlib import suppress
from datetime import date, time
from functools import partial

BLANKS = ("", "-", "\N{EN DASH}", "—", "\N{HEAVY MINUS SIGN}", "n/a", "na", "nan", "null", "none")
TICK = re.compile("[✓✔✅☑🗸🗹√]")
FOOTNOTE_SIGNS = "*†‡§⁰¹²³⁴⁵⁶⁷⁸⁹"
_CROSS = re.compile("[✗✘✕✖❌❎☐🚫⛔]")
_TRUTHS = {
    **dict.fromkeys(("true", "yes", "y", "on", "x", "1"), True),
    **dict.fromkeys(("false", "no", "n", "off", "0", "\N{MULTIPLICATION SIGN}", *BLANKS), False),
}
_UNITS = " $€£¥%"
_MONTHS = (
    "january", "february", "march", "april", "may", "june", "july", "august", "september",
    "october", "november", "december",
)  # fmt: skip
_CLOCK = re.compile(
    r"(?P<hour>\d\d?)(?:[:h](?P<minute>\d\d)(?::(?P<second>\d\d)(?:\.(?P<part>\d{1,3})0*)?)?)?"
    r" ?(?:(?P<half>[ap])\.?m\.?)?"
)
_YEAR = r"(?P<year>\d{4})"
_NAME = r"(?P<month>[a-z]{3,9})\.?"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th|\.)?"
_DATES = (
    re.compile(rf"{_YEAR}[-/.年](?P<month>\d\d?)[-/.月](?P<day>\d\d?)日?"),
    re.compile(rf"{_DAY}[- ]{_NAME},?[- ]{_YEAR}"),
    re.compile(rf"(?:[a-z]+day, )?{_NAME} {_DAY},? {_YEAR}"),
)
_YEAR_LAST = r"(?P<{}>\d\d?)[-/.](?P<{}>\d\d?)[-/.](?P<year>\d\d\d\d)"
_DAY_FIRST = re.compile(_YEAR_LAST.format("day", "month"))
_MONTH_FIRST = re.compile(_YEAR_LAST.format("month", "day"))
_WHOLE_MONTHS = (
    re.compile(rf"{_YEAR}[-/.年](?P<month>\d\d?)月?"),
    re.compile(rf"(?P<month>\d\d?)[-/.]{_YEAR}"),
    re.compile(rf"{_NAME}[- ]{_YEAR}"),
)
_WEEK = re.compile(rf"{_YEAR}[- ]?w(?P<week>\d\d?)")

Spellings = tuple[re.Pattern[str], ...]


def truth_of(text: str) -> bool | None:
    """None if the text says neither, or both."""
    has_tick, has_cross = bool(TICK.search(text)), bool(_CROSS.search(text))
    if has_tick != has_cross:
        return has_tick
    word = text.lower().replace("\ufe0e", "").replace("\ufe0f", "").strip()
    return _TRUTHS.get(word.rstrip(f" {FOOTNOTE_SIGNS}") or word)


def _notation(decimal: str, grouping: str) -> re.Pattern[str]:
    whole = rf"[1-9]\d{{0,2}}(?:[{grouping} '\u2019]\d{{3}})+|\d*"
    return re.compile(rf"([-+]?)({whole})(?:[{decimal}](\d+))?((?<=\d)[eE][-+]?\d+)?", re.ASCII)


_POINT, _COMMA = _notation(".", ","), _notation(",", ".")


def read_numbers(texts: Collection[str], separator: str) -> dict[str, str]:
    """Each text that has one value, as HTML writes it. `separator` is the file's, if it has one.

    `1,000` is clear only beside a number such as `2.5` or `2,5`, which shows the column's notation.
    """
    by_point, by_comma = _read(_POINT, texts), _read(_COMMA, texts)
    shows_point, shows_comma = by_point.keys() - by_comma, by_comma.keys() - by_point
    doubtful = {text for text, value in by_point.items() if by_comma.get(text, value) != value}
    if bool(shows_point) != bool(shows_comma):
        return by_point if shows_point else by_comma
    if not shows_comma and _is_point_decimal(by_point, doubtful, separator):
        return by_point
    return {text: value for text, value in (by_point | by_comma).items() if text not in doubtful}


def _is_point_decimal(texts: Collection[str], doubtful: set[str], separator: str) -> bool:
    """Spreadsheets save with semicolons where the point sets off thousands."""
    # No number format writes both `500` and the decimal `1.000`.
    is_uneven = len(doubtful) < len(texts) and any(text.endswith("00") for text in doubtful)
    is_foreign = separator == ";" or bool(separator and is_uneven)
    return not is_foreign and not any("," in text for text in doubtful)


def _read(notation: re.Pattern[str], texts: Collection[str]) -> dict[str, str]:
    numbers = {}
    for text in texts:
        match = notation.fullmatch(" ".join(text.split()).strip(_UNITS).replace("\u2212", "-"))
        if match and (match[2] or match[3]):
            sign, whole, decimals, exponent = match.groups("")
            whole = whole if whole.isdigit() else re.sub(r"\D", "", whole)
            numbers[text] = f"{sign}{whole}{decimals and '.'}{decimals}{exponent}"
    return numbers


def read_moments(kind: str, texts: Collection[str]) -> dict[str, str]:
    """Each text that a field of this type can match, as HTML writes it, with milliseconds."""
    tidied = {text: " ".join(text.lower().split()) for text in texts}
    dates = (*_DATES, *_order_of_day_and_month(tidied.values()))
    readers: dict[str, Callable[[str], str]] = {
        "date": partial(_day, dates),
        "datetime-local": partial(_day_and_time, dates),
        "time": _time,
        "month": _month,
        "week": _week,
    }
    moments = {}
    for text, tidy in tidied.items():
        with suppress(ValueError):
            moments[text] = readers[kind](tidy)
    return moments


def _order_of_day_and_month(texts: Collection[str]) -> Spellings:
    """`01/02/2030` is clear only beside a date such as `31/01/2030`, and none like `01/31/2030`."""
    dates = [match for text in texts if (match := _DAY_FIRST.match(text))]
    day_first = any(int(match["day"]) > 12 for match in dates)
    month_first = any(int(match["month"]) > 12 for match in dates)
    if day_first == month_first:
        return ()
    return (_DAY_FIRST if day_first else _MONTH_FIRST,)


def _date(spellings: Spellings, text: str) -> tuple[str, str]:
    """The date that starts the text, and the rest."""
    for spelling in spellings:
        if match := spelling.match(text):
            month = match["month"]
            if not month.isdigit():
                month = [name.startswith(month) for name in _MONTHS].index(True) + 1
            day = date(int(match["year"]), int(month), int(match.groupdict().get("day", 1)))
            return day.isoformat(), text[match.end() :]
    raise ValueError(text)


def _time(text: str) -> str:
    match = _CLOCK.fullmatch(text)
    if not match or not (match["minute"] or match["half"]):
        raise ValueError(text)
    hour = int(match["hour"])
    if match["half"]:
        if hour > 12:
            raise ValueError(text)
        hour = hour % 12 + (12 if match["half"] == "p" else 0)
    microseconds = int((match["part"] or "").ljust(6, "0"))
    clock = time(hour, int(match["minute"] or 0), int(match["second"] or 0), microseconds)
    return clock.isoformat("milliseconds")


def _day_and_time(spellings: Spellings, text: str) -> str:
    day, rest = _date(spellings, text)
    if not (gap := re.match("t|,? ", rest)):
        raise ValueError(text)
    return f"{day}T{_time(rest[gap.end() :])}"


def _day(spellings: Spellings, text: str) -> str:
    """Spreadsheets add a time to a date. With a time zone, the day would depend on the reader."""
    day, rest = _date(spellings, text)
    return _day_and_time(spellings, text)[: len(day)] if rest else day


def _month(text: str) -> str:
    day, rest = _date(_WHOLE_MONTHS, text)
    if rest:
        raise ValueError(text)
    return day.removesuffix("-01")


def _week(text: str) -> str:
    if not (match := _WEEK.fullmatch(text)):
        raise ValueError(text)
    year, week, _ = date.fromisocalendar(int(match["year"]), int(match["week"]), 1).isocalendar()
    return f"{year:04}-W{week:02}"
