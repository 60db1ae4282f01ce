"""A placed grid as a native table."""

from xml.sax.saxutils import quoteattr

from pptgraph.layout.placed import Cell, Grid
from pptgraph.render.drawing import NAMESPACES, Drawing, fill

_NO_STYLE_NO_GRID = "{2D5ABB26-0587-4C30-8999-92F81FD0307C}"


def _cell(draw: Drawing, grid: Grid, cell: Cell, above: Cell | None) -> str:
    left, top, right, bottom = map(draw.emu, grid.insets._replace(left=grid.insets.left + cell.indent))
    # Two cells share each border, and programs differ on which of them decides: both say the same.
    borders = (
        draw.line(None, 0, "a:lnL")
        + draw.line(None, 0, "a:lnR")
        + (draw.line(above.rule, above.rule_width, "a:lnT") if above else draw.line(None, 0, "a:lnT"))
        + draw.line(cell.rule, cell.rule_width, "a:lnB")
    )
    return (
        f"<a:tc><a:txBody><a:bodyPr/><a:lstStyle/>{draw.paragraph(cell.paragraph)}</a:txBody>"
        f'<a:tcPr marL="{left}" marR="{right}" marT="{top}" marB="{bottom}" anchor="ctr">{borders}{fill(cell.fill)}'
        "</a:tcPr></a:tc>"
    )


def table_xml(draw: Drawing, number: int, grid: Grid, description: str) -> str:
    columns = "".join(f'<a:gridCol w="{draw.emu(width)}"/>' for width in grid.widths)
    rows = ""
    for r, (height, row) in enumerate(zip(grid.heights, grid.cells, strict=True)):
        cells = "".join(_cell(draw, grid, cell, grid.cells[r - 1][n] if r else None) for n, cell in enumerate(row))
        rows += f'<a:tr h="{draw.emu(height)}">{cells}</a:tr>'
    return (
        f'<p:graphicFrame {NAMESPACES}><p:nvGraphicFramePr><p:cNvPr id="{number}" name="Table" '
        f"descr={quoteattr(description)}/><p:cNvGraphicFramePr/><p:nvPr/></p:nvGraphicFramePr>"
        f"{draw.place(grid.box, 'p:xfrm')}<a:graphic>"
        '<a:graphicData uri="http://schemas.openxmlformats.org/drawingml/2006/table"><a:tbl><a:tblPr firstRow="1">'
        f"<a:tableStyleId>{_NO_STYLE_NO_GRID}</a:tableStyleId></a:tblPr><a:tblGrid>{columns}</a:tblGrid>{rows}"
        "</a:tbl></a:graphicData></a:graphic></p:graphicFrame>"
    )
