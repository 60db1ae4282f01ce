"""The writer of SVG previews.

A preview is drawn from the same placed shapes as the .pptx file. It needs no office program, and it refers to nothing
outside itself. All lengths are in design points, the unit of layout.
"""

from pptgraph.rendering.svg.page import page_svg

__all__ = ["page_svg"]
