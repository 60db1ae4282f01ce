"""A passage: a piece of one source that a slide can cite."""

import hashlib
from functools import cached_property

from pptgraph.evidence.queries.facts import Fact
from pptgraph.evidence.queries.results import QueryResult
from pptgraph.models import FrozenModel
from pptgraph.text import join_nonempty

# The source number of text that the user typed, which needs no citation.
NO_SOURCE = 0

_ID_LENGTH = 10


class Finding(FrozenModel):
    """What the model has noted in a passage."""

    statement: str
    importance: int
    """From 1, for a detail, to 3, for what the deck must not miss."""
    quote: str
    """The passage's words that it rests on."""
    ask: int = 0
    """The number of the user's ask that it bears on, from 1; or 0."""


class Calculation(FrozenModel):
    """A figure that code has derived from those of other passages."""

    expression: str
    fact: Fact
    assumed: list[float] = []
    passages: list[str]
    """The ids of those that have its operands."""


class Passage(FrozenModel):
    """A piece of one source that a slide can cite."""

    source: int
    """The source's number, or NO_SOURCE."""
    title: str = ""
    """The source's title."""
    place: str = ""
    """The page, heading or sheet that it is from."""
    section: str = ""
    """The headings that it stands under."""
    text: str
    result: QueryResult | None = None
    """The query result that the text states, if it does."""
    calculation: Calculation | None = None
    findings: list[Finding] = []

    @property
    def id(self) -> str:
        """A short hash of the title and text, which stays the same when sources are renumbered."""
        return hashlib.sha256(f"{self.title} {self.text}".encode()).hexdigest()[:_ID_LENGTH]

    @property
    def is_calculated(self) -> bool:
        return self.result is not None or self.calculation is not None

    @property
    def importance(self) -> int:
        """That of its weightiest finding, or 0."""
        return max((finding.importance for finding in self.findings), default=0)

    @cached_property
    def facts(self) -> list[Fact]:
        """The figures that code has calculated."""
        if self.calculation:
            return [self.calculation.fact, *(Fact(aspect="given", value=value) for value in self.calculation.assumed)]
        return self.result.facts if self.result and self.result.query else []

    @property
    def vouching_text(self) -> str:
        """The part of its words that can support a figure: none that the model wrote."""
        if self.result and self.result.query:
            return join_nonempty(self.result.scope, *self.result.categories, by="\n")
        return "" if self.calculation else f"{self.text}\n{self.title}"


class Origin(FrozenModel):
    """Where one figure of a slide comes from."""

    path: list[str | int]
    """The fields and indexes that lead from the slide, as blocks, to the text or the data that holds it."""
    figure: str
    """As the slide has it."""
    passage: str
    """The id of the passage. A result has the query, and the tables and versions that it read."""
    fact: Fact | None = None
    """The result's cell, or what was derived from its cells."""
