"""A placed grid as a table that the user can edit."""

from xml.sax.saxutils import quoteattr

from pptgraph.layout.grid import Border, Grid
from pptgraph.rendering.pptx.drawing import NAMESPACES, Drawing, fill_xml
from pptgraph.rendering.pptx.text import paragraph_xml

# PowerPoint's table style "No Style, No Grid", which adds nothing to the cells' own formatting.
_PLAIN_STYLE_ID = "{2D5ABB26-0587-4C30-8999-92F81FD0307C}"


def table_xml(drawing: Drawing, shape_id: int, grid: Grid) -> str:
    """Return a table that marks its header and its total as such, with its alt text."""
    columns = "".join(f'<a:gridCol w="{drawing.emu(width)}"/>' for width in grid.widths)
    rows = "".join(_row_xml(drawing, grid, row) for row in range(len(grid.cells)))
    return f"""
        <p:graphicFrame {NAMESPACES}>
          <p:nvGraphicFramePr>
            <p:cNvPr id="{shape_id}" name="Table" descr={quoteattr(grid.description)}/>
            <p:cNvGraphicFramePr/>
            <p:nvPr/>
          </p:nvGraphicFramePr>
          {drawing.transform_xml(grid.box, "p:xfrm")}
          <a:graphic>
            <a:graphicData uri="http://schemas.openxmlformats.org/drawingml/2006/table">
              <a:tbl>
                <a:tblPr firstRow="{grid.has_header:d}" lastRow="{grid.has_total:d}">
                    <a:tableStyleId>{_PLAIN_STYLE_ID}</a:tableStyleId>
                </a:tblPr>
                <a:tblGrid>{columns}</a:tblGrid>
                {rows}
              </a:tbl>
            </a:graphicData>
          </a:graphic>
        </p:graphicFrame>"""


def _row_xml(drawing: Drawing, grid: Grid, row: int) -> str:
    cells = "".join(_cell_xml(drawing, grid, row, column) for column in range(len(grid.widths)))
    return f'<a:tr h="{drawing.emu(grid.heights[row])}">{cells}</a:tr>'


def _cell_xml(drawing: Drawing, grid: Grid, row: int, column: int) -> str:
    cell = grid.cells[row][column]
    left, top, right, bottom = map(drawing.emu, cell.insets)
    paragraphs = "".join(paragraph_xml(drawing, paragraph) for paragraph in cell.paragraphs)
    return f"""
        <a:tc>
          <a:txBody><a:bodyPr/><a:lstStyle/>{paragraphs}</a:txBody>
          <a:tcPr marL="{left}" marR="{right}" marT="{top}" marB="{bottom}" anchor="ctr">
            {_borders_xml(drawing, grid, row, column)}
            {fill_xml(cell.fill)}
          </a:tcPr>
        </a:tc>"""


def _borders_xml(drawing: Drawing, grid: Grid, row: int, column: int) -> str:
    """Return a cell's four borders. Two cells share a border and programs differ on which decides, so both state it."""
    cell = grid.cells[row][column]
    borders = {
        "a:lnL": grid.cells[row][column - 1].right if column else Border(),
        "a:lnR": cell.right,
        "a:lnT": grid.cells[row - 1][column].bottom if row else Border(),
        "a:lnB": cell.bottom,
    }
    return "".join(drawing.line_xml(border.colour, border.width, tag) for tag, border in borders.items())
