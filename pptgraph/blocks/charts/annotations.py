"""Puts reference lines, an arrow and notes on a chart, each where it covers nothing."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, pairwise, product
from typing import NamedTuple

from pptgraph.blocks.charts.arrow import arrow_shapes
from pptgraph.blocks.charts.change import Change
from pptgraph.blocks.charts.dataset import Dataset, NoteTarget, Reference, name_and_value
from pptgraph.blocks.charts.obstacles import Obstacles, Segment, crosses, diagonal, gridlines, label_boxes
from pptgraph.blocks.charts.palette import contrasting
from pptgraph.blocks.charts.sketch import Drawn, Marks, Sketch, holds, leader
from pptgraph.layout.context import LayoutContext, NoRoom, Stack
from pptgraph.layout.group import Groupable
from pptgraph.layout.notation import MINUS, notation_for
from pptgraph.layout.placed import Paragraph, Rule, Run, Shape
from pptgraph.layout.plot import Plot
from pptgraph.layout.plot_geometry import line_across, point_at
from pptgraph.richtext import is_styled
from pptgraph.text import has_cjk
from pptgraph.themes.colour import Colour
from pptgraph.themes.geometry import Box, Point, ShapeStyle
from pptgraph.themes.model import Align

_TEXT_GAP = 3
_NO_FILL = ShapeStyle()
_MIN_DASHED_LENGTH = 5
# The label of a reference line is tried at so many places along it.
_PLACES_ALONG_A_LINE = 9
# In its own row, it keeps this far from the labels of values, so as not to be read as one of them.
_DISTANCE_FROM_VALUES = 30
_DOT_RADIUS = 5.5
_NOTE_CLEARANCE = 5
_NOTE_WIDTHS = (170, 120, 84)
_MAX_NOTE_LINES = 3
# So many of the nearest free places are searched for one that no gridline crosses.
_PLACES_COMPARED = 12
_NOTE_DISTANCES = (26, 16, 44, 66, 96, 140, 200)
# Where a note may lie from its point, as steps to the right and down, the likeliest first.
_NOTE_DIRECTIONS = ((0, -1), (1, 0.6), (-1, -0.6), (1, -0.6), (-1, 0.6), (1, 0), (-1, 0), (0, 1), (0.4, -1), (-0.4, -1))
_ALIGNS_BY_SIDE: dict[int, Align] = {-1: "r", 0: "ctr", 1: "l"}
# The 1 in "Q1" is part of a name.
_NUMBER = re.compile(r"(?<![A-Za-z\d.,])\d+(?:[.,]\d+)*")
_AFTER_COLON = re.compile(r"(?<=:) +(?=\S)|(?<=：)(?=\S)")


class _Setting(NamedTuple):
    """A note's paragraphs, and the size of the box that holds them."""

    paragraphs: Stack
    width: float
    height: float


def reference_text(data: Dataset, reference: Reference) -> str:
    """Return the label of a reference with its value, in the unit of the series that it is nearest to."""
    nearest = next(part for part in data.by_unit() if reference in part.references)
    notation = nearest.notation([*nearest.values, reference.value])
    if reference.unit:
        notation = notation_for([reference.value], reference.unit, language=data.language)
    elif not notation.multiple:
        own = nearest.notation([reference.value])
        notation = own._replace(decimals=max(own.decimals, nearest.notation().decimals))
    value = notation.label(reference.value)
    if _says_value(reference, value, notation.style.decimal_mark):
        return reference.label
    if has_cjk(reference.label):
        # After Chinese, a true minus is drawn apart from its digits.
        return name_and_value(reference.label.rstrip(":："), value.replace(MINUS, "-"), by="：")
    return name_and_value(reference.label.rstrip(":"), value, by=": ")


def _says_value(reference: Reference, written_value: str, decimal_mark: str) -> bool:
    """Whether the label has the value, as the chart writes it or in full, with any number of zeros after it."""

    def digits_in(text: str) -> set[str]:
        numbers = [re.sub(rf"[^\d{decimal_mark}]", "", number) for number in _NUMBER.findall(text)]
        return {number.rstrip("0").rstrip(decimal_mark) if decimal_mark in number else number for number in numbers}

    in_full = f"{reference.value:.15g}".replace(".", decimal_mark)
    return not digits_in(reference.label).isdisjoint(digits_in(written_value) | digits_in(in_full))


