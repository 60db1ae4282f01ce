"""Checking a slide's claims against its evidence, and marking those that have no support."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from pptgraph.blocks.charts.chart import ChartBlock
from pptgraph.blocks.data import chart_as_table
from pptgraph.deck.base_slide import BaseSlide
from pptgraph.deck.conversion import as_block_slide, blocks_of, simplest
from pptgraph.deck.rearranging import with_blocks
from pptgraph.deck.slide_text import DAGGER, map_texts, without_unverified_marks
from pptgraph.deck.slides import Bullets
from pptgraph.evidence.checking.claims import Claim, claims_of
from pptgraph.evidence.checking.matching import find_support, read_source
from pptgraph.evidence.checking.quotations import quotations_from
from pptgraph.evidence.checking.support import best_match
from pptgraph.evidence.queries.bridges import has_bar
from pptgraph.evidence.retrieval.passages import NO_SOURCE, Passage
from pptgraph.i18n.slide_labels import SlideLabels
from pptgraph.roles import TextPath
from pptgraph.text import join_label, join_nonempty

# A plan may name a year this far ahead without a source.
_YEARS_AHEAD = 10
_FOUR_DIGITS = re.compile(r"(?<!\d)\d{4}(?!\d)")


@dataclass(frozen=True)
class FigureCheck:
    """The evidence for one slide. A claim is supported if a cited passage has its figure, or the user typed it."""

    cited: Sequence[Passage]
    """The passages that the slide cites."""
    user_text: str
    """All the text that the user typed."""
    current_year: int
    seen: Sequence[Passage] = ()
    """All the passages that the model saw when it wrote the slide, in order. Any of them can vouch for a year."""

    def unsupported_claims(self, slide: BaseSlide) -> list[Claim]:
        """The slide's claims that the evidence does not support. Daggers from an earlier check are ignored."""
        return [claim for claim in claims_of(without_unverified_marks(slide)) if not self.is_supported(claim)]

    def objections(self, claims: Sequence[Claim]) -> list[str]:
        """For the model, each of these unsupported figures, with the reason if a passage has its value."""
        return list(dict.fromkeys(self._objection_to(claim) for claim in claims))

    def narrowed_to(self, slide: BaseSlide) -> "FigureCheck":
        """The check for a slide that names no sources itself. It cites the first passage that supports each claim."""
        passage_by_id = {}
        for claim in claims_of(without_unverified_marks(slide)):
            if claim.is_year:
                continue
            if match := best_match(claim, self.cited):
                passage_by_id[match.passage.id] = match.passage
        return replace(self, cited=list(passage_by_id.values()), seen=self.cited)

    def annotated(self, slide: BaseSlide) -> BaseSlide:
        """The slide with its citations and quotations, and with a dagger after each unsupported figure.

        A chart with an unsupported value becomes a table, where the value can have its dagger. Other data has its
        dagger only in the source line.
        """
        slide = without_unverified_marks(slide)
        unsupported = self.unsupported_claims(slide)
        if doubted_blocks := {claim.path[1] for claim in unsupported if claim.is_data}:
            slide = _with_charts_as_tables(slide, doubted_blocks)
            unsupported = self.unsupported_claims(slide)

        claims = claims_of(slide)
        passages = [passage for passage in self.cited if passage.source != NO_SOURCE]
        quotations = []
        for passage in passages:
            quotations += quotations_from(passage, claims)
        return with_daggers(
            slide, [(claim.path, claim.figure.end) for claim in unsupported if not claim.is_data]
        ).copy_with(
            unverified=figure_texts(unsupported),
            cites=sorted({passage.source for passage in passages}),
            quotes=quotations,
        )

    def with_notes_checked(self, slide: BaseSlide, labels: SlideLabels) -> BaseSlide:
        """The slide with a last line in its notes that lists those of their figures that no passage has, if any."""
        earlier_warning = rf"\n+{re.escape(labels.in_notes)}.*"
        notes = re.sub(earlier_warning, "", slide.notes)
        # Notes have no citations of their own, so any passage that the model saw will do.
        lenient_check = replace(self, cited=[*self.cited, *self.seen])
        notes_as_slide = Bullets(title=notes)
        # A speaker says "up 2.8 points, and profit's by 6.1".
        doubted = lenient_check.unsupported_claims(notes_as_slide)
        if unsupported := [claim for claim in doubted if not lenient_check.is_supported(claim.as_a_percentage())]:
            warning = join_label(labels.in_notes, ", ".join(figure_texts(unsupported)))
            notes = join_nonempty(notes, warning, by="\n")
        return slide.copy_with(notes=notes)

    def is_supported(self, claim: Claim) -> bool:
        if claim.is_year and self._is_known_year(claim.figure.number):
            return True
        if self._is_typed_value(claim) or find_support(self.user_text, claim):
            return True
        match = best_match(claim, self.cited)
        return match.conflict is None if match else self._is_step_of_a_bridge(claim)

    def _objection_to(self, claim: Claim) -> str:
        """An uncited passage is only pointed out: its equal value may be a figure of something else."""
        figure = claim.figure.text
        if cited_match := best_match(claim, self.cited):
            return f"{figure} ({cited_match.conflict})"
        seen_match = best_match(claim, self.seen)
        if seen_match and not seen_match.conflict:
            number = self.seen.index(seen_match.passage) + 1
            return f"{figure} (source {number} has this value: if it means the same, keep it and add {number} to cites)"
        return figure

    def _is_known_year(self, year: float) -> bool:
        """Whether the year is near ahead or is mentioned. The year before a mentioned one is known too."""
        if self.current_year <= year <= self.current_year + _YEARS_AHEAD:
            return True
        passage_texts = [f"{passage.title} {passage.text}" for passage in (*self.cited, *self.seen)]
        evidence = join_nonempty(self.user_text, *passage_texts)
        mentioned_years = {int(digits) for digits in _FOUR_DIGITS.findall(evidence)}
        return year in mentioned_years or year + 1 in mentioned_years

    def _is_typed_value(self, claim: Claim) -> bool:
        """Whether the user typed it as a bare number. "Set North to 12.5" is in the unit of its chart or table."""
        if not (claim.is_data or claim.is_in_table):
            return False
        typed_figures = read_source(self.user_text).figures
        return any(figure.is_bare and figure.number == claim.figure.number for figure in typed_figures)

    def _is_step_of_a_bridge(self, claim: Claim) -> bool:
        """Whether it is a bar that code has calculated for a waterfall, which the result's text does not give."""
        results = [passage.result for passage in self.cited if passage.result]
        return claim.is_data and any(has_bar(result, claim.figure.number) for result in results)


def figure_texts(claims: Sequence[Claim]) -> list[str]:
    """The claims' figures as they are written, without repeats."""
    return list(dict.fromkeys(claim.figure.text for claim in claims))


def _with_charts_as_tables(slide: BaseSlide, indexes: Collection[object]) -> BaseSlide:
    blocks = [
        chart_as_table(block) if index in indexes and isinstance(block, ChartBlock) else block
        for index, block in enumerate(blocks_of(slide))
    ]
    return with_blocks(slide, blocks)


def with_daggers(slide: BaseSlide, places: Collection[tuple[TextPath, int]]) -> BaseSlide:
    """The slide with a dagger at each of these positions in its texts. The paths lead from the slide as blocks."""

    def add_daggers(path: TextPath, text: str) -> str:
        # Working from the end keeps the earlier positions right.
        for position in sorted({position for marked_path, position in places if marked_path == path}, reverse=True):
            text = text[:position] + DAGGER + text[position:].removeprefix(DAGGER)
        return text

    if not places:
        return slide
    return simplest(map_texts(as_block_slide(slide) or slide, add_daggers))
