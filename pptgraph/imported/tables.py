"""Reading a table's cells, and changing its cells, rows and columns."""

from collections.abc import Sequence
from copy import deepcopy

from pptx.opc.package import Part

from pptgraph.deck.imported import ImportedTable, Merge, Origin
from pptgraph.imported.elements import every, first, made, number, remove
from pptgraph.imported.paragraphs import Writer, read_lines
from pptgraph.imported.shapes import Shape, Sheet
from pptgraph.imported.table_cells import TABLE, cells_of, is_covered, span_of
from pptgraph.templates.markup import Element
from pptgraph.text import has_cjk

_MERGING = ("rowSpan", "gridSpan", "hMerge", "vMerge")
# In EMU. Chinese characters reach higher than Latin ones, and would touch the line above them.
_LEAST_MARGIN_OVER_CJK = 38_100


def read_table(shape: Shape, part: Part) -> ImportedTable | None:
    """None for a table that has no cells, or rows of different lengths."""
    rows = [every(row, "a:tc") for row in every(shape.element, f"{TABLE}/a:tr")]
    width = len(every(shape.element, f"{TABLE}/a:tblGrid/a:gridCol"))
    if not width or {len(row) for row in rows} != {width}:
        return None
    merges = [
        Merge(row=row, column=column, rows=span_of(cell, "rowSpan"), columns=span_of(cell, "gridSpan"))
        for row, cells in enumerate(rows)
        for column, cell in enumerate(cells)
        if not is_covered(cell) and span_of(cell, "rowSpan") * span_of(cell, "gridSpan") > 1
    ]
    return ImportedTable(
        address=shape.address,
        rows=[["" if is_covered(cell) else read_lines(first(cell, "a:txBody"), part) for cell in row] for row in rows],
        merges=merges,
        row_origins=list(range(len(rows))),
        column_origins=list(range(width)),
    )


def write_table(sheet: Sheet, shape: Shape, old: ImportedTable, new: ImportedTable, writer: Writer) -> None:
    table = first(shape.element, TABLE)
    row_origins, column_origins = new.origins()
    row_origins, column_origins = _usable(row_origins, len(old.rows)), _usable(column_origins, len(old.rows[0]))
    if (row_origins, column_origins) != old.origins():
        _rearrange(every(table, "a:tr"), row_origins)
        for row in every(table, "a:tr"):
            _rearrange(every(row, "a:tc"), column_origins)
        _rearrange_grid(table, column_origins)
    _merge(table, old.merges, row_origins, column_origins, new.rows)
    for cell in every(table, "a:tr/a:tc[not(a:txBody)]"):
        cell.insert(0, made("a:txBody", made("a:bodyPr"), made("a:lstStyle"), made("a:p")))
    for cell in cells_of(sheet, shape):
        text = new.rows[cell.row][cell.column]
        is_copy = row_origins[cell.row] is None or column_origins[cell.column] is None
        if is_copy:
            remove(cell.frame.body, ".//a:hlinkClick")
        old_text = read_lines(cell.frame.body, sheet.slide.part)
        if has_cjk(text) and not has_cjk(old_text):
            for properties in every(cell.element, f"a:tcPr[@marT < {_LEAST_MARGIN_OVER_CJK}]"):
                properties.set("marT", str(_LEAST_MARGIN_OVER_CJK))
        if text != old_text:
            # What a copied cell loses was never its own.
            (Writer(writer.language) if is_copy else writer).write_lines(cell.frame, sheet.slide.part, text)


def _usable(origins: Sequence[Origin], count: int) -> list[Origin]:
    return [
        origin if origin is not None and origin < count and origin not in origins[:index] else None
        for index, origin in enumerate(origins)
    ]


def _rearrange(elements: list[Element], origins: list[Origin]) -> None:
    """A new row or column is a copy of the one before it, but not of the first, which is usually a header."""
    parent = elements[0].getparent()
    position = parent.index(elements[0])
    arranged = []
    model = 0
    for index, origin in enumerate(origins):
        if origin is None:
            copy = deepcopy(elements[min(max(model, 1), len(elements) - 1) if index else 0])
            remove(copy, "a:extLst")
            arranged.append(copy)
        else:
            arranged.append(elements[origin])
            model = origin
    for element in elements:
        parent.remove(element)
    parent[position:position] = arranged


def _rearrange_grid(table: Element, origins: list[Origin]) -> None:
    """The table stays as wide as it was."""
    old_width = sum(map(number, every(table, "a:tblGrid/a:gridCol/@w")))
    _rearrange(every(table, "a:tblGrid/a:gridCol"), origins)
    new_width = sum(map(number, every(table, "a:tblGrid/a:gridCol/@w"))) or 1
    for column in every(table, "a:tblGrid/a:gridCol"):
        column.set("w", str(round(number(column.get("w")) * old_width / new_width)))


def _merge(
    table: Element, merges: list[Merge], row_origins: list[Origin], column_origins: list[Origin], texts: list[list[str]]
) -> None:
    """Merge what is left of each merge. One that would hide a cell's text is undone."""
    cells = [every(row, "a:tc") for row in every(table, "a:tr")]
    for cell in every(table, "a:tr/a:tc"):
        for name in _MERGING:
            cell.attrib.pop(name, None)
    for merge in merges:
        rows, columns = _moved(merge.row, merge.rows, row_origins), _moved(merge.column, merge.columns, column_origins)
        places = [(row, column) for row in rows for column in columns]
        if any(texts[row][column] for row, column in places[1:]):
            continue
        for row, column in places:
            marks = {"vMerge": 1} if row > rows.start else {"rowSpan": len(rows)}
            marks |= {"hMerge": 1} if column > columns.start else {"gridSpan": len(columns)}
            stated = {name: str(value) for name, value in marks.items() if value > 1 or name.endswith("Merge")}
            cells[row][column].attrib.update(stated)


def _moved(start: int, count: int, origins: list[Origin]) -> range:
    """Where a run of rows or columns now stands. It is empty if they are gone, or others have come between them."""
    members = range(start, start + count)
    places = [index for index, origin in enumerate(origins) if origin in members]
    if not places or any(origin not in (None, *members) for origin in origins[places[0] : places[-1]]):
        return range(0)
    return range(places[0], places[-1] + 1)
