"""Chooses how a chart's values are written in its labels."""

import math
import re
from collections.abc import Iterable, Sequence
from decimal import ROUND_HALF_UP, Context, Decimal
from typing import NamedTuple

from pptgraph.i18n.numbers import ENGLISH_NUMBERS, NO_BREAK_SPACE, NumberStyle, number_style

MINUS = "−"
_MAX_DECIMALS = 12
# Values that have up to this many decimals are shown exactly, unless the chart is compact.
_MAX_EXACT_DECIMALS = 4
# How many digits rounding leaves of the largest value, and of the smallest.
_DIGITS_OF_LARGEST = 3
_DIGITS_OF_SMALLEST = 2
# Values that are this short are never rounded.
_DIGITS_WHEN_SHORT = 4
_DECIMALS_WHEN_SHORT = 2
# Outside this range, values are written with an exponent.
_PLAIN_RANGE = (1e-7, 1e15)
_SHORTENED_FROM = 1e5
# Smaller amounts of money are written as prices are: $0.50, not $0.5.
_CENTS_BELOW = 100
# Digits beyond these are the noise of floating-point arithmetic.
_TRUSTED_DIGITS = 15
_ROUNDING = Context(prec=400, rounding=ROUND_HALF_UP)
_MONEY = re.compile(r"(?P<currency>[A-Z]{0,3}[$€£¥￥₹]) ?(?P<multiple>[kKmMB]|bn|[万亿萬億만억]|)")  # US$, €M
_SHORT_UNIT = re.compile(r"[A-Za-zµ²³]{1,3}|[\u3400-\u9fff\uac00-\ud7af]{1,2}|°[CF]?|[%‰×℃]")


class Multiple(NamedTuple):
    """A large number in which values are counted, such as a million."""

    size: int
    symbol: str
    digit_codes: dict[int, str]
    """For each number of decimals that it can have, the digits of the number format."""


# A number format can divide only by thousands, so those for 万 and 亿 draw the decimal point themselves.
_MYRIAD_DIGIT_CODES = {8: {2: '0"."00,,'}, 4: {1: '0"."0,'}}


