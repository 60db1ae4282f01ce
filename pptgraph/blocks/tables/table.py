"""A table, whose columns may show changes, status, bars or trends."""

import math
from collections.abc import Callable
from typing import Annotated, Literal, Self

from pydantic import Field, FiniteFloat, model_validator

from pptgraph.blocks.base import MAX_ALT_TEXT_LENGTH, Block, Choice, Limit
from pptgraph.blocks.tables import sizing
from pptgraph.blocks.tables.column_styles import ColumnStyle
from pptgraph.blocks.tables.readings import read_amount, read_status
from pptgraph.blocks.tables.table_layout import TableLayout
from pptgraph.i18n import Phrase
from pptgraph.layout.context import LayoutContext
from pptgraph.layout.group import Placed
from pptgraph.parts import Bullet
from pptgraph.richtext import plain
from pptgraph.roles import Mention, Role, TextPath
from pptgraph.text import Line, is_total, join_label, join_nonempty, normalized, truncate
from pptgraph.themes.geometry import Box

_MAX_UNDIVIDED_COLUMNS = 5
_EXAMPLE_STYLES: list[ColumnStyle] = ["plain", "bar", "change", "status"]
_EXAMPLES = {
    "en": (
        "Category|Sales, $M|On last year|Against plan",
        "Chilled meals|168|+22.6%|good: Ahead",
        "Frozen|39|-15.2%|bad: Behind",
        "Snacks|132|+11.9%|good: Ahead",
        "Drinks|94|+13.3%|good: Ahead",
        "Bakery|53|+6.0%|warning: At risk",
        "Sauces|31|-2.4%|warning: At risk",
        "Baby food|18|+4.1%|good: On plan",
    ),
    "zh": (
        "品类|销售额（万元）|同比|计划进度",
        "冷藏餐食|168|+22.6%|good: 领先",
        "冷冻食品|39|-15.2%|bad: 落后",
        "休闲零食|132|+11.9%|good: 领先",
        "饮料|94|+13.3%|good: 领先",
        "烘焙|53|+6.0%|warning: 有风险",
        "调味品|31|-2.4%|warning: 有风险",
        "婴儿辅食|18|+4.1%|good: 达标",
    ),
}


