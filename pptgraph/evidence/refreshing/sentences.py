"""Finding a source's figure again in its new version: in the sentence or row that differs only in its figures."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from pptgraph.evidence.checking.context import context_of
from pptgraph.evidence.checking.figures import Figure
from pptgraph.evidence.checking.matching import read_source
from pptgraph.evidence.checking.quotations import sentences_of
from pptgraph.evidence.refreshing.period_names import Period, period_names_in
from pptgraph.evidence.refreshing.period_wording import PeriodMoves, Replacement, with_replacements
from pptgraph.evidence.refreshing.spelling import sign_before
from pptgraph.evidence.retrieval.passages import Passage
from pptgraph.text import one_line


class Sentence(NamedTuple):
    text: str
    start: int
    end: int
    figures: list[Figure]
    """By their places in the whole passage."""
    frame: str
    """Its words, with a mark in place of each figure and period."""


class FoundAgain(NamedTuple):
    passage: Passage
    figure: Figure
    moves: dict[str, str]
    """The periods that its sentence or its column now names in place of others."""


class SentenceFinder:
    """The sentences and rows of some new passages."""

    def __init__(self, passages: Sequence[Passage]) -> None:
        self._by_frame: dict[str, list[tuple[Passage, Sentence]]] = defaultdict(list)
        for passage in passages:
            for sentence in sentences_with_figures(passage.vouching_text):
                self._by_frame[sentence.frame].append((passage, sentence))

    def find(self, old: Passage, figure: Figure, moves: PeriodMoves) -> FoundAgain | None:
        """Of several sentences that are alike, that of the same periods under the same heading."""
        sentence = sentence_around(old.vouching_text, figure)
        if sentence is None:
            return None
        alike = self._by_frame.get(sentence.frame, [])
        wanted = _periods_in(moves.moved(sentence.text))
        candidates = [(passage, other) for passage, other in alike if _periods_in(other.text) == wanted] or alike
        under_the_heading = [(passage, other) for passage, other in candidates if passage.section == old.section]
        candidates = under_the_heading or candidates
        index = sentence.figures.index(figure)
        if len({other.figures[index].text for _passage, other in candidates}) != 1:
            return None
        passage, other = candidates[0]
        found = other.figures[index]
        moved = dict(zip(_period_texts(sentence.text), _period_texts(other.text), strict=True))
        years = [context_of(one, source.vouching_text).years for one, source in ((figure, old), (found, passage))]
        if len(years[0]) == len(years[1]) == 1:
            moved[f"20{min(years[0])}"] = f"20{min(years[1])}"
        return FoundAgain(passage, found, {before: after for before, after in moved.items() if before != after})


def sentence_around(text: str, figure: Figure) -> Sentence | None:
    return next((sentence for sentence in sentences_with_figures(text) if figure in sentence.figures), None)


@lru_cache(maxsize=512)
def sentences_with_figures(text: str) -> list[Sentence]:
    """A table's row is a sentence too, whatever its last cell holds."""
    all_figures = [figure for figure in read_source(text).figures if figure.unit != "year"]
    is_table = " | " in text
    sentences = []
    start = 0
    for words in text.splitlines(keepends=True) if is_table else sentences_of(text):
        end = start + len(words)
        if figures := [figure for figure in all_figures if start <= figure.start < end]:
            marks = [Replacement(name.start, name.end, "@") for name in period_names_in(words)]
            for figure in figures:
                first = figure.start - len(sign_before(text, figure)) - start
                marks.append(Replacement(max(0, first), figure.end - start, "#"))
            frame = one_line(with_replacements(words, marks)).casefold()
            sentences.append(Sentence(words, start, end, figures, f"{len(figures)} {len(marks)} {frame}"))
        start = end
    return sentences


def _periods_in(text: str) -> list[Period]:
    return [name.period for name in period_names_in(text)]


def _period_texts(text: str) -> list[str]:
    return [text[name.start : name.end] for name in period_names_in(text)]
