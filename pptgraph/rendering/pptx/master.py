"""An empty presentation whose theme, slide master and layouts are those of a built-in theme.

A slide inherits from its layout, and every layout from the master. Each of the theme's frames becomes one layout, and
each slot of a frame becomes a placeholder on that layout.
"""

import io
from collections.abc import Iterable
from typing import Any
from xml.sax.saxutils import escape

from pptx import Presentation
from pptx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from pptx.opc.packuri import PackURI
from pptx.oxml import parse_xml
from pptx.parts.slide import SlideLayoutPart

from pptgraph.layout.placed import BULLET_INDENT, Insets, Shape
from pptgraph.rendering.pptx.drawing import NAMESPACES, Drawing, colour_xml, fill_xml
from pptgraph.rendering.pptx.shapes import FIRST_SHAPE_ID, placeholder_xml, shape_xml
from pptgraph.rendering.pptx.slide_numbers import number_paragraph_xml
from pptgraph.rendering.pptx.text import body_properties_xml, bullet_character_xml, theme_typefaces
from pptgraph.rendering.pptx.theme_part import colour_map, theme_xml
from pptgraph.themes.colour import INK, MUTED, Colour
from pptgraph.themes.model import Frame, PlacedLogo, Role, Slot, SlotName, Theme

# Masters and layouts share one range of ids, and the master has its first, 2**31.
_FIRST_LAYOUT_ID = 2**31 + 1
# Far enough from the ids of a layout's placeholders.
_FIRST_ARTWORK_ID = 100
_LOGO_ID = 99
# The roles for which PowerPoint has a standard type of layout.
_LAYOUT_TYPES = {"cover": "title", "text": "obj", "section": "secHead"}
_MASTER_SLOTS: tuple[SlotName, ...] = ("title", "body", "date", "footer", "number")
# What an empty placeholder shows in the editor.
_PROMPTS = {
    "title": "Title",
    "kicker": "Label",
    "subtitle": "Subtitle",
    "body": "Text",
    "picture": "Picture",
    "source": "Source",
    "date": "",
}

# The style of the lists that a user types into a body placeholder.
_LIST_LEVELS = range(1, 6)
_OUTER_LIST_SIZE = 18
_NESTED_LIST_SIZE = 16
_LIST_SPACING_CENTIPOINTS = 600


def blank_presentation(theme: Theme) -> Any:
    """Return a python-pptx presentation that has the theme's size, colours, fonts and layouts, and no slides."""
    drawing = Drawing(theme)
    presentation: Any = Presentation()
    presentation.slide_width = drawing.emu(theme.page.w)
    presentation.slide_height = drawing.emu(theme.page.h)
    _remove_starter_content(presentation)

    master = presentation.slide_master
    relationship_ids = []
    for number, (role, frame) in enumerate(theme.frames.items(), start=1):
        layout_part = _add_layout(master.part, number, _layout_xml(drawing, role, frame))
        relationship_ids.append(master.part.relate_to(layout_part, RELATIONSHIP_TYPE.SLIDE_LAYOUT))
        if frame.logo and not _shows_the_master(frame, theme):
            _add_logo(drawing, layout_part, frame.logo)
    master.element[:] = parse_xml(_master_xml(drawing, relationship_ids))
    if logo := theme.frames["text"].logo:
        _add_logo(drawing, master.part, logo)
    master.part.part_related_by(RELATIONSHIP_TYPE.THEME).blob = theme_xml(theme).encode()
    return presentation


def _remove_starter_content(presentation: Any) -> None:
    """Remove what python-pptx's starter file brings: a 4:3 label, its layouts, a thumbnail and printer settings."""
    del presentation.element.sldSz.attrib["type"]
    _remove_relationships(presentation.slide_master.part.rels, RELATIONSHIP_TYPE.SLIDE_LAYOUT)
    _remove_relationships(presentation.part.package._rels, RELATIONSHIP_TYPE.THUMBNAIL)
    _remove_relationships(presentation.part.rels, RELATIONSHIP_TYPE.PRINTER_SETTINGS)


def _remove_relationships(relationships: Any, relationship_type: str) -> None:
    for relationship_id, relationship in list(relationships.items()):
        if relationship.reltype == relationship_type:
            relationships.pop(relationship_id)


