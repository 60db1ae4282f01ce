"""Moving the periods that a text names: the latest one, the span of a table, and the number of its periods."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from pptgraph.evidence.refreshing.period_names import (
    MONTH,
    QUARTER,
    YEAR,
    Period,
    PeriodName,
    period_names_in,
    period_of,
)
from pptgraph.evidence.refreshing.periods import Advance
from pptgraph.text import has_cjk

_RANGE_SIGN = re.compile(r"年? ?(?:[-–—~至到]|to|through) ?")
_BETWEEN = re.compile(r"(?i)\bbetween $")
_SMALL_NUMBERS = [
    *("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"),
    *("thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen", "twenty"),
]
# A larger number is spelled out only at the start of a sentence.
_MAX_NUMBER_IN_WORDS = 12
_SMALL_CHINESE_NUMBERS = ["一", "两", "三", "四", "五", "六", "七", "八", "九", "十", "十一", "十二"]
_COUNT = re.compile(
    rf"(?i)(?<![\w.,-])(?P<words>{'|'.join(_SMALL_NUMBERS)}|\d+)(?=[ \-‑](?P<unit>month|quarter|year)s?\b)"
    r"|(?<![\d.十])(?P<numeral>十[一二]|[一两三四五六七八九十]|\d+)(?=个(?P<measure>月|季度))"
)
_LENGTHS = {"month": MONTH, "月": MONTH, "quarter": QUARTER, "季度": QUARTER, "year": YEAR}
# "The last 12 months" are twelve whatever the table holds.
_LAST = re.compile(r"(?i)(?:last|past|latest|trailing|next|first|within|近|过去|未来|前) ?$")


class Replacement(NamedTuple):
    start: int
    end: int
    text: str


def with_replacements(text: str, replacements: Sequence[Replacement]) -> str:
    """Of two that overlap, the one that is given first is made."""
    kept: list[Replacement] = []
    for one in replacements:
        if not any(one.start < other.end and other.start < one.end for other in kept):
            kept.append(one)
    for start, end, piece in sorted(kept, reverse=True):
        text = text[:start] + piece + text[end:]
    return text


@dataclass(frozen=True)
class PeriodMoves:
    labels: Mapping[str, str] = field(default_factory=dict)
    """The tables' labels that move, and where to."""
    advances: Sequence[Advance] = ()
    """Their spans, which a text may name as a whole."""
    language: str = "en"

    def moved(self, text: str) -> str:
        return self.labels.get(text) or with_replacements(text, self.replacements(text))

    def replacements(self, text: str) -> list[Replacement]:
        found: list[Replacement] = []
        for first, last in _ranges_and_singles(text, self.language):
            found += self._of_single(text, first) if first is last else self._of_range(text, first, last)
        for label, target in self.labels.items():
            if period_of(label) is None:
                found += [Replacement(*match.span(), target) for match in _as_a_word(label).finditer(text)]
        return [one for one in [*found, *self._of_counts(text)] if one.text != text[one.start : one.end]]

    def _target(self, period: Period) -> Period | None:
        for label, target in self.labels.items():
            if _is_meant(period, label):
                return period_of(target)
        return None

    def _new_span(self, first: Period, last: Period) -> tuple[Period, Period] | None:
        """With no year, "Sep–Dec" is the span only of a table that lies within one year."""
        for advance in self.advances:
            years = {period.year for label in (advance.old[0], advance.old[-1]) if (period := period_of(label))}
            if first.year is None and len(years) > 1:
                continue
            if _is_meant(first, advance.old[0]) and _is_meant(last, advance.old[-1]):
                start, end = period_of(advance.new[0]), period_of(advance.new[-1])
                if start and end and (start.year or not first.year):
                    return start, end
        return None

    def _of_single(self, text: str, name: PeriodName) -> list[Replacement]:
        """The only year of a table is its span too, and becomes "2013–2014"."""
        if target := self._target(name.period):
            return [Replacement(name.start, name.end, name.respelled(text, target))]
        span = self._new_span(name.period, name.period) if name.period.year else None
        ends = dict.fromkeys(name.respelled(text, period) for period in span or ())
        return [Replacement(name.start, name.end, "–".join(ends))] if ends else []

    def _of_range(self, text: str, first: PeriodName, last: PeriodName) -> list[Replacement]:
        """Its ends never move apart from each other, unless they are the table's own."""
        old_start = first.period._replace(year=first.period.year or last.period.year)
        old_end = last.period._replace(year=last.period.year or first.period.year)
        start, end = self._target(old_start), self._target(old_end)
        is_long_table = any(len(advance.old) > 2 and _is_meant(old_start, advance.old[0]) for advance in self.advances)
        if not (start and end) or (is_long_table and self._new_span(old_start, old_end)):
            is_within_a_year = old_end.year is not None and old_start.year == old_end.year
            next_year = self._target(Period(YEAR, old_end.year)) if is_within_a_year else None
            if span := self._new_span(old_start, old_end):
                start, end = span
            elif next_year:
                start, end = old_start._replace(year=next_year.year), old_end._replace(year=next_year.year)
            else:
                return []
        # An end that names no year takes the other end's spelling, once their years differ.
        with_year = first if first.year_span else last
        needs_both_years = start.year != end.year and with_year.year_span is not None
        models = [with_year if needs_both_years and not name.year_span else name for name in (first, last)]
        ends = [models[0].respelled(text, start), models[1].respelled(text, end)]
        if not with_year.year_span and start.year != end.year and self._new_span(old_start, old_end):
            ends = [_with_year(name, period) for name, period in zip(ends, (start, end), strict=True)]
        return [Replacement(first.start, last.end, text[first.end : last.start].join(ends))]

    def _of_counts(self, text: str) -> Iterator[Replacement]:
        for match in _COUNT.finditer(text):
            length = _LENGTHS[(match["unit"] or match["measure"]).lower()]
            spellings = _SMALL_NUMBERS if match["words"] else _SMALL_CHINESE_NUMBERS
            written = match[0].lower()
            count = spellings.index(written) + 1 if written in spellings else int(written)
            if count == 1 or _LAST.search(text[: match.start()]):
                continue
            for advance in self.advances:
                latest = period_of(advance.old[-1])
                if latest and latest.year and latest.months == length and len(advance.old) == count:
                    new_count = len(advance.new)
                    most_in_words = len(spellings) if match[0].istitle() else _MAX_NUMBER_IN_WORDS
                    is_in_words = written in spellings and new_count <= most_in_words
                    piece = spellings[new_count - 1] if is_in_words else str(new_count)
                    piece = piece.capitalize() if match[0].istitle() else piece
                    end = match.end("unit" if match["unit"] else "measure")
                    end += text.startswith("s", end)
                    yield Replacement(match.start(), end, piece + text[match.end() : end])
                    break


