"""One slide with the new data: its charts filled again, its figures and periods followed, and what is left to judge."""

from collections.abc import Callable, Collection, Iterator, Sequence

from pptgraph.blocks.base import Block
from pptgraph.blocks.charts.periods import is_period
from pptgraph.blocks.data import row_labels, sorted_by_value
from pptgraph.deck.base_slide import BaseSlide
from pptgraph.deck.conversion import as_block_slide, blocks_of
from pptgraph.deck.slides import Slide
from pptgraph.evidence.checking.claims import Claim
from pptgraph.evidence.checking.lineage import evidence_of_the_deck
from pptgraph.evidence.refreshing.binding import Binder, Candidate, contenders
from pptgraph.evidence.refreshing.changes import FigureChange
from pptgraph.evidence.refreshing.filled import Refill
from pptgraph.evidence.refreshing.following import Outcome, outcome_of
from pptgraph.evidence.refreshing.grids import Line, lines_of
from pptgraph.evidence.refreshing.period_wording import PeriodMoves
from pptgraph.evidence.refreshing.refilling import DATA_FIELDS, refill, with_refill
from pptgraph.evidence.refreshing.rewriter import OpenFigure, Rewriter
from pptgraph.evidence.refreshing.selecting import successor_of
from pptgraph.evidence.refreshing.shifts import Shift, shifts_between
from pptgraph.evidence.refreshing.slide_periods import moves_for
from pptgraph.evidence.refreshing.succession import Succession
from pptgraph.evidence.refreshing.texts import (
    NOTES,
    in_one_entry,
    placed_claims,
    texts_of,
    with_values,
    without_our_remark,
)
from pptgraph.evidence.retrieval.passages import Passage
from pptgraph.i18n.slide_labels import labels_for
from pptgraph.models import FrozenModel
from pptgraph.planning.plan import FRAME_KINDS
from pptgraph.roles import Role, Text, TextPath

# Two rows are in order by chance as often as not.
_MIN_RANKED_ROWS = 3


class SlideUpdate(FrozenModel):
    slide: Slide
    """As blocks, if it can be. It still has its old citations."""
    passages: list[Passage]
    """Those of the new research that it rests on, and the calculations that were made again for it."""
    behind_notes: list[Passage]
    """Those that the figures of its notes are from, which it does not cite."""
    changes: list[FigureChange]
    open_figures: list[OpenFigure]
    own_cells: list[FigureChange]
    shifts: list[str]
    turns: list[str]
    """Those of the shifts that it is unlikely to survive, in the user's language."""
    refilled: list[int]
    """The indexes of the blocks that were filled again."""
    rankings: list[int]
    """Those of the other charts and tables that ran from the largest value down, and are to be sorted again."""
    has_lost_a_result: bool
    has_no_lineage: bool
    is_touched: bool
    """It rests on something that was replaced, or has changed."""

    @property
    def texts(self) -> list[Text]:
        """Those that the model may judge and correct."""
        return [
            text for text in texts_of(self.slide) if text.role is not Role.MENTION and not self.is_filled(text.path)
        ]

    @property
    def guesses(self) -> list[OpenFigure]:
        return [figure for figure in self.open_figures if figure.kind == "guess"]

    def is_filled(self, path: TextPath) -> bool:
        return _is_filled(path, self.refilled)


