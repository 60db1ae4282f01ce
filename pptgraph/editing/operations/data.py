"""Operations on the data of a chart, a table or big numbers.

Code makes the change where a label names one thing exactly. Otherwise the slide's writer is asked to.
"""

from collections.abc import Sequence
from typing import Literal

from pydantic import Field

from pptgraph.blocks.base import Block
from pptgraph.blocks.data import (
    DATA_KINDS,
    column_labels,
    row_labels,
    sorted_by_value,
    with_columns,
    with_rows,
    with_value,
)
from pptgraph.deck.base_slide import BaseSlide
from pptgraph.deck.conversion import blocks_of
from pptgraph.deck.imported import ImportedSlide
from pptgraph.deck.rearranging import with_blocks
from pptgraph.deck.slide_text import without_unverified_marks
from pptgraph.editing.editor import Editor
from pptgraph.editing.imported_slides import DataChange, with_data_changed
from pptgraph.editing.operations.base import Operation
from pptgraph.editing.slide_changes import with_changed_slide, with_instruction
from pptgraph.planning.plan import PlannedSlide
from pptgraph.text import Line, join_nonempty


class SetValue(Operation):
    """Set one value in a chart, a table or big numbers."""

    op: Literal["set_value"] = "set_value"
    slide: int
    row: Line = Field(description="its category or label")
    column: Line = Field("", description="its series or column, if there are several")
    value: Line

    def apply(self, editor: Editor) -> None:
        planned = editor.planned_slide(self.slide)
        instruction = join_nonempty("Set the value of", self.row, self.column, "to exactly:", self.value)
        # Two blocks may give different measures of the same row, so the writer has to tell which is meant.
        data_blocks = [block for block in blocks_of(planned.slide) if block.kind in DATA_KINDS]
        applies_to_one = len(list(filter(self._set_in, data_blocks))) <= 1
        changed = _changed_slide(planned, self._set_in) if applies_to_one else None
        _change_or_rewrite(editor, planned, changed, instruction)

    def _set_in(self, block: Block) -> Block | None:
        columns = column_labels(block)
        row = _index_of(self.row, row_labels(block))
        column = _index_of(self.column, columns) if len(columns) > 1 else 0
        return None if row is None or column is None else with_value(block, row, column, self.value)


class RemoveData(Operation):
    """Drop one category or series of a chart, or one row or column of a table."""

    op: Literal["remove_data"] = "remove_data"
    slide: int
    label: Line = Field(min_length=1)

    def apply(self, editor: Editor) -> None:
        planned = editor.planned_slide(self.slide)
        _change_or_rewrite(editor, planned, _changed_slide(planned, self._remove_from), f"Leave out {self.label}")

    def _remove_from(self, block: Block) -> Block | None:
        for labels, narrowed in ((row_labels(block), with_rows), (column_labels(block), with_columns)):
            removed = _index_of(self.label, labels)
            if removed is not None and len(labels) > 1:
                return narrowed(block, [index for index in range(len(labels)) if index != removed])
        return None


class KeepData(Operation):
    """Narrow a slide's data to only these categories, series or segments, whether or not it shows them now."""

    op: Literal["keep_data"] = "keep_data"
    slide: int
    labels: list[Line] = Field(min_length=1)

    def apply(self, editor: Editor) -> None:
        planned = editor.planned_slide(self.slide)
        instruction = f"Show only {', '.join(self.labels)}, and make the title and the remarks agree with that"
        if changed := _changed_slide(planned, self._keep_in):
            editor.update(with_instruction(planned.copy_with(slide=changed), instruction, keeps_exhibits=True))
        else:
            editor.update(with_instruction(planned, instruction).copy_with(needs_new_data=True))

    def _keep_in(self, block: Block) -> Block | None:
        for labels, narrowed in ((column_labels(block), with_columns), (row_labels(block), with_rows)):
            indexes = {_index_of(label, labels) for label in self.labels}
            if None not in indexes:
                return narrowed(block, sorted(index for index in indexes if index is not None))
        return None


class Sort(Operation):
    """Sort a chart or a table by its values."""

    op: Literal["sort"] = "sort"
    slide: int
    by: Line = Field("", description="a series or column, or ''")
    order: Literal["descending", "ascending"] = "descending"

    def apply(self, editor: Editor) -> None:
        planned = editor.planned_slide(self.slide)
        instruction = join_nonempty("Sort it", self.by and f"by {self.by}", self.order, by=", ")
        _change_or_rewrite(editor, planned, _changed_slide(planned, self._sort, only_the_first=True), instruction)

    def _sort(self, block: Block) -> Block | None:
        columns = column_labels(block)
        column = _index_of(self.by, columns) if self.by and len(columns) > 1 else None
        if self.by and len(columns) > 1 and column is None:
            return None
        return sorted_by_value(block, column, descending=self.order == "descending")


def _changed_slide(planned: PlannedSlide, change: DataChange, only_the_first: bool = False) -> BaseSlide | None:
    """The slide with the change made in the blocks that it applies to. None if there is no such block."""
    if planned.slide is None:
        return None
    slide = without_unverified_marks(planned.slide)
    if isinstance(slide, ImportedSlide):
        return with_data_changed(slide, change)
    blocks = blocks_of(slide)
    has_applied = False
    for index, block in enumerate(blocks):
        changed = change(block) if block.kind in DATA_KINDS else None
        if changed is not None and not (has_applied and only_the_first):
            blocks[index] = changed
            has_applied = True
    return with_blocks(slide, blocks) if has_applied else None


def _change_or_rewrite(editor: Editor, planned: PlannedSlide, changed: BaseSlide | None, instruction: str) -> None:
    if changed is None:
        editor.update(with_instruction(planned, instruction))
        return
    editor.update(with_changed_slide(planned, changed))
    # A writer sees the sources, and would bring the old data back from them.
    editor.remind_writer(planned, instruction)


def _index_of(label: str, names: Sequence[str]) -> int | None:
    """Where the label is among the names, whatever its case. No label is needed where there is only one."""
    if not label and len(names) == 1:
        return 0
    folded_names = [name.casefold() for name in names]
    if label.casefold() not in folded_names:
        return None
    return folded_names.index(label.casefold())
