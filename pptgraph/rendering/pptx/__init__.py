"""The writer of .pptx files.

python-pptx manages the package, the charts and the notes. Shapes are written as XML, because that library has no way to
set much of what they need. A function whose name ends in `_xml` returns a fragment of XML as a string.
"""

from pptgraph.rendering.pptx.presentation import Rendered, render_pptx

__all__ = ["Rendered", "render_pptx"]
