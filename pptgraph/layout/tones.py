"""The colours that carry a meaning, in shades that read well on one background."""

import math
from dataclasses import dataclass

from pptgraph.themes.colour import TEXT_CONTRAST, Colour, is_light, readable_shade
from pptgraph.themes.model import ColourSet, Theme

# Good, bad and doubtful keep their hues in every theme, and so are not among its colours.
_ON_LIGHT = {"good": Colour("#1B7A4B"), "bad": Colour("#B8182B"), "warning": Colour("#9A5B00")}
_ON_DARK = {"good": Colour("#4ADE9B"), "bad": Colour("#FF8A8A"), "warning": Colour("#F5C451")}
_NEUTRAL_BRIGHTNESS_ON_LIGHT = 0.66
_NEUTRAL_BRIGHTNESS_ON_DARK = -0.5
_TINT_OPACITY = 0.12
_MAX_DISTANCE_OF_LIKE_COLOURS = 0.22


@dataclass(frozen=True)
class Tones:
    """`good`, `bad`, `warning` and `accent` are dark enough for small text, and for text on them as a fill."""

    good: Colour
    bad: Colour
    warning: Colour
    accent: Colour
    neutral: Colour
    """A grey fill for what recedes, such as the bars beside a highlighted one."""
    tint: Colour
    """A faint wash of the accent, behind a highlighted row or region."""
    is_accent_like_bad: bool = False
    """The accent is so red that a value in it would be read as a loss."""


def tones_on(colours: ColourSet, theme: Theme) -> Tones:
    ground = colours.ground.rgb(theme.palette)

    def readable(colour: Colour) -> Colour:
        return readable_shade(colour, theme.palette, [ground], TEXT_CONTRAST)

    hues = _ON_LIGHT if is_light(ground) else _ON_DARK
    neutral_brightness = _NEUTRAL_BRIGHTNESS_ON_LIGHT if is_light(ground) else _NEUTRAL_BRIGHTNESS_ON_DARK
    distance_from_bad = math.dist(colours.accent.rgb(theme.palette), hues["bad"].rgb(theme.palette))
    return Tones(
        good=readable(hues["good"]),
        bad=readable(hues["bad"]),
        warning=readable(hues["warning"]),
        accent=readable(colours.accent),
        neutral=colours.muted.shaded(neutral_brightness),
        tint=colours.accent.faded(_TINT_OPACITY),
        is_accent_like_bad=distance_from_bad < _MAX_DISTANCE_OF_LIKE_COLOURS,
    )
