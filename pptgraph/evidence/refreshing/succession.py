"""What each figure of the old research has become in the new."""

from collections.abc import Collection, Iterable, Mapping
from functools import cached_property
from typing import NamedTuple

from pptgraph.evidence.amounts import PERCENT, POINTS
from pptgraph.evidence.checking.claims import Claim
from pptgraph.evidence.checking.derivations import Derivation, derive, sourced_operands
from pptgraph.evidence.checking.figures import Figure
from pptgraph.evidence.checking.support import Match, best_match
from pptgraph.evidence.checking.units import Units
from pptgraph.evidence.queries.facts import Fact
from pptgraph.evidence.refreshing.period_wording import PeriodMoves, Replacement, with_replacements
from pptgraph.evidence.refreshing.rerunning import Rerun
from pptgraph.evidence.refreshing.sentences import SentenceFinder
from pptgraph.evidence.refreshing.spelling import factor_between, sign_before, size_of
from pptgraph.evidence.retrieval.passages import Passage
from pptgraph.evidence.retrieval.research import Research
from pptgraph.layout.notation import MINUS


class Successor(NamedTuple):
    """A figure's old and new value, each with its sign and in one scale."""

    old: float
    new: float
    passage: Passage
    fact: Fact | None = None
    moves: Mapping[str, str] = {}
    """The periods that a document now names in place of others."""


class Succession:
    """`replaced` has the numbers of the sources whose files are new, and `reruns` is by each old result's id."""

    def __init__(
        self, old: Research, new: Research, replaced: Collection[int], reruns: Mapping[str, Rerun], user_text: str
    ) -> None:
        self.old = old
        self.new = new
        self.replaced = replaced
        self.reruns = reruns
        self.user_text = user_text
        self._finders: dict[str, SentenceFinder] = {}

    def is_outdated(self, passage: Passage) -> bool:
        return passage.source in self.replaced or passage.id in self.reruns or passage.id not in self.new.by_id

    def rerun_of(self, passage: Passage) -> Passage | None:
        """The passage of the result that its query gives now."""
        if passage.id in self.reruns:
            return self.new.by_id[self.reruns[passage.id].passage]
        return None if self.is_outdated(passage) else passage

    def series_name(self, passage: Passage, name: str, moves: PeriodMoves) -> str:
        """A series that is a period moves on with the slide, unless its query has moved it already."""
        renamed = self.reruns[passage.id].series if passage.id in self.reruns else {}
        new_name = renamed.get(name, name)
        successor = self.rerun_of(passage)
        names = [series.name for series in successor.result.series] if successor and successor.result else []
        if passage.id in self.reruns and self.reruns[passage.id].moves and name in renamed:
            return new_name
        moved = PeriodMoves(moves.labels).moved(new_name)
        return moved if moved in names else new_name

    def follow(self, match: Match, moves: PeriodMoves) -> Successor | None:
        """None if the new files no longer have it."""
        passage, fact = match.passage, match.fact
        value = fact.value if fact else _signed(passage.vouching_text, match.figure)
        if not self.is_outdated(passage):
            return Successor(value, value, passage, fact)
        if passage.calculation and fact:
            new = self._recalculated(passage, moves)
            new_fact = fact if fact.aspect == "given" else new and new.facts[0]
            return Successor(value, new_fact.value, new, new_fact) if new and new_fact else None
        if fact:
            return self._follow_fact(passage, fact, moves)
        finder = self._finder_for(passage)
        found = finder.find(passage, match.figure, moves) if finder else None
        if found is None or found.figure.unit != match.figure.unit:
            return None
        new_value = _signed(found.passage.vouching_text, found.figure)
        return Successor(value, new_value, found.passage, moves={} if passage.result else found.moves)

    def facts_behind(self, match: Match) -> list[Fact]:
        """Its own fact, or those of a calculation's operands."""
        if match.passage.calculation:
            operands = [one for _figure, one in self._operands_of(match.passage)[1] if one]
            return [fact for operand in operands for fact in self.facts_behind(operand)]
        return [match.fact] if match.fact else []

    def nearest_new_passages(self, old: Iterable[Passage]) -> list[Passage]:
        """For each passage of a replaced text, the one that is most like it now."""
        nearest = []
        for passage in old:
            ranked = self.new.best_matches(passage.text, len(self.new.passages))
            nearest += [one for one in ranked if self._is_new_text_of(one, passage.source)][:1]
        return nearest

    def _is_new_text_of(self, passage: Passage, source: int) -> bool:
        return not passage.is_calculated and self._file_by_source.get(passage.source) == self._file_by_source[source]

    @cached_property
    def _file_by_source(self) -> dict[int, str]:
        return {source.number: source.url or source.remark or source.title for source in self.new.sources}

    def _finder_for(self, passage: Passage) -> SentenceFinder | None:
        if passage.result:
            successor = self.rerun_of(passage)
            return SentenceFinder([successor]) if successor else None
        file = self._file_by_source[passage.source]
        if file not in self._finders:
            texts = [one for one in self.new.passages if self._is_new_text_of(one, passage.source)]
            self._finders[file] = SentenceFinder(texts)
        return self._finders[file]

    def _follow_fact(self, passage: Passage, fact: Fact, moves: PeriodMoves) -> Successor | None:
        successor = self.rerun_of(passage)
        if successor is None:
            return None
        if fact.aspect == "given":
            return Successor(fact.value, fact.value, successor, fact)
        series = self.series_name(passage, fact.series, moves)
        category = moves.labels.get(fact.category, fact.category)
        if successor.result and category not in successor.result.categories:
            category = PeriodMoves(moves.labels).moved(fact.category)
        has_moved = category != fact.category or series != fact.series
        base = moves.labels.get(fact.base, fact.base) if has_moved else fact.base
        for new in successor.facts:
            is_the_same = (new.series, new.category, new.aspect, new.base) == (series, category, fact.aspect, base)
            if is_the_same and _units_agree(fact.unit, new.unit):
                return Successor(fact.value, new.value, successor, new)
        return _change_in(successor, fact, series, category, base)

    def _operands_of(self, passage: Passage) -> tuple[str, list[tuple[Figure, Match | None]]]:
        """An operand with no match is one that the user typed."""
        assert passage.calculation is not None
        expression, figures = sourced_operands(passage.calculation.expression, passage.calculation.assumed)
        sources = [self.old.by_id[key] for key in passage.calculation.passages if key in self.old.by_id]
        operands = []
        for figure in figures:
            claim = Claim((), figure, Units(), is_data=True, wording=passage.calculation.fact.series)
            operands.append((figure, best_match(claim, sources) or best_match(claim.as_a_percentage(), sources)))
        return expression, operands

    def _recalculated(self, passage: Passage, moves: PeriodMoves) -> Passage | None:
        assert passage.calculation is not None
        expression, operands = self._operands_of(passage)
        replacements = []
        sources = []
        for figure, match in operands:
            successor = self.follow(match, moves) if match else None
            if match and successor is None:
                return None
            if successor:
                size = abs(successor.new) / factor_between(figure, successor.old)
                digits = f"{size:.6f}".rstrip("0").rstrip(".") + (PERCENT if figure.unit == PERCENT else "")
                has_turned = (successor.old < 0) != (successor.new < 0)
                replacements.append(Replacement(figure.start, figure.end, f"(-{digits})" if has_turned else digits))
                sources.append(successor.passage)
        fact = passage.calculation.fact
        derivation = Derivation(
            label=moves.moved(fact.series),
            expression=with_replacements(expression, replacements).replace("**", "^"),
            unit=fact.unit,
            assumed=passage.calculation.assumed,
        )
        try:
            derived = derive(derivation, sources, self.user_text, moves.language)
        except ValueError:
            return None
        return None if derived.objection else derived.passage


