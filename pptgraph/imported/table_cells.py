"""Where a table's cells stand, how high its rows must be, and what its style gives each cell."""

from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

from pptx.opc.constants import RELATIONSHIP_TYPE

from pptgraph.imported.elements import every, first, inherited, made, number, xml_of
from pptgraph.imported.inheritance import INSETS, TextFrame, on_its_side, run_defaults
from pptgraph.imported.measuring import set_text
from pptgraph.imported.shapes import Shape, Sheet
from pptgraph.templates.markup import Element, is_true
from pptgraph.themes.geometry import Box

TABLE = "a:graphic/a:graphicData/a:tbl"
# PowerPoint's usual style, which a file may name without defining it.
_MEDIUM_STYLE = "{5C22544A-7EE6-4342-B048-85BDC9FD1C3A}"


class Cell(NamedTuple):
    """A cell that shows. `styles` are the parts of the table's style that apply to it, the strongest first."""

    row: int
    column: int
    element: Element
    frame: TextFrame
    styles: list[Element]


def span_of(cell: Element, name: str) -> int:
    return max(1, int(number(cell.get(name), 1)))


def is_covered(cell: Element) -> bool:
    return is_true(cell.get("hMerge")) or is_true(cell.get("vMerge"))


def stated_heights(sheet: Sheet, shape: Shape) -> list[float]:
    return [number(row.get("h")) * sheet.scale for row in every(shape.element, f"{TABLE}/a:tr")]


def cells_of(sheet: Sheet, shape: Shape, heights: list[float] | None = None) -> list[Cell]:
    """The cells in rows of these heights, or else of the heights that the table states."""
    table = first(shape.element, TABLE)
    widths = [number(width) * sheet.scale for width in every(table, "a:tblGrid/a:gridCol/@w")]
    lefts = list(accumulate(widths, initial=shape.upright.x))
    heights = heights or stated_heights(sheet, shape)
    tops = list(accumulate(heights, initial=shape.upright.y))
    style = _style_of(sheet, table)
    cells = []
    for row, row_element in enumerate(every(table, "a:tr")):
        for column, cell in enumerate(every(row_element, "a:tc")[: len(widths)]):
            if is_covered(cell):
                continue
            width = sum(widths[column : column + span_of(cell, "gridSpan")])
            box = Box(lefts[column], tops[row], width, sum(heights[row : row + span_of(cell, "rowSpan")]))
            names = _style_parts(first(table, "a:tblPr"), row, column, len(heights), len(widths))
            styles = [part for name in names for part in every(style, f"a:{name}")]
            cells.append(Cell(row, column, cell, _frame(sheet, cell, box, styles), styles))
    return cells


def needed_heights(
    cells: list[Cell], least: list[float], factor: float = 1, kept: float = 1, cjk_stretch: float = 1
) -> list[float]:
    """Each row grows from its least height until its text fits. `factor` and `kept` are as in `set_text`."""
    heights = list(least)
    for cell in sorted(cells, key=lambda cell: span_of(cell.element, "rowSpan")):
        setting = set_text(cell.frame, factor, kept)
        text_height = setting.lines[-1].box.bottom - setting.lines[0].box.y if setting.lines else 0
        needed = text_height * (cjk_stretch if setting.has_cjk else 1) + cell.frame.outer.h - cell.frame.box.h
        end = min(len(heights), cell.row + span_of(cell.element, "rowSpan"))
        if not cell.frame.turn:
            heights[end - 1] += max(0, needed - sum(heights[cell.row : end]))
    return heights


def _frame(sheet: Sheet, cell: Element, box: Box, styles: list[Element]) -> TextFrame:
    properties = first(cell, "a:tcPr")
    insets = {f"{side}Ins": first(properties, f"@mar{side.upper()}", usual) for side, usual in INSETS.items()}
    settings = made("a:bodyPr", anchor=first(properties, "@anchor", "t"), **insets)
    colour = inherited(styles, "a:tcTxStyle/*[contains(local-name(), 'Clr')]")
    defaults = run_defaults(None, colour, is_bold=inherited(styles, "a:tcTxStyle/@b") == "on")
    body = first(cell, "a:txBody")
    frame = TextFrame(sheet, body, box, (settings,), (first(body, "a:lstStyle"), sheet.default_text_style), defaults)
    direction = first(properties, "@vert", "horz")
    if direction == "horz":
        return frame
    return replace(frame, outer=on_its_side(box), turn=270 if direction == "vert270" else 90)


def _style_parts(properties: Element | None, row: int, column: int, rows: int, columns: int) -> list[str]:
    def is_on(name: str) -> bool:
        return is_true(first(properties, f"@{name}"))

    edges = {
        "firstRow": row == 0,
        "lastRow": row == rows - 1,
        "firstCol": column == 0,
        "lastCol": column == columns - 1,
    }
    names = [name for name, is_at_edge in edges.items() if is_at_edge and is_on(name)]
    if is_on("bandRow"):
        row_in_body = row - 1 if is_on("firstRow") else row
        names.append("band2H" if row_in_body % 2 else "band1H")
    return [*names, "wholeTbl"]


def _style_of(sheet: Sheet, table: Element) -> Element | None:
    style_id = first(table, "a:tblPr/a:tableStyleId/text()")
    for relationship in sheet.presentation_part.rels.values():
        if relationship.reltype == RELATIONSHIP_TYPE.TABLE_STYLES and (styles := xml_of(relationship.target_part)):
            for style in every(styles.root, "a:tblStyle"):
                if style.get("styleId") == style_id:
                    return style
    return _medium_style() if style_id == _MEDIUM_STYLE else first(table, "a:tblPr/a:tableStyle")


def _medium_style() -> Element:
    def filled(*adjustments: Element) -> Element:
        return made("a:tcStyle", made("a:fill", made("a:solidFill", made("a:schemeClr", *adjustments, val="accent1"))))

    return made(
        "a:tblStyle",
        made("a:wholeTbl", filled(made("a:tint", val=20_000))),
        made("a:band1H", filled(made("a:tint", val=40_000))),
        made("a:firstRow", made("a:tcTxStyle", made("a:schemeClr", val="lt1"), b="on"), filled()),
    )
