"""Giving a presentation other slides, and keeping right all that lists them or links to them."""

from bisect import bisect_right
from collections.abc import Collection, Mapping, Sequence
from itertools import chain, count
from typing import Any

from lxml import etree
from pptx.opc.constants import RELATIONSHIP_TYPE

from pptgraph.imported.copying import remove_references
from pptgraph.imported.package import OpenedFile, parse, serialise
from pptgraph.templates.markup import Element, find_all, remove_all, tag_of

_FIRST_SLIDE_ID = 256
_LAST_SLIDE_ID = 2**31 - 1
_SECTIONS = "p:extLst/p:ext/*[local-name()='sectionLst']/*"
_SLIDES_OF_SECTION = "*[local-name()='sldIdLst']"
# A zoom is a live picture of another slide, beside which PowerPoint keeps a plain one for older programs.
_ZOOMS = ".//*[local-name()='AlternateContent'][.//*[local-name()='sldZmObj']]"


def set_slides(opened: OpenedFile, slides: Sequence[Any], chapters: Mapping[Any, str]) -> None:
    """Make these parts the presentation's slides. A new one between two sections joins that of its chapter."""
    old_slides = opened.slides
    if old_slides == list(slides):
        return
    listing = opened.root.get_or_add_sldIdLst()
    entries = dict(zip(old_slides, find_all(listing, "p:sldId"), strict=True))
    old_ids = [entry.id for entry in entries.values()]
    above = range(max(old_ids, default=_FIRST_SLIDE_ID - 1) + 1, _LAST_SLIDE_ID)
    free_ids = chain(above, (number for number in count(_FIRST_SLIDE_ID) if number not in old_ids))
    for slide in slides:
        if slide not in entries:
            link_id = opened.main.relate_to(slide, RELATIONSHIP_TYPE.SLIDE)
            entries[slide] = listing._add_sldId(id=next(free_ids), rId=link_id)
    listing[:] = [entries[slide] for slide in slides]

    deleted = {slide: str(entries[slide].id) for slide in set(old_slides) - set(slides)}
    _cut_links(opened, deleted)
    _regroup_sections(opened.root, old_ids, {entries[slide].id: chapters.get(slide, "") for slide in slides})
    if set(old_slides) != set(slides):
        _update_statistics(opened, len(slides))


def _cut_links(opened: OpenedFile, deleted: Mapping[Any, str]) -> None:
    """Links, custom shows and the outline view refer to a slide, and each would keep it in the file."""
    for part in list(opened.package.iter_parts()):
        links = [link for link in part.rels.values() if not link.is_external and link.target_part in deleted]
        if links and hasattr(part, "slide"):
            _flatten_zooms(part.slide.element, deleted.values())
        for link in links:
            part.rels.pop(link.rId)
            remove_references(part, link.rId)


def _flatten_zooms(slide: Element, deleted_ids: Collection[str]) -> None:
    for zoom in find_all(slide, _ZOOMS):
        if any(target in deleted_ids for target in find_all(zoom, ".//*[local-name()='sldZmObj']/@sldId")):
            for shape in find_all(zoom, "*[local-name()='Fallback']/*"):
                zoom.addprevious(shape)
            zoom.getparent().remove(zoom)


def _regroup_sections(root: Element, old_ids: list[int], chapters: Mapping[int, str]) -> None:
    """Each section must be one run of slides. `chapters` has the slides' ids in their new order."""
    sections = find_all(root, _SECTIONS)
    if not sections:
        return
    old_sections = {
        int(slide_id): index
        for index, section in enumerate(sections)
        for slide_id in find_all(section, f"{_SLIDES_OF_SECTION}/*/@id")
    }
    new_ids = list(chapters)
    unmoved = _unmoved([slide_id for slide_id in old_ids if slide_id in old_sections], new_ids)
    anchors = [(place, old_sections[slide_id]) for place, slide_id in enumerate(new_ids) if slide_id in unmoved]

    members: list[list[int]] = [[] for _ in sections]
    current = min((section for _, section in anchors), default=0)
    for place, slide_id in enumerate(new_ids):
        furthest = next((section for anchor, section in anchors if anchor >= place), len(sections) - 1)
        for index in range(current if place else 0, furthest + 1):
            is_named = slide_id not in old_sections and chapters[slide_id] == sections[index].get("name")
            if old_sections.get(slide_id) == index or is_named:
                current = index
                break
        members[current].append(slide_id)

    for section, slide_ids in zip(sections, members, strict=True):
        for listing in find_all(section, _SLIDES_OF_SECTION):
            if len(listing) and not slide_ids:
                section.getparent().remove(section)
            listing[:] = []
            for slide_id in slide_ids:
                etree.SubElement(listing, etree.QName(etree.QName(listing).namespace, "sldId"), id=str(slide_id))


def _unmoved(old_ids: list[int], new_ids: list[int]) -> set[int]:
    """As many slides as can be that are still in their old order."""
    old_places = {slide_id: place for place, slide_id in enumerate(old_ids)}
    runs: list[list[int]] = []  # For each length, the run in the old order that ends earliest.
    for slide_id in filter(old_places.__contains__, new_ids):
        length = bisect_right(runs, old_places[slide_id], key=lambda run: old_places[run[-1]])
        runs[length : length + 1] = [[*(runs[length - 1] if length else []), slide_id]]
    return set(runs[-1]) if runs else set()


def _update_statistics(opened: OpenedFile, slide_count: int) -> None:
    """The file's properties count the slides and list their titles, which would give away a deleted one's."""
    for link in opened.package._rels.values():
        if link.reltype == RELATIONSHIP_TYPE.EXTENDED_PROPERTIES and not link.is_external:
            try:
                root = parse(link.target_part.blob)
            except etree.XMLSyntaxError:
                continue
            remove_all(root, "*[local-name()='TitlesOfParts' or local-name()='HeadingPairs']")
            for entry in root:
                if tag_of(entry) == "Slides":
                    entry.text = str(slide_count)
            link.target_part.blob = serialise(root)
