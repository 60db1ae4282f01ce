"""What becomes of one figure of a slide."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from pptgraph.evidence.amounts import amount_in_full
from pptgraph.evidence.checking.claims import Claim
from pptgraph.evidence.checking.support import Match
from pptgraph.evidence.refreshing.binding import Candidate
from pptgraph.evidence.refreshing.grids import is_exactly
from pptgraph.evidence.refreshing.period_wording import PeriodMoves, Replacement
from pptgraph.evidence.refreshing.sentences import sentence_around
from pptgraph.evidence.refreshing.spelling import factor_between, respelled, rounded_like, sign_before, size_of
from pptgraph.evidence.refreshing.succession import Succession, Successor
from pptgraph.evidence.sheet import CELL_SEPARATOR
from pptgraph.i18n import Phrase
from pptgraph.roles import Role, Text
from pptgraph.text import join_nonempty, one_line, truncate

_MAX_LABEL_LENGTH = 60
_MAX_RIVALS = 3
_AS_LIKELY = 0.5
_ASPECTS = {"total": Phrase("total"), "share": Phrase("share"), "change": Phrase("change"), "growth": Phrase("growth")}


class Outcome(NamedTuple):
    claim: Claim
    match: Match
    is_outdated: bool
    label: str
    successor: Successor | None
    """None if the new files no longer have it."""
    replacement: Replacement | None = None
    """For a figure in a text."""
    value: float | None = None
    """For one that is drawn."""
    has_turned: bool = False
    rivals: list[str] = []
    """What else it may have become, each with its label."""

    @property
    def new_amount(self) -> str:
        if self.successor is None:
            return ""
        return self.successor.fact.amount if self.successor.fact else amount_in_full(self.successor.new, "")

    @property
    def value_before(self) -> float:
        return math.copysign(self.claim.figure.number, self.successor.old if self.successor else 1)


def outcome_of(
    claim: Claim, text: Text | None, candidates: Sequence[Candidate], succession: Succession, moves: PeriodMoves
) -> Outcome:
    """That of the best candidate, or of an equal one that the new files still have.

    `text` is None for a figure that is drawn.
    """
    outcomes = [_outcome(claim, text, candidate.match, succession, moves) for candidate in candidates]
    equals = outcomes[: sum(candidate.score > candidates[0].score - _AS_LIKELY for candidate in candidates)]
    best = next((outcome for outcome in equals if outcome.successor), outcomes[0])
    rivals = {
        _result(outcome): f"{_result(outcome)} ({outcome.label})"
        for outcome in outcomes
        if _result(outcome) != _result(best)
    }
    if not claim.is_telling and candidates[0].may_be_by_chance and _result(best) != claim.figure.text:
        rivals.setdefault(claim.figure.text, f"{claim.figure.text} (no figure of the data)")
    return best._replace(rivals=list(rivals.values())[:_MAX_RIVALS])


def _result(outcome: Outcome) -> str:
    if outcome.successor is None:
        return "gone"
    return outcome.replacement.text if outcome.replacement else outcome.new_amount


def _outcome(claim: Claim, text: Text | None, match: Match, succession: Succession, moves: PeriodMoves) -> Outcome:
    figure = claim.figure
    successor = succession.follow(match, moves)
    if successor and successor.old != successor.new and figure.unit == "x" and match.figure.unit == "%":
        successor = _as_a_multiple(successor, figure.number)
    label = _label_of(match, successor, moves.language)
    outcome = Outcome(claim, match, succession.is_outdated(match.passage), label, successor)
    if successor is None:
        return outcome
    old, new = successor.old, successor.new
    if text is None:
        value = new / factor_between(figure, old)
        return outcome._replace(value=value if is_exactly(size_of(figure), abs(old)) else rounded_like(value, figure))
    has_turned = (old < 0) != (new < 0)
    is_signed = text.role is Role.FIGURE and old >= 0
    if has_turned and not is_signed and not sign_before(text.text, figure):
        return outcome._replace(has_turned=True)
    replacement = respelled(
        text.text, figure, old, new, moves.language, is_signed=is_signed, is_in_column=claim.is_in_table
    )
    return outcome._replace(replacement=replacement)


def _as_a_multiple(successor: Successor, multiple: float) -> Successor:
    """Up by 100% is both "up by one time" and "twice as much"."""
    added = min((0, 1), key=lambda one: abs(successor.old / 100 + one - multiple))
    return successor._replace(old=successor.old / 100 + added, new=successor.new / 100 + added)


def _label_of(match: Match, successor: Successor | None, language: str) -> str:
    fact = (successor.fact if successor else None) or match.fact
    if fact:
        aspect = _ASPECTS[fact.aspect].in_language(language) if fact.aspect in _ASPECTS else ""
        return join_nonempty(fact.labels, aspect, by=", ")
    sentence = sentence_around(match.passage.vouching_text, match.figure)
    if sentence is None:
        return ""
    lead_in = match.passage.vouching_text[sentence.start : match.figure.start]
    labels = [cell for cell in lead_in.split(CELL_SEPARATOR) if any(map(str.isalpha, cell))]
    return truncate(one_line(", ".join(labels)).strip(" (:"), _MAX_LABEL_LENGTH)
