"""The kinds of slide: one that is any arrangement of blocks, one that is imported, and the 19 of format 1.

The kinds of format 1 keep their fields for good. `conversion.py` turns those that carry content into blocks.

A kind's docstring tells the model when to choose it, and its fields' descriptions tell the model what to write there.
Both go into prompts and the published JSON schema as they stand. `BaseSlide` explains `fewest`, `most` and `spare`.
"""

from typing import Annotated, Literal, Self, get_args

from pydantic import Field, model_validator

from pptgraph.blocks.catalogue import BLOCKS, AnyBlock
from pptgraph.deck.arrangements import MAX_BLOCKS, Arrangement, places_of
from pptgraph.deck.base_slide import BaseSlide, CountedSlide
from pptgraph.deck.imported import ImportedSlide
from pptgraph.i18n import Phrase
from pptgraph.parts import Bullet, Card, Figure, Item, Milestone, PictureField, Reference, Series, Side
from pptgraph.roles import Mention
from pptgraph.text import Line, join_label, join_nonempty


class Cover(BaseSlide):
    """The first slide."""

    kind: Literal["cover"] = "cover"
    presenter: Line = Field("", description="who gives the talk (format 2)")
    date: Line = Field("", description="when it is given (format 2)")
    picture: PictureField = Field(None, description="in place of the theme's artwork (format 2)")


class Agenda(CountedSlide):
    """The chapters in order."""

    fewest = 2
    most = 8
    kind: Literal["agenda"] = "agenda"
    items: list[Item] = Field(min_length=1)


class Section(BaseSlide):
    """The start of a chapter."""

    kind: Literal["section"] = "section"
    number: int | None = Field(None, ge=0, le=999)
    picture: PictureField = Field(None, description="in place of the theme's artwork (format 2)")


class Closing(CountedSlide):
    """The conclusion, and what should happen next."""

    fewest = 2
    most = 4
    kind: Literal["closing"] = "closing"
    items: list[Item] = Field(
        [], description="the next steps or lessons that follow from the deck; each text in one line"
    )


class Sources(BaseSlide):
    """The sources that the slides cite."""

    fewest = 1
    most = 16
    kind: Literal["sources"] = "sources"
    items: list[Reference] = Field(min_length=1)


class Bullets(BaseSlide):
    """Parallel statements that fit no other kind."""

    fewest = 3
    most = 5
    spare = 5
    kind: Literal["bullets"] = "bullets"
    items: list[Bullet] = []


class Numbered(CountedSlide):
    """Ranked priorities, decisions, reasons or risks."""

    fewest = 2
    most = 7
    kind: Literal["numbered"] = "numbered"
    items: list[Item] = Field(min_length=1)


class Cards(BaseSlide):
    """Features, drivers or parts of equal weight, each with an icon."""

    fewest = 2
    most = 6
    kind: Literal["cards"] = "cards"
    items: list[Card] = Field(min_length=1)


class Numbers(BaseSlide):
    """A few headline figures that measure different things."""

    fewest = 1
    most = 4
    spare = 2
    kind: Literal["numbers"] = "numbers"
    items: list[Figure] = Field(min_length=1)


class Chart(BaseSlide):
    """Three or more known values in one unit: a trend, a ranking or shares."""

    fewest = 1
    most = 3
    spare = 2
    kind: Literal["chart"] = "chart"
    chart: Literal["column", "bar", "stacked", "line", "pie", "doughnut"] = Field(
        "column",
        description="line for a trend of 6 or more points, bar for a ranking, pie or doughnut for shares of one whole",
    )
    caption: Line = Field("", description="what is measured, its unit and its period")
    categories: list[Line] = Field(min_length=1, description="2 to 8 short labels")
    series: list[Series] = Field(min_length=1, description="1 to 3 series")
    percent: bool = Field(False, description="true if the values are percentages")
    compact: bool = Field(False, description="true to label large values in millions or the like")
    highlight: Mention = Field("", description="the exact category that the title is about, or ''")
    items: list[Item] = Field([], description="how to read the chart, as briefly as can be")

    @model_validator(mode="after")
    def _check_series_lengths(self) -> Self:
        for series in self.series:
            if len(series.values) != len(self.categories):
                problem = Phrase(
                    "series {name!r} has {values} values for {categories} categories",
                    name=series.name,
                    values=len(series.values),
                    categories=len(self.categories),
                )
                raise ValueError(problem)
        return self

    def as_table(self) -> "Table":
        """The chart's data as a table with a row for each category. The chart's items are left out."""
        columns = ["", *(series.name for series in self.series)]
        rows = []
        for index, category in enumerate(self.categories):
            cells = [self._format_value(series.values[index]) for series in self.series]
            rows.append([category, *cells])
        fields = self.common_fields() | {"subtitle": join_nonempty(self.subtitle, self.caption, by=" · ")}
        return Table(**fields, columns=columns, rows=rows, highlight=self.highlight)

    def _format_value(self, value: float | None) -> str:
        if value is None:
            return ""
        number = f"{value:,.15g}"
        return f"{number}%" if self.percent else number


class Table(BaseSlide):
    """Several things compared on the same attributes."""

    fewest = 2
    most = 7
    spare = 3
    list_field = "rows"
    kind: Literal["table"] = "table"
    columns: list[Line] = Field(min_length=1, description="2 to 5 headers, with units")
    rows: list[list[Line]] = Field(description="one cell for each column, of at most 8 words")
    highlight: Mention = Field("", description="the first cell of the one row that the audience should pick out, or ''")

    @model_validator(mode="after")
    def _check_row_lengths(self) -> Self:
        for number, row in enumerate(self.rows, 1):
            if len(row) != len(self.columns):
                problem = Phrase(
                    "row {number} has {cells} cells for {columns} columns",
                    number=number,
                    cells=len(row),
                    columns=len(self.columns),
                )
                raise ValueError(problem)
        return self

    def as_bullets(self) -> list[Bullet]:
        """A bullet for each row, in which each cell follows its header. A table with no rows gives its headers."""
        if not self.rows:
            return [Bullet(text=self.columns[0], points=self.columns[1:])]
        labelled_rows = [list(map(join_label, self.columns, row)) for row in self.rows]
        return [Bullet(text=cells[0], points=cells[1:]) for cells in labelled_rows]


