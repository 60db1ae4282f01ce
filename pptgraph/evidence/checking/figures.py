"""Finding the figures in a text, and reading each one's number, scale, unit and precision."""

import re
from dataclasses import dataclass, replace
from typing import Literal

from pptgraph.detection import language_of
from pptgraph.evidence.checking.numerals import spelled_value
from pptgraph.evidence.checking.patterns import (
    CURRENCIES,
    PLAIN_CHARACTERS,
    SCALES,
    currency_code,
    figure_pattern,
    not_a_figure_pattern,
)
from pptgraph.evidence.sheet import format_number
from pptgraph.i18n.numbers import ENGLISH_NUMBERS, NO_BREAK_SPACE, NumberStyle, number_style

# A word that makes a figure inexact.
Hedge = Literal["over", "under", "about"]

_DECIMAL_COMMA = re.compile(r"\d,\d\d?(?![\d,])")  # 22,8
_GROUPING_SPACE = re.compile("['\u202f\xa0]")  # as in 1'234
_GROUPED_BY_POINTS = re.compile(r"[1-9]\d{0,2}(\.\d{3})+")  # 1.234.567
_COMMA_THAT_CANNOT_GROUP = re.compile(r"\..*,|,\d{1,2}$|,\d{4,}$|^0,")  # 1.234,5  22,8  3,1416  0,125
_MAY_BE_GROUPED = re.compile(r"\d[., ]\d{3}(?!\d)")
_AMBIGUOUS_DIGITS = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_GROUPED_BY_SPACES = re.compile(r"(?<![\d.,])[1-9]\d{0,2}(?: \d{3}){1,6}(?P<decimals>,\d\d?)?(?!\d)")
_THOUSANDTH = 0.001
# Digits beyond these are dropped, so that an absurdly long number still fits a float.
_MAX_WHOLE_DIGITS = 30
_MAX_DECIMALS = 12

# Other letters are scales only in an amount of money: 5m is a length, and 5T a weight.
_LETTERS_THAT_ARE_ALWAYS_SCALES = ("k", "K", "M", "B")
_PERCENT_IN_A_TENTH = 10
_YEAR = re.compile(r"1[5-9]\d\d|20\d\d")
_MEASURE_WORD = re.compile(" ?[家人个名台辆件次吨座条万位项]")  # as in 320家
_PLURAL_NOUN = re.compile(r" (?:[a-z]+ing )?(?!versus\b)[a-z]{3,}s\b")  # as in "640 paying traders"
_POINTS = re.compile("(?i)point|punkt|pp|pt|百分[点點]")
_POINTS_AFTER = re.compile(r"[ -]points?\b")
_RANGE_SIGN = re.compile(r" ?(?:[-–—~至到]|to) ?")

# These match the end of the few characters that stand before a figure.
_HEDGE_REACH = 14
_OVER = re.compile(r"(?i)(?:超过?|逾|突破|至少|高于|over|above|more than|at least|exceed\w*|top(?:s|ped)|>|≥) ?$")
_UNDER = re.compile(r"(?i)(?:不到|不足|低于|under|below|less than|<|≤) ?$")
_ABOUT = re.compile(r"(?i)(?:约为?|近|about|around|roughly|nearly|almost|some|approx\w*\.?|~|≈) ?$")


@dataclass(frozen=True)
class Figure:
    """A number as a text states it. The examples are for "over $1,700 million"."""

    text: str
    """How it is written, without its hedge: "$1,700 million"."""
    start: int
    end: int
    """The position after it in the text."""
    number: float
    """Its number, with no sign and before scaling: 1700."""
    precision: float
    """The worth of its last digit: 1."""
    round_precision: float
    """The same if its final zeros come from rounding: 100."""
    scale: float
    """What the number is multiplied by: 1,000,000."""
    unit: str
    """One of "%", "x" for a multiple, "year" and the currency codes, or else empty: "USD"."""
    hedge: Hedge | None
    is_spelled: bool
    """Whether the number is written in words."""
    is_count: bool
    """Whether it says what it counts, as in "640 traders", so that no header can give it a unit."""
    is_points: bool = False
    """Whether it is a difference between two percentages. Of "22 points" it is not known that its unit is "%"."""
    other_number: float | None = None
    """For "1.234" or "1,234" in a language with a decimal comma, which may follow English instead: the other value."""

    @property
    def as_either_number(self) -> list["Figure"]:
        """The figure, and the same with its other number if it has one."""
        if self.other_number is None:
            return [self]
        precision = 1 if self.other_number > self.number else _THOUSANDTH
        return [self, replace(self, number=self.other_number, precision=precision, round_precision=precision)]

    @property
    def is_bare(self) -> bool:
        """Whether it is written with neither scale nor unit."""
        return self.scale == 1 and self.unit in ("", "year")


def figures_in(text: str, surroundings: str = "") -> list[Figure]:
    """The figures in the text, in order. Days, times, numbering and names such as GPT-4 are not figures.

    Where a number could be read in two ways, the language of the text and its `surroundings` decides.
    """
    text = not_a_figure_pattern().sub(_blank_out, text.translate(PLAIN_CHARACTERS))
    style = number_style(language_of(f"{text} {surroundings}")) if _MAY_BE_GROUPED.search(text) else ENGLISH_NUMBERS
    uses_decimal_comma = bool(_DECIMAL_COMMA.search(text))
    figures: list[Figure] = []
    for match in figure_pattern().finditer(_with_groups_bound(text, style)):
        figure = read_figure(match, uses_decimal_comma)
        figure = replace(figure, text=text[figure.start : figure.end])
        if style.decimal_mark == "," and _AMBIGUOUS_DIGITS.fullmatch(match["digits"] or ""):
            figure = _with_other_number(figure)
        if figures and _RANGE_SIGN.fullmatch(text, figures[-1].end, match.start()):
            figures[-1] = _as_start_of_range(figures[-1], figure)
        figures.append(figure)
    return figures


