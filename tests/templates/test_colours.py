"""The accent that is taken from a template, and the colours and panels that keep text readable on it."""

import pytest
from PIL import Image
from pptx.util import Pt

from pptgraph.deck.model import Deck
from pptgraph.deck.slides import Cover
from pptgraph.themes.colour import contrast
from tests.decks import opened, parts
from tests.documents import saved
from tests.templates import made
from tests.templates.using import render_on, theme_from

WHITE = (1, 1, 1)
BLACK = (0, 0, 0)


def text_colour(theme, role, slot_name):
    return theme.frames[role].slots[slot_name].colour.rgb(theme.palette)


def shape_names(slide):
    """Without the stamp that one of them may have."""
    return [shape.name.partition(" #")[0] for shape in slide.shapes]


@pytest.fixture(scope="module")
def photograph_theme():
    template = made.starter()
    made.set_background(template.slide_master, made.busy_photograph())
    return theme_from(template)


def test_the_accent_is_the_one_that_the_artwork_shows():
    template = made.starter()
    made.add_block(template.slide_master, (0, 0, 20, 540), "C00000")
    with_own_palette = made.edited(saved(template), {made.THEME_PART: (b"4F81BD", b"2050A0")})

    assert theme_from(with_own_palette).frames["content"].colours.accent.slot == "accent2"


def test_a_palette_that_nobody_chose_gives_way_to_the_colour_of_the_artwork():
    template = made.starter()
    made.add_block(template.slide_master, (0, 0, 20, 540), "0A7D4F")

    assert theme_from(template).frames["content"].colours.accent.fixed == "0A7D4F"


def test_a_covers_photograph_does_not_outvote_the_brands_colour():
    template = made.starter()
    made.add_block(template.slide_master, (660, 20, 30, 30), "C00000")
    made.set_background(template.slide_layouts[0], Image.new("RGB", (720, 540), "#4F81BD"))

    brand_colour = theme_from(template).series[0]

    assert brand_colour == theme_from(template, cover="L3").series[0]
    assert brand_colour != theme_from(made.starter()).series[0]


def test_text_takes_the_colour_that_reads_on_what_it_really_stands_on():
    template = made.starter()
    made.add_block(template.slide_master, (0, 0, 720, 120), "102040")
    navy = (0.06, 0.13, 0.25)

    theme = theme_from(template)

    assert contrast(text_colour(theme, "content", "title"), navy) > 7
    assert contrast(text_colour(theme, "content", "source"), WHITE) > 5


def test_black_text_turns_white_on_a_middle_blue():
    template = made.starter()
    made.add_block(template.slide_master, (0, 0, 720, 540), "3465A4")

    assert text_colour(theme_from(template), "cover", "title") == WHITE


def test_under_a_dark_colour_map_a_weak_accent_is_lightened_and_still_follows_the_theme():
    theme = theme_from(made.dark_with_accent("101860"))

    accent = theme.frames["content"].colours.accent
    assert theme.is_dark
    assert accent.slot == "accent1"
    assert contrast(accent.rgb(theme.palette), BLACK) >= 3
    for xml in parts(render_on(theme), r"ppt/(slides|charts)/\w+\.xml").values():
        assert b"srgbClr" not in xml


def test_on_a_busy_photograph_text_gets_a_panel(photograph_theme):
    cover, *content_slides = opened(render_on(photograph_theme)).slides

    assert shape_names(cover) == ["Panel", "Title", "Subtitle"]
    for slide in content_slides:
        assert shape_names(slide)[:2] == ["Panel", "Panel"]


def test_the_panel_of_a_cover_is_only_as_large_as_its_text(photograph_theme):
    deck = Deck(slides=[Cover(title="Tea")])

    (cover,) = opened(render_on(photograph_theme, deck)).slides

    panel = cover.shapes[0]
    assert panel.name == "Panel"
    assert max(panel.width, panel.height) < Pt(160)
