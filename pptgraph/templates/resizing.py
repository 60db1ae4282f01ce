"""A template on a page of another size."""

from pptgraph.templates.markup import EMU_PER_POINT, Element, box_of, find_all, find_number, has
from pptgraph.templates.package import file_of, open_presentation, page_size, slide_layouts_of

_TRANSFORMS = "(.//a:xfrm|.//p:xfrm)[not(../../parent::p:grpSp or ../parent::p:spTree)]"
_DRAWING = "../parent::p:pic|../parent::p:grpSp|../a:custGeom|../a:blipFill"
_TYPE_SIZES = ".//a:defRPr/@sz|.//a:rPr/@sz|.//a:endParaRPr/@sz"
_LENGTHS = ".//a:bodyPr/@*[contains(name(), 'Ins')]|.//@marL|.//@indent|.//a:ln/@w|.//a:spcPts/@val"
_SMALLEST_TYPE = 100
_LARGEST_TYPE = 400_000
# A logo takes less than this share of the page's area, or, at an edge, of its width and of its height.
_EMBLEM_SHARE = 0.3
_SMALL_SIDE = 0.6


def resized(template: bytes, size: tuple[float, float]) -> bytes:
    """The template with its masters and layouts stretched to a page of this width and height in points."""
    presentation = open_presentation(template)
    old_width, old_height = page_size(presentation)
    width, height = (round(side * EMU_PER_POINT) for side in size)
    across, down = width / old_width, height / old_height
    evenly = min(across, down)
    for owner in (*presentation.slide_masters, *slide_layouts_of(presentation)):
        for transform in find_all(owner.element, _TRANSFORMS):
            keeps_proportions = _is_emblem(transform, old_width, old_height)
            _stretch(transform, "x", across, evenly if keeps_proportions else across)
            _stretch(transform, "y", down, evenly if keeps_proportions else down)
        for length in find_all(owner.element, _LENGTHS):
            length.getparent().set(length.attrname, str(round(float(length) * evenly)))
        for type_size in find_all(owner.element, _TYPE_SIZES):
            scaled = min(max(round(float(type_size) * evenly), _SMALLEST_TYPE), _LARGEST_TYPE)
            type_size.getparent().set("sz", str(scaled))
    presentation.element.sldSz.attrib.clear()
    presentation.element.sldSz.attrib.update({"cx": str(width), "cy": str(height)})
    return file_of(presentation)


def _is_emblem(transform: Element, page_width: int, page_height: int) -> bool:
    """Whether it is a picture or a drawing that must keep its proportions, as a logo must."""
    if not has(transform, _DRAWING):
        return False
    left, top, width, height = box_of(transform, scale=1)
    is_clear_of_edges = min(left, top, page_width - left - width, page_height - top - height) > EMU_PER_POINT
    is_small_picture = (
        has(transform, "../parent::p:pic") and max(width / page_width, height / page_height) < _SMALL_SIDE
    )
    return is_small_picture or (is_clear_of_edges and width * height < _EMBLEM_SHARE * page_width * page_height)


def _stretch(transform: Element, axis: str, page_factor: float, size_factor: float) -> None:
    """The shape's centre keeps its place on the page. The members of a group follow it."""
    for offset, extent in zip(find_all(transform, "a:off"), find_all(transform, "a:ext"), strict=False):
        length = find_number(extent, f"@c{axis}")
        centre = (find_number(offset, f"@{axis}") + length / 2) * page_factor
        offset.set(axis, str(round(centre - length * size_factor / 2)))
        extent.set(f"c{axis}", str(round(length * size_factor)))