def _multiple(power: int, symbol: str) -> Multiple:
    commas = "," * (power // 3)
    in_thousands = {0: f"#,##0{commas}", 1: f"#,##0.0{commas}", 2: f"#,##0.00{commas}"}
    return Multiple(10**power, symbol, _MYRIAD_DIGIT_CODES.get(power, in_thousands))


class Notation(NamedTuple):
    """A way to write numbers. `code` is the number format that makes an office program show the same as `label`."""

    decimals: int = 0
    prefix: str = ""
    suffix: str = ""
    multiple: Multiple | None = None
    signed: bool = False
    """A positive value has a plus sign."""
    scientific: bool = False
    style: NumberStyle = ENGLISH_NUMBERS

    def label(self, value: float) -> str:
        """Return the value as the chart shows it, such as "1,240", "−$3.5M" or "3,5 Mio. €"."""
        if value == 0:
            return f"{self._before}0{self._after}"
        sign = MINUS if value < 0 else self._plus
        digits = self.style.with_own_marks(self._digits(abs(value)))
        return f"{sign}{self._before}{digits}{self._symbol}{self._after}"

    @property
    def code(self) -> str:
        """Its marks are always those of English. A program shows the named language's, or else its user's."""
        return self.code_between("")

    def code_between(self, padding: str) -> str:
        """Return the code with this text on both sides of each label."""
        ending = _quoted(self._symbol + self._after)
        positive = _quoted(self._plus + self._before) + self._digit_code + ending
        negative = _quoted(MINUS + self._before) + self._digit_code + ending
        zero = _quoted(self._before) + "0" + _quoted(self._after)
        language = f"[$-{self.style.office_id:X}]" if self.style.office_id else ""
        sections = [_quoted(padding) + section + _quoted(padding) for section in (positive, negative, zero)]
        return language + ";".join(sections)

    @property
    def _before(self) -> str:
        return "" if self.style.currency_follows else self.prefix

    @property
    def _after(self) -> str:
        if self.prefix and self.style.currency_follows:
            return f"{NO_BREAK_SPACE}{self.suffix}{self.prefix}"
        return self.style.percent_gap + self.suffix if self.suffix == "%" else self.suffix

    @property
    def _plus(self) -> str:
        return "+" if self.signed else ""

    @property
    def _symbol(self) -> str:
        return self.multiple.symbol if self.multiple else ""

    @property
    def _digit_code(self) -> str:
        if self.scientific:
            return "0.00E+00"
        if self.multiple:
            return self.multiple.digit_codes[self.decimals]
        return "#,##0." + "0" * self.decimals if self.decimals else "#,##0"

    def _digits(self, magnitude: float) -> str:
        if self.scientific:
            return f"{magnitude:.2E}"
        rounded = _rounded(magnitude / self.multiple.size if self.multiple else magnitude, self.decimals)
        return f"{rounded:,f}" if self._digit_code.startswith("#,") else f"{rounded:f}"


def affixes_of(unit: str) -> tuple[str, str]:
    """Return what a unit puts before and after a number. Both are empty for one that is too long for a label."""
    if money := _MONEY.fullmatch(unit):
        return money["currency"], money["multiple"]
    if not _SHORT_UNIT.fullmatch(unit):
        return "", ""
    is_word = unit.isascii() and unit.isalpha() and unit not in ("x", "k", "K", "M", "B")
    return "", f" {unit}" if is_word else unit


def notation_for(values: Iterable[float], unit: str = "", *, compact: bool = False, language: str = "en") -> Notation:
    """Return the one notation for all the values.

    Only a compact one rounds values that have few decimals, or counts in millions and the like.
    """
    prefix, suffix = affixes_of(unit)
    whole = Notation(0, prefix, suffix, style=number_style(language))
    magnitudes = [abs(value) for value in values if value != 0]
    if not magnitudes:
        return whole
    if not _PLAIN_RANGE[0] <= max(magnitudes) < _PLAIN_RANGE[1]:
        return whole._replace(scientific=True)

    if compact and not suffix and max(magnitudes) >= _SHORTENED_FROM:
        for power, symbol in whole.style.multiples:
            multiple = _multiple(power, symbol)
            needed = _rounded_decimals([magnitude / multiple.size for magnitude in magnitudes])
            possible = [decimals for decimals in multiple.digit_codes if decimals >= needed]
            if possible and max(magnitudes) >= multiple.size:
                return whole._replace(decimals=min(possible), multiple=multiple)

    exact = _exact_decimals(magnitudes)
    # To round a value that is rounded already can make it wrong: 2.047, given as 2.05, would become 2.1.
    is_short = exact <= _DECIMALS_WHEN_SHORT and _whole_digits(max(magnitudes)) + exact <= _DIGITS_WHEN_SHORT
    is_rounded = (compact and not is_short) or exact > _MAX_EXACT_DECIMALS
    decimals = _rounded_decimals(magnitudes) if is_rounded else exact
    has_cents = bool(prefix) and not suffix and decimals == 1 and max(magnitudes) < _CENTS_BELOW
    return whole._replace(decimals=2 if has_cents else decimals)


def notation_for_ticks(ticks: Sequence[float], of_values: Notation) -> Notation:
    """Return the notation of an axis: that of its values, with just the decimals that the round ticks need."""
    if of_values.scientific:
        return of_values
    if multiple := of_values.multiple:
        needed = _exact_decimals([tick / multiple.size for tick in ticks])
        if possible := [decimals for decimals in multiple.digit_codes if decimals >= needed]:
            return of_values._replace(decimals=min(possible))
    return of_values._replace(decimals=_exact_decimals(ticks), multiple=None)


def without_idle_zeros(notation: Notation, values: Sequence[float]) -> Notation:
    """Return the notation for a text, which can say 30万 where a number format can only draw 30.0万."""
    multiple = notation.multiple
    if multiple is None:
        return notation
    decimals = _exact_decimals(float(_rounded(abs(value) / multiple.size, notation.decimals)) for value in values)
    codes = {decimals: multiple.digit_codes[notation.decimals]}
    return notation._replace(decimals=decimals, multiple=multiple._replace(digit_codes=codes))


def _rounded(magnitude: float, decimals: int) -> Decimal:
    return _as_decimal(magnitude).quantize(Decimal(1).scaleb(-decimals), context=_ROUNDING)


def _rounded_decimals(magnitudes: list[float]) -> int:
    """Enough to keep the small values apart, and none that would be 0 in every label."""
    for_largest = _DIGITS_OF_LARGEST - _whole_digits(max(magnitudes))
    for_smallest = _DIGITS_OF_SMALLEST - _whole_digits(min(magnitudes))
    decimals = min(_MAX_DECIMALS, max(0, for_largest, for_smallest))
    return _exact_decimals([round(magnitude, decimals) for magnitude in magnitudes])


def _whole_digits(magnitude: float) -> int:
    """3 for 120, 0 for 0.5 and -1 for 0.05."""
    return math.floor(math.log10(magnitude)) + 1 if magnitude else 0


def _exact_decimals(values: Iterable[float]) -> int:
    exponents = [int(_as_decimal(value).normalize().as_tuple().exponent) for value in values]
    return min(_MAX_DECIMALS, max(0, -min(exponents, default=0)))


def _as_decimal(value: float) -> Decimal:
    return Decimal(f"{value:.{_TRUSTED_DIGITS}g}")


def _quoted(text: str) -> str:
    return f'"{text}"' if text else ""
