"""An empty presentation whose theme, master and layouts are those of a built-in theme."""

from collections.abc import Iterable
from typing import Any

from pptx import Presentation
from pptx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from pptx.opc.packuri import PackURI
from pptx.oxml import parse_xml
from pptx.parts.slide import SlideLayoutPart

from pptgraph.layout.placed import BULLET_INDENT, Insets, Shape
from pptgraph.render.drawing import NAMESPACES, Drawing, colour, fill, placeholder
from pptgraph.themes.colour import ACCENT, INK, MUTED
from pptgraph.themes.model import Font, Frame, Slot, SlotName, Theme

_FIRST_LAYOUT_ID = 2147483649
_LAYOUT_TYPES = {"cover": "title", "text": "obj", "section": "secHead"}
_PROMPTS = {
    "title": "Title",
    "kicker": "Label",
    "subtitle": "Subtitle",
    "body": "Text",
    "picture": "Picture",
    "source": "Source",
}


def _colour_map(theme: Theme) -> dict[str, str]:
    """In a dark theme the background is a `dk` colour, as PowerPoint's own dark themes have it."""
    ground, text = ("dk", "lt") if theme.is_dark else ("lt", "dk")
    same = [*(f"accent{n}" for n in range(1, 7)), "hlink", "folHlink"]
    return {"bg1": f"{ground}1", "tx1": f"{text}1", "bg2": f"{ground}2", "tx2": f"{text}2"} | {n: n for n in same}


def _theme_xml(theme: Theme) -> bytes:
    palette = {**theme.palette, "hlink": theme.palette["accent1"], "folHlink": theme.palette["tx2"]}
    values = {name: palette[slot] for slot, name in _colour_map(theme).items()}
    order = ["dk1", "lt1", "dk2", "lt2", *list(values)[4:]]
    colours = "".join(f'<a:{name}><a:srgbClr val="{values[name]}"/></a:{name}>' for name in order)
    own = '<a:solidFill><a:schemeClr val="phClr"/></a:solidFill>'

    def font(tag: str, face: Font) -> str:
        return (
            f'<a:{tag}><a:latin typeface="{face.latin}"/><a:ea typeface="{face.east_asian}"/><a:cs typeface=""/>'
            f'<a:font script="Hans" typeface="{face.east_asian}"/></a:{tag}>'
        )

    lines = "".join(f'<a:ln w="{width}">{own}</a:ln>' for width in (6350, 12700, 19050))
    return (
        f'<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n<a:theme {NAMESPACES} name="{theme.name}">'
        f'<a:themeElements><a:clrScheme name="{theme.name}">{colours}</a:clrScheme><a:fontScheme name="{theme.name}">'
        f"{font('majorFont', theme.heading_font)}{font('minorFont', theme.body_font)}</a:fontScheme>"
        f'<a:fmtScheme name="{theme.name}"><a:fillStyleLst>{own * 3}</a:fillStyleLst>'
        f"<a:lnStyleLst>{lines}</a:lnStyleLst>"
        f"<a:effectStyleLst>{'<a:effectStyle><a:effectLst/></a:effectStyle>' * 3}</a:effectStyleLst>"
        f"<a:bgFillStyleLst>{own * 3}</a:bgFillStyleLst></a:fmtScheme></a:themeElements></a:theme>"
    ).encode()


def _level(draw: Drawing, slot: Slot, level: int = 1, bulleted: bool = False) -> str:
    font = "mj" if slot.index == 0 else "mn"
    indent = draw.emu(BULLET_INDENT) * bulleted
    bullet = f'<a:buClr>{colour(ACCENT)}</a:buClr><a:buFont typeface="Arial"/><a:buChar char="{"•–"[level > 1]}"/>'
    return (
        f'<a:lvl{level}pPr marL="{indent * level}" indent="{-indent}" algn="{slot.align}">'
        f'<a:spcBef><a:spcPts val="{600 * bulleted}"/></a:spcBef>{bullet if bulleted else "<a:buNone/>"}'
        f'<a:defRPr sz="{draw.hundredths(slot.size)}" b="{slot.bold:d}">{fill(slot.colour)}'
        f'<a:latin typeface="+{font}-lt"/><a:ea typeface="+{font}-ea"/></a:defRPr></a:lvl{level}pPr>'
    )


