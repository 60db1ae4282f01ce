"""A rough picture of a layout with no text on it, one pixel to a design point. It needs no office suite."""

import io
import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from PIL import Image, ImageChops, ImageDraw, ImageOps

from pptgraph.templates.outlines import RECTANGLE, outline_of
from pptgraph.templates.placeholders import box_of
from pptgraph.templates.scheme import Rgba, Scheme, find, first, tag_of
from pptgraph.themes.geometry import Box, Point

_FILLS = "a:noFill|a:solidFill|a:gradFill|a:blipFill|a:pattFill|a:grpFill"
# A picture or shape that covers this share of the page is a background, and a smaller picture is a logo.
_BACKGROUND, _LOGO = 0.6, 0.12
_UNKNOWN: Rgba = (0.5, 0.5, 0.5, 1)
Size = tuple[int, int]
Move = Callable[[Point], Point]


def _bytes(colour: Rgba) -> tuple[int, ...]:
    return tuple(round(255 * min(1, max(0, part))) for part in colour)


def _mover(transform: Any, box: Box, outer: Move) -> Move:
    """From fractions of a shape's box to the page."""
    angle = math.radians(int(transform.get("rot", 0)) / 60_000)
    across, down = (-1 if transform.get(name) in ("1", "true") else 1 for name in ("flipH", "flipV"))

    def move(point: Point) -> Point:
        x, y = (point[0] - 0.5) * box.w * across, (point[1] - 0.5) * box.h * down
        return outer(
            (
                box.centre + x * math.cos(angle) - y * math.sin(angle),
                box.middle + x * math.sin(angle) + y * math.cos(angle),
            )
        )

    return move