def _add_layout(master_part: Any, number: int, layout_xml: str) -> Any:
    part_name = PackURI(f"/ppt/slideLayouts/slideLayout{number}.xml")
    layout_part = SlideLayoutPart(part_name, CONTENT_TYPE.PML_SLIDE_LAYOUT, master_part.package, parse_xml(layout_xml))
    layout_part.relate_to(master_part, RELATIONSHIP_TYPE.SLIDE_MASTER)
    return layout_part


def _shows_the_master(frame: Frame, theme: Theme) -> bool:
    """The master has the logo and the artwork of content slides. A layout that differs in these draws its own."""
    usual = theme.frames["text"]
    return (frame.art, frame.logo) == (usual.art, usual.logo)


def _add_logo(drawing: Drawing, part: Any, logo: PlacedLogo) -> None:
    _image_part, relationship_id = part.get_or_add_image_part(io.BytesIO(logo.picture))
    picture = f"""
        <p:pic {NAMESPACES}>
          <p:nvPicPr>
            <p:cNvPr id="{_LOGO_ID}" name="Logo" descr="Logo"/>
            <p:cNvPicPr><a:picLocks noChangeAspect="1"/></p:cNvPicPr>
            <p:nvPr userDrawn="1"/>
          </p:nvPicPr>
          <p:blipFill><a:blip r:embed="{relationship_id}"/><a:stretch><a:fillRect/></a:stretch></p:blipFill>
          <p:spPr>{drawing.transform_xml(logo.box)}<a:prstGeom prst="rect"><a:avLst/></a:prstGeom></p:spPr>
        </p:pic>"""
    part._element.cSld.spTree.append(parse_xml(picture))


def _layout_xml(drawing: Drawing, role: Role, frame: Frame) -> str:
    type_attribute = f'type="{_LAYOUT_TYPES[role]}"' if role in _LAYOUT_TYPES else 'userDrawn="1"'
    shows_the_master = _shows_the_master(frame, drawing.theme)
    artwork = "" if shows_the_master else _artwork_xml(drawing, frame)
    shapes = artwork + _placeholders_xml(drawing, frame, frame.slots)
    return f"""
        <p:sldLayout {NAMESPACES} {type_attribute} showMasterSp="{shows_the_master:d}" preserve="1">
          <p:cSld name="{frame.name}">{_background_and_shapes_xml(frame, shapes)}</p:cSld>
          <p:clrMapOvr><a:masterClrMapping/></p:clrMapOvr>
        </p:sldLayout>"""


def _master_xml(drawing: Drawing, layout_relationship_ids: Iterable[str]) -> str:
    frame = drawing.theme.frames["text"]
    shapes = _artwork_xml(drawing, frame) + _placeholders_xml(drawing, frame, _MASTER_SLOTS)
    colour_attributes = " ".join(f'{name}="{target}"' for name, target in colour_map(drawing.theme).items())
    layout_list = "".join(
        f'<p:sldLayoutId id="{layout_id}" r:id="{relationship_id}"/>'
        for layout_id, relationship_id in enumerate(layout_relationship_ids, start=_FIRST_LAYOUT_ID)
    )
    list_styles = "".join(_list_style_xml(drawing, level) for level in _LIST_LEVELS)
    return f"""
        <p:sldMaster {NAMESPACES}>
          <p:cSld>{_background_and_shapes_xml(frame, shapes)}</p:cSld>
          <p:clrMap {colour_attributes}/>
          <p:sldLayoutIdLst>{layout_list}</p:sldLayoutIdLst>
          <p:txStyles>
            <p:titleStyle>{_slot_style_xml(drawing, frame.slots["title"])}</p:titleStyle>
            <p:bodyStyle>{list_styles}</p:bodyStyle>
            <p:otherStyle>{_slot_style_xml(drawing, frame.slots["body"])}</p:otherStyle>
          </p:txStyles>
        </p:sldMaster>"""


