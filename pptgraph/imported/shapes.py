"""A slide's shapes, each with its address, its place on the page and the placeholders that it inherits from."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from pptx.slide import Slide

from pptgraph.imported.elements import every, first, inherited, made, number, put
from pptgraph.templates.artwork import Group, Placement, read_group, read_placement
from pptgraph.templates.markup import EMU_PER_POINT, Element, is_true, tag_of, unused_shape_id
from pptgraph.templates.placeholders import FOOTER_TYPES, TITLE_TYPES
from pptgraph.templates.scheme import Scheme
from pptgraph.themes.geometry import Box

_PAGE_HEIGHT = 540
# In EMU, for a file that states no size.
_USUAL_SIZE = (9_144_000, 6_858_000)
_SHAPE_TAGS = ("sp", "pic", "cxnSp", "graphicFrame", "contentPart")
_NOWHERE = Placement(Box(0, 0, 0, 0), 0, False, False, None)
PAINT = "p:spPr/a:solidFill | p:spPr/a:gradFill | p:spPr/a:blipFill | p:spPr/a:ln/a:solidFill | p:style"
TRANSFORM = "*[local-name() = 'spPr' or local-name() = 'grpSpPr']/a:xfrm | p:xfrm"


@dataclass(frozen=True, eq=False)
class Shape:
    """One shape that is not a group."""

    address: str
    element: Element
    placement: Placement
    ancestors: tuple[Element, ...] = ()
    """The placeholders of the layout and of the master that it inherits from."""

    @property
    def lineage(self) -> tuple[Element, ...]:
        return (self.element, *self.ancestors)

    @property
    def placeholder(self) -> str:
        """The type of placeholder that it is, or ""."""
        return _placeholder_type(self.element)

    @property
    def body(self) -> Element | None:
        return first(self.element, "p:txBody | dsp:txBody")

    @property
    def has_text(self) -> bool:
        return bool(every(self.body, "a:p[normalize-space()]"))

    @cached_property
    def upright(self) -> Box:
        """Its box on the page before it is turned about its centre."""
        corner, along, down, centre = map(self.placement.to_page, ((0, 0), (1, 0), (0, 1), (0.5, 0.5)))
        width, height = math.dist(corner, along), math.dist(corner, down)
        return Box(centre[0] - width / 2, centre[1] - height / 2, width, height)

    @cached_property
    def turn(self) -> float:
        """By how many degrees its text is turned clockwise. A mirrored shape's text is not mirrored."""
        (top_x, top_y), (bottom_x, bottom_y) = map(self.placement.to_page, ((0.5, 0), (0.5, 1)))
        return round(math.degrees(math.atan2(top_x - bottom_x, bottom_y - top_y)), 1)


class Sheet:
    """A slide with what it inherits. Lengths are in design points, and `scale` is the number of them in one EMU."""

    def __init__(self, slide: Slide) -> None:
        self.slide = slide
        self.layout = slide.slide_layout
        self.master = self.layout.slide_master
        self.presentation_part = slide.part.package.presentation_part
        size = first(self.presentation_part._element, "p:sldSz")
        width = number(first(size, "@cx")) or _USUAL_SIZE[0]
        height = number(first(size, "@cy")) or _USUAL_SIZE[1]
        self.scale = _PAGE_HEIGHT / height
        self.point = EMU_PER_POINT * self.scale
        self.page = Box(0, 0, width * self.scale, _PAGE_HEIGHT)
        self.scheme = Scheme(self.layout)
        self.default_text_style = first(self.presentation_part._element, "p:defaultTextStyle")

    def shapes(self) -> list[Shape]:
        """The slide's shapes that show, as they now stand, from back to front."""
        return self.shapes_in(first(self.slide.element, "p:cSld/p:spTree"))

    def shapes_in(self, tree: Element, group: Group | None = None) -> list[Shape]:
        """Shapes that share an id, as some programs write them, get addresses such as "4" and "4.2"."""
        shapes = []
        seen: Counter[str] = Counter()
        for element, outer in self._members(tree, group):
            shape_id = str(first(element, "*/p:cNvPr/@id | @modelId", "0"))
            seen[shape_id] += 1
            address = shape_id if seen[shape_id] == 1 else f"{shape_id}.{seen[shape_id]}"
            ancestors = self._ancestors(element)
            transform = inherited((element, *ancestors), TRANSFORM)
            placement = _NOWHERE if transform is None else read_placement(transform, outer, self.scale)
            shapes.append(Shape(address, element, placement, ancestors))
        return shapes

    def _members(self, container: Element, group: Group | None) -> Iterator[tuple[Element, Group | None]]:
        for element in every(container, "*"):
            if is_true(first(element, "*/p:cNvPr/@hidden")):
                continue
            if tag_of(element) == "grpSp":
                yield from self._members(element, read_group(first(element, TRANSFORM), group, self.scale))
            elif tag_of(element) == "AlternateContent":
                yield from self._members(first(element, "*"), group)
            elif tag_of(element) in _SHAPE_TAGS:
                yield element, group

    def _ancestors(self, element: Element) -> tuple[Element, ...]:
        own_type = _placeholder_type(element)
        if not own_type:
            return ()
        index = first(element, "*/p:nvPr/p:ph/@idx", "0")
        candidates = every(self.layout.element, "p:cSld/p:spTree/*[*/p:nvPr/p:ph]")
        alike = [other for other in candidates if _family(_placeholder_type(other)) == _family(own_type)]
        alike.sort(
            key=lambda other: (first(other, "*/p:nvPr/p:ph/@idx", "0") != index, _placeholder_type(other) != own_type)
        )
        on_master = every(self.master.element, "p:cSld/p:spTree/*[*/p:nvPr/p:ph]")
        on_master = [other for other in on_master if _family(_placeholder_type(other)) == _family(own_type)]
        return (*alike[:1], *on_master[:1])


def placeholder_shape(owner: Element, name: str, **placeholder: str) -> Element:
    """Add an empty placeholder to a slide or its notes."""
    names = made("p:cNvPr", id=unused_shape_id(owner), name=name)
    shape = made(
        "p:sp", made("p:nvSpPr", names, made("p:cNvSpPr"), made("p:nvPr", made("p:ph", **placeholder))), made("p:spPr")
    )
    first(owner, "p:cSld/p:spTree/p:grpSpPr").addnext(shape)
    return shape


def body_of(shape: Element) -> Element:
    """The shape's text body, which is made if it has none."""
    if first(shape, "p:txBody") is None:
        put(shape, made("p:txBody", made("a:bodyPr"), made("a:lstStyle"), made("a:p")), ("extLst",))
    return first(shape, "p:txBody")


def _placeholder_type(element: Element) -> str:
    placeholder = first(element, "*/p:nvPr/p:ph")
    return "" if placeholder is None else str(placeholder.get("type", "obj"))


def _family(placeholder_type: str) -> str:
    """The type of the master's placeholder that this type inherits from."""
    if placeholder_type in TITLE_TYPES:
        return "title"
    return placeholder_type if placeholder_type in FOOTER_TYPES else "body"
