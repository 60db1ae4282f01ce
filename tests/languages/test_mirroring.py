"""A deck that runs from right to left mirrors one that does not, but for what must keep its direction."""

import random
from dataclasses import replace

import pytest
from lxml import etree

from pptgraph.blocks.catalogue import CHOICES
from pptgraph.composition.pages import lay_out
from pptgraph.deck.model import Deck
from pptgraph.layout.connector import Connector, middle_of
from pptgraph.layout.grid import Grid
from pptgraph.layout.group import Group, ungrouped
from pptgraph.layout.mirroring import mirrored
from pptgraph.layout.placed import Shape
from pptgraph.layout.plot import Plot
from pptgraph.layout.plot_geometry import spots_of
from pptgraph.rendering.pptx import render_pptx
from pptgraph.rendering.svg import page_svg
from pptgraph.themes.building import theme_named
from pptgraph.themes.builtin import THEMES
from pptgraph.themes.geometry import Box
from pptgraph.themes.languages import theme_for_drawing
from pptgraph.themes.model import PlacedLogo
from tests.blocks.samples import slides_for
from tests.decks import opened
from tests.languages.decks import deck_in
from tests.layout.checks import overlaps, shapes_named
from tests.layout.pages import BUSINESS
from tests.templates.made import add_logo, starter
from tests.templates.using import theme_from

# It has no catalogue, so its fixed words take the same room as in English.
YIDDISH = "yi"


def boxes_of(shapes):
    return [pytest.approx(tuple(shape.box), abs=1e-6) for shape in ungrouped(shapes)]


def page_with(kind, language, theme=BUSINESS):
    deck = deck_in(language)
    slide = next(slide for slide in deck.slides if kind in [block.kind for block in getattr(slide, "blocks", [])])
    (page,) = lay_out(deck.copy_with(slides=[slide]), theme)
    return page


@pytest.mark.parametrize("name", CHOICES)
def test_any_block_mirrored_takes_the_same_room_and_keeps_its_connectors_glued(name):
    chance = random.Random(name)
    slide = chance.choice(slides_for(name, "en"))
    theme = theme_named(chance.choice(sorted(THEMES)))
    usual, *_ = lay_out(Deck(slides=[slide]), theme)
    turned, *_ = lay_out(Deck(slides=[slide], language=YIDDISH), theme)

    pairs = list(zip(ungrouped(usual.shapes), ungrouped(turned.shapes), strict=True))
    assert [one.box[1:] for one, _ in pairs] == [pytest.approx(other.box[1:]) for _, other in pairs]
    assert turned.shapes[0].box.right == pytest.approx(theme.page.w - usual.shapes[0].box.x)
    assert overlaps(turned) == overlaps(usual)
    assert boxes_of(mirrored(mirrored(usual.shapes, 100), 100)) == [shape.box for shape, _ in pairs]
    for group in (shape for shape in turned.shapes if isinstance(shape, Group)):
        boxes = {shape.key: shape.box for shape in group.shapes if isinstance(shape, Shape)}
        for line in (shape for shape in group.shapes if isinstance(shape, Connector)):
            assert line.points[-1] == pytest.approx(middle_of(boxes[line.end.key], line.end.side), abs=0.5)


@pytest.mark.parametrize("name", THEMES)
def test_a_themes_artwork_slots_and_logo_change_sides(name):
    theme = theme_named(name)
    logo = PlacedLogo(Box(10, 20, 30, 40), b"picture")
    theme = replace(theme, frames={role: replace(frame, logo=logo) for role, frame in theme.frames.items()})
    for role, turned in theme_for_drawing(theme, "he").frames.items():
        frame = theme.frames[role]
        assert turned.logo == PlacedLogo(Box(920, 20, 30, 40), b"picture")
        for usual, other in zip(
            [*frame.art, *frame.slots.values()], [*turned.art, *turned.slots.values()], strict=True
        ):
            assert other.box.right == pytest.approx(960 - usual.box.x)