def exact_figure(value: float, unit: str = "") -> Figure:
    """A calculated or drawn number as a figure. It is never taken for a year."""
    digits = f"{abs(value):.9f}".rstrip("0").rstrip(".")
    return Figure(
        text=format_number(value, unit),
        start=0,
        end=0,
        number=float(digits),
        precision=_precision(digits),
        round_precision=_round_precision(digits),
        scale=1,
        unit=unit,
        hedge=None,
        is_spelled=False,
        is_count=False,
    )


def _with_groups_bound(text: str, style: NumberStyle) -> str:
    """A plain space groups digits in a language that has that rule, or before a decimal comma, as in 1 234,5."""

    def bound(number: re.Match[str]) -> str:
        is_one_number = style.group_mark == NO_BREAK_SPACE or number["decimals"]
        return number[0].replace(" ", NO_BREAK_SPACE) if is_one_number else number[0]

    return _GROUPED_BY_SPACES.sub(bound, text)


def _with_other_number(figure: Figure) -> Figure:
    has_decimals = figure.precision < 1
    return replace(figure, other_number=round(figure.number * 1000) if has_decimals else figure.number / 1000)


def _blank_out(match: re.Match[str]) -> str:
    return "_" * len(match[0])


def _as_start_of_range(start: Figure, end: Figure) -> Figure:
    """In "3 to 5 million", the start has the scale and unit of the end. In "from 40% to $592M", it does not."""
    if start.scale != 1 or end.unit == "year" or start.number >= end.number:
        return start
    if start.unit in ("", end.unit):
        return replace(start, scale=end.scale, unit=end.unit, is_points=end.is_points)
    if start.unit in CURRENCIES and not end.unit:
        return replace(start, scale=end.scale)
    return start


def read_figure(match: re.Match[str], uses_decimal_comma: bool = False) -> Figure:
    """The figure in a match of `figure_pattern`. In a text that uses a decimal comma, 1.234 is over a thousand."""
    if match["digits"]:
        digits = _plain_digits(match["digits"], uses_decimal_comma)
    else:
        digits = f"{spelled_value(match['numeral']):.12g}"
    end = match.start() + len(match[0].rstrip())
    currency = _currency(match)
    scale = _scale(match, is_money=bool(currency))
    unit = _unit(match, currency)

    has_measure_word = bool(_MEASURE_WORD.match(match.string, end))
    is_count = not unit and (has_measure_word or bool(_PLURAL_NOUN.match(match.string, end)))
    looks_like_year = bool(match["digits"] and _YEAR.fullmatch(match["digits"]))
    if looks_like_year and not unit and scale == 1 and not has_measure_word:
        unit = "year"

    return Figure(
        text=match[0].strip(),
        start=match.end() - len(match[0].lstrip()),
        end=end,
        number=float(digits),
        precision=_precision(digits),
        round_precision=_round_precision(digits),
        scale=scale,
        unit=unit,
        hedge=_hedge(match),
        is_spelled=not match["digits"],
        is_count=is_count,
        is_points=bool(_POINTS.search(match["percent_after"] or "") or _POINTS_AFTER.match(match.string, end)),
    )


def _plain_digits(digits: str, uses_decimal_comma: bool) -> str:
    """The digits without grouping, and with a point for their decimal mark."""
    digits = _GROUPING_SPACE.sub("", digits)
    points_can_group = uses_decimal_comma or digits.count(".") > 1
    is_grouped_by_points = points_can_group and _GROUPED_BY_POINTS.fullmatch(digits)
    if is_grouped_by_points or _COMMA_THAT_CANNOT_GROUP.search(digits):
        digits = digits.replace(".", "").replace(",", ".")
    whole_part, point, decimals = digits.replace(",", "").partition(".")
    return whole_part[:_MAX_WHOLE_DIGITS] + point + decimals.replace(".", "")[:_MAX_DECIMALS]


def _precision(digits: str) -> float:
    _whole_part, _point, decimals = digits.partition(".")
    return 10.0 ** -len(decimals)


def _round_precision(digits: str) -> float:
    if "." in digits:
        return _precision(digits)
    significant_digits = max(1, len(digits.rstrip("0")))
    return 10.0 ** (len(digits) - significant_digits)


def _currency(match: re.Match[str]) -> str:
    for group in ("currency_before", "currency_after"):
        if match[group]:
            return currency_code(match[group])
    return ""


def _scale(match: re.Match[str], is_money: bool) -> float:
    if match["tenths"]:
        return _PERCENT_IN_A_TENTH
    if match["scale_word"]:
        return SCALES.get(match["scale_word"].lower(), 1)
    letter = match["scale_letter"]
    if letter and (is_money or letter in _LETTERS_THAT_ARE_ALWAYS_SCALES):
        return SCALES[letter.lower()]
    return 1


def _unit(match: re.Match[str], currency: str) -> str:
    if match["percent_before"] or match["percent_after"] or match["tenths"]:
        return "%"
    if match["times"]:
        return "x"
    return currency


def _hedge(match: re.Match[str]) -> Hedge | None:
    text = match.string
    before = text[max(0, match.start() - _HEDGE_REACH) : match.start()]
    if match["or_more"] or _OVER.search(before) or text.startswith(("以上", "+"), match.end()):
        return "over"
    if _UNDER.search(before):
        return "under"
    if match["tenths"] or _ABOUT.search(before) or text.startswith("左右", match.end()):
        return "about"
    return None
