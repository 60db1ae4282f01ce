"""Whole presentations to import, and ways to look into the files that are written from them."""

import io
import posixpath
import re
from functools import cache

from lxml import etree
from pptx import Presentation
from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE
from pptx.opc.package import Part
from pptx.opc.packuri import PackURI
from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls
from pptx.util import Pt

from pptgraph.deck.model import Deck
from pptgraph.files import File
from pptgraph.imported.look import own_template
from pptgraph.imported.matching import match_slides
from pptgraph.imported.package import zipped
from pptgraph.imported.writing import write_deck
from pptgraph.templates.reading import theme_of
from tests.decks import parts
from tests.templates.made import LOGO

TITLES = ["Harbour report", "Cargo by year", "The new crane", "Where to read on", "Tides and berths", "Thank you"]
UNKNOWN_PART = "custom/unknown.bin"
_COMMENTS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships/comments"
_SECTIONS = {"Opening": (256, 257), "Works": (258, 259), "End": (260, 261)}
_P14 = "http://schemas.microsoft.com/office/powerpoint/2010/main"


def saved(presentation):
    file = io.BytesIO()
    presentation.save(file)
    return file.getvalue()


@cache
def colleagues_file():
    """Six slides in three sections. The second has a chart, notes and a comment, and a link and a show lead to it."""
    presentation = Presentation()
    slides = [presentation.slides.add_slide(presentation.slide_layouts[index]) for index in (0, 5, 5, 1, 1, 5)]
    for slide, title in zip(slides, TITLES, strict=True):
        slide.shapes.title.text = title
    data = CategoryChartData()
    data.categories = ["2023", "2024"]
    data.add_series("Tonnes", [310, 420])
    slides[1].shapes.add_chart(XL_CHART_TYPE.COLUMN_CLUSTERED, Pt(60), Pt(130), Pt(600), Pt(340), data)
    slides[1].notes_slide.notes_text_frame.text = "Mention the strike."
    add_comment(slides[1])
    slides[2].shapes.add_picture(io.BytesIO(LOGO), Pt(200), Pt(200))
    slides[3].placeholders[1].text = "The figures are on an earlier slide"
    slides[3].placeholders[1].click_action.target_slide = slides[1]

    root = presentation.element
    shown = "".join(f'<p:sld r:id="{entry.rId}"/>' for entry in root.sldIdLst[:2])
    show = f'<p:custShow name="Short" id="0"><p:sldLst>{shown}</p:sldLst></p:custShow>'
    root.xpath("p:notesSz")[0].addnext(parse_xml(f"<p:custShowLst {nsdecls('p', 'r')}>{show}</p:custShowLst>"))
    sections = "".join(
        f'<s:section name="{name}" id="{{00000000-0000-0000-0000-000000000{first}}}">'
        f'<s:sldIdLst><s:sldId id="{first}"/><s:sldId id="{second}"/></s:sldIdLst></s:section>'
        for name, (first, second) in _SECTIONS.items()
    )
    for old in root.xpath("p:extLst"):
        root.remove(old)
    extension = f'<p:ext uri="{{521415D9-36F7-43E2-AB2F-B90AF26B5E84}}"><s:sectionLst xmlns:s="{_P14}">{sections}'
    root.append(parse_xml(f"<p:extLst {nsdecls('p')}>{extension}</s:sectionLst></p:ext></p:extLst>"))

    # Another program's XML is not written as python-pptx would write it again.
    members = {
        name: content.replace(b"<p:cSld>", b"<p:cSld >") for name, content in members_of(saved(presentation)).items()
    }
    return zipped(members | {UNKNOWN_PART: b"no relationship leads here"})


def add_comment(slide):
    comment = '<p:cm authorId="0" idx="1"><p:pos x="1" y="1"/><p:text>Is this final?</p:text></p:cm>'
    content_type = "application/vnd.openxmlformats-officedocument.presentationml.comments+xml"
    xml = f"<p:cmLst {nsdecls('p')}>{comment}</p:cmLst>".encode()
    slide.part.relate_to(Part(PackURI("/ppt/comments/comment1.xml"), content_type, slide.part.package, xml), _COMMENTS)


@cache
def own_theme(data):
    template = own_template(File("deck.pptx", data))
    return theme_of(template.data, template.layouts)


@cache
def imported(data):
    match = match_slides(data, "key")
    return Deck(slides=match.slides, base=match.base)


def rewritten(data, slides, theme=None):
    """The file as it is written with these slides."""
    return write_deck(imported(data).copy_with(slides=slides), theme or own_theme(data), {"key": data}.__getitem__).data


def members_of(data):
    return parts(data, ".*")


def sections_of(data):
    """The positions of each section's slides, from 1."""
    root = etree.fromstring(members_of(data)["ppt/presentation.xml"])
    slide_ids = root.xpath("*[local-name()='sldIdLst']/*/@id")
    return {
        section.get("name"): [slide_ids.index(slide_id) + 1 for slide_id in section.xpath("*/*/@id")]
        for section in root.iter(f"{{{_P14}}}section")
    }


def assert_sound(data):
    """Every relationship leads to a part, every reference has a relationship, and no id is used twice."""
    members = members_of(data)
    for name, content in members.items():
        folder, file_name = posixpath.split(name)
        if name.endswith(".rels"):
            for link in etree.fromstring(content):
                target = posixpath.normpath(posixpath.join("/", folder, "..", link.get("Target")))
                assert link.get("TargetMode") == "External" or target[1:] in members, (name, target)
        elif name.endswith(".xml"):
            links = members.get(f"{folder}/_rels/{file_name}.rels", b"")
            for link_id in re.findall(rb'r:(?:id|embed)="(\w+)"', content):
                assert b'Id="%s"' % link_id in links, (name, link_id)
    ids = re.findall(rb'<p:sld(?:Master|Layout)?Id id="(\d+)"', b"".join(members.values()))
    assert len(ids) == len(set(ids))
    assert all(
        name[1:].decode() in members for name in re.findall(rb'PartName="(.*?)"', members["[Content_Types].xml"])
    )
