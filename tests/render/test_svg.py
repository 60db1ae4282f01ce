import re

import pytest
from lxml import etree

from pptgraph.layout.pages import lay_out
from pptgraph.render.svg import page_svg
from pptgraph.themes.builtin import theme_named
from tests.layout.test_properties import letters, shown
from tests.samples import case, every_kind


@pytest.mark.parametrize(("language", "name"), [("en", "tech"), ("zh", "festive")])
def test_a_preview_shows_every_word_of_the_page_and_refers_to_nothing_outside(language, name):
    theme, deck = theme_named(name), every_kind(language)
    for page in lay_out(deck.but(slides=[*deck.slides, *case("awkward.zh.md").slides]), theme):
        svg = page_svg(page, theme, 1)
        lone = page.slide.kind == "chart" and len(page.slide.series) == 1
        words = [shown(shape)[: -1 if lone and hasattr(shape, "data") else None] for shape in page.shapes]
        assert not letters(words) - letters("".join(etree.fromstring(svg).itertext())), page.slide.title
        assert all(own.startswith("data:image/") for own in re.findall('href="([^"]*)', svg))
