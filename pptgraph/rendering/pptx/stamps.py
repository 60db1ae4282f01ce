"""A number on each slide, by which it is known again when the user has changed the file and brings it back.

PowerPoint keeps a slide's creation id. LibreOffice drops that and renames placeholders, but keeps the names of other
shapes, so the last of those has the number at the end of its name.
"""

import re
import zlib
from typing import Any

from pptx.oxml import parse_xml

from pptgraph.composition.page import Page
from pptgraph.rendering.pptx.drawing import NAMESPACES

_CREATION_ID = "p:cSld/p:extLst/p:ext/*[local-name()='creationId']/@val"
_STAMP_IN_NAME = re.compile(r" #(\d{10})$")


def add_stamp(slide: Any, page: Page) -> None:
    """Stamp the XML of a slide that has its shapes. Only the slides of a thread have ids, and can come back to one."""
    if not page.slide.id:
        return
    stamp = zlib.crc32(f"{page.slide.id} {page.slide.title}".encode())
    for shape in slide.xpath("p:cSld/p:spTree/*/*[not(p:nvPr/p:ph)]/p:cNvPr")[-1:]:
        shape.set("name", f"{shape.get('name')} #{stamp:010}")
    if slide.xpath("p:cSld/p:extLst"):
        return
    extension = f"""
        <p:extLst {NAMESPACES}>
          <p:ext uri="{{BB962C8B-B14F-4D97-AF65-F5344CB8AC3E}}">
            <p14:creationId xmlns:p14="http://schemas.microsoft.com/office/powerpoint/2010/main" val="{stamp}"/>
          </p:ext>
        </p:extLst>"""
    slide.cSld.append(parse_xml(extension))


def stamps_on(slide: Any) -> set[str]:
    """The stamps in a slide's XML. A slide that PowerPoint made has one too."""
    in_names = [_STAMP_IN_NAME.search(name) for name in slide.xpath(".//p:cNvPr/@name")]
    stamps = [*slide.xpath(_CREATION_ID), *(found[1] for found in in_names if found)]
    return {stamp.lstrip("0") for stamp in stamps} - {""}
