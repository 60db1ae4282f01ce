"""Writing a new value as an old figure was written: in its scale, currency, decimals and language."""

import math
import re
from decimal import ROUND_CEILING, ROUND_FLOOR, ROUND_HALF_UP, Context, Decimal

from pptgraph.evidence.checking.figures import Figure
from pptgraph.evidence.checking.patterns import PLAIN_CHARACTERS, figure_pattern
from pptgraph.evidence.refreshing.period_wording import Replacement
from pptgraph.i18n import primary_language
from pptgraph.i18n.numbers import ENGLISH_NUMBERS, NumberStyle, number_style
from pptgraph.layout.notation import MINUS

_SIGN_BEFORE = re.compile(r"(?<![A-Za-z\d%)万亿元年月-])[-−+]$")
_IN_A_RANGE = re.compile(r"\d ?(?:[-–—~至到]|to) ?$")
_GROUPING_SPACE = re.compile(r"(?<=\d) (?=\d{3})")
_ARTICLE = re.compile(r"(?:^A|\ba)n? $")
_SAID_WITH_A_VOWEL = re.compile(r"\D*(?:8|1[18](?!\d))")
_MIN_GROUPED_NUMBER = 10_000
_MAX_FURTHER_DECIMALS = 6
# A rounded figure is no further from its value than the check allows.
_TOLERANCE = 0.1
_ABOUT_TOLERANCE = 0.05
_ROUNDINGS = {"over": ROUND_FLOOR, "under": ROUND_CEILING}
_CONTEXT = Context(prec=400)
# Each scale word, the next larger one, and how many of it that holds.
_LARGER_SCALES = {
    "K": ("M", 1000),
    "k": ("M", 1000),
    "M": ("B", 1000),
    "thousand": ("million", 1000),
    "million": ("billion", 1000),
    "billion": ("trillion", 1000),
    "万": ("亿", 10_000),
    "萬": ("億", 10_000),
}
_DIGITS_IN_A_LARGER_SCALE = 3


def size_of(figure: Figure) -> float:
    return figure.number * figure.scale


def factor_between(figure: Figure, value: float) -> float:
    """The power of ten that a heading leaves unsaid: 1,000 for the figure 4.2 and the value 4,200."""
    if not value or not figure.number:
        return 1
    return float(10 ** round(math.log10(abs(value) / size_of(figure))))


def sign_before(text: str, figure: Figure) -> str:
    """The sign that stands before the figure and its currency, if one does."""
    sign = _SIGN_BEFORE.search(text[: figure.start])
    return sign[0] if sign else ""


def respelled(
    text: str,
    figure: Figure,
    old: float,
    new: float,
    language: str,
    *,
    is_signed: bool = False,
    is_in_column: bool = False,
) -> Replacement:
    """What takes the place of the figure, which stands in the text for the `old` value.

    A figure that has a sign, or `is_signed` by its place, gets the new value's. Amounts in a column keep their scale.
    """
    written = text[figure.start : figure.end]
    number = abs(new) / factor_between(figure, old) / figure.scale
    match = figure_pattern().match(_GROUPING_SPACE.sub("\xa0", written.translate(PLAIN_CHARACTERS)))
    if math.isclose(abs(old), abs(new), rel_tol=1e-12):
        spelled = written
    elif match is None or match["tenths"]:
        spelled = f"{_rounded(number * figure.scale, 0, figure):f}{figure.unit if figure.unit == '%' else ''}"
    else:
        may_rescale = not is_in_column and not _IN_A_RANGE.search(text[: figure.start])
        spelled = _with_number(
            written, match, figure, number, _style_of(match["digits"] or "", figure, language), may_rescale
        )

    sign = sign_before(text, figure)
    if not sign and primary_language(language) == "en" and (article := _ARTICLE.search(text[: figure.start])):
        fitting = article[0][0] + ("n " if _SAID_WITH_A_VOWEL.match(spelled) else " ")
        if fitting != article[0] and spelled != written:
            return Replacement(article.start(), figure.end, fitting + spelled)
    if not sign and not is_signed:
        return Replacement(figure.start, figure.end, spelled)
    minus = "-" if sign == "-" else MINUS
    is_opposite = (sign in ("-", MINUS)) != (old < 0) and bool(sign) and old != 0  # as a cost that is shown negative
    new_sign = minus if (new < 0) != is_opposite and new else "+" if sign == "+" else ""
    return Replacement(figure.start - len(sign), figure.end, new_sign + spelled)


def _with_number(
    written: str, match: re.Match[str], figure: Figure, number: float, style: NumberStyle, may_rescale: bool
) -> str:
    start, end = match.span("digits" if match["digits"] else "numeral")
    tail = written[end:]
    decimals = max(0, round(-math.log10(figure.precision)))
    scale_group = "scale_word" if match["scale_word"] else "scale_letter"
    scale = written[slice(*match.span(scale_group))] if match[scale_group] else ""
    if may_rescale and scale in _LARGER_SCALES:
        larger, count = _LARGER_SCALES[scale]
        if figure.number < count <= round(number):
            number /= count
            decimals = max(0, _DIGITS_IN_A_LARGER_SCALE - len(str(int(number))))
            tail = tail.replace(scale, larger, 1)
    rounded = _rounded(number, decimals, figure)
    has_groups = len(re.findall(r"\D", match["digits"] or "")) > (figure.precision < 1)
    is_grouped = has_groups or (figure.number < 1000 and (rounded >= _MIN_GROUPED_NUMBER or tail.isascii()))
    return written[:start] + style.with_own_marks(f"{rounded:,f}" if is_grouped else f"{rounded:f}") + tail


def _style_of(digits: str, figure: Figure, language: str) -> NumberStyle:
    """The figure's own marks where it has them, and otherwise its language's."""
    marks = re.findall(r"\D", digits)
    if not marks:
        return number_style(language)
    if figure.precision < 1:
        decimal_mark = marks[-1]
        style = number_style(language)
        other_mark = "." if decimal_mark == "," else ","
        usual_group = style.group_mark if style.decimal_mark == decimal_mark else other_mark
        return NumberStyle(decimal_mark, marks[0] if len(marks) > 1 else usual_group)
    return NumberStyle(",", ".") if marks[0] == "." else ENGLISH_NUMBERS._replace(group_mark=marks[0])


def _rounded(number: float, decimals: int, figure: Figure) -> Decimal:
    """As round as the figure was, or with the fewest further digits that state the number fairly."""
    exact = Decimal(f"{number:.15g}")
    is_round = figure.hedge is not None and figure.round_precision > 1 and not decimals
    coarsest = -round(math.log10(figure.round_precision)) if is_round else decimals
    rounding = _ROUNDINGS.get(figure.hedge or "", ROUND_HALF_UP)
    for places in range(coarsest, decimals + _MAX_FURTHER_DECIMALS + 1):
        rounded = exact.quantize(Decimal(1).scaleb(-places), rounding, _CONTEXT)
        tolerance = _TOLERANCE if places >= 0 else _ABOUT_TOLERANCE
        if abs(float(rounded) - number) <= tolerance * float(rounded):
            break
    return rounded


def rounded_like(value: float, figure: Figure) -> float:
    """A value that is drawn, with as many decimals as the figure has."""
    decimals = max(0, round(-math.log10(figure.precision)))
    return math.copysign(float(_rounded(abs(value), decimals, figure)), value)
