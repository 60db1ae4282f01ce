"""A native chart as a simple SVG drawing, with its values, colours, title, categories and legend."""

import math
from itertools import accumulate, pairwise
from typing import NamedTuple
from xml.sax.saxutils import escape

from pptgraph.deck.imported import ImportedChart, ImportedSeries
from pptgraph.imported.chart_reading import SERIES
from pptgraph.imported.elements import every, first, number
from pptgraph.imported.shapes import Sheet
from pptgraph.imported.sketch_shapes import colour_of, path_data, rectangle, slot_colour
from pptgraph.layout.glyphs import measure_words
from pptgraph.layout.notation import Notation
from pptgraph.layout.value_scale import Scale, round_scale
from pptgraph.richtext import plain
from pptgraph.templates.fills import ANY_FILL
from pptgraph.templates.markup import Element
from pptgraph.themes.geometry import Box, Point

_SIZE = 12
_ROW = 20
_ACCENTS = 6
_STYLES_IN_A_ROW = 8
_MAX_CATEGORY_LABELS = 12
_STEPS = 5
_BAR_SHARE = 0.7
_GRID = "#80808040"
_ARC_STEP = math.tau / 72


class _Span(NamedTuple):
    """What one value covers of the value axis, at the category or the point with this index."""

    place: int
    start: float
    end: float


