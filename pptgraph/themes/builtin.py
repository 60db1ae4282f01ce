"""The six built-in themes."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from pptgraph.errors import InputError
from pptgraph.themes import art
from pptgraph.themes.colour import ACCENT, ACCENTS, INK, MUTED, PAPER, SECOND, SURFACE, Colour
from pptgraph.themes.frames import build_frames
from pptgraph.themes.geometry import Box, Look
from pptgraph.themes.model import DESIGN_HEIGHT, Font, Inks, Theme

WIDESCREEN = (960.0, 540.0)
_SLOTS = [colour.slot for colour in (PAPER, INK, SURFACE, MUTED, *ACCENTS)]
_YAHEI = "Microsoft YaHei"
_ARIAL = Font("Arial", _YAHEI)

_LIGHT = Inks(PAPER, INK, MUTED, ACCENT, SURFACE.shaded(-0.12))
_DARK = Inks(PAPER, INK, MUTED, ACCENT, SURFACE.shaded(0.14))
_ON_INK = Inks(INK, PAPER, SURFACE.shaded(-0.12), ACCENT.shaded(0.45), MUTED)
_ON_ACCENT = Inks(ACCENT, PAPER, PAPER, PAPER, PAPER.faded(0.4))


@dataclass(frozen=True, kw_only=True)
class _Design:
    suits: str
    colours: str  # in the order of _SLOTS
    heading: Font = _ARIAL
    body: Font = _ARIAL
    bold_titles: bool = True
    card: Look
    plain: Inks = _LIGHT
    display: Inks
    strong: Inks
    soft: Colour
    motif: Callable[[Box], art.Art]
    trim: Callable[[Box], art.Art]


_DESIGNS = {
    "business": _Design(
        suits="corporate, formal, reports, pitches",
        colours="FFFFFF 0F1D3D F0F3F9 4D5873 1D5BD6 0E8F8A E39A1B 7A5AD8 D1495B 8793AB",
        card=Look(SURFACE, preset="roundRect", corner=6),
        display=_ON_INK,
        strong=_ON_INK,
        soft=ACCENT.shaded(0.65),
        motif=art.rings,
        trim=art.edge_tab,
    ),
    "tech": _Design(
        suits="dark, technology, futuristic",
        colours="0C121B F1F5F9 172230 A5B3C4 3DDCB0 5AA9FF F5C451 B69CFF FF8A80 8496AB",
        card=Look(SURFACE, SURFACE.shaded(0.14), preset="snip1Rect", corner=14),
        plain=_DARK,
        display=Inks(PAPER.shaded(-0.4), INK, MUTED, ACCENT, SURFACE.shaded(0.14)),
        strong=_ON_ACCENT,
        soft=SURFACE.shaded(0.22),
        motif=art.circuit,
        trim=art.corner_trace,
    ),
    "editorial": _Design(
        suits="warm, storytelling, culture, lifestyle",
        colours="FBF6EE 2A1E17 F2E8D8 66564A A93A20 E0A23C 4F6F52 35607A 8A5A7A A39382",
        heading=Font("Cambria", "STZhongsong"),
        body=Font("Calibri", _YAHEI),
        card=Look(SURFACE, preset="roundRect", corner=16),
        display=_LIGHT,
        strong=Inks(ACCENT.shaded(-0.3), PAPER, SURFACE, SECOND.shaded(0.4), PAPER.faded(0.4)),
        soft=SURFACE.shaded(-0.18),
        motif=art.arches,
        trim=art.corner_arch,
    ),
    "academic": _Design(
        suits="research, lectures, thesis defences",
        colours="FFFFFF 1B2523 F1F5F3 4E5D59 14574A C9A44C 3C6E9F 9A3F3F 6B5B95 8A9A95",
        heading=Font("Times New Roman", "SimSun"),
        card=Look(SURFACE, SURFACE.shaded(-0.15), 0.75),
        display=Inks(SURFACE, INK, MUTED, ACCENT, SURFACE.shaded(-0.15)),
        strong=_ON_ACCENT,
        soft=SURFACE.shaded(-0.22),
        motif=art.bell_curves,
        trim=art.top_band,
    ),
    "minimal": _Design(
        suits="plain, clean, black and white, design",
        colours="FFFFFF 141414 F4F4F4 595959 CC3D00 2B2B2B 8C8C8C 2F6F8F C9A227 BDBDBD",
        heading=Font("Arial", "DengXian"),
        body=Font("Arial", "DengXian"),
        bold_titles=False,
        card=Look(line=SURFACE.shaded(-0.2), line_width=0.75),
        display=_LIGHT,
        strong=_ON_INK,
        soft=SURFACE.shaded(-0.15),
        motif=art.dots,
        trim=art.no_trim,
    ),
    "festive": _Design(
        suits="red and gold, Chinese festivals, celebrations, annual parties",
        colours="FFFAF2 38130F FCEEDB 6E4A40 AE1519 F2C66D DB3A2A 2F6B5A 8A5A2B B59A85",
        heading=Font("Cambria", "KaiTi"),
        card=Look(SURFACE, SECOND, preset="round2DiagRect", corner=18),
        display=Inks(ACCENT, SECOND.shaded(0.55), PAPER, SECOND.shaded(0.15), SECOND.faded(0.45)),
        strong=Inks(ACCENT, PAPER, PAPER, SECOND.shaded(0.15), SECOND.faded(0.45)),
        soft=SECOND,
        motif=art.lanterns,
        trim=art.gilt_foot,
    ),
}
THEMES = {name: design.suits for name, design in _DESIGNS.items()}


@cache
def theme_named(name: str, size: tuple[float, float] = WIDESCREEN) -> Theme:
    """A built-in theme on a page of `size` points."""
    design = _DESIGNS.get(name.lower())
    if design is None:
        raise InputError(f"There is no theme {name[:40]!r}. Choose from: {', '.join(THEMES)}.")
    page = Box(0, 0, size[0] * DESIGN_HEIGHT / size[1], DESIGN_HEIGHT)
    return Theme(
        name=name.lower(),
        palette=dict(zip(_SLOTS, design.colours.split(), strict=True)),
        heading_font=design.heading,
        body_font=design.body,
        card=design.card,
        strong=design.strong,
        soft=design.soft,
        frames=build_frames(page, design.plain, design.display, design.motif, design.trim, design.bold_titles),
        size=size,
    )


_IN_CHINESE = {
    "商务": "business",
    "深色": "tech",
    "科技": "tech",
    "文艺": "editorial",
    "学术": "academic",
    "极简": "minimal",
    "简约": "minimal",
    "喜庆": "festive",
}


def theme_meant(word: str) -> str | None:
    """By its name, or by a word for what it suits, such as "dark"."""
    wanted = _IN_CHINESE.get(word, word.lower().removesuffix(" theme"))
    return next((name for name, suits in THEMES.items() if wanted in (name, *suits.split(", "))), None)
