"""Where on a layout text can stand, and on what colours."""

import math
from collections.abc import Sequence
from functools import cached_property, reduce

from PIL import Image, ImageChops, ImageDraw, ImageFilter

from pptgraph.templates.painting import Painting
from pptgraph.themes.colour import Rgb, luminance
from pptgraph.themes.geometry import Box

_CELL = 3
# Steps in a colour channel, of 255: one that can be seen, and one that would disturb reading.
_FAINT, _STRONG = 14, 60
# A clear part that is less than this share of the room wanted is not worth moving to.
_ENOUGH = 0.5


def _edges(image: Image.Image, step: int) -> Image.Image:
    inner = image.crop((0, 0, image.width - 1, image.height - 1))
    beside = [image.crop((x, y, inner.width + x, inner.height + y)) for x, y in ((1, 0), (0, 1))]
    channels = [channel for other in beside for channel in ImageChops.difference(inner, other).split()]
    return reduce(ImageChops.lighter, channels).point(lambda value: 255 * (value > step)).crop((0, 0, *image.size))


def _largest_clear(blocked: Image.Image, within: Box, least_height: float) -> Box:
    """The largest rectangle with no blocked cell, by the histogram method."""
    left, top = max(0, math.floor(within.x / _CELL)), max(0, math.floor(within.y / _CELL))
    right, bottom = (
        min(blocked.width, math.ceil(within.right / _CELL)),
        min(blocked.height, math.ceil(within.bottom / _CELL)),
    )
    cells, heights, best = blocked.tobytes(), [0] * max(0, right - left), Box(0, 0, 0, 0)
    for y in range(top, bottom):
        row = cells[y * blocked.width + left : y * blocked.width + right]
        heights, open_runs = (
            [0 if cell else height + 1 for cell, height in zip(row, heights, strict=False)],
            list[tuple[int, int]](),
        )
        for x, height in enumerate([*heights, 0]):
            start = x
            while open_runs and open_runs[-1][1] >= height:
                start, tall = open_runs.pop()
                if tall * _CELL >= least_height and (x - start) * tall > best.w * best.h:
                    best = Box(left + start, y + 1 - tall, x - start, tall)
            open_runs.append((start, height))
    return Box(*(own * _CELL for own in best)).within(within)


class Space:
    def __init__(self, painting: Painting) -> None:
        self._painting = painting

    @cached_property
    def _obstacles(self) -> list[Image.Image]:
        """From the strictest to the most lenient: any visible edge; strong ones; those of shapes alone."""
        picture, shapes = self._painting.picture, _edges(self._painting.drawn, _FAINT)
        return [
            ImageChops.lighter(_edges(picture, _FAINT), shapes),
            ImageChops.lighter(_edges(picture, _STRONG), shapes),
            shapes,
        ]

    def clear(
        self, wanted: Box, margin: float, also: Sequence[Box] = (), least_height: float = 0, enough: float = _ENOUGH
    ) -> Box | None:
        """The largest part of the box that is free of logos, stripes, artwork and the other boxes."""
        for strictness, edges in enumerate(self._obstacles):
            draw = ImageDraw.Draw(marked := edges.copy())
            for box in (*self._painting.taken, *also):
                draw.rectangle((box.x, box.y, box.x + max(0, box.w), box.y + max(0, box.h)), 255)
            blocked = marked.reduce(_CELL).point(lambda value: 255 * bool(value))
            if reach := round(margin / _CELL):
                blocked = blocked.filter(ImageFilter.MaxFilter(2 * reach + 1))
            found = _largest_clear(blocked, wanted, min(least_height, wanted.h))
            if found.w * found.h > wanted.w * wanted.h * (enough if strictness < 2 else enough / 2):
                return found
        return None

    def calm_share(self, box: Box) -> float:
        """How much of the box its largest part with no visible edge is."""
        found = _largest_clear(self._obstacles[0].reduce(_CELL).point(lambda value: 255 * bool(value)), box, 0)
        return found.w * found.h / (box.w * box.h)

    def grounds(self, box: Box) -> list[Rgb]:
        """The usual colour under the box, then its darkest and lightest but for specks."""
        part = self._painting.picture.crop((round(box.x), round(box.y), round(box.right) + 1, round(box.bottom) + 1))
        data = part.resize((40, 20), Image.Resampling.NEAREST).tobytes()
        colours = sorted(
            ((data[n] / 255, data[n + 1] / 255, data[n + 2] / 255) for n in range(0, len(data), 3)), key=luminance
        )
        return [colours[round(share * (len(colours) - 1))] for share in (0.5, 0.04, 0.96)]
