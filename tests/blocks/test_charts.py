"""The rules that every chart of categories follows."""

import random
from itertools import combinations

import pytest

from pptgraph.blocks.charts.chart import ChartBlock
from pptgraph.blocks.charts.forms.table import FORMS
from pptgraph.blocks.charts.sketch import holds
from pptgraph.blocks.data import sorted_by_value
from pptgraph.composition.pages import lay_out
from pptgraph.deck.model import Deck
from pptgraph.deck.slides import BlockSlide
from pptgraph.layout.context import SMALL_SIZE, LayoutContext, NoRoom
from pptgraph.layout.placed import Shape
from pptgraph.layout.plot import Plot
from pptgraph.layout.plot_geometry import placed_labels, spots_of
from pptgraph.themes.geometry import Box
from tests.blocks.charts import FULL, QUARTERS, REGIONS, RULER, THEME, YEARS, chart_of, deck_of, laid_out, random_chart
from tests.blocks.samples import slides_for

CONTEXT = LayoutContext(THEME, THEME.frames["content"], 18)
TONES = CONTEXT.tones
PLAN = ("Plan", [10, 14, 9, 7])
ACTUAL = ("Actual", [12, 13, 15, 8])
# How far the boxes of two texts may reach into each other, since they are larger than their glyphs.
TEXT_SLACK = 2.01


def fills_of(series):
    return [series.fill_at(index) for index in range(len(series.values))]


def ticks_of(scale):
    return [scale.notation.label(tick) for tick in scale.ticks]


def plots_on(page):
    return [shape for shape in page.shapes if isinstance(shape, Plot)]


# Order and emphasis


def test_a_chart_keeps_its_order_until_it_is_sorted_as_a_ranking():
    block = chart_of("bar", REGIONS, ("Sales", [9, None, 15, 12]))
    assert laid_out(block).plot.categories == tuple(REGIONS)

    ranking = laid_out(sorted_by_value(block)).plot
    assert ranking.categories == ("East", "West", "North", "South")
    assert ranking.series[0].values == (15, 12, 9, None)


@pytest.mark.parametrize(("highlight", "title"), [("East", "North fell"), ("", "The East sold the most")])
def test_the_highlighted_category_or_the_one_in_the_title_stands_out_and_the_rest_are_grey(highlight, title):
    (series,) = laid_out(chart_of("column", REGIONS, ACTUAL, highlight=highlight), title=title).plot.series
    assert fills_of(series) == [TONES.neutral, TONES.neutral, CONTEXT.colours.accent, TONES.neutral]


@pytest.mark.parametrize("form", ["column", "bar", "stacked", "stacked_100", "line", "area", "radar"])
@pytest.mark.parametrize("highlight", ["Plan", "Actual"])
def test_the_highlighted_one_of_two_series_has_the_accent_and_the_other_is_grey(form, highlight):
    plot = laid_out(chart_of(form, REGIONS, PLAN, ACTUAL, highlight=highlight)).plot
    slots = {series.name: series.colour.slot for series in plot.series if series.colour}
    assert slots.pop(highlight) == CONTEXT.colours.accent.slot
    assert list(slots.values()) == [CONTEXT.colours.muted.slot]


def test_a_highlighted_category_of_two_series_has_a_band_behind_its_bars():
    layout = laid_out(chart_of("column", REGIONS, PLAN, ACTUAL, highlight="East"))
    (band,) = layout.named("Highlight")
    for spots in spots_of(layout.plot, layout.plot.layers[0]):
        assert [index for index, spot in spots.items() if holds(band.box, spot.box)] == [2]


@pytest.mark.parametrize(("better", "fills"), [("higher", "good bad"), ("lower", "bad good")])
def test_good_and_bad_have_their_colours_and_a_sign(better, fills):
    layout = laid_out(chart_of("bar", REGIONS[:2], ("Change", [3, -2]), better=better))
    assert fills_of(layout.plot.series[0]) == [getattr(TONES, name) for name in fills.split()]
    assert layout.labels == ["+3", "−2"]


# Numbers and units


def test_an_axis_of_percentages_has_no_needless_decimals():
    shares = [12.25 + 2 * index for index in range(len(QUARTERS))]
    plot = laid_out(chart_of("line", QUARTERS, ("Share", shares), percent=True)).plot
    assert ticks_of(plot.scale) == ["0%", "20%", "40%", "60%", "80%", "100%"]


def test_small_values_are_kept_apart_and_have_their_currency():
    block = chart_of("column", REGIONS, ("Sales", [1.2e9, 4.1e7, 2.3e7, 9e6], "$"), compact=True)
    assert laid_out(block).labels == ["$1,200M", "$41M", "$23M", "$9M"]


