"""A template on a page of another size."""

from pptgraph.templates.markup import EMU_PER_POINT, Element, find_all, find_number, has
from pptgraph.templates.package import file_of, open_presentation, page_size, slide_layouts_of

_TRANSFORMS = ".//a:xfrm|.//p:xfrm"
_TYPE_SIZES = ".//a:defRPr/@sz|.//a:rPr/@sz|.//a:endParaRPr/@sz"
_LENGTHS = ".//a:bodyPr/@*[contains(name(), 'Ins')]|.//@marL|.//@indent|.//a:ln/@w|.//a:spcPts/@val"
_SMALLEST_TYPE = 100
_LARGEST_TYPE = 400_000
# A picture that takes less of the page's width and height than this keeps its proportions, as a logo must.
_SMALL_PICTURE = 0.6


def resized(template: bytes, size: tuple[float, float]) -> bytes:
    """The template with its masters and layouts stretched to a page of this width and height in points."""
    presentation = open_presentation(template)
    old_width, old_height = page_size(presentation)
    width, height = (round(side * EMU_PER_POINT) for side in size)
    across, down = width / old_width, height / old_height
    evenly = min(across, down)
    for owner in (*presentation.slide_masters, *slide_layouts_of(presentation)):
        for transform in find_all(owner.element, _TRANSFORMS):
            is_small = (
                find_number(transform, "a:ext/@cx") < _SMALL_PICTURE * old_width
                and find_number(transform, "a:ext/@cy") < _SMALL_PICTURE * old_height
            )
            keeps_proportions = is_small and has(transform, "parent::p:spPr/parent::p:pic")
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


def _stretch(transform: Element, axis: str, page_factor: float, size_factor: float) -> None:
    """The shape's centre keeps its place on the page."""
    for offset_path, extent_path in (("a:off", "a:ext"), ("a:chOff", "a:chExt")):
        for offset, extent in zip(find_all(transform, offset_path), find_all(transform, extent_path), strict=False):
            length = find_number(extent, f"@c{axis}")
            centre = (find_number(offset, f"@{axis}") + length / 2) * page_factor
            offset.set(axis, str(round(centre - length * size_factor / 2)))
            extent.set(f"c{axis}", str(round(length * size_factor)))