class ChartSketch:
    def __init__(self, sheet: Sheet, chart: ImportedChart, root: Element) -> None:
        self._sheet = sheet
        self._chart = chart
        self._root = root
        self._elements = every(root, SERIES)
        self._is_round = chart.form in ("pie", "doughnut")
        self._is_sideways = chart.form.endswith("bar")

    def svg(self, box: Box) -> str:
        chart = self._chart
        elements = []
        if chart.title:
            elements.append(self._label(chart.title, (box.centre, box.y + _ROW), box.w, size=_SIZE * 1.25))
            box = box.inset(top=_ROW * 1.5)
        if every(self._root, "c:chart/c:legend") or self._is_round:
            elements.append(self._legend(box.end_part(h=_ROW)))
            box = box.inset(bottom=_ROW)
        if min(box.w, box.h) > 2 * _ROW:
            elements.append(self._slices(box) if self._is_round else self._plot(box))
        return "".join(elements)

    def _colour(self, series: int, point: int | None = None) -> str:
        element = self._elements[series]
        own = None if point is None else first(element, f"c:dPt[c:idx/@val = {point}]/c:spPr")
        is_line = self._chart.series[series].form in ("line", "radar", "stock")
        fill = first(own, ANY_FILL, first(first(element, "c:spPr/a:ln" if is_line else "c:spPr"), ANY_FILL))
        turn = point if self._is_round and point is not None else series
        return colour_of(self._sheet, fill, self._automatic_colour(turn))

    def _automatic_colour(self, turn: int) -> str:
        """Of each eight styles, the first is grey, the second has every accent, and the others shades of one each."""
        style = (int(number(first(self._root, ".//c:style/@val"), 2)) - 1) % _STYLES_IN_A_ROW
        if style == 1:
            return slot_colour(self._sheet, f"accent{turn % _ACCENTS + 1}")
        count = len(self._chart.categories if self._is_round else self._chart.series)
        opacity = round(255 * (1 - 0.8 * turn / max(count, turn + 1)))
        return slot_colour(self._sheet, f"accent{style - 1}" if style else "tx1")[:-2] + f"{opacity:02X}"

    def _label(self, text: str, at: Point, room: float, anchor: str = "middle", size: float = _SIZE) -> str:
        text = " ".join(plain(text).split())
        width = _width(text, size)
        if width > room:
            text = text[: max(1, int(len(text) * room / width) - 1)] + "…"
        style = f'font-size="{size}" text-anchor="{anchor}" fill="{slot_colour(self._sheet, "tx1")}"'
        return f'<text x="{at[0]:.1f}" y="{at[1]:.1f}" {style}>{escape(text)}</text>'

    def _legend(self, box: Box) -> str:
        names = self._chart.categories if self._is_round else [series.name for series in self._chart.series]
        widths = [_width(plain(name), _SIZE) + 2 * _ROW for name in names[:_MAX_CATEGORY_LABELS]]
        squeeze = min(1, box.w / max(1, sum(widths)))
        x = box.centre - sum(widths) * squeeze / 2
        elements = []
        for index, width in enumerate(widths):
            colour = self._colour(0, index) if self._is_round else self._colour(index)
            elements.append(rectangle(Box(x, box.middle - 4, 8, 8), colour))
            elements.append(self._label(names[index], (x + 12, box.middle + 4), max(1, width * squeeze - 14), "start"))
            x += width * squeeze
        return "".join(elements)

    def _slices(self, box: Box) -> str:
        values = [abs(value or 0) for value in self._chart.series[0].values]
        angles = [math.tau * part / (sum(values) or 1) for part in accumulate(values, initial=0)]
        radius = min(box.w, box.h) / 2 - 4
        hole = radius * 0.55 if self._chart.form == "doughnut" else 0
        elements = []
        for index, (start, end) in enumerate(pairwise(angles)):
            steps = [*(start + step * _ARC_STEP for step in range(int((end - start) / _ARC_STEP) + 1)), end]
            edges = [(radius, angle) for angle in steps] + [(hole, angle) for angle in reversed(steps)]
            outline = [(box.centre + far * math.sin(angle), box.middle - far * math.cos(angle)) for far, angle in edges]
            elements.append(f'<path d="{path_data([outline])}" fill="{self._colour(0, index)}"/>')
        return "".join(elements)

    def _plot(self, box: Box) -> str:
        chart = self._chart
        spans = [self._spans(index) for index in range(len(chart.series))]
        scales = {}
        for is_second in (False, True):
            on_axis = [own for series, own in zip(chart.series, spans, strict=True) if series.second_axis == is_second]
            scales[is_second] = _scale([0, *(span.end for own in on_axis for span in own)])
        box = box.inset(box.w / 4 if self._is_sideways else 2.5 * _ROW, _ROW / 2, _ROW, _ROW)
        elements = self._axes(box, scales[False])
        for index, series in enumerate(chart.series):
            elements.append(self._series(box, scales[series.second_axis], index, spans[index]))
        return "".join(elements)

    def _spans(self, index: int) -> list[_Span]:
        series = self._chart.series[index]
        spans = []
        for place, value in enumerate(series.values):
            if value is not None and not _is_stacked(series):
                spans.append(_Span(place, 0, value))
            elif value is not None:
                stack = [other.values[place] or 0 if other.form == series.form else 0 for other in self._chart.series]
                start = sum(lower for lower in stack[:index] if (lower < 0) == (value < 0))
                whole = (sum(map(abs, stack)) or 1) if series.form.startswith("percent") else 1
                spans.append(_Span(place, start / whole, (start + value) / whole))
        return spans

    def _at(self, box: Box, along: float, up: float) -> Point:
        """The point at these shares of the category axis and of the value axis."""
        if every(self._root, "c:chart/c:plotArea/c:catAx/c:scaling/c:orientation[@val = 'maxMin']"):
            along = 1 - along
        across, rise = (up, along) if self._is_sideways else (along, up)
        return box.x + box.w * across, box.bottom - box.h * rise

    def _axes(self, box: Box, scale: Scale) -> list[str]:
        chart = self._chart
        is_share = chart.form.startswith("percent") or ("%" in chart.number_format and '"%' not in chart.number_format)
        elements = []
        for tick in scale.ticks:
            (x, y), end = (self._at(box, along, scale.fraction_of(tick)) for along in (0, 1))
            elements.append(f'<path d="{path_data([[(x, y), end]], closed=False)}" stroke="{_GRID}"/>')
            text = f"{tick * 100:.4g}%" if is_share else f"{tick:,.10g}"
            at, anchor = ((x, box.bottom + 15), "middle") if self._is_sideways else ((box.x - 4, y + 4), "end")
            elements.append(self._label(text, at, math.inf, anchor))
        count = len(chart.categories)
        stride = max(1, math.ceil(count / _MAX_CATEGORY_LABELS))
        for index in range(0, count, stride):
            x, y = self._at(box, (index + 0.5) / count, 0)
            if self._is_sideways:
                elements.append(self._label(chart.categories[index], (x - 4, y + 4), box.w / 3, "end"))
            else:
                elements.append(self._label(chart.categories[index], (x, y + 15), box.w / count * stride))
        return elements

    def _series(self, box: Box, scale: Scale, index: int, spans: list[_Span]) -> str:
        series = self._chart.series[index]
        count = max(1, len(series.values))
        if series.x_values:
            across = _scale([x or 0 for other in self._chart.series for x in other.x_values])
            places = [across.fraction_of(series.x_values[span.place] or 0) for span in spans]
        else:
            places = [(span.place + 0.5) / count for span in spans]
        tops = [self._at(box, place, scale.fraction_of(span.end)) for place, span in zip(places, spans, strict=True)]
        colour = self._colour(index)
        if series.x_values:
            return "".join(f'<circle cx="{x:.1f}" cy="{y:.1f}" r="4" fill="{colour}"/>' for x, y in tops)
        if series.form.endswith(("column", "bar")):
            return self._bars(box, scale, index, spans)
        if not spans:
            return ""
        if not series.form.endswith("area"):
            return f'<path d="{path_data([tops], closed=False)}" fill="none" stroke="{colour}" stroke-width="2.5"/>'
        feet = [self._at(box, place, scale.fraction_of(span.start)) for place, span in zip(places, spans, strict=True)]
        return f'<path d="{path_data([tops + feet[::-1]])}" fill="{colour}"/>'

    def _bars(self, box: Box, scale: Scale, index: int, spans: list[_Span]) -> str:
        series = self._chart.series[index]
        alike = [place for place, other in enumerate(self._chart.series) if other.form == series.form]
        abreast = [index] if _is_stacked(series) else alike
        width = _BAR_SHARE / len(abreast)
        elements = []
        for span in spans:
            start = span.place + (1 - _BAR_SHARE) / 2 + width * abreast.index(index)
            corners = [
                self._at(box, along / len(series.values), scale.fraction_of(value))
                for along, value in ((start, span.start), (start + width, span.end))
            ]
            elements.append(rectangle(Box.enclosing(corners), self._colour(index, span.place)))
        return "".join(elements)


def _is_stacked(series: ImportedSeries) -> bool:
    return series.form.startswith(("stacked", "percent"))


def _scale(values: list[float]) -> Scale:
    return round_scale(min(values), max(values), _STEPS, Notation())


def _width(text: str, size: float) -> float:
    return sum(word.width + word.space_width for word in measure_words(text, "Arial", False, size))
