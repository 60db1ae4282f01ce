import calendar
import random
import re

from pptgraph.deck.model import Deck
from pptgraph.deck.parts import Series
from pptgraph.deck.slides import Chart
from pptgraph.layout.pages import lay_out
from pptgraph.layout.placed import Plot
from pptgraph.outline.tables import FORMS
from pptgraph.render.pptx import render_pptx
from pptgraph.themes.builtin import theme_named
from tests.decks import opened
from tests.office import drawn, schema_errors
from tests.samples import of_kind

NAMES = (
    [f"{year}Q{quarter}" for year in range(2018, 2027) for quarter in range(1, 5)],
    list(calendar.month_name)[1:],
    ["Commuting", "Errands", "Study", "Entertainment", "Shopping", "Leisure"],
)


def random_chart(rng, form):
    names = rng.choice(NAMES)
    names, largest = names[: rng.randint(3, len(names) if form == "line" else 6)], rng.choice([90, 900, 9_000_000])
    series = [
        Series(name=f"Area {n}", values=[rng.randint(largest // 3, largest) for _ in names])
        for n in range(1 if form in ("pie", "doughnut") else rng.randint(1, 2))
    ]
    items = rng.choice([[], of_kind("chart").items])
    return Chart(title="Trips", chart=form, categories=names, series=series, items=items)


def test_no_name_or_number_of_a_chart_is_drawn_broken():
    rng, theme = random.Random(1), theme_named("business", (720, 540))
    deck = Deck(slides=[random_chart(rng, form) for form in [*FORMS, "line"] * 8])
    broken = []
    for page, picture in zip(lay_out(deck, theme), drawn(render_pptx(deck, theme).data), strict=True):
        words = re.findall(r"[\w,]+", picture.get_textpage().get_text_range())
        for plot in (own for own in page.shapes if isinstance(own, Plot)):
            names = plot.data.categories[: None if plot.label_every == 1 else 1]
            numbers = [f"{value:,.0f}" for own in plot.data.series for value in own.values] * plot.value_labels
            broken += [(plot.form, own) for own in names + numbers if not any(own in word for word in words)]
    assert broken == []


def test_a_line_is_labelled_below_its_dips_unless_the_axis_is_there():
    series = [Series(values=[80, 40, 90, 5, 70, None, 75])]
    deck = Deck(slides=[Chart(title="Trips", chart="line", categories=list("ABCDEFG"), series=series)])
    data = render_pptx(deck, theme_named("business")).data
    chart = next(shape.chart for shape in opened(data).slides[0].shapes if shape.has_chart)
    assert chart._chartSpace.xpath(".//c:dLbl[c:dLblPos/@val='b']/c:idx/@val") == ["1"]
    assert schema_errors(data) == set()
