"""Small templates, built from python-pptx's starter file."""

import io
import random
import re
import zipfile

from PIL import Image
from pptx import Presentation
from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls
from pptx.util import Pt

from tests.decks import parts
from tests.documents import saved
from tests.standin.web import picture

NS = nsdecls("a", "p", "r")


def starter(width=720, height=540):
    """Its layouts have names that say nothing."""
    made = Presentation()
    for owner in (made.slide_master, *made.slide_layouts):
        for transform in owner.element.xpath(".//p:spPr/a:xfrm"):
            transform.x, transform.cx = (round(own * width / 720) for own in (transform.x, transform.cx))
            transform.y, transform.cy = (round(own * height / 540) for own in (transform.y, transform.cy))
    for number, layout in enumerate(made.slide_layouts, 1):
        layout.name = f"L{number}"
    made.slide_width, made.slide_height = Pt(width), Pt(height)
    return made


def _place(box):
    x, y, w, h = map(Pt, box)
    return f'<a:xfrm><a:off x="{x}" y="{y}"/><a:ext cx="{w}" cy="{h}"/></a:xfrm><a:prstGeom prst="rect"/>'


def add_block(owner, box, colour):
    xml = f"""<p:sp {NS}><p:nvSpPr><p:cNvPr id="90" name=""/><p:cNvSpPr/><p:nvPr/></p:nvSpPr>
        <p:spPr>{_place(box)}<a:solidFill><a:srgbClr val="{colour}"/></a:solidFill></p:spPr></p:sp>"""
    owner.shapes.element.insert(2, parse_xml(xml))


def _blip(owner, data):
    return f'<a:blip r:embed="{owner.part.get_or_add_image_part(io.BytesIO(data))[1]}"/><a:stretch/>'


def add_logo(owner, box):
    xml = f"""<p:pic {NS}><p:nvPicPr><p:cNvPr id="91" name=""/><p:cNvPicPr/><p:nvPr/></p:nvPicPr>
        <p:blipFill>{_blip(owner, picture("logo", (90, 40)))}</p:blipFill><p:spPr>{_place(box)}</p:spPr></p:pic>"""
    owner.shapes.element.append(parse_xml(xml))


def set_background(owner, image):
    image.save(file := io.BytesIO(), "PNG")
    xml = f"<p:bg {NS}><p:bgPr><a:blipFill>{_blip(owner, file.getvalue())}</a:blipFill><a:effectLst/></p:bgPr></p:bg>"
    remove(owner, "p:cSld/p:bg")
    owner.element.cSld.insert(0, parse_xml(xml))


def busy_photograph():
    return Image.frombytes("L", (32, 24), random.Random(1).randbytes(32 * 24)).resize((720, 540), 0)


def remove(owner, path):
    for element in owner.element.xpath(path):
        element.getparent().remove(element)


def edited(data, changes, added=None):
    """`changes` maps a part's name to a pattern and its replacement."""
    with zipfile.ZipFile(file := io.BytesIO(), "w") as package:
        for name, part in (parts(data, ".*") | (added or {})).items():
            package.writestr(name, re.sub(*changes[name], part, count=1) if name in changes else part)
    return file.getvalue()


def with_second_master(keeping_layouts=False):
    """The first master has only a blank layout, unless it keeps them. The second has them all, and a green accent."""
    made = starter()
    own = parts(saved(made), r"ppt/(slideMasters|slideLayouts|theme)/.*")

    def renamed(text):
        return re.sub(rb"(slideLayout|slideMaster|theme)(\d+)\.xml", rb"\g<1>9\2.xml", text)

    added = {renamed(name.encode()).decode(): renamed(part).replace(b"4F81BD", b"1B7F3B") for name, part in own.items()}
    added = {name: part.replace(b'id="21474836', b'id="21474837') for name, part in added.items()}
    for layout in [layout for layout in made.slide_layouts if layout.name != "L7" and not keeping_layouts]:
        made.slide_layouts.remove(layout)
    types = b"".join(
        re.findall(
            rb'<Override PartName="/ppt/(?:slideMasters|slideLayouts|theme)/[^>]*>',
            parts(saved(starter()))["[Content_Types].xml"],
        )
    )
    kind = b"http://schemas.openxmlformats.org/officeDocument/2006/relationships/slideMaster"
    changes = {
        "[Content_Types].xml": (b"</Types>", renamed(types) + b"</Types>"),
        "ppt/presentation.xml": (
            b"</p:sldMasterIdLst>",
            b'<p:sldMasterId id="2147483748" r:id="rId99"/></p:sldMasterIdLst>',
        ),
        "ppt/_rels/presentation.xml.rels": (
            b"</Relationships>",
            b'<Relationship Id="rId99" Type="%s" Target="slideMasters/slideMaster91.xml"/></Relationships>' % kind,
        ),
    }
    return edited(saved(made), changes, added)
