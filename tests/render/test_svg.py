"""Previews of slides."""

import calendar
import re

import pytest
from lxml import etree

from pptgraph.composition.pages import lay_out
from pptgraph.deck.model import Deck
from pptgraph.deck.slides import Chart
from pptgraph.layout.group import ungrouped
from pptgraph.layout.plot import Plot
from pptgraph.parts import Series
from pptgraph.rendering.svg import page_svg
from pptgraph.themes.building import theme_named
from tests.layout.checks import letters, shown
from tests.samples import case, every_kind


def texts_in(svg):
    return list(etree.fromstring(svg).itertext())


def expected_texts(shape):
    """Return the texts that a shape's preview must show. A chart names its series only in a legend."""
    if isinstance(shape, Plot):
        in_legend = [series.name for series in shape.series if shape.legend and series.colour]
        is_round = shape.layers[0].mark in ("slice", "ring")
        return in_legend if is_round else [*shape.categories[:: shape.label_every], *in_legend]
    return shown(shape)


@pytest.mark.parametrize(("language", "theme_name"), [("en", "tech"), ("zh", "festive")])
def test_a_preview_shows_every_word_of_the_page_and_refers_to_nothing_outside(language, theme_name):
    theme = theme_named(theme_name)
    samples = every_kind(language)
    deck = samples.copy_with(slides=[*samples.slides, *case("awkward.zh.md").slides])

    for page in lay_out(deck, theme):
        svg = page_svg(page, theme, 1)
        expected = [expected_texts(shape) for shape in ungrouped(page.shapes)]
        missing_letters = letters(expected) - letters(texts_in(svg))
        assert not missing_letters, page.slide.title
        assert all(address.startswith("data:image/") for address in re.findall('href="([^"]*)', svg))


@pytest.mark.parametrize(
    ("values", "ticks"),
    [
        ([12, 48, 95], ["0", "20", "40", "60", "80", "100"]),
        ([-0.3, 0.1, 0.7], ["−0.4", "−0.2", "0", "0.2", "0.4", "0.6", "0.8"]),
    ],
)
def test_a_chart_with_no_room_for_value_labels_shows_a_scale(values, ticks):
    theme = theme_named("business")
    series = [Series(name=name, values=values * 4) for name in ("North", "South")]
    chart = Chart(title="Trips", chart="line", categories=calendar.month_abbr[1:], series=series)
    (page,) = lay_out(Deck(slides=[chart]), theme)

    svg = page_svg(page, theme, number=1)

    *scale, slide_number = [text for text in texts_in(svg) if re.fullmatch(r"[−\d.]+", text)]
    assert scale == ticks
    assert slide_number == "1"
