"""Reads the names of periods, such as FY22, 2024 Q3 or 2025年3月."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime

from babel import Locale, UnknownLocaleError
from babel.dates import format_skeleton

from pptgraph.text import is_date

_YEAR = re.compile(r"(?<!\d)(?P<full>(?:19|20)\d\d)(?!\d)|(?:fy|['’]) ?(?P<short>\d\d)(?!\d)|(?P<counted>\d\d)财年")
_QUARTER = re.compile(
    r"(?:q|\bt|الربع |רבעון |ไตรมาส |तिमाही )(?P<after>[1-4])|(?P<before>[1-4一二三四])(?:q|季|四半期|분기| кв)"
)
_HALF = re.compile(r"h(?P<after>[12])|(?P<before>[12]h|[上下])")
_MONTH = re.compile(r"(?P<chinese>\d\d?) ?[月월]|\d{4}[-/.](?P<numbered>0\d|1[0-2])(?!\d)")
_MONTH_NAMES = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_ORDINALS = {"一": 1, "二": 2, "三": 3, "四": 4, "上": 1, "下": 2}
_CENTURY = 2000
_BARE_YEAR = re.compile(r"(\d{4}) ?年?")
_MONTH_NAME = rf"(?:{'|'.join(_MONTH_NAMES)})[a-z]*\.?"
_DAY = re.compile(
    rf"""
      \b(\d\d?)(?:st|nd|rd|th)?[ ]{_MONTH_NAME}
    | {_MONTH_NAME}[ ](\d\d?)(?!\d)
    | (\d\d?)[ ]?[日号일]
    | \d{{4}}[-/.]\d\d[-/.](\d\d)
    """,
    re.VERBOSE,
)
_ISO_MONTH = re.compile(r"(?:19|20)[0-9]{2}-(?:0[1-9]|1[0-2])")
_DAYS_IN_A_YEAR = 366


def is_period(name: str) -> bool:
    return is_date(name) or _in_years(name.lower()) is not None


def as_written(names: Sequence[str], language: str) -> list[str]:
    """Return months such as 2025-01 as a reader writes them. Each keeps its year, since an axis may skip any."""
    # 2010-11 and 2011-12 are more likely financial years.
    if all(map(_ISO_MONTH.fullmatch, names)) and any(int(name[-2:]) != (int(name[:4]) + 1) % 100 for name in names):
        with suppress(UnknownLocaleError, ValueError):
            locale = Locale.parse(language, sep="-")
            return [format_skeleton("yMMM", datetime.fromisoformat(f"{name}-01"), locale=locale) for name in names]
    return list(names)


def years_between(first: str, last: str) -> float | None:
    """Return the time between two periods, or None if one names no year."""
    start = _in_years(first.lower())
    end = _in_years(last.lower())
    return None if start is None or end is None else end - start


def later_of(first: str, second: str) -> int:
    """Return 0 if the first is the later of two periods, and otherwise 1."""
    return 0 if (years_between(first, second) or 0) < 0 else 1


def periods_in_a_year(names: Sequence[str]) -> int:
    """Return 4 for quarters and 12 for months that name their years, and 1 for whatever else."""
    return next((count for count in (4, 12) if count < len(names) and years_between(names[0], names[count]) == 1), 1)


def times_of(dates: Sequence[str]) -> list[float] | None:
    """Return when each date begins, in years, or None if one cannot be read. If none names a year, they share one."""
    names = [date.lower() for date in dates]
    if not any(map(_YEAR.search, names)) and all(map(_names_part_of_a_year, names)):
        names = [f"{name}, {_CENTURY}" for name in names]
    times = []
    for name in names:
        bare_year = _BARE_YEAR.fullmatch(name)
        start = int(bare_year[1]) if bare_year else _in_years(name)
        if start is None:
            return None
        day = _DAY.search(name)
        times.append(start + ((int(day[day.lastindex or 0]) - 1) / _DAYS_IN_A_YEAR if day else 0))
    return times


def _names_part_of_a_year(name: str) -> bool:
    return bool(_QUARTER.search(name) or _MONTH.search(name) or re.search(rf"\b{_MONTH_NAME}", name))


def _in_years(period: str) -> float | None:
    match = _YEAR.search(period)
    if not match:
        return None
    year = int(match["full"]) if match["full"] else _CENTURY + int(match["short"] or match["counted"])
    rest = period.replace(match[0], " ")
    for pattern, parts_of_a_year in ((_QUARTER, 4), (_HALF, 2)):
        if part := pattern.search(rest):
            digit = (part["after"] or part["before"])[0]
            return year + ((_ORDINALS.get(digit) or int(digit)) - 1) / parts_of_a_year
    if month := _MONTH.search(period):
        return year + (int(month["chinese"] or month["numbered"]) - 1) / len(_MONTH_NAMES)
    months_before = next((number for number, name in enumerate(_MONTH_NAMES) if name in rest), 0)
    return year + months_before / len(_MONTH_NAMES)
