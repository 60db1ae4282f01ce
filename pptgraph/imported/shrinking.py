"""Making new text fit as well as the old did: in its box, on the page, and clear of what the old was clear of."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from pptgraph.imported.elements import every, first, inherited, leading, made, number, put
from pptgraph.imported.inheritance import TextFrame, frame_of
from pptgraph.imported.measuring import Setting, has_stub, set_text, shrunk_size
from pptgraph.imported.shapes import PAINT, TRANSFORM, Shape, Sheet
from pptgraph.imported.table_cells import TABLE, cells_of, needed_heights, stated_heights
from pptgraph.templates.markup import hides_master_shapes, tag_of
from pptgraph.themes.geometry import Box

_FACTORS = (1, 0.95, 0.9, 0.85, 0.8, 0.75, 0.7)
# Text is asked to be short enough for this size, so that a reply which runs a little over still fits.
_COMFORTABLE_FACTOR = 0.85
_LEAST_FACTOR_FOR_LOOKS = 0.8
_MOST_LINES_OF_A_LABEL = 4
# In a cell, LibreOffice sets lines of Chinese this much further apart than the Latin ones that they replace.
_CJK_STRETCH = 1.2
_SHARES_KEPT = [share / 20 for share in range(19, 0, -1)]
# Text is also tried in this share of its width, since programs differ a little on where lines break.
_SAFETY = 0.97
# In design points.
_TOLERANCE = 1.5
_GAP = 6
_PAGE_MARGIN = 14


class Surroundings:
    """What stands on a slide, as boxes. Of bare text only the lines count, and not the empty part of its box."""

    def __init__(self, sheet: Sheet) -> None:
        self._sheet = sheet
        owners = [sheet.layout] if hides_master_shapes(sheet.layout.element) else [sheet.layout, sheet.master]
        artwork = [shape for owner in owners for shape in sheet.shapes_in(first(owner.element, "p:cSld/p:spTree"))]
        self._artwork = [shape.placement.bounds for shape in artwork if tag_of(shape.element) == "pic"]
        self._boxes = {shape.address: self._boxes_of(shape) for shape in sheet.shapes()}

    def update(self, address: str) -> None:
        """Take note that a shape has changed, or is gone."""
        shapes = [shape for shape in self._sheet.shapes() if shape.address == address]
        self._boxes[address] = [box for shape in shapes for box in self._boxes_of(shape)]

    def around(self, shape: Shape) -> list[Box]:
        return self._artwork + [box for other, boxes in self._boxes.items() if other != shape.address for box in boxes]

    def _boxes_of(self, shape: Shape) -> list[Box]:
        if tag_of(shape.element) != "sp" or inherited(shape.lineage, PAINT) is not None or shape.turn:
            is_slanting = tag_of(shape.element) == "cxnSp" and min(shape.upright.w, shape.upright.h) > _GAP
            return [] if is_slanting else [shape.placement.bounds]
        return set_text(frame_of(self._sheet, shape)).inked if shape.has_text else []


class TextRoom(NamedTuple):
    """What a box of text was like before its text changed."""

    frame: TextFrame
    old: Setting
    old_when_tight: Setting
    neighbours: list[Box]

    @classmethod
    def of(cls, frame: TextFrame, neighbours: list[Box]) -> "TextRoom":
        return cls(frame, set_text(frame), set_text(frame, safety=_SAFETY), [] if frame.turn else neighbours)

    @property
    def grows(self) -> bool:
        return self.frame.autofit is not None and tag_of(self.frame.autofit) == "spAutoFit" and not self.frame.turn

    def fits(self, factor: float, kept: float = 1) -> bool:
        new = set_text(self.frame, factor, kept)
        if not self._is_no_worse(new, self.old):
            return False
        # Text that is much as it was will break much as it did, even if that was a near thing.
        is_alike = new.has_cjk == self.old.has_cjk and new.length <= self.old.length / _SAFETY
        tight = set_text(self.frame, factor, kept, _SAFETY)
        return self._is_no_worse(tight, self.old_when_tight if is_alike else self.old)

    def _is_no_worse(self, new: Setting, old: Setting) -> bool:
        if new.breaks_a_word and not old.breaks_a_word:
            return False
        if not self.grows and new.height > max(self.frame.box.h, old.height) + _TOLERANCE:
            return False
        if not new.inked:
            return True
        old_lines = old.inked or new.inked[:1]
        page = self.frame.sheet.page
        limits = (
            [_around([page.inset(*[_PAGE_MARGIN] * 4), self.frame.outer, *old_lines])] if not self.frame.turn else []
        )
        if not self.frame.wraps and not self.grows:
            limits.append(
                _around([self.frame.box.inset(left=_TOLERANCE, right=_TOLERANCE), *old_lines]).inset(
                    top=-page.h, bottom=-page.h
                )
            )
        for box in self.neighbours:
            if all(_holds(box, line) for line in old_lines):
                limits.append(box)
            elif old.inked and not _meets(box, old_lines) and _meets(box, new.inked):
                return False
        return all(_holds(limit, _around(new.inked)) for limit in limits)

    def fit(self) -> float:
        """Shrink the text as far as it needs and may. Returns the share of it that fits, which is 1 if all does."""
        factor, kept = _search(self.fits)
        if kept < 1 and self._step_aside():
            factor, kept = _search(self.fits)
        if kept == 1 and not has_stub(self.frame, self.old):
            factor = self._without_stub(factor)
        _shrink(self.frame, factor)
        return kept

    def _without_stub(self, largest: float) -> float:
        """A title or label is set a little smaller, if that saves it a last line of one or two Chinese characters."""
        if len(set_text(self.frame, largest).inked) > _MOST_LINES_OF_A_LABEL:
            return largest
        for factor in (factor for factor in _FACTORS if _LEAST_FACTOR_FOR_LOOKS <= factor <= largest):
            settings = (set_text(self.frame, factor, safety=safety) for safety in (1, _SAFETY))
            if not any(has_stub(self.frame, setting) for setting in settings) and self.fits(factor):
                return factor
        return largest

    def moved_onto_page(self, shape: Shape) -> "TextRoom":
        """Move a box whose lines do not wrap to the left, if they would now run off the page."""
        offset = first(first(shape.element, TRANSFORM), "a:off")
        lines = set_text(self.frame).inked
        is_free = not (shape.placeholder or shape.placement.group or self.frame.turn)
        if self.frame.wraps or not is_free or offset is None or not lines:
            return self
        edge = max([self.frame.sheet.page.right - _PAGE_MARGIN, *(line.right for line in self.old.inked)])
        shift = min(_around(lines).right - edge, self.frame.outer.x - _PAGE_MARGIN)
        if shift <= 0:
            return self
        offset.set("x", str(round(number(offset.get("x")) - shift / self.frame.sheet.scale)))
        return self._replace(frame=replace(self.frame, outer=self.frame.outer.inset(left=-shift, right=shift)))

    def _step_aside(self) -> bool:
        """Narrow the text where it now runs under something that stands in the right part of its box."""
        box, lines = self.frame.box, set_text(self.frame).inked
        edges = [
            other.x
            for other in self.neighbours
            if box.x + box.w * 0.4 < other.x < box.right and _meets(other, lines) and not _meets(other, self.old.inked)
        ]
        settings = first(self.frame.body, "a:bodyPr")
        if not edges or not self.frame.wraps or settings is None:
            return False
        settings.set("rIns", str(round((self.frame.outer.right - min(edges) + _GAP) / self.frame.sheet.scale)))
        return True

    def resize(self, shape: Shape) -> None:
        """Give a box that follows its text the size that PowerPoint would, which it does only when one types in it."""
        transform = first(shape.element, TRANSFORM)
        new = set_text(self.frame)
        if not self.grows or transform is None or not new.inked or not self.old.inked or not shape.upright.area:
            return
        before, after = _around(self.old.inked), _around(new.inked)
        growth = max(after.h - before.h, min(0, new.height - self.frame.box.h))
        sides = [
            ("y", "cy", shape.upright.h, -growth * {"ctr": 0.5, "b": 1}.get(self.frame.setting("@anchor"), 0), growth)
        ]
        if not self.frame.wraps:
            align = inherited(self.frame.paragraph_sources(self.frame.paragraphs[0]), "@algn")
            growth = after.w - self.frame.box.w
            sides.append(("x", "cx", shape.upright.w, -growth * {"ctr": 0.5, "r": 1}.get(align, 0), growth))
        offset, extent = first(transform, "a:off"), first(transform, "a:ext")
        for start, length, shown, shift, growth in sides:
            units = number(extent.get(length)) / shown
            offset.set(start, str(round(number(offset.get(start)) + shift * units)))
            extent.set(length, str(max(1, round((shown + growth) * units))))


def fit_together(rooms: list[TextRoom]) -> float:
    """Shrink the texts of one diagram alike. Returns the share of them that fits."""
    factor, kept = _search(lambda factor, kept: all(room.fits(factor, kept) for room in rooms))
    for room in rooms:
        _shrink(room.frame, factor)
    return kept


class TableRoom:
    """How far down a table may reach, judged before it changes."""

    def __init__(self, sheet: Sheet, shape: Shape, neighbours: list[Box]) -> None:
        self._sheet = sheet
        self._shape = shape
        cells = cells_of(sheet, shape)
        self._broke_words = any(set_text(cell.frame).breaks_a_word for cell in cells)
        self._stretch = 1 if any(set_text(cell.frame).has_cjk for cell in cells) else _CJK_STRETCH
        old = shape.upright._replace(h=sum(needed_heights(cells, stated_heights(sheet, shape))))
        beside = [box for box in neighbours if box.x < old.right - _TOLERANCE and old.x + _TOLERANCE < box.right]
        stated_bottom = min(old.bottom, shape.upright.bottom)
        ends = [box.y for box in beside if box.y > stated_bottom - _GAP] + [
            box.bottom for box in beside if _holds(box, old)
        ]
        self._height = max(old.h, min([sheet.page.h - _PAGE_MARGIN, *ends]) - _GAP - old.y)

    def fit(self) -> float:
        """Rows give up their spare height before the text shrinks. Returns the share of the text that fits."""
        cells = cells_of(self._sheet, self._shape)
        stated = stated_heights(self._sheet, self._shape)
        nothing = [0.0] * len(stated)

        def fits(factor: float, kept: float) -> bool:
            if not self._broke_words and any(set_text(cell.frame, factor, kept).breaks_a_word for cell in cells):
                return False
            return sum(needed_heights(cells, nothing, factor, kept, self._stretch)) <= self._height + _TOLERANCE

        factor, kept = _search(fits)
        for cell in cells:
            _shrink(cell.frame, factor)
        least, roomy = (needed_heights(cells, rows, cjk_stretch=self._stretch) for rows in (nothing, stated))
        spare = sum(roomy) - sum(least)
        share = min(1, max(0, self._height - sum(least)) / spare) if spare > 0 else 1
        heights = [low + (high - low) * share for low, high in zip(least, roomy, strict=True)]
        for row, height in zip(every(self._shape.element, f"{TABLE}/a:tr"), heights, strict=True):
            row.set("h", str(round(height / self._sheet.scale)))
        for extent in every(self._shape.element, "p:xfrm/a:ext"):
            extent.set("cy", str(round(sum(heights) / self._sheet.scale)))
        return kept


def _search(fits: Callable[[float, float], bool]) -> tuple[float, float]:
    """The largest size at which all the text fits; or else the smallest, with the share of the text that would fit."""
    for factor in _FACTORS:
        if fits(factor, 1):
            return factor, 1
    return _FACTORS[-1], next((kept for kept in _SHARES_KEPT if fits(_COMFORTABLE_FACTOR, kept)), _SHARES_KEPT[-1])


def _shrink(frame: TextFrame, factor: float) -> None:
    """Sizes are stated outright, since programs differ on what they make of a scale for the whole box."""
    if factor == 1:
        return
    for paragraph in frame.paragraphs:
        styles = [leading(piece, "a:rPr") for piece in every(paragraph, "a:r | a:fld | a:br")]
        if not styles and not every(paragraph, "a:endParaRPr"):
            paragraph.append(made("a:endParaRPr"))
        for style in styles + every(paragraph, "a:endParaRPr | a14:m//a:rPr"):
            size = shrunk_size(frame, frame.size(frame.run_sources(paragraph, style)), factor)
            style.set("sz", str(max(100, round(size * 100))))
    if frame.autofit is not None and frame.font_scale != 1:
        kept = {name: value for name, value in frame.autofit.attrib.items() if name != "fontScale"}
        put(first(frame.body, "a:bodyPr"), made("a:normAutofit", **kept), ("scene3d", "sp3d", "flatTx", "extLst"))


def _around(boxes: list[Box]) -> Box:
    return Box.enclosing([corner for box in boxes for corner in ((box.x, box.y), (box.right, box.bottom))])


def _holds(outer: Box, inner: Box) -> bool:
    outer = outer.inset(*[-_TOLERANCE] * 4)
    return outer.x <= inner.x and inner.right <= outer.right and outer.y <= inner.y and inner.bottom <= outer.bottom


def _meets(box: Box, lines: list[Box]) -> bool:
    return any(line.inset(*[_TOLERANCE] * 4).intersection(box.with_thickness()).area > 0 for line in lines)