def labels_named(text: str, labels: Collection[str], language: str) -> set[str]:
    """Those of a table's period labels that the text names by themselves, and not as the end of a range."""
    singles = [first.period for first, last in _ranges_and_singles(text, language) if first is last]
    named = {label for label in labels if any(_is_meant(period, label) for period in singles)}
    return named | {label for label in labels if period_of(label) is None and _as_a_word(label).search(text)}


def _ranges_and_singles(text: str, language: str) -> Iterator[tuple[PeriodName, PeriodName]]:
    """The two ends of each range, and each other name twice."""
    names = period_names_in(text, language)
    while names:
        first = names.pop(0)
        gap = text[first.end : names[0].start] if names and names[0].period.months == first.period.months else ""
        is_range = _RANGE_SIGN.fullmatch(gap) or (gap == " and " and _BETWEEN.search(text[: first.start]))
        yield first, names.pop(0) if is_range else first


def _with_year(name: str, period: Period) -> str:
    return f"{period.year}年{name}" if has_cjk(name) else f"{name} {period.year}"


def _is_meant(named: Period, label: str) -> bool:
    """A name or a label with no year agrees with any."""
    period = period_of(label)
    if period is None or (period.months, period.number) != (named.months, named.number):
        return False
    return named.year == period.year or None in (named.year, period.year)


def _as_a_word(label: str) -> re.Pattern[str]:
    """A label that is a bare number, as a week's may be, cannot be told from a figure."""
    return re.compile("(?!)" if label.isdigit() else rf"(?<![A-Za-z\d]){re.escape(label)}(?![A-Za-z\d])")
