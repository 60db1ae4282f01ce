"""Drawing a page of ours in an imported presentation, on a layout that another program may have rewritten."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.oxml.slide import CT_Slide

from pptgraph.composition.page import Page
from pptgraph.i18n.writing import writing_of
from pptgraph.imported.copying import is_comments
from pptgraph.imported.package import related
from pptgraph.rendering.pptx.drawing import Drawing
from pptgraph.rendering.pptx.slides import FOOTERS_WITH_TEXT, copy_footer, fill_slide
from pptgraph.templates.markup import Element, find_all, find_first, remove_all
from pptgraph.themes.model import Slot, Theme

_TRANSITION = "p:transition|*[local-name()='AlternateContent'][*/p:transition]"
_DATES_WITH_TEXT = "p:cSld/p:spTree/p:sp[.//p:ph/@type='dt'][normalize-space(p:txBody)]"
_TITLE_TYPES = ("title", "ctrTitle")


def placeholders_of(layout: Any) -> set[tuple[str, str]]:
    """The type and the index of each placeholder on a layout's part."""
    return {(holder.get("type", "obj"), holder.get("idx", "0")) for holder in find_all(layout._element, ".//p:ph")}


def empty_slide(slide: Any, layout: Any) -> None:
    """Clear a slide's part and put it on a layout. It keeps its comments and its transition, and stays hidden."""
    root = slide.slide.element
    fresh = CT_Slide.new()
    fresh.cSld.extend(find_all(root, "p:cSld/p:extLst"))
    root[:] = [*fresh, *find_all(root, _TRANSITION), *find_all(root, "p:extLst")]
    root.attrib.pop("showMasterSp", None)
    still_used = find_all(root, ".//@r:*")
    for link in list(slide.rels.values()):
        if link.rId not in still_used and not is_comments(link):
            slide.rels.pop(link.rId)
    slide.relate_to(layout, RELATIONSHIP_TYPE.SLIDE_LAYOUT)


def draw_page(slide: Any, page: Page, theme: Theme, design: Any, slides: Sequence[Any], number: int) -> None:
    """Draw on an empty slide's part. `design` is the layout's part that the page was laid out for."""
    layout = slide.slide_layout.part
    if not _untitled(placeholders_of(design)) <= placeholders_of(layout):
        theme = _inheriting_nothing(theme, page, layout)
    fill_slide(slide.slide, page, Drawing(theme, writing_of(page.language).office_tag, slide, slides), number)
    _translate_colours(slide, _colour_map(design), _colour_map(layout))


def add_footers(slide: Any, design: Any, neighbour: Any | None) -> None:
    """Give a slide the footer and the date of a neighbour that was imported, or else its design's footer."""
    if neighbour is None:
        footers = find_all(design._element, FOOTERS_WITH_TEXT)[:1]
    else:
        footers = [
            *find_all(neighbour._element, FOOTERS_WITH_TEXT)[:1],
            *find_all(neighbour._element, _DATES_WITH_TEXT),
        ]
    indexes = dict(sorted(placeholders_of(slide.slide_layout.part)))
    for footer in footers:
        if index := indexes.get(find_first(footer, ".//p:ph/@type")):
            copy = copy_footer(footer, slide.slide)
            find_first(copy, ".//p:ph").set("idx", index)
            if neighbour is not None and neighbour.slide_layout.part is not slide.slide_layout.part:
                remove_all(copy, "p:spPr/a:xfrm")


def _untitled(placeholders: set[tuple[str, str]]) -> set[tuple[str, str]]:
    """Preparing a template takes the index off its titles."""
    return {holder for holder in placeholders if holder[0] not in _TITLE_TYPES}


def _inheriting_nothing(theme: Theme, page: Page, layout: Any) -> Theme:
    """LibreOffice replaces layouts and the theme's fonts with its own, so there a slide states everything itself."""
    indexes = dict(sorted(placeholders_of(layout)))

    def loosened(slot: Slot) -> Slot:
        if slot.type in _TITLE_TYPES:
            return replace(slot, type="title", inherited=False)
        if slot.type == "sldNum" and slot.type in indexes:
            return replace(slot, index=int(indexes[slot.type]))
        return replace(slot, type="", inherited=False)

    frame = theme.frames[page.role]
    slots = {name: loosened(slot) for name, slot in frame.slots.items()}
    return replace(
        theme,
        frames={**theme.frames, page.role: replace(frame, slots=slots)},
        heading_font=theme.heading_font._replace(themed=False),
        body_font=theme.body_font._replace(themed=False),
    )


def _colour_map(layout: Any) -> dict[str, str]:
    override = find_first(layout._element, "p:clrMapOvr/a:overrideClrMapping")
    mapping: Element = override if override is not None else find_first(layout.slide_master.element, "p:clrMap")
    return {} if mapping is None else dict(mapping.attrib)


def _translate_colours(slide: Any, designed: dict[str, str], actual: dict[str, str]) -> None:
    """LibreOffice saves a dark master with the colour map of a light one, in which text and ground are swapped."""
    if designed == actual:
        return
    slot_by_colour = {colour: slot for slot, colour in actual.items()}
    for part in (slide, *related(slide, RELATIONSHIP_TYPE.CHART)):
        for colour in find_all(part._element, ".//a:schemeClr"):
            slot = colour.get("val")
            colour.set("val", slot_by_colour.get(designed.get(slot, ""), slot))
