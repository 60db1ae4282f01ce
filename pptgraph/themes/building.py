"""From a named theme, a design over it and a brand over that, to the `Theme` that a deck is laid out on."""

import threading
from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from typing import Any, Literal, TypeVar

from cachetools import LRUCache, cached

from pptgraph.pictures import from_data_uri
from pptgraph.text import has_cjk
from pptgraph.themes import choices
from pptgraph.themes.builtin import named_theme
from pptgraph.themes.colour import SURFACE
from pptgraph.themes.design import Brand, Design
from pptgraph.themes.frames import FrameBuilder
from pptgraph.themes.geometry import Box
from pptgraph.themes.logos import Logo, study_logo
from pptgraph.themes.model import DESIGN_HEIGHT, Font, Theme
from pptgraph.themes.schemes import Scheme, derived_scheme

WIDESCREEN = (960.0, 540.0)
"""The width and height of PowerPoint's 16:9 page, in points."""
PageSize = Literal["16:9", "4:3"]
PAGE_SIZES: dict[PageSize, tuple[float, float]] = {"16:9": WIDESCREEN, "4:3": (720.0, 540.0)}

# Words in the English names of fonts that have Chinese, Japanese or Korean characters.
_EAST_ASIAN_FONT_WORDS = {
    *("cjk", "sc", "tc", "jp", "kr", "han", "yahei", "jhenghei", "simsun", "simhei", "kaiti", "fangsong", "dengxian"),
    *("pingfang", "puhuiti", "misans", "mingliu", "pmingliu", "meiryo", "yu", "mincho", "hiragino", "malgun", "batang"),
}
# The page asks for every named theme each time that it is drawn, and a motif has thousands of points.
_THEMES_CACHED = 32

T = TypeVar("T")


@cache
def theme_named(name: str, size: tuple[float, float] = WIDESCREEN) -> Theme:
    """The named theme as it is, on a page of this width and height in points. Raises InputError if there is none."""
    return build_theme(name, size)


def _look_key(
    name: str, size: tuple[float, float] = WIDESCREEN, design: Design | None = None, brand: Brand | None = None
) -> tuple[object, ...]:
    return name, size, design and design.model_dump_json(), brand and brand.model_dump_json()


@cached(LRUCache(_THEMES_CACHED), key=_look_key, lock=threading.Lock())
def build_theme(
    name: str, size: tuple[float, float] = WIDESCREEN, design: Design | None = None, brand: Brand | None = None
) -> Theme:
    """The brand's logo must be a `data:` URI. Raises InputError if no theme has the name."""
    named = named_theme(name)
    design = named.design.under(design or Design())
    brand = brand or Brand()
    logo = study_logo(from_data_uri(brand.logo.file)) if brand.logo else None
    scheme = _scheme(named.scheme, design, brand, logo)
    pairing = _chosen(choices.TYPES, design.type)
    card, card_edge, table_header = _chosen(choices.SURFACES, design.surfaces)
    width, height = size
    frames = FrameBuilder(
        page=Box(0, 0, width * DESIGN_HEIGHT / height, DESIGN_HEIGHT),
        scheme=scheme,
        title_style=_chosen(choices.TITLES, design.title),
        cover_style=_chosen(choices.COVERS, design.cover),
        motif=_chosen(choices.MOTIFS, design.motif),
        bold_titles=pairing.has_bold_titles,
        logo=logo,
        footer=brand.footer,
    )
    return Theme(
        name=name.lower(),
        palette=scheme.palette,
        heading_font=_font(pairing.heading, brand.font or design.heading_font),
        body_font=_font(pairing.body, brand.font or design.body_font),
        card=replace(card, line=scheme.page.rule) if card.line == SURFACE else card,
        card_edge=card_edge,
        table_header=table_header,
        emphasis_colours=scheme.emphasis,
        subdued_colour=scheme.subdued,
        frames=frames.build(),
        size=size,
        series=scheme.series,
        footer=brand.footer,
    )


def _chosen(options: Mapping[Any, choices.Choice[T]], name: str | None) -> T:
    return options[name].value


def _scheme(named: Scheme, design: Design, brand: Brand, logo: Logo | None) -> Scheme:
    paper = _chosen(choices.PAPERS, design.paper or named.paper)
    logo_colours = [logo.colour] if logo and logo.colour else []
    colours = brand.colors or logo_colours or design.colors
    if not colours and design.palette:
        on_light, on_dark = _chosen(choices.PALETTES, design.palette)
        colours = (on_dark if paper == "dark" else on_light).split()
    if not colours and paper == named.paper:
        return named
    colours = colours or [named.palette["accent1"], named.palette["accent2"]]
    return derived_scheme([colour.removeprefix("#") for colour in colours], paper)


def _font(usual: Font, name: str) -> Font:
    """A font that has only Latin letters leaves Chinese characters to the usual one."""
    if not name:
        return usual
    is_east_asian = has_cjk(name) or not _EAST_ASIAN_FONT_WORDS.isdisjoint(name.lower().split())
    return usual._replace(latin=name, east_asian=name if is_east_asian else usual.east_asian)
