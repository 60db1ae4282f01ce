"""Which figure of the old research each figure of a slide stands for.

Several may have its value, as a margin and a discount of 4% do. The labels that stand near it then decide.
"""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from pptgraph.evidence.checking.claims import Claim
from pptgraph.evidence.checking.support import Match, matches_in
from pptgraph.evidence.refreshing.period_names import period_of
from pptgraph.evidence.refreshing.period_wording import labels_named
from pptgraph.evidence.refreshing.sentences import sentence_around
from pptgraph.evidence.refreshing.spelling import factor_between, size_of
from pptgraph.evidence.retrieval.passages import Passage
from pptgraph.evidence.retrieval.ranking import terms
from pptgraph.text import first_mentioned

# What speaks for a candidate.
_IS_QUOTED = 1.5
_IS_BESIDE = 1.5
_IS_ROUNDED_TO_IT = 1.5
_CATEGORY_IS_NAMED = (4.5, 3, 0)  # in its clause, in its sentence or entry, elsewhere on the slide
_CATEGORY_IS_NOT_NAMED = -1
_HAS_NO_CATEGORY = 1.5
_SERIES_IS_NAMED = (1.5, 1.5, 0.5)
_SUBJECT_IS_NAMED = 1
_SENTENCE_IS_ALIKE = 5.0
_UNQUOTED_SENTENCE_IS_ALIKE = 3.0
_MIN_SCORE_IF_NAMED = 5
# Candidates that are closer than this to the best one are its rivals.
_CLEAR_LEAD = 1.2
_CLEAR_LEAD_IF_HARDLY_NAMED = 3
_MIN_SCORE_IF_CERTAIN = 7.5
_CAPITALS = re.compile(r"\b[A-Z]{2,}\b")


class Surroundings(NamedTuple):
    """The words around a figure, from the nearest."""

    clause: str
    entry: str
    """Its sentence, with the labels and the other texts of its entry or row."""
    slide: str


class Candidate(NamedTuple):
    match: Match
    score: float
    is_quoted: bool

    @property
    def may_be_by_chance(self) -> bool:
        """The slide neither cites it nor names it."""
        return not self.is_quoted and self.score < _MIN_SCORE_IF_NAMED


class Binder:
    def __init__(self, language: str) -> None:
        self._language = language

    def candidates(
        self, claim: Claim, around: Surroundings, quoted: Sequence[Passage], others: Sequence[Passage]
    ) -> list[Candidate]:
        """Every figure of the passages that has its value, the likeliest first."""
        candidates = [
            Candidate(match, self._score(match, claim, around, is_quoted), is_quoted)
            for passages, is_quoted in ((quoted, True), (others, False))
            for passage in passages
            for match in matches_in(passage, claim)
        ]
        agreeing = [candidate for candidate in candidates if not candidate.match.conflict] or candidates
        return sorted(agreeing, key=lambda candidate: -candidate.score)

    def _score(self, match: Match, claim: Claim, around: Surroundings, is_quoted: bool) -> float:
        figure = claim.figure
        value = match.fact.value if match.fact else size_of(match.figure)
        distance = abs(abs(value) / factor_between(figure, value) - size_of(figure))
        score: float = _IS_ROUNDED_TO_IT if distance <= figure.precision * figure.scale * 0.5001 else 0
        score += _IS_QUOTED if is_quoted else 0
        if match.fact is None:
            weight = _SENTENCE_IS_ALIKE if is_quoted else _UNQUOTED_SENTENCE_IS_ALIKE
            sentence = sentence_around(match.passage.vouching_text, match.figure)
            return score + weight * _share_named(sentence.frame if sentence else "", around.entry)
        result = match.passage.result
        for weight, words in zip(_SERIES_IS_NAMED, around, strict=True):
            score += weight * _share_named(match.fact.series, words)
        if result and result.query:
            score += _SUBJECT_IS_NAMED * _share_named(result.query.title, around.entry)
        if not match.fact.category or (result and len(result.categories) == 1):
            return score + _HAS_NO_CATEGORY
        weights = zip(_CATEGORY_IS_NAMED, around, strict=True)
        named = (weight for weight, words in weights if self._is_named(match.fact.category, words))
        return score + next(named, _CATEGORY_IS_NOT_NAMED)

    def _is_named(self, category: str, words: str) -> bool:
        if period_of(category):
            return bool(labels_named(words, [category], self._language))
        initials = "".join(word[0] for word in category.split() if word[0].isupper())
        short_names = {initials[:length] for length in range(2, len(initials) + 1)}  # US, for United States of America
        if short_names.intersection(_CAPITALS.findall(words)):
            return True
        return first_mentioned([category], words) == 0 or _share_named(category, words) > 0.5


def contenders(candidates: Sequence[Candidate], beside: Collection[str] = ()) -> list[Candidate]:
    """The best one and its rivals. `beside` has the ids of the passages that its entry's other figures are from.

    If the words hardly name the best one, it has to lead by more.
    """
    scored = [
        one._replace(score=one.score + (_IS_BESIDE if one.match.passage.id in beside else 0)) for one in candidates
    ]
    scored.sort(key=lambda candidate: -candidate.score)
    best = scored[0].score
    lead = _CLEAR_LEAD if best >= _MIN_SCORE_IF_CERTAIN else _CLEAR_LEAD_IF_HARDLY_NAMED
    return [candidate for candidate in scored if candidate.score > best - lead]


def _share_named(label: str, words: str) -> float:
    wanted = set(terms(label))
    return len(wanted & set(terms(words))) / len(wanted) if wanted else 0