def _placeholder(draw: Drawing, number: int, name: SlotName, slot: Slot) -> str:
    text = draw.slide_number("‹#›") if name == "number" else f"<a:p><a:r><a:t>{_PROMPTS[name]}</a:t></a:r></a:p>"
    return (
        f'<p:sp><p:nvSpPr><p:cNvPr id="{number}" name="{name.capitalize()}"/><p:cNvSpPr><a:spLocks noGrp="1"/>'
        f"</p:cNvSpPr><p:nvPr>{placeholder(slot)}</p:nvPr></p:nvSpPr>"
        f'<p:spPr>{draw.place(slot.box)}<a:prstGeom prst="rect"><a:avLst/></a:prstGeom></p:spPr>'
        f"<p:txBody>{draw.body_properties(Insets(), slot.anchor)}"
        f"<a:lstStyle>{'' if name == 'body' else _level(draw, slot)}</a:lstStyle>{text}</p:txBody></p:sp>"
    )


def _content(draw: Drawing, frame: Frame, names: Iterable[SlotName], art: bool) -> str:
    shapes = [draw.shape(100 + n, Shape("Artwork", *own)) for n, own in enumerate(frame.art if art else ())]
    shapes += [_placeholder(draw, n, name, frame.slots[name]) for n, name in enumerate(names, 2)]
    return (
        f"<p:bg><p:bgPr>{fill(frame.inks.ground)}<a:effectLst/></p:bgPr></p:bg><p:spTree><p:nvGrpSpPr>"
        f'<p:cNvPr id="1" name=""/><p:cNvGrpSpPr/><p:nvPr/></p:nvGrpSpPr><p:grpSpPr/>{"".join(shapes)}</p:spTree>'
    )


def _master_xml(draw: Drawing, theme: Theme, layout_ids: str) -> str:
    frame = theme.frames["text"]
    body = frame.slots["body"]
    levels = "".join(
        _level(draw, Slot("body", 1, body.box, 18 if n == 1 else 16, INK if n == 1 else MUTED), n, bulleted=True)
        for n in range(1, 6)
    )
    mapping = " ".join(f'{slot}="{name}"' for slot, name in _colour_map(theme).items())
    return (
        f"<p:sldMaster {NAMESPACES}><p:cSld>{_content(draw, frame, ('title', 'body', 'number'), art=False)}</p:cSld>"
        f"<p:clrMap {mapping}/><p:sldLayoutIdLst>{layout_ids}</p:sldLayoutIdLst><p:txStyles>"
        f"<p:titleStyle>{_level(draw, frame.slots['title'])}</p:titleStyle><p:bodyStyle>{levels}</p:bodyStyle>"
        f"<p:otherStyle>{_level(draw, body)}</p:otherStyle></p:txStyles></p:sldMaster>"
    )


def blank_presentation(theme: Theme) -> Any:
    draw = Drawing(theme.scale)
    presentation: Any = Presentation()
    presentation.slide_width, presentation.slide_height = draw.emu(theme.page.w), draw.emu(theme.page.h)
    del presentation.element.sldSz.attrib["type"]
    master, package = presentation.slide_master.part, presentation.part.package
    # python-pptx's starter file brings its own layouts, a thumbnail of itself and a printer's settings.
    unwanted = (RELATIONSHIP_TYPE.SLIDE_LAYOUT, RELATIONSHIP_TYPE.THUMBNAIL, RELATIONSHIP_TYPE.PRINTER_SETTINGS)
    for relationships in (master.rels, presentation.part.rels, package._rels):
        for key in [key for key, own in relationships.items() if own.reltype in unwanted]:
            relationships.pop(key)
    layout_ids = ""
    for n, (role, frame) in enumerate(theme.frames.items()):
        kind = f'type="{_LAYOUT_TYPES[role]}"' if role in _LAYOUT_TYPES else 'userDrawn="1"'
        element = parse_xml(
            f'<p:sldLayout {NAMESPACES} {kind} preserve="1"><p:cSld name="{frame.name}">'
            f"{_content(draw, frame, frame.slots, art=True)}</p:cSld>"
            "<p:clrMapOvr><a:masterClrMapping/></p:clrMapOvr></p:sldLayout>"
        )
        name = PackURI(f"/ppt/slideLayouts/slideLayout{n + 1}.xml")
        layout = SlideLayoutPart(name, CONTENT_TYPE.PML_SLIDE_LAYOUT, package, element)
        layout.relate_to(master, RELATIONSHIP_TYPE.SLIDE_MASTER)
        key = master.relate_to(layout, RELATIONSHIP_TYPE.SLIDE_LAYOUT)
        layout_ids += f'<p:sldLayoutId id="{_FIRST_LAYOUT_ID + n}" r:id="{key}"/>'
    presentation.slide_master.element[:] = parse_xml(_master_xml(draw, theme, layout_ids))
    master.part_related_by(RELATIONSHIP_TYPE.THEME).blob = _theme_xml(theme)
    return presentation