class TableBlock(Block):
    """A table, whose columns may show changes, status, bars or trends."""

    choices = (Choice("table", Phrase("table"), "things compared on the same attributes; a scorecard"),)
    limits = {"full": Limit(2, 7), "main": Limit(2, 5), "half": Limit(2, 6), "quarter": Limit(2, 3)}
    list_field = "rows"

    kind: Literal["table"] = "table"
    columns: list[Line] = Field(min_length=1, description="2 to 6 headers, with units")
    column_styles: Annotated[list[ColumnStyle], Role.DATA] = Field(
        [],
        description="one for each column, or empty. change: a rise or fall with + or -, never a level; cost_change: "
        "the same, where a rise is bad; status: a cell begins with good:, warning: or bad:; bar: a number; trend: "
        "numbers parted by ;",
    )
    rows: Annotated[list[list[Line]], Role.FIGURE] = Field(description="one cell for each column, of at most 8 words")
    has_total: bool = Field(False, description="true if the last row is a total")
    highlight: Mention = Field("", description="the first cell of the one row that the audience should pick out, or ''")
    bar_spans: Annotated[list[list[FiniteFloat]], Role.DATA, Role.BY_CODE] = Field(
        [], description="in a part of a longer table: for each column, the least and the greatest number of its bars"
    )

    @model_validator(mode="after")
    def _check_lengths(self) -> Self:
        column_count = len(self.columns)
        for number, row in enumerate(self.rows, 1):
            if len(row) != column_count:
                raise ValueError(
                    Phrase(
                        "row {number} has {cells} cells for {columns} columns",
                        number=number,
                        cells=len(row),
                        columns=column_count,
                    )
                )
        if self.column_styles and len(self.column_styles) != column_count:
            raise ValueError(
                Phrase(
                    "there are {styles} column styles for {columns} columns",
                    styles=len(self.column_styles),
                    columns=column_count,
                )
            )
        return self

    @classmethod
    def example(cls, name: str, language: str, count: int) -> Self:
        columns, *rows = [line.split("|") for line in _EXAMPLES[language]]
        return cls(columns=columns, column_styles=_EXAMPLE_STYLES, rows=rows[:count], highlight=rows[1][0])

    @property
    def styles(self) -> list[ColumnStyle]:
        """The style of each column."""
        return self.column_styles or ["plain"] * len(self.columns)

    @property
    def ends_in_total(self) -> bool:
        """Whether the last row is said to be a total, or is named as one."""
        return bool(self.rows) and (self.has_total or is_total(plain(self.rows[-1][0])))

    @property
    def total_rows(self) -> set[int]:
        """The indexes of the total and of any subtotals."""
        named = {index for index, row in enumerate(self.rows) if is_total(plain(row[0]))}
        return named | {len(self.rows) - 1} if self.ends_in_total else named

    @property
    def highlighted_row(self) -> int | None:
        names = [normalized(plain(row[0])) for row in self.rows]
        wanted = normalized(plain(self.highlight))
        return names.index(wanted) if wanted and wanted in names else None

    def lay_out(self, context: LayoutContext, box: Box) -> list[Placed]:
        layout = TableLayout(self, context)
        context.warnings.extend(layout.warnings)
        return layout.shapes(box)

    def natural_height(self, context: LayoutContext, width: float) -> float:
        columns = TableLayout(self, context).fitted(width, min(sizing.type_sizes(context)))
        return sum(sizing.least_heights(columns, context.ruler))

    def parts(self, fits: Callable[[Self], bool]) -> list[Self] | None:
        """Each part repeats the header. A table that is too wide is first halved, and both halves name the rows."""
        if parts := super().parts(fits):
            return parts
        count = len(self.columns)
        if count <= _MAX_UNDIVIDED_COLUMNS:
            return None
        middle = math.ceil(count / 2)
        left = self._with_columns([0, *range(1, middle)]).parts(fits)
        right = self._with_columns([0, *range(middle, count)]).parts(fits)
        return left + right if left and right else None

    def with_entries(self, start: int, stop: int) -> Self:
        """Only the last part has the total, and only one the highlight. The bars of all parts keep one scale."""
        highlighted_row = self.highlighted_row
        # A highlight that names no row stays with the first part, which then warns of it.
        has_highlight = start == 0 if highlighted_row is None else start <= highlighted_row < stop
        return self.copy_with(
            rows=self.rows[start:stop],
            has_total=self.has_total and stop >= len(self.rows),
            highlight=self.highlight if has_highlight else "",
            bar_spans=self.bar_spans or self._spans_of_bars(),
        )

    def as_bullets(self) -> list[Bullet]:
        """A bullet for each row, in which each cell follows its header. A table with no rows gives its headers."""
        if not self.rows:
            return [Bullet(text=self.columns[0], points=self.columns[1:])]
        labelled_rows = [list(map(join_label, self.columns, map(_words_of, row, self.styles))) for row in self.rows]
        return [Bullet(text=cells[0], points=cells[1:]) for cells in labelled_rows]

    def alt_text(self, language: str) -> str:
        """The headers, and then each row with its cells in their order."""
        subject = join_nonempty(self.choice.label.on_slide(language), self.heading, self.unit, by=", ")
        rows = [self.columns, *(map(_words_of, row, self.styles) for row in self.rows)]
        content = ". ".join(join_nonempty(*row, by=", ") for row in rows)
        return truncate(plain(join_label(subject, content)), MAX_ALT_TEXT_LENGTH)

    def labels_of(self, path: TextPath) -> str:
        """A cell may take its unit from its column's header, from its row's first cell, or from the corner."""
        match path:
            case ("rows", int(row), int(column)):
                return join_nonempty(self.columns[column], self.rows[row][0], self.columns[0], self.heading, self.unit)
        return super().labels_of(path)

    def _spans_of_bars(self) -> list[list[float]]:
        if "bar" not in self.styles:
            return []
        total_rows = self.total_rows
        rows = [row for index, row in enumerate(self.rows) if index not in total_rows]
        spans = []
        for column, style in enumerate(self.styles):
            numbers = [amount.number for row in rows if style == "bar" and (amount := read_amount(row[column]))]
            spans.append([min(numbers), max(numbers)] if numbers else [])
        return spans

    def _with_columns(self, kept: list[int]) -> Self:
        return self.copy_with(
            columns=[self.columns[index] for index in kept],
            column_styles=[self.column_styles[index] for index in kept if self.column_styles],
            rows=[[row[index] for index in kept] for row in self.rows],
            bar_spans=[self.bar_spans[index] for index in kept if index < len(self.bar_spans)],
        )


def _words_of(text: str, style: ColumnStyle) -> str:
    """A cell's text without the verdict that only picks the colour of its dot."""
    status = read_status(text) if style == "status" else None
    return status.words if status else text
