"""The built-in themes' artwork. A motif fills `zone`, the part of the page that text keeps out of."""

import math
from collections.abc import Iterator

from pptgraph.themes.colour import ACCENT, ACCENTS, INK, PAPER, SECOND, SURFACE, Colour
from pptgraph.themes.geometry import Box, Look, Point
from pptgraph.themes.model import Ornament

Art = Iterator[Ornament]


def _disc(x: float, y: float, radius: float, fill: Colour | None = None, line: Colour | None = None) -> Ornament:
    return Ornament(Box.around(x, y, radius), Look(fill, line, 1.25, "ellipse"))


def _block(box: Box, fill: Colour) -> Ornament:
    return Ornament(box, Look(fill))


def _sector(x: float, y: float, radius: float, degrees: tuple[int, int], fill: Colour) -> Ornament:
    """A slice of a disc, as a polygon whose box holds nothing else and so stays on the page."""
    angles = [math.radians(degree) for degree in range(degrees[0], degrees[1] + 1, 2)]
    points = [(x, y), *((x + radius * math.cos(a), y - radius * math.sin(a)) for a in angles)]
    return _polygon(points, fill=fill)


def _polygon(points: list[Point], fill: Colour | None = None, line: Colour | None = None) -> Ornament:
    xs, ys = zip(*points, strict=True)
    box = Box(min(xs), min(ys), max(xs) - min(xs) or 1, max(ys) - min(ys) or 1)
    fractions = tuple(((x - box.x) / box.w, (y - box.y) / box.h) for x, y in points)
    return Ornament(box, Look(fill, line, 1.25, points=fractions))


def rings(zone: Box) -> Art:
    for share, opacity in ((1.22, 0.16), (0.92, 0.3), (0.62, 0.55)):
        yield _sector(zone.right, zone.bottom, zone.w * share, (90, 180), ACCENT.faded(opacity))
    yield _sector(zone.right, zone.bottom, zone.w * 0.33, (90, 180), ACCENT.shaded(0.45))
    yield _disc(zone.right - zone.w * 0.42, zone.bottom - zone.w * 1.145, zone.w * 0.035, ACCENT.shaded(0.45))


def circuit(zone: Box) -> Art:
    x, y, half = zone.centre, zone.middle, zone.w * 0.2
    for pin in (-2, -1, 0, 1, 2):
        offset, bend = pin * half * 0.36, pin * half * 0.42
        trace = ACCENT.faded(0.75 - 0.2 * abs(pin))
        for side in (-1, 1):
            knee, end = y + side * half * (2.3 - 0.45 * abs(pin)), y + side * zone.h * (0.43 - 0.05 * abs(pin))
            path = [(x + offset, y + side * half), (x + offset, knee), (x + offset + bend, knee + side * abs(bend))]
            yield _polygon([*path, (x + offset + bend, end)], line=trace)
            yield _disc(x + offset + bend, end + side * 4, 4, line=trace)
        yield _polygon([(x + half, y + offset), (zone.right, y + offset)], line=trace)
        stub = x - half * (1.9 - 0.25 * abs(pin))
        yield _polygon([(x - half, y + offset), (stub, y + offset)], line=trace)
        yield _disc(stub, y + offset, 3.5, ACCENT)
    yield Ornament(Box.around(x, y, half), Look(SURFACE, ACCENT, 1.5, "snip1Rect", half * 0.3))
    yield Ornament(Box.around(x, y, half * 0.52), Look(ACCENT, preset="snip1Rect", corner=half * 0.2))


def arches(zone: Box) -> Art:
    yield _block(zone, ACCENT)
    yield _disc(zone.x + zone.w * 0.64, zone.h * 0.26, zone.w * 0.17, SECOND)
    top = zone.h * 0.72
    for share, fill in ((0.4, SURFACE), (0.29, SECOND), (0.18, ACCENT.shaded(-0.4))):
        radius = zone.w * share
        yield _sector(zone.centre, top, radius, (0, 180), fill)
        yield _block(Box(zone.centre - radius, top - 0.5, 2 * radius, zone.bottom - top + 0.5), fill)


def bell_curves(zone: Box) -> Art:
    yield _block(zone, ACCENT)
    plot = zone.less(zone.w * 0.12, zone.h * 0.27, zone.w * 0.12, zone.h * 0.27)
    for row in plot.rows(4):
        yield _block(row.first(h=0.75), PAPER.faded(0.18))
    for peak, spread, height, fill in ((0.4, 0.13, 0.92, PAPER.faded(0.3)), (0.63, 0.12, 0.6, SECOND.faded(0.85))):
        curve = [(n / 60, height * math.exp(-(((n / 60 - peak) / spread) ** 2) / 2)) for n in range(61)]
        yield _polygon([(plot.x + t * plot.w, plot.bottom - v * plot.h) for t, v in [(0, 0), *curve, (1, 0)]], fill)
    yield _polygon([(plot.x, plot.y - 14), (plot.x, plot.bottom), (plot.right, plot.bottom)], line=PAPER)


def dots(zone: Box) -> Art:
    step = zone.w / 6.5
    for row in range(5):
        for column in range(5):
            x, y = zone.x + step * (column + 0.8), zone.middle + step * (row - 2)
            yield _disc(x, y, step * 0.42, ACCENT) if (row, column) == (1, 3) else _disc(x, y, step * 0.07, INK)


def lanterns(zone: Box) -> Art:
    for share, opacity in ((1.0, 0.1), (0.72, 0.14), (0.44, 0.2)):
        yield _sector(zone.right, zone.bottom, zone.w * share * 0.8, (90, 180), SECOND.faded(opacity))
    for across, down, share in ((0.32, 0.25, 0.15), (0.68, 0.42, 0.21)):
        x, y, radius = zone.x + zone.w * across, zone.h * down, zone.w * share
        yield _block(Box(x - 0.75, 0, 1.5, y + radius * 1.3), SECOND)
        yield _block(Box(x - radius * 0.36, y - radius * 0.96, radius * 0.72, radius * 1.92), SECOND)
        for width in (1, 0.68, 0.28):
            body = Box(x - radius * width, y - radius * 0.82, 2 * radius * width, radius * 1.64)
            yield Ornament(body, Look(ACCENTS[2], SECOND, 1.25, "ellipse"))
        yield Ornament(Box.around(x, y + radius * 1.25, radius * 0.13), Look(SECOND, preset="diamond"))
        for strand in (-1, 0, 1):
            yield _block(Box(x + strand * radius * 0.08 - 0.75, y + radius * 1.3, 1.5, radius * 0.65), SECOND)


def no_trim(page: Box) -> Art:
    yield from ()


def edge_tab(page: Box) -> Art:
    yield _block(Box(0, 50, 8, 34), ACCENT)


def corner_trace(page: Box) -> Art:
    right = page.right
    yield _polygon([(right - 150, 16), (right - 44, 16), (right - 18, 42), (right - 18, 110)], line=ACCENT.faded(0.5))
    yield _disc(right - 150, 16, 3, ACCENT)


def corner_arch(page: Box) -> Art:
    yield _sector(page.right, 0, 46, (180, 270), SECOND)
    yield _sector(page.right, 0, 28, (180, 270), ACCENT)


def top_band(page: Box) -> Art:
    yield _block(page.first(h=10), ACCENT)
    yield _block(page.first(h=10).last(w=page.w * 0.14), SECOND)


def gilt_foot(page: Box) -> Art:
    yield _block(page.last(h=11), SECOND)
    yield _block(page.last(h=8), ACCENT)
