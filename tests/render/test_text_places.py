"""Where the editor finds each text of a slide on its page."""

import pytest

from pptgraph.blocks.tables.table import TableBlock
from pptgraph.blocks.words.comparison import ComparisonBlock
from pptgraph.composition.pages import lay_out, lay_out_slide
from pptgraph.deck.model import Deck
from pptgraph.deck.slides import BlockSlide
from pptgraph.layout.grid import Grid
from pptgraph.themes.building import theme_named
from pptgraph.ui.editor.spots import editable_texts, spots_on_page
from tests.samples import showcase

THEME = theme_named("business")


@pytest.mark.parametrize("language", ["en", "zh"])
def test_nearly_every_text_of_the_showcase_can_be_clicked_inside_the_page(language):
    deck = showcase(language)
    wanted = found = 0
    for page in lay_out(deck, THEME):
        spots = spots_on_page(page.slide, page, THEME).texts
        assert ("title",) in spots or not page.slide.title
        assert all(spot.box.area > 0 and spot.box.bottom <= THEME.page.h for spot in spots.values())
        wanted += sum(map(bool, editable_texts(page.slide).values()))
        found += len(spots)
    assert found >= 0.9 * wanted


def test_each_point_of_a_comparison_can_be_clicked_in_its_cell():
    slide = BlockSlide(title="Options", blocks=[ComparisonBlock.example("comparison", "en", 2)])
    page = lay_out_slide(slide, Deck(slides=[slide]), THEME)
    cell = next(shape.box for shape in page.shapes if getattr(shape, "name", "") == "Point 2.3")
    spot = spots_on_page(slide, page, THEME).texts["blocks", 0, "items", 1, "points", 2].box

    assert cell.intersection(spot).area == pytest.approx(spot.area)


def test_cells_with_the_same_words_each_get_their_own_place_and_the_title_its_own():
    table = TableBlock(columns=["Yes", "Also"], rows=[["Yes", "Yes"], ["No", "Yes"]])
    slide = BlockSlide(title="Yes", blocks=[table])
    page = lay_out_slide(slide, Deck(slides=[slide]), THEME)
    grid = next(shape for shape in page.shapes if isinstance(shape, Grid))
    spots = spots_on_page(slide, page, THEME).texts

    assert spots["title",].box.bottom < grid.box.y
    for row in range(2):
        for column in range(2):
            box, cell = spots["blocks", 0, "rows", row, column].box, grid.cell_box(row + 1, column)
            assert cell.x < box.centre < cell.right
            assert cell.y < box.middle < cell.bottom
