"""What can be seen of a shape, and whether two shapes differ in it by more than saving a file again explains.

LibreOffice states what was inherited, rounds lengths, resolves colours and fonts, and cuts pictures to their crop.
"""

from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image, ImageChops, ImageStat

from pptgraph.errors import InputError
from pptgraph.pictures import open_picture, shrunk
from pptgraph.templates.markup import EMU_PER_POINT

# The greatest differences that are put down to rounding: in EMU, in shares of a colour's range, in hundredths of a
# point, in 60,000ths of a degree, in shares of a picture's side, and in levels of 255.
_SAME_PLACE = EMU_PER_POINT
_SAME_LINE_WIDTH = EMU_PER_POINT / 10
_SAME_COLOUR = 0.03
_SAME_TYPE_SIZE = 10
_SAME_ANGLE = 30_000
_SAME_CROP = 0.005
_SAME_PIXELS = 4
_FULL_TURN = 21_600_000
_WORKING_SIDE = 512
_THUMBNAIL = (16, 16)


class Tint(NamedTuple):
    """A colour as it is written, and as it is drawn."""

    written: tuple[str, ...]
    rgb: tuple[float, ...]

    def is_like(self, other: "Tint") -> bool:
        """A colour of the theme is still the same when the user has changed the theme."""
        return self.written == other.written or _are_near(self.rgb, other.rgb, _SAME_COLOUR)


class Letters(NamedTuple):
    """The style of a character. What it inherits is None or empty."""

    styles: tuple[object, ...]
    size: int | None
    colour: Tint | None
    typefaces: frozenset[str]
    """Its typeface as it is written, and as it is drawn."""

    def is_like(self, other: "Letters") -> bool:
        if self.size and other.size and abs(self.size - other.size) > _SAME_TYPE_SIZE:
            return False
        if self.typefaces and other.typefaces and self.typefaces.isdisjoint(other.typefaces):
            return False
        if self.colour and other.colour and not self.colour.is_like(other.colour):
            return False
        return self.styles == other.styles


class ShownPicture(NamedTuple):
    """A picture's file, and the shares that are cut off at its left, top, right and bottom."""

    data: bytes
    crop: tuple[float, ...]

    def is_like(self, other: "ShownPicture") -> bool:
        if self.data == other.data:
            return _are_near(self.crop, other.crop, _SAME_CROP)
        try:
            difference = ImageChops.difference(self._thumbnail(), other._thumbnail())
        except (InputError, OSError, ValueError):
            return False
        return max(ImageStat.Stat(difference).mean) <= _SAME_PIXELS

    def _thumbnail(self) -> Image.Image:
        image = shrunk(open_picture(self.data), _WORKING_SIDE, "RGB")
        left, top, right, bottom = self.crop
        shown = (left * image.width, top * image.height, (1 - right) * image.width, (1 - bottom) * image.height)
        return image.resize(_THUMBNAIL, Image.Resampling.BOX, shown)


class Traits(NamedTuple):
    """One shape."""

    text: str
    """Without its white space."""
    letters: list[Letters]
    """One for each character of the text."""
    chart: object
    pictures: list[ShownPicture]
    box: tuple[float, ...] | None
    """None if it is inherited."""
    inherited_box: tuple[float, ...] | None
    angle: int
    preset: str
    line_width: int
    colours: list[Tint | None]

    def is_like(self, original: "Traits") -> bool:
        turn = (self.angle - original.angle) % _FULL_TURN
        return (
            (self.text, self.chart) == (original.text, original.chart)
            and min(turn, _FULL_TURN - turn) <= _SAME_ANGLE
            and (self.preset == original.preset or not (self.preset and original.preset))
            and abs(self.line_width - original.line_width) <= _SAME_LINE_WIDTH
            and self._is_in_place_of(original)
            and are_same_tints(self.colours, original.colours)
            and all(map(Letters.is_like, self.letters, original.letters))
            and len(self.pictures) == len(original.pictures)
            and all(map(ShownPicture.is_like, self.pictures, original.pictures))
        )

    def _is_in_place_of(self, original: "Traits") -> bool:
        """A placeholder that still follows its layout has not been moved, even if the layout's has."""
        old_box = original.box or original.inherited_box
        return self.box is None or old_box is None or _are_near(self.box, old_box, _SAME_PLACE)


def are_same_tints(new: Sequence[Tint | None], old: Sequence[Tint | None]) -> bool:
    if len(new) != len(old):
        return False
    pairs = zip(new, old, strict=True)
    return all(one.is_like(another) if one and another else one is another for one, another in pairs)


def _are_near(first: Sequence[float], second: Sequence[float], tolerance: float) -> bool:
    return all(abs(one - another) <= tolerance for one, another in zip(first, second, strict=False))
