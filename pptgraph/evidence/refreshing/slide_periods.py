"""Which periods move on in one slide. Its words and its figures go by the same moves, so that they still agree."""

import re
from collections.abc import Sequence

from pptgraph.deck.base_slide import BaseSlide
from pptgraph.evidence.checking.support import Match
from pptgraph.evidence.queries.facts import Fact
from pptgraph.evidence.refreshing.grids import Line, lines_of
from pptgraph.evidence.refreshing.period_names import YEAR, period_of
from pptgraph.evidence.refreshing.period_wording import PeriodMoves, labels_named
from pptgraph.evidence.refreshing.periods import Advance
from pptgraph.evidence.refreshing.refilling import DATA_FIELDS
from pptgraph.evidence.refreshing.selecting import successor_of
from pptgraph.evidence.refreshing.succession import Succession
from pptgraph.evidence.refreshing.texts import texts_of
from pptgraph.evidence.retrieval.passages import Passage

# With such a word, the latest period may be named for being the highest. The model still judges the outcome.
_PEAK = re.compile(r"(?i)\b(?:peak\w*|highest|best|strongest|record high)\b|最高|峰|新高")


def moves_for(
    slide: BaseSlide,
    matches: Sequence[Match],
    outdated: Sequence[Passage],
    succession: Succession,
    language: str,
    speaks_of_the_deck: bool,
) -> PeriodMoves:
    """The latest period moves if the slide speaks of it, and so do those that it is compared with.

    `matches` are what its figures stand for, and `outdated` the replaced passages that it rests on.
    """
    own = [succession.reruns[one.id] for one in outdated if one.id in succession.reruns]
    reads_rows = any(not one.result for one in outdated)
    reruns = own or (list(succession.reruns.values()) if speaks_of_the_deck or reads_rows else [])
    advances = list({advance.model_dump_json(): advance for one in reruns for advance in one.advances}.values())
    by_queries = {old: new for one in reruns for old, new in one.moves.items()}

    words = [text.text for text in texts_of(slide) if not set(text.path[2:3]) & set(DATA_FIELDS)]
    facts = [fact for match in matches for fact in succession.facts_behind(match)]
    of_facts = {label for fact in facts for label in (fact.category, fact.series.rpartition(", ")[2])}
    changes = {(fact.category, fact.base) for fact in facts if fact.base}
    labels: dict[str, str] = {}
    for advance in advances:
        named = {label for text in words for label in labels_named(text, advance.old[-2:], language)}
        labels |= advance.moves(of_facts if _is_a_span(advance) else of_facts | named, changes)

    labels = _within_moved_years(labels | by_queries, words, facts, advances, language) | labels

    pinned = {label for one in own for label in one.pinned} | _left_behind(labels, outdated, succession)
    if _PEAK.search(" ".join(words)):
        pinned |= _lasting_peaks(matches, succession)
    labels = {} if _pins_the_latest(pinned, labels, advances) else labels
    free = {old: new for old, new in labels.items() if old not in pinned}
    return PeriodMoves(free | by_queries, advances, language)


def _within_moved_years(
    moves: dict[str, str], words: Sequence[str], facts: Sequence[Fact], advances: Sequence[Advance], language: str
) -> dict[str, str]:
    """A slide that has moved on by whole years takes the other quarters and months that it speaks of along."""
    years = {period.year for label in moves if (period := period_of(label)) and period.months == YEAR}
    of_facts = {label for fact in facts for label in (fact.category, fact.base)}
    moved: dict[str, str] = {}
    for advance in advances:
        periods = {label: period for label in advance.old if (period := period_of(label))}
        latest = periods.get(advance.old[-1]) if advance.old[-1] in moves else None
        parts = [label for label, period in periods.items() if period.year in {*years, latest and latest.year}]
        named = {label for text in words for label in labels_named(text, parts, language)}
        moved |= advance.moves_by_years(named | of_facts) if parts and not _is_a_span(advance) else {}
    return moved


def _pins_the_latest(pinned: set[str], moves: dict[str, str], advances: Sequence[Advance]) -> bool:
    """What a period is compared with stays if that period does."""
    latest = {advance.old[-1] for advance in advances} & moves.keys()
    return bool(latest) and latest <= pinned


def _lasting_peaks(matches: Sequence[Match], succession: Succession) -> set[str]:
    """The periods whose value the slide states, and that were the highest of their series and still are."""
    peaks = set()
    for match in matches:
        fact = match.fact
        if fact is None or fact.aspect != "value":
            continue
        for old in [line for line in lines_of(match.passage) if line.name == fact.series]:
            new = successor_of(old, succession, PeriodMoves())
            if new and _peak_of(old) == fact.category == _peak_of(new):
                peaks.add(fact.category)
    return peaks


def _peak_of(line: Line) -> str:
    return max(line.values, key=lambda category: line.values[category] or 0)


def _is_a_span(advance: Advance) -> bool:
    """A table's only period stands for all of the table, which may now be longer."""
    return len(advance.old) == 1 and period_of(advance.old[0]) is not None


def _left_behind(moves: dict[str, str], outdated: Sequence[Passage], succession: Succession) -> set[str]:
    """The periods that one of the results still has, without those that they would move to."""
    labels: set[str] = set()
    for passage in outdated:
        successor = succession.rerun_of(passage)
        if successor and successor.result:
            kept = {*successor.result.categories, *(series.name for series in successor.result.series)}
            labels |= {old for old, new in moves.items() if old in kept and new not in kept}
    return labels