@pytest.mark.parametrize("form", [form for form in FORMS if form != "combo"])
def test_two_units_get_a_chart_each(form):
    layout = laid_out(chart_of(form, REGIONS, ("Sales", [900, 700, 650, 400], "$"), ("Orders", [12, 9, 8, 5])))
    seen_names = [{series.name for series in plot.series if series.colour} for plot in layout.plots]
    assert seen_names == [{"Sales"}, {"Orders"}]
    assert layout.texts("Caption") == ["Sales", "Orders"]
    assert len({plot.size for plot in layout.plots}) == 1


@pytest.mark.parametrize(("unit", "has_second_axis"), [("%", True), ("$", False)])
def test_a_line_over_columns_has_a_second_axis_only_for_a_second_unit(unit, has_second_axis):
    columns, line = laid_out(chart_of("combo", REGIONS, (*PLAN, "$"), (*ACTUAL, unit))).plot.layers
    assert (columns.mark, line.mark, line.on_second_axis) == ("bar", "line", has_second_axis)


# Labels


@pytest.mark.parametrize("form", ["column", "bar", "stacked", "stacked_100", "line", "area"])
def test_series_are_named_directly_without_a_legend(form):
    layout = laid_out(chart_of(form, REGIONS, PLAN, ACTUAL))
    assert layout.plot.legend is None
    assert [text.split()[0] for text in layout.texts("Series name")] == ["Plan", "Actual"]


def test_a_stack_of_one_segment_gives_its_value_once():
    block = chart_of("stacked", REGIONS, PLAN, ("One-off", [0, 12, 0, 0]))
    plan, one_off = laid_out(block).plot.layers[0].series[:2]
    assert (list(plan.labels), list(one_off.labels)) == ([1], [1])


def test_names_that_are_too_long_to_stand_by_their_marks_go_in_a_legend():
    layout = laid_out(chart_of("column", REGIONS, ("Sales in the plan of March", PLAN[1]), ACTUAL))
    assert layout.plot.legend
    assert not layout.named("Series name")


def test_a_few_values_have_labels_and_many_have_a_scale():
    few = laid_out(chart_of("column", REGIONS, ACTUAL))
    assert (few.labels, few.plot.scale.ticks) == (["12", "13", "15", "8"], [])

    many = laid_out(chart_of("column", QUARTERS, ("Sales", range(1, 37))))
    assert (many.labels, ticks_of(many.plot.scale)) == ([], ["0", "10", "20", "30", "40"])
    assert many.plot.label_every == 4


def test_a_doughnut_names_its_slices_and_gives_their_total():
    layout = laid_out(chart_of("doughnut", REGIONS, (*ACTUAL, "$M")))
    assert sorted(layout.texts("Slice name")) == sorted(REGIONS)
    assert layout.texts("Total") == ["$48M", "Total"]


def test_charts_abreast_have_labels_of_one_size():
    crowded = chart_of("column", [f"Zone {letter}" for letter in "ABCDEFGHIJKL"], ("Sales", range(1000, 1012)))
    roomy = chart_of("column", REGIONS, ACTUAL)

    def sizes(*blocks):
        (page,) = lay_out(Deck(slides=[BlockSlide(title="Sales", arrangement="abreast", blocks=blocks)]), THEME)
        return [plot.size for plot in plots_on(page)]

    assert sizes(roomy, roomy) == [14, 14]
    assert sizes(roomy, crowded) == [12, 12]


def test_a_partial_period_is_pale_and_marked():
    layout = laid_out(chart_of("column", YEARS, ("Sales", [8, 9, 10, 12, 6]), partial=["2026"]))
    *_, complete, partial = fills_of(layout.plot.series[0])
    assert partial.opacity < complete.opacity
    assert layout.plot.categories[-1] == "2026*"
    assert layout.texts("Chart footnote") == ["* Incomplete period"]


# Waterfalls


def test_each_change_of_a_waterfall_starts_where_the_last_ended():
    layout = laid_out(chart_of("waterfall", ["FY25", "Price", "Costs", "FY26"], ("Profit", [40, 25, -10, None])))
    bases, bars = layout.plot.layers[0].series
    assert (bases.colour, bases.values, bars.values) == (None, (None, 40, 55, None), (40, 25, 10, 55))
    assert fills_of(bars) == [CONTEXT.colours.ink, TONES.good, TONES.bad, CONTEXT.colours.ink]
    assert layout.labels == ["40", "+25", "−10", "55"]


def test_a_waterfall_that_does_not_add_up_says_so():
    block = chart_of("waterfall", ["FY25", "Price", "FY26"], ("Profit", [40, 25, 70]), totals=["FY25", "FY26"])
    assert laid_out(block).warnings == ["In the waterfall, the steps before “FY26” add up to 65, not 70."]


def test_totals_that_dwarf_their_changes_are_visibly_cut_short():
    layout = laid_out(chart_of("waterfall", ["FY25", "Price", "Costs", "FY26"], ("Profit", [1000, 25, -10, 1015])))
    assert layout.plot.scale.low > 0
    assert len(layout.named("Axis break")) == 2


