"""The units that a header or caption, such as "Revenue (in millions)", gives to the bare numbers under it."""

import re
from typing import NamedTuple

from pptgraph.evidence.checking.figures import read_figure
from pptgraph.evidence.checking.patterns import (
    CHINESE_SCALE,
    CURRENCY,
    LATIN_SCALE,
    PLAIN_CHARACTERS,
    SCALES,
    currency_code,
    figure_pattern,
)

_SCALE_NAME = re.compile(
    rf"""
      (?<![A-Za-z]) (?:{LATIN_SCALE}) (?=s?(?![a-z]))       # in millions
    | {CHINESE_SCALE}                                       # 单位：万元
    | (?: (?<=[$€£¥(]) | (?<=(?:USD|EUR|RMB|CNY|GBP)[ ]) | (?<=,[ ]) )
      [kKMBmb] (?![A-Za-z])                                 # $M  (k)  EUR m  Sales, k
    """,
    re.VERBOSE,
)
_THOUSANDS_AS_ZEROS = re.compile(r"[$€£¥'’(]000")  # $000
_PERCENT = re.compile("(?i)%|percent|百分")


class Units(NamedTuple):
    """The scales, percent sign and currency codes that a text names. Any of them may apply to a bare number there."""

    scales: frozenset[float] = frozenset()
    percent: bool = False
    currencies: frozenset[str] = frozenset()


def units_in(text: str) -> Units:
    """The units that the text names. A scale or a percent sign counts only where it is not part of a figure."""
    text = text.translate(PLAIN_CHARACTERS)
    without_amounts = figure_pattern().sub(_drop_amount, text)
    scales = {SCALES[name.lower()] for name in _SCALE_NAME.findall(without_amounts)}
    if _THOUSANDS_AS_ZEROS.search(text):
        scales.add(SCALES["thousand"])
    return Units(
        scales=frozenset(scales),
        percent=bool(_PERCENT.search(without_amounts)),
        currencies=frozenset(currency_code(spelling) for spelling in CURRENCY.findall(text)),
    )


def _drop_amount(match: re.Match[str]) -> str:
    # A numeral may be the start of a scale, as in 十亿元, and a year is no amount.
    if match["numeral"] or read_figure(match).unit == "year":
        return match[0]
    return " "
