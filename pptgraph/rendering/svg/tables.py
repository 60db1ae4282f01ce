"""A table in the preview."""

from pptgraph.layout.grid import Border, Grid
from pptgraph.rendering.svg.canvas import Canvas
from pptgraph.themes.geometry import Box, ShapeStyle


def grid_svg(grid: Grid, canvas: Canvas) -> str:
    """Return the cells, and then their borders, which no fill may cover."""
    contents = []
    borders = []
    for row, cells in enumerate(grid.cells):
        for column, cell in enumerate(cells):
            box = grid.cell_box(row, column)
            contents.append(canvas.shape(box, ShapeStyle(cell.fill)))
            contents.append(canvas.text_block(box.inset(*cell.insets), cell.paragraphs, "ctr"))
            borders.append(_border_svg(cell.bottom, box.end_part(h=0), canvas))
            borders.append(_border_svg(cell.right, box.end_part(w=0), canvas))
    return "".join(contents + borders)


def _border_svg(border: Border, edge: Box, canvas: Canvas) -> str:
    if border.colour is None:
        return ""
    return canvas.path(f"M{edge.x} {edge.y}l{edge.w} {edge.h}", line=border.colour, width=border.width)