class Painting:
    """`picture` is all of it; `drawn` has the shapes alone, with a plain colour for any background.

    `taken` are the boxes of logos and fixed text, which are kept clear whatever their colour.
    """

    def __init__(self, layout: Any, scheme: Scheme, page: Box, scale: float) -> None:
        self._scheme, self._scale, self._size = scheme, scale, (round(page.w), round(page.h))
        self.picture, self.taken = Image.new("RGB", self._size, "white"), list[Box]()
        owners = [layout, layout.slide_master]
        for owner in [own for own in owners if find(own.element, "p:cSld/p:bg")][:1]:
            background = first(owner.element, "p:cSld/p:bg/*")
            fill = self._styled(background, self._size) if tag_of(background) == "bgRef" else None
            if fill := fill or self._fill(first(background, _FILLS), owner.part, self._size):
                self.picture.paste(fill, mask=fill)
        self._background, self.drawn = self.picture.copy(), self._plain(self.picture)
        for owner in reversed(owners[: 1 if layout.element.get("showMasterSp") in ("0", "false") else 2]):
            for shape, move in self._shapes(first(owner.element, "p:cSld/p:spTree"), lambda point: point):
                self._paint(shape, move, owner.part)

    def cover(self, box: Box, colour: Rgba) -> None:
        for image in (self.picture, self.drawn):
            ImageDraw.Draw(image, "RGBA").rectangle((box.x, box.y, box.right, box.bottom), _bytes(colour))

    def _plain(self, image: Image.Image) -> Image.Image:
        return image.resize((1, 1), Image.Resampling.BOX).resize(image.size)

    def _shapes(self, group: Any, outer: Move) -> Iterator[tuple[Any, Move]]:
        for shape in find(group, "*[not(*/p:nvPr/p:ph)][not(*/p:cNvPr/@hidden='1')]"):
            if (transform := first(shape, "p:spPr/a:xfrm|p:grpSpPr/a:xfrm|p:xfrm")) is None:
                if tag_of(shape) == "grpSp":
                    yield from self._shapes(shape, outer)
                continue
            move = _mover(transform, box_of(transform, self._scale), outer)
            if tag_of(shape) != "grpSp":
                yield shape, move
                continue
            paths = ("a:chOff/@x", "a:chOff/@y", "a:chExt/@cx", "a:chExt/@cy")
            inner = Box(*(int(first(transform, path) or 0) * self._scale for path in paths))

            def within(point: Point, move: Move = move, inner: Box = inner) -> Point:
                return move(((point[0] - inner.x) / (inner.w or 1), (point[1] - inner.y) / (inner.h or 1)))

            yield from self._shapes(shape, within)

    def _styled(self, reference: Any, size: Size) -> Image.Image | None:
        """The theme's fill that a shape or background refers to."""
        index = int(reference.get("idx", 0)) if reference is not None else 0
        styles = find(self._scheme.theme, f".//a:{'bgFill' if index > 1000 else 'fill'}StyleLst/*")
        if not 0 < index % 1000 <= len(styles) or not len(reference):
            return None
        return self._fill(styles[index % 1000 - 1], self._scheme.part, size, self._scheme.rgba(reference[0]))

    def _fill(self, fill: Any, part: Any, size: Size, given: Rgba = _UNKNOWN) -> Image.Image | None:
        if fill is None or tag_of(fill) == "noFill":
            return None
        if tag_of(fill) == "blipFill":
            return self._photo(fill, part, size, given)
        stops = sorted(find(fill, "a:gsLst/a:gs"), key=lambda stop: float(stop.get("pos").rstrip("%")))
        colours = [stop[0] for stop in stops] or find(fill, "self::a:solidFill/*|a:bgClr/*")
        if not (
            painted := [
                Image.new("RGBA", size, _bytes(self._scheme.rgba(own, given))) for own in colours[:1] + colours[1:][-1:]
            ]
        ):
            return None
        if len(painted) == 1:
            return painted[0]
        if find(fill, "a:path"):
            return Image.composite(painted[1], painted[0], Image.radial_gradient("L").resize(size))
        angle = math.radians(int(first(fill, "a:lin/@ang") or 0) / 60_000)
        reach = abs(math.cos(angle)) + abs(math.sin(angle))
        ramp = Image.new("L", (16, 16))
        ramp.putdata(
            [
                127.5 + 17 * ((x - 7.5) * math.cos(angle) + (y - 7.5) * math.sin(angle)) / reach
                for y in range(16)
                for x in range(16)
            ]
        )
        return Image.composite(painted[1], painted[0], ramp.resize(size, Image.Resampling.BILINEAR))

    def _photo(self, fill: Any, part: Any, size: Size, given: Rgba) -> Image.Image | None:
        """None for a picture that cannot be drawn here, such as a metafile."""
        with suppress(OSError, KeyError, ValueError, Image.DecompressionBombError):
            data = part.related_part(first(fill, "a:blip/@r:embed")).blob
            image: Image.Image = Image.open(io.BytesIO(data), formats=("PNG", "JPEG", "GIF", "BMP", "TIFF"))
            left, top, right, bottom = (int(first(fill, f"a:srcRect/@{side}") or 0) / 100_000 for side in "ltrb")
            image.thumbnail((1600, 1600))
            cut = (left * image.width, top * image.height, (1 - right) * image.width, (1 - bottom) * image.height)
            image = image.convert("RGBA").crop(cut).resize(size)
            alpha = image.getchannel("A")
            if len(tones := find(fill, "a:blip/a:duotone/*")) == 2:
                dark, light = (_bytes(self._scheme.rgba(own, given))[:3] for own in tones)
                image = ImageOps.colorize(image.convert("L"), dark, light)
            opacity = int(first(fill, "a:blip/a:alphaModFix/@amt") or 100_000) / 100_000
            image.putalpha(alpha.point(lambda value: value * opacity))
            return image
        return None

    def _paint(self, shape: Any, move: Move, part: Any) -> None:
        properties, (xs, ys) = first(shape, "p:spPr"), zip(*map(move, RECTANGLE), strict=True)
        box = Box(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))
        share, corner = box.w * box.h / math.prod(self._size), (round(box.x), round(box.y))
        size = (max(1, round(box.w)), max(1, round(box.h)))
        if share > 12:
            return
        fill = first(shape, "p:blipFill") if tag_of(shape) == "pic" else first(properties, _FILLS)
        if fill is not None and tag_of(fill) == "grpFill":
            fill = first(
                first(shape, "ancestor::p:grpSp[p:grpSpPr/a:solidFill|p:grpSpPr/a:gradFill][1]/p:grpSpPr"), _FILLS
            )
        paint: Image.Image | None
        if shape.get("useBgFill") in ("1", "true"):
            paint = self._background.convert("RGBA").crop((*corner, corner[0] + size[0], corner[1] + size[1]))
        else:
            paint = (
                self._styled(first(shape, "p:style/a:fillRef"), size) if fill is None else self._fill(fill, part, size)
            )
        is_picture = tag_of(shape) in ("pic", "graphicFrame")
        if (is_picture and share < (_LOGO if paint else _BACKGROUND)) or first(
            shape, "p:txBody[normalize-space()]"
        ) is not None:
            self.taken += [box] * (0 < share < _BACKGROUND)
        polygons = [list(map(move, own)) for own in outline_of(properties, size[0] / size[1])]
        if paint:
            mask = Image.new("1", size)
            for polygon in (own for own in polygons if len(own) > 2):
                ImageDraw.Draw(one := Image.new("1", size)).polygon(
                    [(x - corner[0], y - corner[1]) for x, y in polygon], 1
                )
                mask = ImageChops.logical_xor(mask, one)
            cover = ImageChops.multiply(mask.convert("L"), paint.getchannel("A"))
            self.picture.paste(paint, corner, cover)
            self.drawn.paste(self._plain(paint) if share > _BACKGROUND else paint, corner, cover)
        stroke = first(properties, "a:ln/a:solidFill/*|a:ln/a:gradFill//a:gs/*")
        stroke = first(shape, "p:style/a:lnRef[@idx!='0']/*") if stroke is None else stroke
        if stroke is not None and not find(properties, "a:ln/a:noFill"):
            width = max(1, round(int(first(properties, "a:ln/@w") or 0) * self._scale))
            closed = not find(properties, "a:custGeom") or bool(find(properties, "a:custGeom//a:close"))
            for image in (self.picture, self.drawn):
                for polygon in polygons:
                    ImageDraw.Draw(image, "RGBA").line(
                        polygon + polygon[:closed], _bytes(self._scheme.rgba(stroke)), width
                    )
