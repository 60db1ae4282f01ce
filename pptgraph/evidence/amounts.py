"""Writing a calculated amount with its unit: in full for the model, and rounded for a slide."""

from collections.abc import Sequence

from pptgraph.i18n import Phrase, primary_language
from pptgraph.layout.notation import MINUS, affixes_of, notation_for, without_idle_zeros

PERCENT = "%"
POINTS = "pp"
"""The unit of a difference between two percentages."""
TIMES = "x"

_SIGNS = {"USD": "$", "EUR": "€", "GBP": "£", "CNY": "¥", "RMB": "¥", "元": "¥", "￥": "¥", "INR": "₹"}
_SIGNIFICANT_DIGITS_OF_A_FRACTION = 4
# Smaller numbers get no thousands separator, so that a year still looks like one.
_MIN_GROUPED_NUMBER = 10_000


def usual_unit(unit: str) -> str:
    """A currency's sign in place of its code or name, if it has one that a chart can put before a number."""
    return _SIGNS.get(unit, unit)


def amount_in_full(value: float, unit: str) -> str:
    """Such as "-$614,545.63" or "46.31%": to two decimals, or to four digits if it is less than one.

    A small amount that would end in 5 gets more: 39.25 would be rounded on to 39.3, although it stands for 39.249.
    """
    size = abs(value)
    ends_in_five = size < _MIN_GROUPED_NUMBER and f"{size:.2f}".rstrip("0").endswith("5")
    decimals = 4 if ends_in_five else 2
    rounded = round(size, decimals) if size >= 1 else float(f"{size:.{_SIGNIFICANT_DIGITS_OF_A_FRACTION}g}")
    grouping = "," if rounded >= _MIN_GROUPED_NUMBER else ""
    digits = f"{rounded:{grouping}.12f}" if size < 1 else f"{rounded:{grouping}.{decimals}f}"
    return ("-" if value < 0 else "") + _with_unit(digits.rstrip("0").rstrip("."), unit)


def amount_in_short(value: float, unit: str, language: str, peers: Sequence[float] = ()) -> str:
    """Such as "−$615K", "35.34亿元" or "2.9 points". It has the same scale as the peers that it is read against."""
    is_chinese = primary_language(language) == "zh"
    values = [value, *peers]
    digits = without_idle_zeros(notation_for(values, compact=True, language=language), values).label(abs(value))
    sign = MINUS if value < 0 else ""
    if unit == POINTS:
        return sign + Phrase("{number} points", number=digits).on_slide(language)
    if unit == TIMES:
        return sign + Phrase("{number}×", number=digits).on_slide(language)
    if unit == "¥" and is_chinese:
        return f"{sign}{digits}元"
    return sign + _with_unit(digits, unit)


def _with_unit(digits: str, unit: str) -> str:
    prefix, suffix = affixes_of(unit)
    if unit and not (prefix or suffix):
        return f"{digits} {unit}"
    return f"{prefix}{digits}{suffix}"
