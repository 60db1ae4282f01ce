"""What stands behind a version: where each figure comes from, what the check found, and which files were used."""

from functools import cached_property
from typing import NamedTuple

from pptgraph.deck.base_slide import BaseSlide
from pptgraph.deck.conversion import as_block_slide
from pptgraph.deck.model import Deck
from pptgraph.deck.slide_pictures import pictures_of
from pptgraph.deck.slide_text import visible_texts, without_unverified_marks
from pptgraph.evidence.amounts import amount_in_full
from pptgraph.evidence.checking.claims import Claim, claims_of
from pptgraph.evidence.checking.figure_check import FigureCheck
from pptgraph.evidence.checking.matching import find_support
from pptgraph.evidence.checking.support import best_match
from pptgraph.evidence.document import Document
from pptgraph.evidence.queries.bridges import has_bar
from pptgraph.evidence.queries.facts import Fact
from pptgraph.evidence.queries.results import BLANK, QueryResult
from pptgraph.evidence.retrieval.passages import Passage
from pptgraph.evidence.retrieval.research import Research
from pptgraph.i18n import Phrase
from pptgraph.nodes.findings import SlideFindings
from pptgraph.planning.brief import Brief
from pptgraph.planning.options import Attachment
from pptgraph.roles import TextPath
from pptgraph.runtime.services import Services
from pptgraph.storage.store import Version
from pptgraph.text import join_nonempty


class Excerpt(NamedTuple):
    """A passage, in three parts of which the middle one is the figure."""

    source: str
    place: str
    link: str
    before: str
    marked: str
    after: str


class Working(NamedTuple):
    """How a figure was calculated."""

    source: str
    method: str
    sum: str
    """The last step, such as "30 / 40 = 75%", if the figure is not itself a cell."""
    sql: str
    rows: list[list[str]]
    """The query's result, from its header down."""
    cell: tuple[int, int] | None
    """The row and column that the figure is, or is derived from."""


class TracedFigure(NamedTuple):
    """With no evidence, it is either the user's own or unverified."""

    text: str
    path: TextPath
    """That of its text, as in `visible_texts`. For a chart's value, it leads from the slide as blocks."""
    is_data: bool
    evidence: Excerpt | Working | None
    is_unverified: bool


class Finding(NamedTuple):
    slide: int
    words: str
    problem: Phrase | str


class FileUse(NamedTuple):
    name: str
    warnings: list[str]
    slides: list[int]
    """Those that cite it or show one of its pictures."""


class Inspection:
    """It reads only what is stored, and calls no model."""

    def __init__(self, services: Services, thread_id: str, version: Version) -> None:
        self._services = services
        self._thread_id = thread_id
        self._version = version
        self.deck = services.load(thread_id, Deck, version["deck"])
        self.brief = services.load(thread_id, Brief, version["brief"])

    def figures(self, number: int) -> list[TracedFigure]:
        """Those of the slide with this number, apart from years."""
        marked_slide = self.deck.slides[number - 1]
        slide = without_unverified_marks(marked_slide)
        cited = self._research.quoted_passages(slide.quotes)
        check = FigureCheck(cited, self.brief.user_text, self.brief.year)
        stored_paths = _stored_paths(slide)
        return [
            TracedFigure(
                claim.figure.text,
                stored_paths.get(claim.path, claim.path),
                claim.is_data,
                self._evidence(claim, cited),
                claim.figure.text in marked_slide.unverified or not check.is_supported(claim),
            )
            for claim in claims_of(slide)
            if not claim.is_year
        ]

    def findings(self) -> list[Finding]:
        """In the order of the slides."""
        key = self._version.get("findings")
        stored = self._services.load(self._thread_id, SlideFindings, key).findings if key else []
        findings = []
        for number, slide in enumerate(self.deck.slides, 1):
            judged = [Finding(number, one.words, one.problem) for one in stored if one.slide_id == slide.id]
            not_found = [figure for figure in slide.unverified if figure not in (one.words for one in judged)]
            findings += judged
            findings += [Finding(number, figure, Phrase("Not found in the cited sources.")) for figure in not_found]
        return findings

    def files(self) -> list[FileUse]:
        return [self._use_of(attachment) for attachment in self.brief.options.attachments]

    @cached_property
    def _research(self) -> Research:
        return self._services.load(self._thread_id, Research, self._version["research"])

    def _evidence(self, claim: Claim, cited: list[Passage]) -> Excerpt | Working | None:
        match = best_match(claim, cited)
        if match is None or match.conflict:
            bridged = [
                one for one in cited if claim.is_data and one.result and has_bar(one.result, claim.figure.number)
            ]
            return _working(bridged[0], None) if bridged else None
        passage = match.passage
        if passage.facts:
            return _working(passage, match.fact)
        link = next((source.link for source in self._research.sources if source.number == passage.source), "")
        figure = find_support(passage.text, claim)
        start, end = (max(0, figure.end - len(figure.text)), figure.end) if figure else (0, 0)
        text = passage.text
        return Excerpt(passage.title, passage.place, link, text[:start], text[start:end], text[end:])

    def _use_of(self, attachment: Attachment) -> FileUse:
        document = self._services.load(self._thread_id, Document, attachment.key)
        numbers = {one.number for one in self._research.sources if document.name in (one.title, one.remark)}
        pictures = {picture.file for picture in document.pictures}
        slides = [
            number
            for number, slide in enumerate(self.deck.slides, 1)
            if numbers.intersection(slide.cites) or pictures.intersection(one.file for one in pictures_of(slide))
        ]
        return FileUse(attachment.name, document.warnings, slides)


def _stored_paths(slide: BaseSlide) -> dict[TextPath, TextPath]:
    """For a slide of one of the simple kinds: the path of each text, by its path in the slide as blocks."""
    unclaimed = visible_texts(slide)
    paths = {}
    for block_path, text in visible_texts(as_block_slide(slide) or slide).items():
        if same := [path for path, other in unclaimed.items() if other == text]:
            paths[block_path] = block_path if block_path in same else same[0]
            del unclaimed[paths[block_path]]
    return paths


def _working(passage: Passage, fact: Fact | None) -> Working:
    result = passage.result
    if result is None:
        expression = passage.calculation.expression if passage.calculation else ""
        return Working(passage.title, passage.text, f"{expression} = {fact.amount}" if fact else "", "", [], None)
    sql = result.query.sql if result.query else ""
    return Working(passage.title, result.method, _last_step(fact), sql, _rows_of(result), _cell_of(fact, result))


def _last_step(fact: Fact | None) -> str:
    if fact is None or fact.aspect == "value":
        return ""
    first, second = [amount_in_full(operand, "") for operand in fact.operands] or ["", ""]
    steps = {"share": f"{first} / {second}", "change": f"{first} − {second}", "growth": f"{first} / {second} − 1"}
    return join_nonempty(
        steps.get(fact.aspect, f"Σ {fact.series}" if fact.aspect == "total" else ""), fact.amount, by=" = "
    )


def _rows_of(result: QueryResult) -> list[list[str]]:
    rows = [[result.by, *(series.name for series in result.series)]]
    for index, category in enumerate(result.categories):
        values = [(series.values[index], unit) for series, unit in result.series_with_units]
        rows.append([category, *(BLANK if value is None else amount_in_full(value, unit) for value, unit in values)])
    return rows


def _cell_of(fact: Fact | None, result: QueryResult) -> tuple[int, int] | None:
    names = [series.name for series in result.series]
    if fact is None or fact.series not in names or fact.category not in result.categories:
        return None
    return result.categories.index(fact.category) + 1, names.index(fact.series) + 1
