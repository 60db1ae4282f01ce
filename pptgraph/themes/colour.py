"""Colours that refer to the theme, so that changing the theme in PowerPoint restyles the deck."""

import colorsys
from collections.abc import Mapping
from dataclasses import dataclass, replace

Rgb = tuple[float, float, float]


@dataclass(frozen=True)
class Colour:
    """A theme slot, lighter (up to 1) or darker (down to -1) as in PowerPoint's palette."""

    slot: str
    brightness: float = 0
    opacity: float = 1

    def shaded(self, brightness: float) -> "Colour":
        return replace(self, brightness=brightness)

    def faded(self, opacity: float) -> "Colour":
        return replace(self, opacity=opacity)

    def rgb(self, palette: Mapping[str, str]) -> Rgb:
        hue, light, saturation = colorsys.rgb_to_hls(*(byte / 255 for byte in bytes.fromhex(palette[self.slot])))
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