def _background_and_shapes_xml(frame: Frame, shapes: str) -> str:
    return f"""
        <p:bg><p:bgPr>{fill_xml(frame.colours.ground)}<a:effectLst/></p:bgPr></p:bg>
        <p:spTree>
          <p:nvGrpSpPr><p:cNvPr id="1" name=""/><p:cNvGrpSpPr/><p:nvPr/></p:nvGrpSpPr>
          <p:grpSpPr/>
          {shapes}
        </p:spTree>"""


def _artwork_xml(drawing: Drawing, frame: Frame) -> str:
    return "".join(
        shape_xml(drawing, shape_id, Shape("Artwork", ornament.box, ornament.look))
        for shape_id, ornament in enumerate(frame.art, start=_FIRST_ARTWORK_ID)
    )


def _placeholders_xml(drawing: Drawing, frame: Frame, slot_names: Iterable[SlotName]) -> str:
    return "".join(
        _empty_placeholder_xml(drawing, shape_id, name, frame.slots[name])
        for shape_id, name in enumerate(slot_names, start=FIRST_SHAPE_ID)
    )


def _empty_placeholder_xml(drawing: Drawing, shape_id: int, name: SlotName, slot: Slot) -> str:
    if name == "number":
        prompt = number_paragraph_xml(drawing, "‹#›")
    else:
        text = escape(drawing.theme.footer) if name == "footer" else _PROMPTS[name]
        prompt = f"<a:p><a:r><a:t>{text}</a:t></a:r></a:p>" if text else "<a:p/>"
    # The body has no style of its own, so that it inherits the master's lists.
    style = "" if name == "body" else _slot_style_xml(drawing, slot)
    return f"""
        <p:sp>
          <p:nvSpPr>
            <p:cNvPr id="{shape_id}" name="{name.capitalize()}"/>
            <p:cNvSpPr><a:spLocks noGrp="1"/></p:cNvSpPr>
            <p:nvPr>{placeholder_xml(slot)}</p:nvPr>
          </p:nvSpPr>
          <p:spPr>{drawing.transform_xml(slot.box)}<a:prstGeom prst="rect"><a:avLst/></a:prstGeom></p:spPr>
          <p:txBody>
            {body_properties_xml(drawing, Insets(), slot.anchor)}
            <a:lstStyle>{style}</a:lstStyle>
            {prompt}
          </p:txBody>
        </p:sp>"""


def _slot_style_xml(drawing: Drawing, slot: Slot) -> str:
    """Return the default style of a slot's text, which has no bullets."""
    is_title = slot.index == 0
    return f"""
        <a:lvl1pPr marL="0" indent="0" algn="{slot.align}">
          <a:spcBef><a:spcPts val="0"/></a:spcBef>
          <a:buNone/>
          {_default_run_xml(drawing, slot.font_size, slot.colour, is_bold=slot.bold, is_heading=is_title)}
        </a:lvl1pPr>"""


def _list_style_xml(drawing: Drawing, level: int) -> str:
    """Return the default style of one level of a bulleted list. The outermost level is 1."""
    if level == 1:
        default_run = _default_run_xml(drawing, _OUTER_LIST_SIZE, INK)
    else:
        default_run = _default_run_xml(drawing, _NESTED_LIST_SIZE, MUTED)
    indent = drawing.emu(BULLET_INDENT)
    return f"""
        <a:lvl{level}pPr marL="{indent * level}" indent="{-indent}" algn="l">
          <a:spcBef><a:spcPts val="{_LIST_SPACING_CENTIPOINTS}"/></a:spcBef>
          <a:buClr>{colour_xml(drawing.theme.frames["text"].colours.accent)}</a:buClr>
          {bullet_character_xml(level)}
          {default_run}
        </a:lvl{level}pPr>"""


def _default_run_xml(
    drawing: Drawing, size: float, colour: Colour, *, is_bold: bool = False, is_heading: bool = False
) -> str:
    latin, east_asian = theme_typefaces(is_heading=is_heading)
    return f"""
        <a:defRPr sz="{drawing.centipoints(size)}" b="{is_bold:d}">
          {fill_xml(colour)}
          <a:latin typeface="{latin}"/>
          <a:ea typeface="{east_asian}"/>
          <a:cs typeface="{"+mj-cs" if is_heading else "+mn-cs"}"/>
        </a:defRPr>"""
