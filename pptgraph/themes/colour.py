"""Colours that refer to the theme, so that changing the theme in PowerPoint restyles the deck."""

import colorsys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

Rgb = tuple[float, float, float]
TEXT_CONTRAST, LARGE_CONTRAST = 4.5, 3.2


@dataclass(frozen=True)
class Colour:
    """A theme slot or "#RRGGBB", lighter (up to 1) or darker (down to -1) as in PowerPoint's palette."""

    slot: str
    brightness: float = 0
    opacity: float = 1

    def shaded(self, brightness: float) -> "Colour":
        return replace(self, brightness=brightness)

    def faded(self, opacity: float) -> "Colour":
        return replace(self, opacity=opacity)

    @property
    def fixed(self) -> str:
        """The hex digits of a colour that a template names outright."""
        return self.slot[1:] if self.slot.startswith("#") else ""

    def rgb(self, palette: Mapping[str, str]) -> Rgb:
        hue, light, saturation = colorsys.rgb_to_hls(
            *(byte / 255 for byte in bytes.fromhex(self.fixed or palette[self.slot]))
        )
        return colorsys.hls_to_rgb(hue, light * (1 - abs(self.brightness)) + max(self.brightness, 0), saturation)


PAPER, INK, SURFACE, MUTED = Colour("bg1"), Colour("tx1"), Colour("bg2"), Colour("tx2")
ACCENTS = tuple(Colour(f"accent{n}") for n in range(1, 7))
ACCENT, SECOND = ACCENTS[:2]


def luminance(colour: Rgb) -> float:
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in colour)
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


def contrast(one: Rgb, other: Rgb) -> float:
    """The WCAG ratio, from 1 to 21."""
    dark, light = sorted((luminance(one), luminance(other)))
    return (light + 0.05) / (dark + 0.05)


def hex_of(colour: Rgb) -> str:
    return bytes(round(255 * min(1, max(0, part))) for part in colour).hex().upper()


def readable(colour: Colour, palette: Mapping[str, str], grounds: Sequence[Rgb], ratio: float) -> Colour:
    """The colour, or its nearest shade that has this contrast with every ground; or else its best one."""

    def weakest(shade: Colour) -> float:
        return min(contrast(shade.rgb(palette), ground) for ground in grounds)

    shades = [
        colour,
        *sorted(
            (colour.shaded(n / 20) for n in range(-20, 21)), key=lambda own: abs(own.brightness - colour.brightness)
        ),
    ]
    return next((shade for shade in shades if weakest(shade) >= ratio), max(shades, key=weakest))


def text_on(fill: Colour, palette: Mapping[str, str], ratio: float) -> Colour:
    """The paper's colour if it has this contrast with the fill, which looks cleaner; or else what reads best."""
    ground = fill.rgb(palette)
    if contrast(PAPER.rgb(palette), ground) >= ratio:
        return PAPER
    return readable(
        max((PAPER, INK), key=lambda own: contrast(own.rgb(palette), ground)), palette, [ground], TEXT_CONTRAST
    )
