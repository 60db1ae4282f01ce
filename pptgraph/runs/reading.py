"""What is taken from a document, as lines of text.

Scripts look for its labels, such as "Sum of" and "Warning:", so those are the same in every language.
"""

import math
from collections.abc import Iterator

from pptgraph.evidence.document import Document
from pptgraph.evidence.sheet import Column, Sheet, format_number
from pptgraph.text import join_nonempty

# A float's later digits are rounding noise, as in 0.1 + 0.2.
_SIGNIFICANT_DIGITS = 14
_LIMITS_ON_SUMS = {"always": "", "within_a_period": "not summed over periods", "never": "not summed in a deck"}


def describe_document(document: Document) -> Iterator[str]:
    yield from _block_lines(document)
    for sheet in document.sheets:
        yield from _table_lines(sheet)
    yield from _picture_lines(document)
    for warning in document.warnings:
        yield f"Warning: {warning}."


def _block_lines(document: Document) -> Iterator[str]:
    current_place = ""
    for block in document.blocks:
        if block.place != current_place:
            current_place = block.place
            yield f"[{current_place}]"
        yield from filter(None, (block.header, block.text))


def _table_lines(sheet: Sheet) -> Iterator[str]:
    heading = f"table {sheet.name}" if sheet.name else "table"
    yield f"[{heading}: {len(sheet.rows):,} rows]"
    yield from sheet.lines()
    has_periods = any(len(column.periods) > 1 for column in sheet.columns)
    for index, column in enumerate(sheet.columns):
        if column.periods:
            yield f"Periods of {column.name}: {', '.join(period.label for period in column.periods)}"
        if column.kind != "number":
            continue
        if traits := _traits_of(column):
            yield f"Unit of {column.name}: {traits}"
        if column.sums == "always" or not has_periods:
            total = format_number(_column_sum(sheet, index), column.unit, column.scale)
            yield f"Sum of {column.name}: {total}"
    for note in sheet.notes:
        yield f"Note: {note}"


def _traits_of(column: Column) -> str:
    scale = f"written in {column.scale:,.0f}s" if column.scale != 1 else ""
    return join_nonempty(column.unit, scale, _LIMITS_ON_SUMS[column.sums], by=", ")


def _column_sum(sheet: Sheet, index: int) -> float:
    cells = (row[index] for row in sheet.rows)
    total = math.fsum(cell for cell in cells if isinstance(cell, float))
    return float(f"{total:.{_SIGNIFICANT_DIGITS}g}")


def _picture_lines(document: Document) -> Iterator[str]:
    for picture in document.pictures:
        heading = f"[picture, {picture.place}]" if picture.place else "[picture]"
        yield f"{heading} {picture.caption}".rstrip()
