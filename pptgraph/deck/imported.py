"""A slide of someone's own presentation: where its original is stored, and what can be read and changed on it.

An edit changes only this data. When the file is written, the differences from the original are applied to its XML.

Texts are rich text. A stretch whose formatting has no tag of its own, such as a colour, a field or an equation, is
written `<a href="#1">so</a>`, where the number stands for that formatting in the same shape or cell. A stretch whose
mark is dropped or broken takes its paragraph's main formatting.

An `address` names a shape on its slide. An `origin` is the index that a paragraph, row, column or series has in the
original, whose formatting it keeps. It is None for a new one, which looks like its neighbour.
"""

from collections.abc import Hashable, Sequence
from difflib import SequenceMatcher
from typing import Annotated, Literal, Self

from pydantic import Field, FiniteFloat, model_validator

from pptgraph.deck.base_slide import BaseSlide
from pptgraph.i18n import Phrase
from pptgraph.models import FrozenModel
from pptgraph.parts import Bullet, PictureField
from pptgraph.roles import Key, Role
from pptgraph.text import Line, Prose, join_label, join_nonempty

DEEPEST_LEVEL = 8
Origin = Annotated[int, Field(ge=0)] | None
TextRole = Literal["subtitle", "body", "label", "footer"]
OtherKind = Literal["smartart", "media", "object", "animation", "comments", "drawing", "equation", "chart", "unknown"]


def carried_origins(old: Sequence[Hashable], new: Sequence[Hashable], origins: Sequence[Origin]) -> list[Origin]:
    """The origin of each new entry: that of the old entry which it equals, or else of the one in whose place it is."""
    matched: dict[int, int] = {}
    changes = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    for change, old_start, old_end, new_start, new_end in changes:
        if change == "equal":
            matched |= zip(range(new_start, new_end), range(old_start, old_end), strict=True)
    for index, entry in enumerate(new):
        moved = [place for place, other in enumerate(old) if other == entry and place not in matched.values()]
        if moved and index not in matched:
            matched[index] = moved[0]
    for _, old_start, old_end, new_start, new_end in changes:
        free = [place for place in range(old_start, old_end) if place not in matched.values()]
        matched |= zip([index for index in range(new_start, new_end) if index not in matched], free, strict=False)
    return [origins[matched[index]] if index in matched else None for index in range(len(new))]


# One paragraph of a shape. A new line in its text is a line break.
class ImportedParagraph(FrozenModel):
    text: Prose = ""
    level: int = Field(0, ge=0, le=DEEPEST_LEVEL)
    origin: Origin = None


# A shape that holds text, or a placeholder that could. Empty paragraphs are left out, and stay in the file.
class ImportedText(FrozenModel):
    address: Key
    role: TextRole = "body"
    paragraphs: list[ImportedParagraph] = []
    room: int = Field(0, description="about how many characters like its own the box holds")

    def with_paragraphs(self, paragraphs: Sequence[tuple[str, int]]) -> Self:
        """A copy with these texts and levels, each of which keeps the formatting of the paragraph that it replaces."""
        origins = carried_origins(
            [paragraph.text for paragraph in self.paragraphs],
            [text for text, _ in paragraphs],
            [paragraph.origin for paragraph in self.paragraphs],
        )
        return self.copy_with(
            paragraphs=[
                ImportedParagraph(text=text, level=level, origin=origin)
                for (text, level), origin in zip(paragraphs, origins, strict=True)
            ]
        )


# Cells that are shown as one, with the text of the first. They are counted as in the original.
class Merge(FrozenModel):
    row: int
    column: int
    rows: int = 1
    columns: int = 1


# A table, with its header as its first row. A new line in a cell starts a paragraph.
class ImportedTable(FrozenModel):
    address: Key
    rows: list[Annotated[list[Prose], Field(min_length=1)]] = Field(min_length=1)
    merges: list[Merge] = []
    row_origins: list[Origin] = []
    column_origins: list[Origin] = []

    @model_validator(mode="after")
    def _check_row_lengths(self) -> Self:
        for number, row in enumerate(self.rows, 1):
            if len(row) != len(self.rows[0]):
                problem = Phrase(
                    "row {number} has {cells} cells for {columns} columns",
                    number=number,
                    cells=len(row),
                    columns=len(self.rows[0]),
                )
                raise ValueError(problem)
        return self

    def origins(self) -> tuple[list[Origin], list[Origin]]:
        """The origin of each row and of each column. Where they are not recorded, it is the same position."""
        height, width = len(self.rows), len(self.rows[0])
        rows: list[Origin] = self.row_origins if len(self.row_origins) == height else list(range(height))
        columns: list[Origin] = self.column_origins if len(self.column_origins) == width else list(range(width))
        return rows, columns

    def with_rows(self, rows: list[list[str]]) -> Self:
        """A copy with these rows. Rows and columns are known again by their first cells, and keep their formatting."""
        new_rows = self.copy_with(rows=rows).rows
        row_origins, column_origins = self.origins()
        return self.copy_with(
            rows=rows,
            row_origins=carried_origins(_row_names(self.rows), _row_names(new_rows), row_origins),
            column_origins=carried_origins(self.rows[0], new_rows[0], column_origins),
        )


