"""A blank that the writer leaves is marked until it is filled in."""

import pytest

from pptgraph.deck.slides import Bullets
from pptgraph.inline_markdown import rich_text_from
from pptgraph.layout.placed import Run
from pptgraph.parts import Bullet
from pptgraph.rendering.conventions import highlight_behind
from pptgraph.rendering.svg.canvas import Canvas
from pptgraph.replies.wording import as_markdown, as_rich_text, as_speech
from pptgraph.richtext import has_blank
from pptgraph.themes.building import theme_named
from pptgraph.themes.builtin import THEMES
from pptgraph.themes.colour import INK, PAPER, TEXT_CONTRAST, contrast
from tests.decks import opened
from tests.layout.pages import BUSINESS
from tests.render.files import slides_pptx


@pytest.mark.parametrize("written", ["Ask [[owner]] today", "共[[门店数量]]家", "**Ask [[owner]]**", "[[amount]](net)"])
def test_a_blank_survives_being_shown_to_the_model_and_read_back(written):
    text = as_rich_text(written)
    assert has_blank(text)
    assert as_markdown(text) == written
    assert as_rich_text(text) == text


@pytest.mark.parametrize("written", ["[CLS]", "[0, 1]", "[[1, 2], [3, 4]]", "[[1, 2]]", "x[[i]]", "`[[a]]`"])
def test_other_brackets_are_no_blanks(written):
    assert not has_blank(as_rich_text(written))


def test_a_users_wiki_link_stays_and_notes_have_a_plain_blank():
    assert rich_text_from("See [[Plans]]") == "See [[Plans]]"
    assert as_speech("Ask [[owner]].") == "Ask [owner]."


def test_only_a_blank_that_is_unfilled_is_highlighted_in_the_file():
    text = "[CLS] <blank>[owner]</blank> and <blank>Ada</blank>"
    (slide,) = opened(slides_pptx(Bullets(title="Next", items=[Bullet(text=text)]))).slides
    assert slide.element.xpath(".//a:r[a:rPr/a:highlight]/a:t/text()") == ["[owner]"]


def test_the_preview_has_a_box_behind_a_blank():
    def line(text):
        return Canvas(BUSINESS).text_line(0, 20, [Run(text, 20, INK)])

    assert line("Ask <blank>[owner]</blank>").startswith("<path")
    assert line("Ask [owner]").startswith("<text")


@pytest.mark.parametrize("name", THEMES)
def test_a_blank_is_readable_in_every_theme(name):
    theme = theme_named(name)
    for colour in (INK, PAPER, theme.frames["content"].colours.muted):
        highlight = highlight_behind(colour, theme)
        assert contrast(colour.rgb(theme.palette), highlight.rgb(theme.palette)) >= TEXT_CONTRAST
