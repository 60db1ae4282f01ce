"""Keeping the workbook that is embedded in a chart in step with the chart's own copy of its data."""

import io
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from openpyxl import Workbook, load_workbook
from openpyxl.cell import MergedCell
from openpyxl.utils import absolute_coordinate, get_column_letter, quote_sheetname
from openpyxl.utils.cell import range_to_tuple
from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.parts.embeddedpackage import EmbeddedXlsxPart

from pptgraph.files import open_office_package, reporting_damage
from pptgraph.imported.elements import PartXml, first, made, put, qualified, related
from pptgraph.templates.markup import Element

CellValue = str | float | None
_NEW_SHEET = "Chart data"
_MAX_CELLS = 50_000


@dataclass
class Range:
    """One reference of a chart to its workbook, with the values that it should lead to.

    `columns` has one list, or one for each level of categories, the outermost first. `place` is the row and the column
    at which it starts if the data is laid out afresh.
    """

    holder: Element
    columns: Sequence[Sequence[CellValue]]
    place: tuple[int, int]
    is_changed: bool
    number_format: str = ""

    @property
    def formula(self) -> Element | None:
        return first(self.holder, "*/c:f")


def open_workbook(xml: PartXml) -> Any:
    """The chart's workbook, or a new one if it has none. Raises InputError if it is damaged or too large."""
    part = related(xml.part, first(xml.root, "c:externalData/@r:id"))
    if part is None:
        return Workbook()
    open_office_package(part.blob, ".xlsx")
    with reporting_damage(".xlsx"):
        return load_workbook(io.BytesIO(part.blob))


def write_workbook(
    xml: PartXml, workbook: Any, ranges: list[Range], old_formulas: list[str], is_reshaped: bool
) -> None:
    """Change the cells where they stand if that is all that is needed. Otherwise the data is laid out afresh."""
    part = related(xml.part, first(xml.root, "c:externalData/@r:id"))
    if part is None or is_reshaped or not _write_in_place(workbook, ranges):
        _write_afresh(workbook, ranges, old_formulas)
    file = io.BytesIO()
    workbook.save(file)
    if part is not None:
        part.blob = file.getvalue()
        return
    new_part = EmbeddedXlsxPart.new(file.getvalue(), xml.part.package)
    link = put(xml.root, made("c:externalData", made("c:autoUpdate", val=0)), ("printSettings", "userShapes", "extLst"))
    link.set(qualified("r:id"), xml.part.relate_to(new_part, RELATIONSHIP_TYPE.PACKAGE))


def _cells(workbook: Any, formula: str) -> list[Any]:
    """The cells of a plain range, column by column. Any other formula has none."""
    with suppress(ValueError, KeyError, TypeError):
        name, (left, top, right, bottom) = range_to_tuple(formula)
        if (right - left + 1) * (bottom - top + 1) <= _MAX_CELLS:
            sheet = workbook[name.replace("''", "'")]
            return [sheet.cell(row, column) for column in range(left, right + 1) for row in range(top, bottom + 1)]
    return []


def _write_in_place(workbook: Any, ranges: list[Range]) -> bool:
    """Changes nothing, and says so, if a range is not plain, or a new number would feed a formula of the chart's."""
    changes: list[tuple[Any, CellValue]] = []
    has_formulas = False
    for entry in ranges:
        cells = _cells(workbook, entry.formula.text or "") if entry.formula is not None else []
        has_formulas |= any(cell.data_type == "f" for cell in cells)
        if not entry.is_changed:
            continue
        values, *other_levels = entry.columns
        if other_levels or len(cells) != len(values) or any(isinstance(cell, MergedCell) for cell in cells):
            return False
        changes += zip(cells, values, strict=True)
    if has_formulas and any(not isinstance(value, str) for _, value in changes):
        return False
    for cell, value in changes:
        _set(cell, value)
    for sheet in workbook.worksheets:
        _rename_table_columns(sheet)
    return True


def _write_afresh(workbook: Any, ranges: list[Range], old_formulas: list[str]) -> None:
    """The chart's sheet is used again if it holds nothing else. Otherwise it stays as it is beside a new one."""
    charted = {cell for formula in old_formulas for cell in _cells(workbook, formula)}
    sheet = workbook.worksheets[0]
    others = [cell for row in sheet.iter_rows() for cell in row if cell.value is not None and cell not in charted]
    has_more = any(cell.coordinate != "A1" and str(cell.value).strip() for cell in others)
    has_formulas = any(cell.data_type == "f" for cell in charted)
    if has_more or has_formulas or len(workbook.worksheets) > 1 or sheet.merged_cells.ranges:
        sheet = workbook.create_sheet(_NEW_SHEET, 0)
        for other in workbook.worksheets:
            other.sheet_view.tabSelected = other is sheet
        workbook.active = 0
    else:
        sheet.tables.clear()
        for cell in charted:
            cell.value = None
    for entry in ranges:
        top, left = entry.place
        for column, values in enumerate(entry.columns, left):
            for row, value in enumerate(values, top):
                _set(sheet.cell(row, column), value)
                sheet.cell(row, column).number_format = entry.number_format or "General"
        start = f"{get_column_letter(left)}{top}"
        end = f"{get_column_letter(left + len(entry.columns) - 1)}{top + max(1, len(entry.columns[0])) - 1}"
        if entry.formula is not None:
            cells = absolute_coordinate(start if start == end else f"{start}:{end}")
            entry.formula.text = f"{quote_sheetname(sheet.title)}!{cells}"


def _set(cell: Any, value: CellValue) -> None:
    cell.value = None if value == "" else value
    if isinstance(value, str) and value:
        # Text that begins with = is still text.
        cell.data_type = "s"


def _rename_table_columns(sheet: Any) -> None:
    """Excel repairs a table whose columns are not named as its header cells are. One that cannot be is undone."""
    for table in list(sheet.tables.values()):
        names = [cell.value for cell in sheet[table.ref][0]]
        if table.headerRowCount == 0:
            continue
        if not all(isinstance(name, str) for name in names) or len({name.lower() for name in names}) < len(names):
            del sheet.tables[table.name]
            continue
        for column, name in zip(table.tableColumns, names, strict=False):
            column.name = name
