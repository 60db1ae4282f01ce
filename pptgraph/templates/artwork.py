"""The shapes that make up the artwork of a master or layout, and where on the page each one lands."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from pptgraph.templates.markup import Element, box_of, find_all, find_first, find_number, is_true, tag_of, to_radians
from pptgraph.templates.outlines import RECTANGLE
from pptgraph.themes.geometry import Box, Point

_VISIBLE_NON_PLACEHOLDERS = "*[not(*/p:nvPr/p:ph)][not(*/p:cNvPr/@hidden='1')]"


@dataclass(frozen=True)
class Placement:
    """How a shape is positioned, flipped and rotated inside its group, or on the page if it is in none."""

    box: Box
    rotation: float
    """In radians, clockwise about the centre of the box."""
    is_flipped_horizontally: bool
    is_flipped_vertically: bool
    group: "Group | None"

    def to_page(self, point: Point) -> Point:
        """Where on the page a point lands that is given in fractions of the shape's box."""
        x_fraction, y_fraction = point
        dx = (x_fraction - 0.5) * self.box.w
        dy = (y_fraction - 0.5) * self.box.h
        if self.is_flipped_horizontally:
            dx = -dx
        if self.is_flipped_vertically:
            dy = -dy
        x = self.box.centre + dx * math.cos(self.rotation) - dy * math.sin(self.rotation)
        y = self.box.middle + dx * math.sin(self.rotation) + dy * math.cos(self.rotation)
        if self.group is None:
            return x, y
        return self.group.placement.to_page(self.group.child_space.as_fractions((x, y)))

    @property
    def bounds(self) -> Box:
        """The upright box on the page that holds the shape."""
        return Box.enclosing([self.to_page(corner) for corner in RECTANGLE])


class Group(NamedTuple):
    placement: Placement
    child_space: Box
    """The group's box in the coordinates that its members use."""


class PlacedShape(NamedTuple):
    """A shape, picture or connector, and its place on the page."""

    element: Element
    placement: Placement


def artwork_of(owner: Element, scale: float) -> Iterator[PlacedShape]:
    """The visible shapes of a master or layout, from back to front, without its placeholders.

    A group yields its members. `scale` is the number of design points in one EMU.
    """
    return _members(find_first(owner, "p:cSld/p:spTree"), None, scale)


def _members(container: Element | None, group: Group | None, scale: float) -> Iterator[PlacedShape]:
    for shape in find_all(container, _VISIBLE_NON_PLACEHOLDERS):
        transform = find_first(shape, "p:spPr/a:xfrm|p:grpSpPr/a:xfrm|p:xfrm")
        if tag_of(shape) == "grpSp":
            yield from _members(shape, read_group(transform, group, scale), scale)
        elif transform is not None:
            yield PlacedShape(shape, read_placement(transform, group, scale))


def read_group(transform: Element | None, outer_group: Group | None, scale: float) -> Group | None:
    """The members of a group that has no transform are placed as if they were not in it."""
    if transform is None:
        return outer_group
    child_space = box_of(transform, scale, offset="a:chOff", extent="a:chExt")
    return Group(read_placement(transform, outer_group, scale), child_space)


def read_placement(transform: Element, group: Group | None, scale: float) -> Placement:
    return Placement(
        box=box_of(transform, scale),
        rotation=to_radians(find_number(transform, "@rot")),
        is_flipped_horizontally=is_true(transform.get("flipH")),
        is_flipped_vertically=is_true(transform.get("flipV")),
        group=group,
    )