# What cannot be drawn as it was asked for


@pytest.mark.parametrize(
    ("form", "values", "drawn"),
    [("pie", [5, -1, 3, 2], "bar"), ("stacked", [1, 2, 3, 4], "column"), ("area", [1, None, 3, 4], "line")],
)
def test_a_form_that_cannot_show_the_values_gives_way_with_a_warning(form, values, drawn):
    layout = laid_out(chart_of(form, REGIONS, ("Sales", values)))
    assert layout.plot.form == drawn
    assert layout.warnings == [f"“{drawn} chart” is used in place of “{form} chart”, which cannot show these values."]


def test_columns_with_no_room_for_their_names_become_bars_with_a_warning():
    names = [f"Telecommunications {letter}" for letter in "ABCDEFGHIJ"]
    layout = laid_out(chart_of("column", names, ("Sales", range(10))))
    assert layout.plot.is_horizontal
    assert layout.warnings == ["“bar chart” is used in place of “column chart”, which has no room for the labels."]


def test_a_value_or_a_name_that_belongs_to_no_category_is_warned_of():
    assert laid_out(chart_of("column", REGIONS[:3], ACTUAL, highlight="Mars")).warnings == [
        "The chart's series “Actual” has more values than categories: the rest are not drawn.",
        "The chart has no category “Mars”, so what refers to it is not drawn.",
    ]


@pytest.mark.slow
def test_a_long_ranking_continues_on_further_slides():
    names = [f"Shop {letter}{other}" for letter in "ABCDE" for other in "abcdefgh"]
    pages = lay_out(deck_of(chart_of("bar", names, ("Sales", range(40, 0, -1)), unit="$ million")), THEME)
    plots = [plot for page in pages for plot in plots_on(page)]
    assert len(plots) > 1
    assert [name for plot in plots for name in plot.categories] == names
    assert [value for plot in plots for value in plot.series[0].values] == list(range(40, 0, -1))


def test_the_values_go_to_the_figure_check_the_alt_text_and_the_bullets():
    block = chart_of("bar", REGIONS[:2], ("Margin", [12.5, None], "%"), references=[{"label": "Target", "value": 15}])
    assert [value[:3] for value in block.data_values()] == [
        (("series", 0, "values", 0), 12.5, True),
        (("references", 0, "value"), 15, True),
    ]
    assert laid_out(block).plot.description == block.alt_text("en") == "bar chart: Results. Margin: North 12.5%"
    assert [bullet.heading for bullet in block.as_bullets()] == ["North", "South", "Target"]


# Every form


@pytest.mark.slow
@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("form", FORMS)
def test_every_example_is_drawn_in_its_form_in_every_place(form, language):
    pages = lay_out(Deck(slides=slides_for(form, language, once_a_place=True)), THEME)
    assert [[plot.form for plot in plots_on(page)] for page in pages] == [[form]] * 2 * len(ChartBlock.limits)
    assert not any(page.warnings for page in pages)


def assert_sound(block, layout, box):
    labels = [label.box for plot in layout.plots for label in placed_labels(plot, RULER)]
    texts = [shape for shape in layout.shapes if isinstance(shape, Shape) and shape.paragraphs]
    assert all(holds(box.inset(-1, -1, -1, -1), other) for other in [*labels, *(one.box for one in layout.shapes)])
    for first, second in combinations([*labels, *(text.box for text in texts)], 2):
        overlap = first.intersection(second)
        assert min(overlap.w, overlap.h) <= TEXT_SLACK
    for plot in layout.plots:
        assert plot.size >= SMALL_SIZE
        assert len(plot.categories) == len(block.categories)
        assert plot.form == block.chart or layout.warnings
        for layer in plot.layers:
            assert all(holds(plot.area, spot.box) for spots in spots_of(plot, layer) for spot in spots.values())
    words = " ".join(paragraph.text for text in texts for paragraph in text.paragraphs)
    assert all(reference.label in words for reference in block.references)
    assert all(note.text in words for note in block.notes_at_points) or layout.warnings
    assert block.arrow == "none" or layout.named("Arrow") or layout.warnings


@pytest.mark.slow
def test_a_random_chart_stays_in_its_box_with_its_texts_apart_and_nothing_dropped():
    chance = random.Random(13)
    drawn_count = 0
    for _ in range(200):
        block = random_chart(chance)
        box = Box(FULL.x, FULL.y, chance.uniform(260, FULL.w), chance.uniform(140, FULL.h))
        try:
            layout = laid_out(block, box)
        except NoRoom:
            assert len(block.as_bullets()) >= len(block.categories)
        else:
            assert_sound(block, layout, box)
            drawn_count += 1
    assert drawn_count > 100
