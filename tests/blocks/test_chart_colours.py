"""What the colour of a bar says."""

from dataclasses import replace

import pytest

from pptgraph.blocks.charts.palette import receding, strong_fill
from pptgraph.layout.context import LayoutContext
from pptgraph.themes.building import build_theme
from pptgraph.themes.colour import Colour
from pptgraph.themes.design import Brand
from tests.blocks.charts import FULL, REGIONS, THEME, chart_of, laid_out

CONTEXT = LayoutContext(THEME, THEME.frames["content"], 18, "")


def fills_of(chart):
    (series,) = laid_out(chart).plot.series
    return [series.fill_at(index) for index in series.known]


@pytest.mark.parametrize("highlight", ["", "Sales"])
def test_of_two_years_the_later_has_the_colour(highlight):
    chart = chart_of("column", ["FY25", "FY26"], ("Sales", [23, 26]), highlight=highlight)
    assert fills_of(chart) == [CONTEXT.tones.neutral, CONTEXT.colours.accent]


@pytest.mark.parametrize("highlight", ["", "North", "West"])
@pytest.mark.parametrize("better", ["neither", "higher"])
def test_a_loss_is_red_whatever_is_highlighted(highlight, better):
    chart = chart_of("bar", REGIONS, ("Profit", [11, 4, 1, -2], "$M"), highlight=highlight, better=better)
    assert fills_of(chart)[-1] == CONTEXT.tones.bad


@pytest.mark.parametrize(("unit", "better"), [("°C", "neither"), ("$M", "lower")])
def test_a_frost_or_a_saving_is_no_loss(unit, better):
    assert fills_of(chart_of("bar", REGIONS, ("Value", [11, 4, 1, -2], unit), better=better))[-1] != CONTEXT.tones.bad


@pytest.mark.parametrize("form", ["waterfall", "stacked", "combo"])
def test_no_bar_is_black_where_the_text_is(form):
    frame = THEME.frames["content"]
    context = LayoutContext(THEME, replace(frame, colours=replace(frame.colours, ink=Colour("#000000"))), 18, "")
    series = [(name, [10, 4, -2, 12]) for name in ("A" if form == "waterfall" else "ABC")]
    shapes = chart_of(form, REGIONS, *series, highlight="South").lay_out(context, FULL)
    (bars,) = [shape.layers[0] for shape in shapes if hasattr(shape, "layers")]
    fills = [fill for one in bars.series for index in one.known if (fill := one.fill_at(index))]
    assert fills
    assert (0, 0, 0) not in [fill.rgb(THEME.palette) for fill in fills]


def test_among_losses_alone_only_the_highlighted_is_red():
    chart = chart_of("bar", REGIONS, ("Profit", [-1, -2, -3, -4], "$M"), highlight="West")
    assert fills_of(chart) == [*[CONTEXT.tones.neutral] * 3, CONTEXT.tones.bad]


@pytest.mark.parametrize(("colour", "is_in_it"), [("#C8102E", False), ("#1F7A45", False), ("#1D4FD8", True)])
def test_a_total_has_the_brands_colour_unless_that_says_rise_or_fall(colour, is_in_it):
    theme = build_theme("business", brand=Brand(colors=[colour]))
    context = LayoutContext(theme, theme.frames["content"], 18, "")
    chart = chart_of("waterfall", REGIONS, ("Profit", [10, 4, -2, 12]), totals=["North", "West"], highlight="West")
    (bars,) = [shape.layers[0] for shape in chart.lay_out(context, FULL) if hasattr(shape, "layers")]
    assert (context.colours.accent in [series.fill_at(3) for series in bars.series]) == is_in_it


def test_two_bars_are_about_as_thick_as_the_gap_between_them():
    (layer,) = laid_out(chart_of("bar", REGIONS[:2], ("Sales", [65, 43]))).plot.layers
    assert layer.gap < 120


def test_bars_of_both_signs_are_all_coloured_by_their_sign():
    chart = chart_of("column", REGIONS, ("Cash", [-3, -1, 7, 3], "$M"), highlight="West", better="higher")
    tones = CONTEXT.tones
    assert fills_of(chart) == [tones.bad, tones.bad, receding(tones.good), tones.good]


def test_a_profit_is_not_in_a_red_brands_colour():
    theme = build_theme("business", brand=Brand(colors=["#C8102E"]))
    context = LayoutContext(theme, theme.frames["content"], 18, "")
    chart = chart_of("bar", REGIONS, ("Profit", [9, 4, 2, 1]), highlight="North", better="higher")
    (bars,) = [shape.series[0] for shape in chart.lay_out(context, FULL) if hasattr(shape, "layers")]
    assert bars.fill_at(0) == strong_fill(context)


@pytest.mark.parametrize(("first", "second", "stressed"), [("Van", "Depot", 0), ("FY25", "FY26", 1)])
def test_of_two_series_the_one_with_the_notes_has_the_colour_unless_it_is_the_earlier(first, second, stressed):
    note = {"category": "North", "series": first, "text": "Ahead"}
    chart = chart_of("column", ["North", "South"], (first, [75, 65]), (second, [55, 60]), notes_at_points=[note])
    assert laid_out(chart).plot.series[stressed].colour == CONTEXT.tones.accent
