"""The periods that a text names, such as "Q3 FY26" or "2025年3月", and the same spelling for another period."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from pptgraph.i18n import primary_language
from pptgraph.i18n.numbers import babel_locale

YEAR, HALF, QUARTER, MONTH = 12, 6, 3, 1
_CENTURY = 2000

Spellings = tuple[str, ...]
"""One way to write each part of a year, in order."""

_LONG_MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
_SHORT_MONTHS = tuple(name[:3] for name in _LONG_MONTHS)
_PARTS: tuple[tuple[int, Spellings], ...] = (
    (MONTH, _LONG_MONTHS),
    (MONTH, _SHORT_MONTHS),
    (MONTH, tuple("Sept" if name == "Sep" else name for name in _SHORT_MONTHS)),
    (MONTH, tuple(f"{number}月" for number in range(1, 13))),
    (MONTH, tuple(f"{number:02}月" for number in range(1, 13))),
    (QUARTER, ("Q1", "Q2", "Q3", "Q4")),
    (QUARTER, tuple(f"{ordinal} quarter" for ordinal in ("first", "second", "third", "fourth"))),
    (QUARTER, tuple(f"{ordinal}-quarter" for ordinal in ("First", "Second", "Third", "Fourth"))),
    (QUARTER, tuple(f"{ordinal}-quarter" for ordinal in ("first", "second", "third", "fourth"))),
    (QUARTER, tuple(f"{numeral}季度" for numeral in "一二三四")),
    (QUARTER, tuple(f"{numeral}季度" for numeral in "1234")),
    (HALF, ("H1", "H2")),
    (HALF, ("上半年", "下半年")),
)
_NUMBERED_MONTHS = tuple(f"{number:02}" for number in range(1, 13))
_YEAR = r"(?<![\d$€£¥])(?<!\d[.,])(?:19|20)\d\d(?![\d%]|[.,]\d)|(?:(?<=FY)|(?<=FY ))\d\d(?!\d)"
_YEAR_THEN_PART = r"[ \-/‑]|(?:年|财年|年度) ?第?|"
_PART_THEN_YEAR = r"(?:\.? | of | de |-)(?:FY ?)?"
_FISCAL = re.compile("FY ?$")
_DAY_BEFORE = re.compile(r"(?<![\w.,])\d{1,2}\.? $")
_DAY_AFTER = re.compile(r"[-/]\d\d(?!\d)|\d{1,2}[日号]| \d{1,2}(?:st|nd|rd|th)?(?:, \d{4}|(?![\d%]|[.,]\d))")


class Period(NamedTuple):
    months: int
    """Its length."""
    year: int | None
    number: int = 1
    """Its place in the year, from 1."""


class PeriodName(NamedTuple):
    """Where a text names a period, and how."""

    period: Period
    start: int
    end: int
    year_span: tuple[int, int] | None
    part_span: tuple[int, int] | None
    spellings: Spellings = ()

    def respelled(self, text: str, period: Period) -> str:
        """This stretch of the text for another period of the same length."""
        pieces = []
        if self.year_span and period.year:
            digits = self.year_span[1] - self.year_span[0]
            pieces.append((self.year_span, str(period.year)[-digits:]))
        if self.part_span:
            pieces.append((self.part_span, self.spellings[period.number - 1]))
        name = text[self.start : self.end]
        for (start, end), piece in sorted(pieces, reverse=True):
            name = name[: start - self.start] + piece + name[end - self.start :]
        return name


def period_names_in(text: str, language: str = "en") -> list[PeriodName]:
    """In order. A day is no period, and nor is the month or the year that stands in its date."""
    return list(_names_in(text, primary_language(language)))


@lru_cache(maxsize=4096)
def period_of(label: str) -> Period | None:
    """The period that a table's label names, if it names just one."""
    names = period_names_in(label)
    return names[0].period if len(names) == 1 else None


def _names_in(text: str, language: str) -> Iterator[PeriodName]:
    pattern, part_by_spelling = _grammar(language)
    end_of_a_date = 0
    for match in pattern.finditer(text):
        year_group = next((name for name in ("year_1", "year_2", "year_3") if match[name]), None)
        part_group = next((name for name in ("numbered", "part_1", "part_2") if match[name]), None)
        months, spellings = part_by_spelling[match[part_group]] if part_group else (YEAR, ())
        if months == MONTH:
            day = _DAY_AFTER.match(text, match.end()) if part_group != "part_2" or not year_group else None
            if day or (part_group == "part_2" and _DAY_BEFORE.search(text[max(0, match.start() - 6) : match.start()])):
                end_of_a_date = day.end() if day else match.end()
        if match.start() < end_of_a_date:
            continue
        year = int(match[year_group]) if year_group else None
        number = spellings.index(match[part_group]) + 1 if part_group else 1
        fiscal = _FISCAL.search(text[max(0, match.start() - 3) : match.start()])
        yield PeriodName(
            Period(months, year + _CENTURY if year is not None and year < 100 else year, number),
            match.start() - (len(fiscal[0]) if fiscal else 0),
            match.end(),
            match.span(year_group) if year_group else None,
            match.span(part_group) if part_group else None,
            spellings,
        )


@cache
def _grammar(language: str) -> tuple[re.Pattern[str], dict[str, tuple[int, Spellings]]]:
    parts = [*_PARTS, *_months_in(language)]
    part_by_spelling = {spelling: part for part in reversed(parts) for spelling in part[1]}
    names = "|".join(map(re.escape, sorted(part_by_spelling, key=len, reverse=True)))
    part = rf"(?:{names})(?:(?<=[月度年])|(?![A-Za-z\d\u00c0-\u052f]))"
    pattern = re.compile(
        rf"(?P<year_1>{_YEAR})[-/](?P<numbered>0[1-9]|1[0-2])(?!\d)"
        rf"|(?P<year_2>{_YEAR})(?:(?:{_YEAR_THEN_PART})(?P<part_1>{part})(?! (?:19|20)\d\d))?"
        rf"|(?<![A-Za-z\d\u00c0-\u052f])(?P<part_2>{part})(?:{_PART_THEN_YEAR}(?P<year_3>{_YEAR}))?"
    )
    return pattern, part_by_spelling | dict.fromkeys(_NUMBERED_MONTHS, (MONTH, _NUMBERED_MONTHS))


def _months_in(language: str) -> list[tuple[int, Spellings]]:
    if language in ("en", "zh"):
        return []
    names = babel_locale(language).months
    return [(MONTH, tuple(names[use]["wide"][number] for number in range(1, 13))) for use in ("format", "stand-alone")]