def highlight_band(context: LayoutContext, data: Dataset, plot: Plot) -> list[Shape]:
    """Return a wash to lie behind the highlighted category of several series, whose colours must still name them."""
    index = data.highlighted_category
    if index is None or len(data.measures) == 1 or plot.second_scale:
        return []
    ends = [
        point_at(plot, plot.scale, index - 0.5, plot.scale.low),
        point_at(plot, plot.scale, index + 0.5, plot.scale.high),
    ]
    return [Shape("Highlight", Box.enclosing(ends).intersection(plot.area), ShapeStyle(context.tones.tint))]


def annotated(sketch: Sketch, drawn: Drawn, change: Change | None) -> Drawn:
    """Return the chart with all its annotations, or raise NoRoom if one of them finds no place."""
    if not (change or sketch.data.references or sketch.data.notes):
        return drawn
    annotator = _Annotator(sketch, drawn)
    if change:
        annotator.add_arrow(change)
    annotator.add_references()
    for target, text in sketch.data.notes.items():
        annotator.add_note(target, text)
    return replace(drawn, shapes=annotator.shapes)


class _Annotator:
    def __init__(self, sketch: Sketch, drawn: Drawn) -> None:
        self._sketch = sketch
        self._drawn = drawn
        self._plot = plot = drawn.plot
        self._ruler = sketch.context.ruler
        self.shapes: list[Groupable] = list(drawn.shapes)

        self._obstacles = Obstacles.of_layers(plot, plot.layers)
        self._obstacles.texts += label_boxes(plot, self._ruler)
        self._obstacles.texts += [shape.box for shape in drawn.shapes if isinstance(shape, Shape)]
        self._obstacles.lines += [diagonal(shape.box) for shape in drawn.shapes if isinstance(shape, Rule)]
        has_numbers_on_right = plot.second_scale and plot.second_scale.step
        top = plot.legend.box.bottom if plot.legend else plot.box.y
        right = plot.area.right if has_numbers_on_right else plot.box.right
        self._room = Box.enclosing([(plot.area.x, top), (right, plot.area.bottom)])

    def add_arrow(self, change: Change) -> None:
        arrow, pill = arrow_shapes(self._sketch, self._drawn, change, self._room)
        box = arrow.box
        corners = [(box.x + x * box.w, box.y + y * box.h) for x, y in arrow.look.points]
        self._obstacles.lines += pairwise(corners)
        self._obstacles.texts.append(pill.box)
        self.shapes += [arrow, pill]

    # References

    def add_references(self) -> None:
        references = self._sketch.data.references
        lines = [self._line_of(reference) for reference in references]
        for line in lines:
            dashes = [Rule(part, self._plot.colours.ink, dashed=True) for part in self._parts_between_texts(line)]
            # They lie behind the arrow's words.
            self.shapes[:0] = dashes
        self._obstacles.lines += map(diagonal, lines)
        for reference, line in zip(references, lines, strict=True):
            is_on_scale = reference.label and reference.value in self._plot.scale.ticks
            text = reference.label if is_on_scale else reference_text(self._sketch.data, reference)
            self._add_reference_label(line, self._sketch.text(text, self._plot.colours.ink))

    def _line_of(self, reference: Reference) -> Box:
        plot = self._plot
        scale = (plot.second_scale if reference in self._drawn.second_references else None) or plot.scale
        line = line_across(plot, scale, reference.value)
        if not holds(plot.area, line):
            raise NoRoom
        return line

    def _parts_between_texts(self, line: Box) -> list[Box]:
        """A line breaks for each label that it would strike through."""
        parts = [line]
        for text in self._obstacles.texts:
            if crosses(diagonal(line), text):
                parts = [piece for part in parts for piece in _cut(part, text, self._plot.is_horizontal)]
        return [part for part in parts if max(part.w, part.h) >= _MIN_DASHED_LENGTH]

    def _places_along(self, line: Box, paragraph: Paragraph) -> Iterator[Box]:
        width = self._ruler.width(paragraph)
        height = paragraph.line_height
        if self._plot.is_horizontal:
            left = max(self._room.x, min(line.x - width / 2, self._room.right - width))
            yield from (Box(left, line.y - rows * height - _TEXT_GAP, width, height) for rows in (1, 2))
            return
        for top in (line.y - height - _TEXT_GAP, line.y + _TEXT_GAP):
            for step in range(_PLACES_ALONG_A_LINE):
                spare_width = line.w - width - 2 * _TEXT_GAP
                yield Box(line.x + _TEXT_GAP + spare_width * step / (_PLACES_ALONG_A_LINE - 1), top, width, height)
        beside_width = self._room.right - line.right - _TEXT_GAP
        if self._sketch.most_lines([paragraph], beside_width) <= 2:
            height = self._ruler.height([paragraph], beside_width)
            yield Box(line.right + _TEXT_GAP, line.y - height / 2, beside_width, height)

    def _add_reference_label(self, line: Box, paragraph: Paragraph) -> None:
        """If not even a margin has room for it, it stands over the marks on a patch of the page's colour."""
        places = [box for box in self._places_along(line, paragraph) if holds(self._room, box)]
        values = label_boxes(self._plot, self._ruler)
        surroundings = Obstacles(
            texts=[box.inset(left=-_DISTANCE_FROM_VALUES, right=-_DISTANCE_FROM_VALUES) for box in values]
        )
        surroundings.marks = [box.inset(top=-paragraph.line_height) for box in (*self._obstacles.marks, *values)]
        apart = [box for box in places if box.x >= line.right or surroundings.is_free(box)]
        candidates = [*apart, *places] if self._sketch.margin or self._plot.is_horizontal else apart
        if box := next(filter(self._obstacles.is_free, candidates), None):
            self._add_text("Reference", box, [paragraph])
        elif self._sketch.margin and (box := next(filter(replace(self._obstacles, marks=[]).is_free, places), None)):
            self._add_text("Reference", box, [paragraph._replace(align="ctr")], ShapeStyle(self._plot.colours.ground))
        else:
            raise NoRoom

    # Notes

    def add_note(self, target: NoteTarget, text: str) -> None:
        """If no place is clear of the gridlines, the note hides them with a patch of the page's colour."""
        marks = self._drawn.marks.get(target.measure, Marks(self._drawn.anchors))
        if target.category not in marks.anchors:
            raise NoRoom
        colour = self._line_note_colour() if marks.points else self._plot.colours.ink
        anchor = self._with_name_over_it(marks.anchors[target.category])
        anchor = self._with_short_bar(anchor)
        places = self._free_places(anchor, self._settings_of(text, colour))
        free_places = list(islice(places, _PLACES_COMPARED))
        if not free_places:
            raise NoRoom
        grid = Obstacles(lines=gridlines(self._plot))
        off_the_grid = [place for place in free_places if grid.is_free(place[0])]
        box, line, note = (off_the_grid or free_places)[0]

        self._obstacles.lines.append(line)
        self.shapes.append(leader(*line, colour))
        if point := marks.points.get(target.category):
            self.shapes.append(Shape("Dot", Box.around(*point, _DOT_RADIUS), ShapeStyle(colour, preset="ellipse")))
        self._add_text("Note", box, note, _NO_FILL if off_the_grid else ShapeStyle(self._plot.colours.ground))

    def _with_name_over_it(self, anchor: Box) -> Box:
        """A series' name may stand right over a value's label. A leader then starts above both."""
        just_above = Box(anchor.centre, anchor.y - _TEXT_GAP, 1, 1)
        names = [shape.box for shape in self._drawn.shapes if isinstance(shape, Shape) and shape.paragraphs]
        tops = [name.y for name in names if name.intersection(just_above).area]
        return anchor.inset(top=min(tops, default=anchor.y) - anchor.y)

    def _with_short_bar(self, anchor: Box) -> Box:
        """A level bar that is shorter than its label is one with it, so that a leader may start on its far side."""
        if not self._plot.is_horizontal:
            return anchor
        near = anchor.inset(left=-anchor.w / 2, right=-anchor.w / 2)
        bars = [bar for bar in self._obstacles.marks if bar.w < anchor.w and near.intersection(bar).area]
        corners = [corner for box in (anchor, *bars) for corner in diagonal(box)]
        return Box.enclosing(corners)

    def _free_places(self, anchor: Box, settings: list[_Setting]) -> Iterator[tuple[Box, Segment, Stack]]:
        """Those at which neither the note nor its leader covers anything. It stands on the highlight or beside it.

        A note on a highlighted group rather stays with it, since over the next group it would seem to be about that.
        """
        bands = [band.box for band in highlight_band(self._sketch.context, self._sketch.data, self._plot)]
        own_bands = [band for band in bands if band.intersection(anchor.with_thickness()).area]
        places = list(self._places_around(anchor, settings))
        if self._plot.is_horizontal:
            # A leader that leaves its row seems to come from another bar.
            places.sort(key=lambda place: Box.enclosing(place[1]).h > 0)
        places.sort(key=lambda place: not any(holds(band, place[0]) for band in own_bands))
        for box, line, note in places:
            straddles = any(band.intersection(box).area and not holds(band, box) for band in bands)
            is_free = holds(self._room, box) and not straddles and self._obstacles.is_free(box, _NOTE_CLEARANCE)
            if is_free and self._obstacles.lets_through(line, anchor):
                yield box, line, note

    def _line_note_colour(self) -> Colour:
        """A note on the one coloured line has a colour of its own. Among several, that would seem to name a line."""
        data = self._sketch.data
        has_one_hue = len(data.measures) == 1 or data.highlighted_index is not None
        return contrasting(self._sketch.context) if has_one_hue else self._plot.colours.ink

    def _settings_of(self, text: str, colour: Colour) -> list[_Setting]:
        """The ways to set a note, from the widest. What follows a colon rather has its own line than breaks."""

        def paragraph(words: str) -> Paragraph:
            return Paragraph((Run(words, self._sketch.size, colour, bold=True),))

        whole = paragraph(text)
        clauses = [whole] if is_styled(text) else list(map(paragraph, _AFTER_COLON.split(text, maxsplit=1)))
        settings = {}
        for most_width in _NOTE_WIDTHS:
            note = [whole] if self._ruler.width(whole) <= most_width else clauses
            if sum(self._sketch.most_lines([part], most_width) for part in note) <= _MAX_NOTE_LINES:
                width = max(min(self._ruler.width(part), self._ruler.even_width(part, most_width)) for part in note)
                settings[width] = _Setting(note, width, self._ruler.height(note, width))
        return list(settings.values())

    def _places_around(self, anchor: Box, settings: list[_Setting]) -> Iterator[tuple[Box, Segment, Stack]]:
        """Each box that the note could have, the best first, with its leader and its paragraphs."""
        for distance, (note, width, height), (across, down) in product(_NOTE_DISTANCES, settings, _NOTE_DIRECTIONS):
            start_x, start_y = start = _edge_towards(anchor, across, down)
            x, y = start_x + across * distance, start_y + down * distance
            side = int(across)
            if side:
                box = Box(x + _TEXT_GAP if side > 0 else x - _TEXT_GAP - width, y - height / 2, width, height)
            else:
                left = max(self._room.x, min(x - width / 2, self._room.right - width))
                box = Box(left, y + 1 if down > 0 else y - 1 - height, width, height)
            yield box, (start, (x, y)), [paragraph._replace(align=_ALIGNS_BY_SIDE[side]) for paragraph in note]

    def _add_text(self, name: str, box: Box, paragraphs: Stack, look: ShapeStyle = _NO_FILL) -> None:
        self.shapes.append(self._sketch.context.text_shape(name, box, paragraphs, look, anchor="ctr"))
        self._obstacles.texts.append(box)


def _cut(line: Box, text: Box, runs_down: bool) -> list[Box]:
    """The parts of the line before and after the text. One that does not exist has a negative length."""
    if runs_down:
        return [line._replace(h=min(line.h, text.y - line.y)), line.inset(top=max(0, text.bottom - line.y))]
    before = line._replace(w=min(line.w, text.x - 1 - line.x))
    return [before, line.inset(left=max(0, text.right + 1 - line.x))]


def _edge_towards(box: Box, across: float, down: float) -> Point:
    """The point just outside the box, in this direction from its centre."""
    reaches = [(half + 1) / abs(step) for half, step in ((box.w / 2, across), (box.h / 2, down)) if step]
    return box.centre + across * min(reaches), box.middle + down * min(reaches)