def _row_names(rows: list[list[str]]) -> list[str]:
    return [next(filter(None, row), "") for row in rows]


# One series of a chart. Only a scatter or bubble chart has `x_values`, and only a bubble chart has `sizes`.
class ImportedSeries(FrozenModel):
    name: Line = ""
    values: list[FiniteFloat | None] = []
    x_values: list[FiniteFloat | None] = []
    sizes: list[FiniteFloat | None] = []
    form: Key = Field("", description="how it is drawn, which differs between the series of a combination chart")
    number_format: Key = ""
    second_axis: bool = False
    origin: Origin = None


# A native chart. Its words can always be changed, and its values only if it is `editable`.
class ImportedChart(FrozenModel):
    address: Key
    form: Key = Field(description="such as column, stacked_bar, percent_area, line, pie, scatter or combo")
    title: Prose = ""
    axis_titles: list[Prose] = Field([], description="one for each axis that has a title")
    labels: list[Prose] = Field([], description="words that were typed into its data labels")
    categories: list[Line] = []
    groups: list[list[Line]] = Field([], description="outer levels of categories; '' continues the one before")
    series: list[ImportedSeries] = []
    number_format: Key = ""
    editable: bool = True

    @model_validator(mode="after")
    def _check_series_lengths(self) -> Self:
        for series in self.series:
            places = len(series.x_values or self.categories)
            if len(series.values) != places:
                problem = Phrase(
                    "series {name!r} has {values} values for {categories} categories",
                    name=series.name,
                    values=len(series.values),
                    categories=places,
                )
                raise ValueError(problem)
        return self

    def with_data(self, categories: list[str], series: Sequence[tuple[str, list[float | None]]]) -> Self:
        """A copy with these names and values. Each series keeps the formatting of the one that it replaces."""
        places = carried_origins(
            [old.name for old in self.series], [name for name, _ in series], range(len(self.series))
        )
        kept = [ImportedSeries() if place is None else self.series[place] for place in places]
        changed = [old.copy_with(name=name, values=values) for old, (name, values) in zip(kept, series, strict=True)]
        sources = carried_origins(self.categories, categories, range(len(self.categories)))
        groups = [_regrouped(level, sources) for level in self.groups]
        return self.copy_with(categories=categories, groups=groups, series=changed)


def _regrouped(level: list[str], sources: list[Origin]) -> list[str]:
    """An outer level of categories, for categories that come from these places."""
    names = []
    current = ""
    for source in sources:
        group = current if source is None else next(filter(None, reversed(level[: source + 1])), "")
        names.append("" if group == current else group)
        current = group
    return names


# A picture on the slide. Its size is in design points, of which a slide is 540 high.
class ImportedPicture(FrozenModel):
    address: Key
    alt: Key = ""
    width: int = 0
    height: int = 0
    share: float = Field(0, description="how much of the slide it covers, from 0 to 1")
    picture: PictureField = Field(None, description="what takes the original's place")


# Something that is carried through untouched. Only SmartArt's `words` can be changed, each in its place.
class ImportedOther(FrozenModel):
    kind: OtherKind
    address: Key = ""
    name: Key = ""
    words: list[Prose] = []


class ImportedSlide(BaseSlide):
    """A slide of an imported presentation, which is kept as it is but for what differs from the original here."""

    kind: Literal["imported"] = "imported"
    file: Key = Field(description="the key of the stored presentation")
    part: Key = Field(description="the slide's part in that file, such as /ppt/slides/slide1.xml")
    role: Literal["cover", "section", "content"] = "content"
    hidden: bool = False
    title_room: Annotated[int, Role.DATA] = Field(0, description="about how many characters the title's box holds")
    texts: list[ImportedText] = []
    tables: list[ImportedTable] = []
    charts: list[ImportedChart] = []
    pictures: list[ImportedPicture] = []
    others: list[ImportedOther] = []

    def as_bullets(self) -> list[Bullet]:
        """Every word and value under the title, but for the footers."""
        texts = [text for text in self.texts if text.role != "footer"]
        bullets = [Bullet(text=paragraph.text) for text in texts for paragraph in text.paragraphs]
        bullets += [Bullet(text=" | ".join(row)) for table in self.tables for row in table.rows]
        for chart in self.charts:
            if words := join_nonempty(chart.title, *chart.axis_titles, *chart.labels, by=" · "):
                bullets.append(Bullet(heading=words))
            bullets += [Bullet(heading=series.name, points=_points_of(chart, series)) for series in chart.series]
        return bullets + [Bullet(text=words) for other in self.others for words in other.words]


def _points_of(chart: ImportedChart, series: ImportedSeries) -> list[str]:
    def written(value: float | None) -> str:
        return "" if value is None else f"{value:.15g}"

    names = [written(x) for x in series.x_values] or chart.categories
    for level in chart.groups:
        names = list(map(join_nonempty, level, names))
    return [join_label(name, written(value)) for name, value in zip(names, series.values, strict=False)]
