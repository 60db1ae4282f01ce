"""A deck's chapters as sections: the named groups of slides in PowerPoint's side panel."""

import uuid
from dataclasses import dataclass, field
from typing import Any
from xml.sax.saxutils import quoteattr

from pptx.oxml import parse_xml

from pptgraph.composition.page import Page
from pptgraph.rendering.pptx.drawing import NAMESPACES
from pptgraph.richtext import plain

# Sections came with PowerPoint 2010, as an extension of the file format.
_EXTENSION_URI = "{521415D9-36F7-43E2-AB2F-B90AF26B5E84}"
_EXTENSION_NAMESPACE = "http://schemas.microsoft.com/office/powerpoint/2010/main"


@dataclass
class _Section:
    name: str
    slide_ids: list[int] = field(default_factory=list)


def add_sections(presentation: Any, pages: list[Page], opening_name: str) -> None:
    """Group the presentation's slides, one for each page, by chapter. A deck of only one group gets no sections.

    The slides before the first chapter form a section called `opening_name`.
    """
    slide_ids = [entry.id for entry in presentation.element.get_or_add_sldIdLst()]
    sections = _group_slides(pages, slide_ids, opening_name)
    if len(sections) < 2:
        return
    sections_xml = "".join(_section_xml(index, section) for index, section in enumerate(sections))
    extension = f"""
        <p:extLst {NAMESPACES}>
          <p:ext uri="{_EXTENSION_URI}">
            <p14:sectionLst xmlns:p14="{_EXTENSION_NAMESPACE}">{sections_xml}</p14:sectionLst>
          </p:ext>
        </p:extLst>"""
    presentation.element.append(parse_xml(extension))


def _group_slides(pages: list[Page], slide_ids: list[int], opening_name: str) -> list[_Section]:
    """Return the sections in order. A page that names no chapter stays in the section before it."""
    sections = [_Section(opening_name)]
    for page, slide_id in zip(pages, slide_ids, strict=True):
        chapter = _chapter_of(page)
        if chapter and chapter != sections[-1].name:
            sections.append(_Section(chapter))
        sections[-1].slide_ids.append(slide_id)
    return [section for section in sections if section.slide_ids]


def _chapter_of(page: Page) -> str:
    if page.slide.kind == "section":
        return plain(page.slide.title)
    if page.role == "cover":
        return ""
    return plain(page.slide.chapter)


def _section_xml(index: int, section: _Section) -> str:
    # The id is not random, so that the same deck always gives the same XML.
    guid = str(uuid.uuid5(uuid.NAMESPACE_OID, f"{index} {section.name}")).upper()
    slides = "".join(f'<p14:sldId id="{slide_id}"/>' for slide_id in section.slide_ids)
    return f"""
        <p14:section name={quoteattr(section.name)} id="{{{guid}}}">
          <p14:sldIdLst>{slides}</p14:sldIdLst>
        </p14:section>"""