def _signed(text: str, figure: Figure) -> float:
    return -size_of(figure) if sign_before(text, figure) in ("-", MINUS) else size_of(figure)


def _units_agree(old: str, new: str) -> bool:
    """A CSV file may leave out the currency that a workbook's format had."""
    return old == new or ("" in (old, new) and {old, new}.isdisjoint({PERCENT, POINTS}))


def _change_in(passage: Passage, fact: Fact, series: str, category: str, base: str) -> Successor | None:
    """A result that has grown no longer lists every share and change, so it is calculated from the cells."""
    assert passage.result is not None
    cells = {(one.series, one.category): one for one in passage.facts if one.aspect in ("value", "total")}
    cell = cells.get((series, category))
    other = cells.get((series, "" if fact.aspect == "share" else base))
    if not (cell and other and fact.operands) or not {category, base}.isdisjoint(passage.result.partial):
        return None
    later, earlier = (f"{one.value:.6f}".rstrip("0").rstrip(".") for one in (cell, other))
    if fact.aspect == "change":
        expression = f"{later} - ({earlier})"
    elif other.value > 0 and (fact.aspect == "share" or cell.value >= 0):
        expression = f"100 * {later} / {earlier}" if fact.aspect == "share" else f"100 * ({later} / {earlier} - 1)"
    else:
        return None
    derived = derive(Derivation(label=cell.labels, expression=expression, unit=fact.unit), [passage], "", "en")
    return None if derived.objection else Successor(fact.value, derived.fact.value, derived.passage, derived.fact)
