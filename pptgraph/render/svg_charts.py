"""A placed plot as SVG. An office program chooses its own axes, so this is a likeness."""

import math
from collections.abc import Iterator
from itertools import accumulate

from pptgraph.layout.placed import Paragraph, Plot, Run
from pptgraph.render.canvas import Canvas
from pptgraph.themes.colour import Colour
from pptgraph.themes.geometry import Box, Look, Point
from pptgraph.themes.model import Align

_BAR_SHARE = 0.65
_MOST_STEPS = 6
# The smallest step that a label can show, and a reach that cannot overflow.
_FINEST, _FARTHEST = 1e-8, 1e30


def _ticks(low: float, high: float) -> list[float]:
    """Round values, from `low` or below to `high` or above."""
    low, high = max(low, -_FARTHEST), min(high, _FARTHEST)
    least = max((high - low) / _MOST_STEPS, _FINEST)
    step = next(own for n in (1, 2, 5, 10) if (own := n * 10.0 ** math.floor(math.log10(least))) >= least)
    return [n * step for n in range(math.floor(low / step), math.ceil(high / step) + 1)]


class _Chart:
    def __init__(self, plot: Plot, canvas: Canvas) -> None:
        self.plot, self.canvas, self.data = plot, canvas, plot.data

    def _name(self, text: str, align: Align = "l") -> Paragraph:
        return Paragraph((Run(text, self.plot.size, self.plot.inks.muted),), align=align)

    def _value(self, at: Point, value: float, colour: Colour, align: Align = "ctr") -> str:
        run = Run(self.plot.notation.label(value), self.plot.size, colour, bold=True)
        return self.canvas.line(at[0], at[1] + self.plot.size * 0.35, [run], align) * self.plot.value_labels

    def _key(self, box: Box, text: str, fill: Colour) -> str:
        swatch = self.canvas.shape(Box.around(box.x + 5, box.middle, 4), Look(fill))
        return swatch + self.canvas.text(box.less(left=14), [self._name(text)], "ctr")

    def round(self) -> Iterator[str]:
        plot, values = self.plot, [value or 0 for value in self.data.series[0].values]
        disc, is_ring = plot.box.first(w=plot.box.w * 0.66), plot.form == "doughnut"
        radius = min(disc.w, disc.h) * (0.46 if is_ring else 0.38)

        def at(share: float, reach: float) -> Point:
            return disc.centre + reach * math.sin(share * math.tau), disc.middle - reach * math.cos(share * math.tau)

        ends = [0, *(own / sum(values) for own in accumulate(values))]
        keys = plot.box.less(left=disc.w).band(24 * len(values)).rows(len(values))
        for n, value in enumerate(values):
            steps = [ends[n] + (ends[n + 1] - ends[n]) * step / 48 for step in range(49)]
            points = [*(at(own, radius) for own in steps), *(at(own, radius / 2 * is_ring) for own in reversed(steps))]
            yield self.canvas.path(
                "M" + "L".join(f"{x:.1f} {y:.1f}" for x, y in points) + "Z", plot.fills[n], plot.inks.ground, 2
            )
            yield self._value(
                at(steps[24], radius * 0.75 if is_ring else radius + 24),
                value,
                plot.on_fills[n] if is_ring else plot.inks.ink,
            )
            yield self._key(keys[n], self.data.categories[n], plot.fills[n])

    def on_axes(self) -> Iterator[str]:
        plot, data, ruler, box = self.plot, self.data, self.canvas.ruler, self.plot.box
        if data.series[1:]:
            widths = [ruler.width(self._name(own.name)) + 30 for own in data.series]
            for own, fill, end, width in zip(data.series, plot.fills, accumulate(widths), widths, strict=False):
                yield self._key(Box(box.centre - sum(widths) / 2 + end - width, box.y, width, 20), own.name, fill)
            box = box.less(top=26)
        lying, stacked = plot.form.endswith("bar"), plot.form.startswith("stacked")
        columns = [[own.values[n] or 0 for own in data.series] for n in range(len(data.categories))]
        reaches = [sum(own for own in column if own * sign > 0) for column in columns for sign in (1, -1)]
        reaches = reaches if stacked else [0, *(own for column in columns for own in column)]
        ticks = [] if plot.value_labels else _ticks(min(reaches), max(reaches))
        low, high = (ticks[0], ticks[-1]) if ticks else (min(reaches) * 1.15, max(reaches) * 1.15)
        marks = [self._name(plot.notation.label(tick), "ctr" if lying else "r") for tick in ticks]
        gutter = min(box.w * 0.36, max(ruler.width(self._name(own)) for own in data.categories)) + 10 if lying else 0
        if lying:
            field = box.less(left=gutter, right=30, top=24 * bool(ticks))
        else:
            scale = max((ruler.width(own) + 10 for own in marks), default=0)
            field = box.less(left=scale, top=10 * bool(ticks), bottom=plot.size * 2.8)

        def at(place: float, value: float) -> Point:
            along, up = place / len(columns), (value - low) / (high - low or 1)
            return (
                (field.x + up * field.w, field.y + along * field.h)
                if lying
                else (field.x + along * field.w, field.bottom - up * field.h)
            )

        for tick, mark in zip(ticks, marks, strict=True):
            x, y = at(0, tick)
            yield self.canvas.path("M{} {}L{} {}".format(x, y, *at(len(columns), tick)), line=plot.inks.rule, width=0.5)
            x, y = (x, y - 8) if lying else (x - 8, y + plot.size * 0.35)
            yield self.canvas.line(x, y, mark.runs, mark.align)
        yield self.canvas.path("M{} {}L{} {}".format(*at(0, 0), *at(len(columns), 0)), line=plot.inks.rule)
        for n in range(0, len(columns), plot.label_every):
            (x, y), width = at(n + 0.5, low), field.w / len(columns) * plot.label_every
            label = Box(box.x, y - 20, gutter - 8, 40) if lying else Box(x - width / 2, y + 6, width, 40)
            yield self.canvas.text(
                label, [self._name(data.categories[n], "r" if lying else "ctr")], "ctr" if lying else "t"
            )
        for index, series in enumerate(data.series):
            known = [(n, value) for n, value in enumerate(series.values) if value is not None]
            if plot.form == "line":
                points = [at(n + 0.5, value) for n, value in known]
                yield self.canvas.path(
                    "M" + "L".join(f"{x:.1f} {y:.1f}" for x, y in points), line=plot.fills[index], width=2.75
                )
                for (x, y), (n, value) in zip(points, known, strict=True):
                    yield self.canvas.shape(
                        Box.around(x, y, 4 * (plot.label_every == 1)), Look(plot.fills[index], preset="ellipse")
                    )
                    yield self._value((x, y + (16 if n in plot.labelled_below else -16)), value, plot.inks.ink)
                continue
            thickness = _BAR_SHARE / (1 if stacked else len(data.series))
            for n, value in known:
                start = n + (1 - _BAR_SHARE) / 2 + index * thickness * (not stacked)
                base = sum(own for own in columns[n][:index] if own * value > 0) * stacked
                (x0, y0), (x1, y1) = at(start, base), at(start + thickness, base + value)
                bar, sign = Box(min(x0, x1), min(y0, y1), abs(x1 - x0), abs(y1 - y0)), math.copysign(1, value)
                yield self.canvas.shape(bar, Look(plot.fills[n if plot.by_category else index]))
                if stacked:
                    yield self._value((bar.centre, bar.middle), value, plot.on_fills[index])
                elif lying:
                    yield self._value((x1 + 5 * sign, bar.middle), value, plot.inks.ink, "l" if sign > 0 else "r")
                else:
                    yield self._value((bar.centre, y1 - 12 * sign), value, plot.inks.ink)


def chart_svg(plot: Plot, canvas: Canvas) -> str:
    chart = _Chart(plot, canvas)
    return "".join(chart.round() if plot.form in ("pie", "doughnut") else chart.on_axes())
