"""The old figures on a slide that is carried as it is, and so cannot be brought up to date."""

from pptgraph.deck.imported import ImportedSlide
from pptgraph.evidence.checking.claims import Claim
from pptgraph.evidence.checking.figures import exact_figure
from pptgraph.evidence.checking.lineage import evidence_of_the_deck
from pptgraph.evidence.checking.units import Units
from pptgraph.evidence.refreshing.binding import Binder, Surroundings, contenders
from pptgraph.evidence.refreshing.following import outcome_of
from pptgraph.evidence.refreshing.period_wording import PeriodMoves
from pptgraph.evidence.refreshing.succession import Succession
from pptgraph.evidence.refreshing.texts import Placed, placed_claims, texts_of
from pptgraph.i18n import Phrase


def outdated_figures(slide: ImportedSlide, succession: Succession, language: str) -> list[Phrase]:
    """It has no lineage, so only a figure with enough digits not to match by chance is taken for one of the data."""
    texts = {text.path: text for text in texts_of(slide)}
    evidence = evidence_of_the_deck(" ".join(text.text for text in texts.values()), succession.old)
    binder = Binder(language)
    flags = []
    for claim, around in [*placed_claims(slide), *_drawn_values(slide)]:
        candidates = binder.candidates(claim, around, evidence, []) if claim.is_telling and not claim.is_year else []
        if not candidates:
            continue
        outcome = outcome_of(
            claim, texts.get(claim.path), contenders(candidates), succession, PeriodMoves(language=language)
        )
        figure = claim.figure.text
        if outcome.successor is None:
            flags.append(Phrase("The new files do not have {figure}.", figure=figure))
        elif outcome.successor.old != outcome.successor.new:
            is_still_right = (
                outcome.replacement and outcome.replacement.text.lstrip("-−+") == figure and not outcome.has_turned
            )
            flags += (
                [] if is_still_right else [Phrase("{figure} is now {value}.", figure=figure, value=outcome.new_amount)]
            )
    return flags


def _drawn_values(slide: ImportedSlide) -> list[Placed]:
    placed = []
    for chart in slide.charts:
        for series in chart.series:
            for category, value in zip(chart.categories, series.values, strict=False):
                if value is not None:
                    claim = Claim((), exact_figure(value), Units(), is_data=True, wording=series.name)
                    placed.append(Placed(claim, Surroundings(category, f"{category} {series.name}", slide.title)))
    return placed