class Comparison(BaseSlide):
    """Two or three options, or before and after, side by side."""

    fewest = 2
    most = 3
    kind: Literal["comparison"] = "comparison"
    items: list[Side] = Field(min_length=1)


class Timeline(BaseSlide):
    """Dated events or milestones."""

    fewest = 3
    most = 6
    kind: Literal["timeline"] = "timeline"
    items: list[Milestone] = Field(min_length=1)


class Process(CountedSlide):
    """Steps that follow each other, without dates."""

    fewest = 3
    most = 6
    kind: Literal["process"] = "process"
    items: list[Item] = Field(min_length=1)


class Matrix(BaseSlide):
    """Four cases from two yes-or-no dimensions, or a SWOT."""

    fewest = 4
    most = 4
    kind: Literal["matrix"] = "matrix"
    columns: list[Line] = Field([], max_length=2, description="2 short labels: left, right")
    rows: list[Line] = Field([], max_length=2, description="2 short labels: top, bottom")
    items: list[Item] = Field(min_length=4, max_length=4, description="top left, top right, bottom left, bottom right")
    highlight: Mention = Field("", description="the heading of the case that the title is about, or ''")

    def as_bullets(self) -> list[Bullet]:
        """A bullet for each case, headed by the labels of its row and column, where the matrix has them."""
        row_labels = dict(enumerate(self.rows))
        column_labels = dict(enumerate(self.columns))
        bullets = []
        for index, item in enumerate(self.items):
            row, column = divmod(index, 2)
            heading = join_nonempty(row_labels.get(row, ""), column_labels.get(column, ""), item.heading, by=" · ")
            bullets.append(Bullet(heading=heading, text=item.text))
        return bullets


class Funnel(CountedSlide):
    """Stages that narrow down, or levels that build on each other."""

    fewest = 3
    most = 5
    kind: Literal["funnel"] = "funnel"
    shape: Literal["funnel", "pyramid"] = "funnel"
    items: list[Item] = Field(min_length=1, description="from top to bottom")


class Quote(BaseSlide):
    """One statement to pause on, or a quotation found in the sources."""

    kind: Literal["quote"] = "quote"
    text: Line = Field(description="at most 30 words, and not the title again")
    author: Line = Field("", description="who said it, only if a source quotes these words; otherwise ''")

    def as_bullets(self) -> list[Bullet]:
        """One bullet, with the author beneath it."""
        return [Bullet(text=self.text, points=[self.author] if self.author else [])]


class PictureText(BaseSlide):
    """A place, product or scene that a picture helps to show, beside a few points."""

    fewest = 2
    most = 4
    spare = 2
    kind: Literal["picture"] = "picture"
    picture: PictureField = None
    items: list[Item] = []


class FullPicture(BaseSlide):
    """One striking picture with a single line, to set a scene."""

    kind: Literal["full_picture"] = "full_picture"
    picture: PictureField = None
    text: Line = Field("", description="one sentence under the title, at most 20 words")

    def as_bullets(self) -> list[Bullet]:
        """The line under the title, if there is one."""
        return [Bullet(text=self.text)] if self.text else []


class BlockSlide(BaseSlide):
    """A title over one to four blocks, of which the first is the main one (format 2)."""

    kind: Literal["blocks"] = "blocks"
    arrangement: Arrangement = "single"
    blocks: list[AnyBlock] = Field(min_length=1, max_length=MAX_BLOCKS)

    @model_validator(mode="after")
    def _check_block_count(self) -> Self:
        if places_of(self.arrangement, len(self.blocks)) is None:
            raise ValueError(
                Phrase(
                    "the arrangement {name} does not take {count} blocks", name=self.arrangement, count=len(self.blocks)
                )
            )
        return self

    @property
    def main_kind(self) -> str:
        return self.blocks[0].kind

    def as_bullets(self) -> list[Bullet]:
        """Each block's heading, and then its body."""
        bullets = []
        for block in self.blocks:
            if heading := join_nonempty(block.heading, block.unit, by=" · "):
                bullets.append(Bullet(heading=heading))
            bullets += block.as_bullets()
        return bullets


AnySlide = (
    Cover
    | Agenda
    | Section
    | Closing
    | Sources
    | Bullets
    | Numbered
    | Cards
    | Numbers
    | Chart
    | Table
    | Comparison
    | Timeline
    | Process
    | Matrix
    | Funnel
    | Quote
    | PictureText
    | FullPicture
    | BlockSlide
    | ImportedSlide
)
Slide = Annotated[AnySlide, Field(discriminator="kind")]

# The class of each kind, by the name that its `kind` field holds.
SLIDE_CLASSES: dict[str, type[BaseSlide]] = {model.model_fields["kind"].default: model for model in get_args(AnySlide)}
# The kinds that can be asked for and written.
KINDS = {kind: model for kind, model in SLIDE_CLASSES.items() if model is not ImportedSlide}
# Structural slides frame the deck, and all others carry its content.
STRUCTURAL_KINDS = ("cover", "agenda", "section", "closing", "sources")
CONTENT_KINDS = tuple(kind for kind in KINDS | BLOCKS if kind not in STRUCTURAL_KINDS)