class SlideUpdater:
    def __init__(self, succession: Succession, language: str, reply_language: str) -> None:
        self._succession = succession
        self._language = language
        self._reply_language = reply_language
        self._binder = Binder(language)

    def update(self, slide: BaseSlide, is_users: bool, is_typed: Callable[[Text], bool]) -> SlideUpdate:
        """A text that `is_typed` by the user is never changed."""
        succession = self._succession
        slide = without_our_remark(as_block_slide(slide) or slide, labels_for(self._language))
        quoted = succession.old.quoted_passages(slide.quotes)
        bound = list(self._bound(slide, quoted))
        matches = [candidates[0].match for _claim, candidates in bound]
        behind = list({one.id: one for one in [*quoted, *(match.passage for match in matches)]}.values())
        outdated = list(filter(succession.is_outdated, behind))
        speaks_of_the_deck = slide.main_kind in (*FRAME_KINDS, "summary", "closing")
        moves = moves_for(slide, matches, outdated, succession, self._language, speaks_of_the_deck)

        refills = {
            index: filled
            for index, block in enumerate(blocks_of(slide))
            if (filled := refill(block, [one for one in quoted if one.result], succession, moves, is_users))
        }
        texts = {text.path: text for text in texts_of(slide) if not _is_filled(text.path, refills)}
        outcomes = [
            outcome_of(claim, texts.get(claim.path), candidates, succession, moves)
            for claim, candidates in bound
            if not _is_filled(claim.path, refills)
        ]
        in_documents = {old: new for one in outcomes if one.successor for old, new in one.successor.moves.items()}
        moves = PeriodMoves(in_documents | dict(moves.labels), moves.advances, self._language)

        rewriter = Rewriter(moves, is_typed)
        for text in texts.values():
            rewriter.rewrite(text, [one for one in outcomes if one.claim.path == text.path])
        for outcome in outcomes:
            if outcome.claim.is_data:
                rewriter.set_value(outcome)
        updated = _with_refills(with_values(slide, rewriter.values), refills)

        shifts = list(self._shifts(refills, outcomes, moves))
        changes = [*rewriter.changes, *(change for filled in refills.values() for change in filled.changes)]
        spoken = [one.successor.passage for one in outcomes if one.successor and one.claim.path[0] == NOTES]
        results = [one for one in outdated if one.result and one in quoted]
        return SlideUpdate(
            slide=updated.copy_with(chapter=moves.moved(slide.chapter)),
            passages=self._new_passages(quoted, outcomes),
            behind_notes=list({one.id: one for one in spoken}.values()),
            changes=list(dict.fromkeys(changes)),
            open_figures=rewriter.open_figures,
            own_cells=[cell for filled in refills.values() for cell in filled.own_cells],
            shifts=list(dict.fromkeys(str(shift.wording) for shift in shifts)),
            turns=list(dict.fromkeys(one.wording.in_language(self._reply_language) for one in shifts if one.is_a_turn)),
            refilled=list(refills),
            rankings=[
                index for index, block in enumerate(blocks_of(slide)) if index not in refills and _is_a_ranking(block)
            ],
            has_lost_a_result=any(succession.rerun_of(one) is None for one in results),
            has_no_lineage=any(one.result and one.result.query is None for one in results),
            is_touched=bool(outdated or changes or set(slide.cites) & set(succession.replaced)),
        )

    def _bound(self, slide: BaseSlide, quoted: Sequence[Passage]) -> Iterator[tuple[Claim, list[Candidate]]]:
        """All the deck's evidence is searched: notes cite nothing, and a cited passage may have a value by chance."""
        words = " ".join(text.text for text in texts_of(slide))
        quoted_ids = {one.id for one in quoted}
        evidence = {one.id: one for one in evidence_of_the_deck(words, self._succession.old)}
        others = [one for key, one in evidence.items() if key not in quoted_ids]
        found = []
        for claim, around in placed_claims(slide):
            is_spoken = claim.path[0] == NOTES
            candidates = self._binder.candidates(claim, around, quoted, others)
            if not candidates and is_spoken:
                candidates = self._binder.candidates(claim.as_a_percentage(), around, quoted, others)
            if claim.is_year:  # It may be a count that only looks like one.
                candidates = [one for one in candidates if _is_the_count(one, claim)]
            if candidates:
                found.append((claim, candidates))
        for claim, candidates in found:
            neighbours = [ones for other, ones in found if other is not claim and in_one_entry(other.path, claim.path)]
            yield claim, contenders(candidates, {ones[0].match.passage.id for ones in neighbours})

    def _new_passages(self, quoted: Sequence[Passage], outcomes: Sequence[Outcome]) -> list[Passage]:
        """A calculation is cited only if its figure is still shown."""
        succession = self._succession
        followed = [one.successor.passage for one in outcomes if one.successor]
        shown = [one.successor.passage for one in outcomes if one.successor and one.claim.path[0] != NOTES]
        reruns = [new for one in quoted if (new := succession.rerun_of(one))]
        replaced_texts = [one for one in quoted if succession.is_outdated(one) and not one.is_calculated]
        calculations = [one for one in followed if one.calculation]
        passages = [*reruns, *shown, *succession.nearest_new_passages(replaced_texts), *calculations]
        return list({one.id: one for one in passages}.values())

    def _shifts(self, refills: dict[int, Refill], outcomes: Sequence[Outcome], moves: PeriodMoves) -> Iterator[Shift]:
        """Those of each series that the slide draws, or takes a figure from. Notes alone make no turn."""
        lines: list[tuple[Line, bool]] = [(line, True) for filled in refills.values() for line in filled.old_lines]
        for outcome in outcomes:
            fact = outcome.match.fact
            named = [line for line in lines_of(outcome.match.passage) if fact and line.name == fact.series]
            lines += [(line, outcome.claim.path[0] != NOTES) for line in named]
        for line, is_shown in {(line.passage.id, line.name, shown): (line, shown) for line, shown in lines}.values():
            if successor := successor_of(line, self._succession, moves):
                for shift in shifts_between(line, successor):
                    yield shift._replace(is_a_turn=shift.is_a_turn and is_shown)


def _is_a_ranking(block: Block) -> bool:
    labels = row_labels(block) if block.kind in ("chart", "table") else []
    has_own_order = block.choice.name in ("waterfall", "line", "area") or any(map(is_period, labels))
    return len(labels) >= _MIN_RANKED_ROWS and not has_own_order and sorted_by_value(block) == block


def _is_the_count(candidate: Candidate, claim: Claim) -> bool:
    fact = candidate.match.fact
    return fact is not None and fact.aspect != "given" and fact.value == claim.figure.number


def _is_filled(path: TextPath, indexes: Collection[int]) -> bool:
    return len(path) > 2 and path[0] == "blocks" and path[1] in indexes and path[2] in DATA_FIELDS


def _with_refills(slide: BaseSlide, refills: dict[int, Refill]) -> BaseSlide:
    if not refills:
        return slide
    blocks = [
        with_refill(block, refills[index]) if index in refills else block
        for index, block in enumerate(blocks_of(slide))
    ]
    return slide.copy_with(blocks=blocks)