def test_code_keeps_its_direction_while_its_notes_change_sides():
    page = page_with("code", "ar")
    shapes = {shape.name: shape for shape in ungrouped(page.shapes) if isinstance(shape, Shape)}
    assert shapes["Note 1"].box.x < shapes["Line numbers"].box.x < shapes["Code"].box.x
    assert {paragraph.align for paragraph in shapes["Code"].paragraphs} == {"l"}


def test_bars_grow_from_the_right_and_columns_still_count_from_the_left():
    columns, bars = (shape for shape in page_with("chart", "he").shapes if isinstance(shape, Plot))
    assert bars.box.right <= columns.box.x
    (column_spots,), (bar_spots,) = (spots_of(plot, plot.layers[0]) for plot in (columns, bars))
    assert column_spots[0].box.x < column_spots[3].box.x
    assert bar_spots[0].box.right == pytest.approx(bar_spots[1].box.right)
    assert bar_spots[0].box.x < bar_spots[1].box.x


def test_a_tables_first_column_stands_at_the_right():
    page = page_with("table", "he")
    (grid,) = (shape for shape in page.shapes if isinstance(shape, Grid))
    assert grid.cells[0][-1].paragraphs[0].text == "סניף"
    bar_cell = grid.cell_box(1, 3)
    assert bar_cell.intersection(shapes_named(page, "Bar")[0].box).w == pytest.approx(
        shapes_named(page, "Bar")[0].box.w
    )


def test_the_file_and_the_preview_turn_words_and_arrows_but_not_figures():
    deck = deck_in("he")
    pages = [page_with("bullets", "he"), page_with("process", "he")]
    figures, steps = opened(render_pptx(deck.copy_with(slides=[page.slide for page in pages]), BUSINESS).data).slides
    assert figures.element.xpath(".//a:p[.//a:t='−1.9%']/a:pPr/@rtl") == ["0"]
    assert set(figures.element.xpath(".//a:pPr[a:buChar]/@rtl")) == {"1"}
    assert len(steps.element.xpath(".//a:xfrm[@flipH='1']")) == 4
    assert figures.slide_layout.slide_master.element.xpath(".//p:bodyStyle/a:lvl1pPr/@rtl") == ["1"]
    assert figures.notes_slide.element.xpath(".//a:pPr/@rtl")[0] == "1"

    texts = etree.fromstring(page_svg(pages[0], BUSINESS, 1)).iter("{*}text")
    looks = {"".join(text.itertext()): (text.get("direction"), text.get("text-anchor")) for text in texts}
    assert looks["−1.9%"] == ("ltr", "end")
    assert looks["שעות פתיחה"] == ("rtl", "start")
    assert any("\u200e−5%" in text for text in looks)
    assert page_svg(pages[1], BUSINESS, 2).count("matrix(-1 ") == 4


def test_a_template_keeps_its_artwork_and_its_places():
    template = starter()
    add_logo(template.slide_master, Box(10, 150, 90, 90))
    theme = theme_from(template)
    frame = theme.frames["content"]
    assert theme_for_drawing(theme, "ar").frames == theme.frames
    page = page_with("process", "ar", theme)
    (title,) = shapes_named(page, "Title")
    assert title.box == pytest.approx(frame.slots["title"].box)
    (diagram,) = (shape for shape in page.shapes if isinstance(shape, Group))
    assert diagram.box.intersection(frame.area).area == pytest.approx(diagram.box.area)
    assert diagram.shapes[0].box.x > diagram.shapes[-1].box.x


def test_a_templates_title_and_subtitle_line_up_at_the_right():
    cover = BUSINESS.frames["cover"]
    title = replace(cover.slots["title"], box=Box(60, 100, 800, 150), align="l")
    subtitle = replace(cover.slots["subtitle"], box=Box(60, 260, 600, 100), align="l")
    frames = {"cover": replace(cover, slots={"title": title, "subtitle": subtitle})}
    deck = deck_in("ar")
    (page,) = lay_out(deck.copy_with(slides=deck.slides[:1]), replace(BUSINESS, frames=frames, template=b"file"))
    assert [shape.box.right for shape in page.shapes] == [660, 660]
