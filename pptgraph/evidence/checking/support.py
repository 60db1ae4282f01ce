"""Where a passage has a claim's value, and whether it says the same of it: direction, unit and period."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from pptgraph.evidence.amounts import PERCENT, POINTS, TIMES
from pptgraph.evidence.checking.claims import Claim
from pptgraph.evidence.checking.context import DOWN, UP, Context, context_of, years_of
from pptgraph.evidence.checking.figures import Figure, exact_figure
from pptgraph.evidence.checking.matching import figures_with_value, has_value
from pptgraph.evidence.checking.patterns import CURRENCIES, currency_code
from pptgraph.evidence.checking.units import Units
from pptgraph.evidence.queries.facts import Fact
from pptgraph.evidence.retrieval.passages import Passage
from pptgraph.i18n import Phrase

Respect = Literal["direction", "points", "unit", "period"]

# A figure of fewer steps of its last digit, as 0.1 is, may stand for a value with other leading digits.
_MIN_ROUND_STEPS = 2
_FLOAT_NOISE = 1e-9
_OBJECTIONS: dict[Respect, Phrase] = {
    "direction": Phrase("the source has it with the opposite sign"),
    "points": Phrase("percent and percentage points are mixed up"),
    "unit": Phrase("the source has it in another unit"),
    "period": Phrase("the source has it for another period"),
}


class Match(NamedTuple):
    """A figure of a passage that has a claim's value."""

    passage: Passage
    figure: Figure
    fact: Fact | None
    """What was calculated, if it was."""
    agreement: dict[Respect, bool]
    """For each respect in which both say something, whether they say the same."""

    @property
    def conflict(self) -> Phrase | None:
        """Why it does not support the claim after all."""
        return next((_OBJECTIONS[respect] for respect, agrees in self.agreement.items() if not agrees), None)


def best_match(claim: Claim, passages: Iterable[Passage]) -> Match | None:
    """The match in these passages that decides the claim."""
    return deciding_match(claim, [match for passage in passages for match in matches_in(passage, claim)])


def deciding_match(claim: Claim, matches: Sequence[Match]) -> Match | None:
    """One that has no conflict, if there is any. Among calculated figures, that whose labels the claim names.

    A figure with many digits is the same figure wherever it stands, so a mention that is silent on its period or its
    unit does not outweigh one that gives another.
    """
    agreed = {respect for match in matches for respect, agrees in match.agreement.items() if agrees}
    standing = [match for match in matches if not agreed.issuperset(match.agreement)]
    if standing and claim.is_telling and not any(match.fact for match in matches):
        return standing[0]
    return min(matches, key=lambda match: (match.conflict is not None, -_labels_named(match, claim)), default=None)


def matches_in(passage: Passage, claim: Claim) -> Iterator[Match]:
    """Of a calculated passage, only what code has calculated counts, and not the model's words about it."""
    for fact in passage.facts:
        if not _may_have_digits(claim.figure, fact.value):
            continue
        figure = figure_of(fact)
        # A sheet that gives no unit may hold percentages all the same.
        if has_value(figure, Units(percent=not fact.unit and "%" in fact.series), claim):
            agreement = {} if fact.aspect == "given" else _agreement(claim, figure, _context_of(fact, figure))
            yield Match(passage, figure, fact, agreement)
    text = passage.vouching_text
    for figure in figures_with_value(text, claim):
        yield Match(passage, figure, None, _agreement(claim, figure, context_of(figure, text)))


def _may_have_digits(figure: Figure, value: float) -> bool:
    """A quick test of the leading digits, in any scale, which spares most facts the whole comparison."""
    if not value or figure.number < _MIN_ROUND_STEPS * figure.round_precision or figure.unit == TIMES:
        return True
    ratio = abs(value) / figure.number
    off_by: float = abs(ratio / 10.0 ** round(math.log10(ratio)) - 1)
    return off_by <= figure.round_precision / figure.number + _FLOAT_NOISE


def _agreement(claim: Claim, source: Figure, source_context: Context) -> dict[Respect, bool]:
    if claim.is_data or claim.is_year:
        return {}
    claimed = claim.figure
    agreement: dict[Respect, bool] = {}
    if claim.context.direction and source_context.direction:
        agreement["direction"] = claim.context.direction == source_context.direction
    are_both_relative = all(figure.is_points or figure.unit == PERCENT for figure in (claimed, source))
    if are_both_relative:
        agreement["points"] = claimed.is_points == source.is_points or source_context.may_be_points
    if (claimed.is_count or claim.context.is_money) and (source.is_count or source_context.is_money):
        agreement["unit"] = claimed.is_count == source.is_count
    # A change spans two periods, and is told by either.
    if claim.context.years and source_context.years and not claim.context.direction:
        agreement["period"] = not claim.context.years.isdisjoint(source_context.years)
    return agreement


def figure_of(fact: Fact) -> Figure:
    if fact.unit in (PERCENT, POINTS):
        return replace(exact_figure(fact.value, PERCENT), is_points=fact.unit == POINTS)
    return exact_figure(fact.value, TIMES if fact.unit == TIMES else currency_code(fact.unit))


def _context_of(fact: Fact, figure: Figure) -> Context:
    """A positive value may be the size of a fall, unless code has calculated it as a change."""
    is_a_rise = fact.value > 0 and fact.aspect in ("change", "growth")
    direction = DOWN if fact.value < 0 else UP if is_a_rise else 0
    years = years_of(fact.category, fact.series.rpartition(", ")[2], fact.base)
    return Context(direction, years, is_money=figure.unit in CURRENCIES)


def _labels_named(match: Match, claim: Claim) -> int:
    labels = [match.fact.series, match.fact.category] if match.fact else []
    return sum(label.casefold() in claim.wording.casefold() for label in labels if label)
