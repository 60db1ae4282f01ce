"""Reference lines, arrows and notes on a chart."""

import pytest

from pptgraph.blocks.charts.annotations import reference_text
from pptgraph.blocks.charts.obstacles import crosses, diagonal, gridlines, label_boxes
from pptgraph.blocks.charts.periods import years_between
from pptgraph.blocks.charts.sketch import holds
from pptgraph.layout.placed import Rule
from pptgraph.layout.plot_geometry import point_at, spots_of
from pptgraph.themes.geometry import Box
from tests.blocks.charts import FULL, QUARTERS, REGIONS, RULER, YEARS, chart_of, laid_out

SALES = ("Sales", [352, 371, 402, 434, 486])
HALF = Box(56, 130, 410, 330)


def rules_of(layout):
    return [shape for shape in layout.shapes if isinstance(shape, Rule)]


@pytest.mark.parametrize("form", ["column", "bar", "line", "area"])
@pytest.mark.parametrize("value", [375, 450, 700])
def test_a_reference_lies_at_its_value_is_named_and_strikes_no_label(form, value):
    layout = laid_out(chart_of(form, YEARS, SALES, references=[{"label": "Target", "value": value}]))
    plot = layout.plot
    x, y = point_at(plot, plot.scale, 0, value)
    rules = rules_of(layout)

    assert rules
    for rule in rules:
        assert rule.box.x == pytest.approx(x) if plot.is_horizontal else rule.box.y == pytest.approx(y)
        assert not any(crosses(diagonal(rule.box), box.inset(0.5, 0.5, 0.5, 0.5)) for box in label_boxes(plot, RULER))
    assert layout.texts("Reference") == ["Target" if value in plot.scale.ticks else f"Target: {value}"]


def test_a_reference_over_two_axes_goes_with_the_values_that_are_nearest():
    margin = ("Margin", [37, 37.4, 36.8, 36, 34.1], "%")
    layout = laid_out(chart_of("combo", YEARS, SALES, margin, references=[{"label": "Floor", "value": 35}]))
    _, y = point_at(layout.plot, layout.plot.second_scale, 0, 35)
    assert rules_of(layout)[0].box.y == pytest.approx(y)
    assert layout.texts("Reference") == ["Floor: 35.0%"]


@pytest.mark.parametrize(
    ("series", "fields", "words"),
    [
        (SALES, {"arrow": "growth"}, "+8.4% a year"),
        (SALES, {"arrow": "difference"}, "+134 (+38%)"),
        (SALES, {"arrow": "growth", "partial": ["2026"]}, "+7.2% a year"),
        (("Margin", [37, 37.4, 36.8, 36, 34.1], "%"), {"arrow": "difference"}, "−2.9 pt"),
        (("Profit", [-5, -2, 1, 4, 9], "$M"), {"arrow": "difference"}, "+$14M"),
    ],
)
@pytest.mark.parametrize("form", ["column", "bar", "line"])
def test_an_arrow_gives_the_change_that_code_calculates(form, series, fields, words):
    layout = laid_out(chart_of(form, YEARS, series, **fields))
    assert layout.texts("Change") == [words]
    assert len(layout.named("Arrow")) == 1
    assert not layout.warnings


def test_an_arrow_runs_from_the_first_column_to_the_last_and_its_words_cover_none():
    layout = laid_out(chart_of("column", YEARS, SALES, arrow="growth"), HALF)
    (spots,) = spots_of(layout.plot, layout.plot.layers[0])
    (arrow,), (pill,) = layout.named("Arrow"), layout.named("Change")
    assert (arrow.box.x, arrow.box.right) == pytest.approx((spots[0].box.centre, spots[4].box.centre), abs=1)
    boxes = [*(spot.box for spot in spots.values()), *label_boxes(layout.plot, RULER)]
    assert not any(pill.box.intersection(box).area for box in boxes)


def test_growth_between_names_that_are_no_years_is_the_whole_change_with_a_warning():
    layout = laid_out(chart_of("column", REGIONS, ("Sales", [10, 11, 12, 15]), arrow="growth"))
    assert layout.texts("Change") == ["+5 (+50%)"]
    assert layout.warnings[0].startswith("The chart's arrow gives the whole change")


@pytest.mark.parametrize(
    ("first", "last", "years"),
    [
        ("FY22", "FY26", 4),
        ("2024 Q3", "2026 Q1", 1.5),
        ("Jan 2024", "Jul 2025", 1.5),
        ("2024年3月", "2025年9月", 1.5),
        ("2023年上半年", "2025年下半年", 2.5),
        ("North", "2025", None),
    ],
)
def test_the_years_between_two_periods(first, last, years):
    assert years_between(first, last) == (pytest.approx(years) if years else None)


@pytest.mark.parametrize("text", ["Steepest here: 225 more in each year", "此处的曲线最陡：每年增加 225"])
def test_a_note_on_a_curve_has_a_dot_a_leader_and_a_line_for_each_clause(text):
    sizes = [4, 11, 27, 63, 142, 289, 500, 711, 858, 937, 973, 989, 996]
    fields = {
        "notes_at_points": [{"category": "6", "text": text}],
        "references": [{"label": "limit K", "value": 1000}],
    }
    layout = laid_out(chart_of("line", list(map(str, range(13))), ("Size", sizes), smooth=True, **fields), HALF)
    plot = layout.plot
    (dot,), (leader,), (limit,) = map(layout.named, ("Dot", "Leader", "Reference"))

    assert (dot.box.centre, dot.box.middle) == pytest.approx(point_at(plot, plot.scale, 6, 500))
    assert leader.box.intersection(dot.box).area
    assert dot.look.fill != plot.series[0].colour
    assert [line[-1] for line in layout.texts("Note")] in ([":", "r"], ["：", "5"])
    assert limit.box.bottom <= plot.area.y
    assert (plot.scale.ticks, plot.label_every, plot.has_gridlines) == ([0, 500, 1000], 3, False)


def test_what_a_pie_cannot_carry_is_written_under_it_with_a_warning():
    fields = {"notes_at_points": [{"category": "2023", "text": "A strike"}], "arrow": "growth"}
    layout = laid_out(chart_of("pie", YEARS, SALES, references=[{"label": "Target", "value": 400}], **fields))
    assert layout.texts("Chart footnote") == ["Target: 400", "2022 → 2026: +8.4% a year", "2023: A strike"]
    assert layout.warnings == ["The chart has no place for a line, arrow or note: it is written under it."]


def noted_columns(note, **fields):
    series = [("Opening", [10.2, 8.1, 3.3, 5]), ("Closing", [14.9, 15.17, 2.8, 4])]
    return laid_out(chart_of("column", REGIONS, *series, notes_at_points=[{"category": "South", **note}], **fields))


@pytest.mark.parametrize(
    ("note", "series_number"),
    [
        ({"text": "Mostly bills"}, 1),
        ({"text": "Mostly bills", "series": "Opening"}, 0),
        ({"text": "Only 8.1 then"}, 0),
        ({"text": "Opening was low"}, 0),
        ({"text": "15.17, far above Opening"}, 1),
    ],
)
def test_a_note_points_at_the_series_that_it_is_about_and_grazes_nothing(note, series_number):
    layout = noted_columns(note, highlight="South")
    (leader,), (text,), (band,) = map(layout.named, ("Leader", "Note", "Highlight"))
    near_the_leader = leader.box.inset(-3, -3, -3, -3)
    touched = [box for box in label_boxes(layout.plot, RULER) if box.intersection(near_the_leader).area]
    bar = spots_of(layout.plot, layout.plot.layers[0])[series_number][1].box
    assert [box.centre for box in touched] == [pytest.approx(bar.centre)]
    assert holds(band.box, text.box) or not band.box.intersection(text.box).area


@pytest.mark.parametrize("form", ["line", "combo"])
def test_a_note_has_its_dot_on_the_line_that_it_names(form):
    other = ("Margin", [37, 35, 36, 30, 34], "%" if form == "combo" else "")
    note = {"category": "2025", "series": "Margin", "text": "A strike"}
    layout = laid_out(chart_of(form, YEARS, SALES, other, notes_at_points=[note]))
    (dot,) = layout.named("Dot")
    spot = spots_of(layout.plot, layout.plot.layers[-1])[-1][3]
    assert (dot.box.centre, dot.box.middle) == pytest.approx(spot.tip)


@pytest.mark.parametrize("noted", [2, 9, 17])
@pytest.mark.parametrize("last", [14.6, 15.4, 15.9])
def test_a_note_is_at_most_three_lines_deep_and_no_gridline_strikes_it_or_a_label(noted, last):
    values = [12, 14, 15, 13, 16, 11, 12, 15, 14, 13, 15, 16.9, 12, 13, 14, 12, 13, last]
    note = {"category": QUARTERS[noted], "text": "Deep discounts peaked while the margin fell sharply"}
    layout = laid_out(chart_of("line", QUARTERS[:18], ("Margin", values, "%"), notes_at_points=[note]), HALF)
    (text,) = layout.named("Note")
    assert text.box.h < 3.5 * text.paragraphs[0].line_height
    bare_texts = label_boxes(layout.plot, RULER) + ([] if text.look.fill else [text.box.inset(1, 1, 1, 1)])
    assert not any(crosses(line, box) for line in gridlines(layout.plot) for box in bare_texts)


def test_a_name_before_a_percentage_does_not_repeat_its_sign():
    series = [("Margin %", [16.9] * 12, "%"), ("Discount (%)", [7.5] * 12, "%")]
    layout = laid_out(chart_of("line", QUARTERS[:12], *series, references=[{"label": "Goal %", "value": 12.5}]))
    assert layout.texts("Series name") + layout.texts("Reference") == ["Margin 16.9%", "Discount 7.5%", "Goal: 12.5%"]


def test_a_note_on_a_highlighted_group_stays_over_it_although_the_series_are_named_there():
    note = {"category": "Hardware", "series": "FY26", "text": "Down €530K, or 9.2%"}
    series = [("FY25", [5.78, 4.52], "€M"), ("FY26", [5.25, 6.7], "€M")]
    chart = chart_of("column", ["Hardware", "Subscriptions"], *series, highlight="Hardware", notes_at_points=[note])
    layout = laid_out(chart, Box(56, 130, 590, 360))
    (text,), (band,) = layout.named("Note"), layout.named("Highlight")
    assert holds(band.box, text.box)


def test_a_references_label_stands_beside_its_line_rather_than_among_the_values():
    series = [("2024", [95, 92, 92, None], "%"), ("2025", [96, 95, 85, 92], "%")]
    chart = chart_of("column", REGIONS, *series, references=[{"label": "Target", "value": 95}], partial=["West"])
    layout = laid_out(chart, FULL._replace(w=590))
    (label,) = layout.named("Reference")
    assert label.box.x >= layout.plot.area.right
    assert not any(one.fills for one in layout.plot.series)


def test_a_note_on_a_level_waterfall_stays_in_the_row_of_its_bar():
    names = ["2013", "Government", "Small Business", "Channel Partners", "Midmarket", "Enterprise", "2014"]
    profit = ("Profit", [3878, 1005, 485, 72, 23, -28, 5435], "$K")
    notes = [{"category": "Enterprise", "text": "The only segment to decline"}]
    chart = chart_of("waterfall", names, profit, totals=["2013", "2014"], notes_at_points=notes)
    layout = laid_out(chart, FULL._replace(w=414, h=280))
    (leader,) = layout.named("Leader")
    assert layout.plot.is_horizontal
    assert leader.box.h <= 1


def test_a_lone_line_has_labels_at_its_ends_and_at_the_peak_that_the_title_names():
    values = [*range(10, 20), 77, *range(20, 30)]
    chart = chart_of("line", [str(year) for year in range(2000, 2021)], ("Sales", values))
    assert laid_out(chart, title="Sales peaked in 2010").labels == ["10", "77", "29"]


@pytest.mark.parametrize(
    ("names", "language", "shown"),
    [
        (["2025-01", "2025-02"], "en", ("Jan 2025", "Feb 2025")),
        (["2025-01", "2025-02"], "zh", ("2025年1月", "2025年2月")),
        (["2010-11", "2011-12"], "en", ("2010-11", "2011-12")),
    ],
)
def test_months_are_shown_as_a_reader_writes_them(names, language, shown):
    assert chart_of("line", names, ("Sales", [1, 2])).dataset(language=language).axis_names == shown


def test_a_lone_series_has_the_currency_of_its_chart():
    assert laid_out(chart_of("line", ["2024", "2025"], ("Sales", [8, 35]), unit="£")).labels == ["£8", "£35"]


@pytest.mark.parametrize(
    ("label", "value", "series", "text"),
    [
        ("Limit 0.10%", 0.1, ("ASR", [0.08, 0.04], "%"), "Limit 0.10%"),
        ("Limit 0.1%", 0.1, ("ASR", [0.08, 0.04], "%"), "Limit 0.1%"),
        ("Limit", 0.1, ("ASR", [0.08, 0.04], "%"), "Limit: 0.10%"),
        ("Start of 2026", 240, ("Freezers", [268, 1005]), "Start of 2026: 240"),
        ("Goal of 1200", 1200, ("Freezers", [268, 1005]), "Goal of 1200"),
        ("Q4 goal", 4, ("Freezers", [2, 5]), "Q4 goal: 4"),
        ("目标", 240, ("门店", [268, 1005]), "目标：240"),
    ],
)
def test_a_references_value_is_said_once_and_apart_from_its_label(label, value, series, text):
    data = chart_of("column", YEARS[:2], series, references=[{"label": label, "value": value}]).dataset()
    assert reference_text(data, data.references[0]) == text


def test_a_currency_that_the_heading_gives_by_its_code_is_a_sign_on_the_labels():
    assert chart_of("column", YEARS, SALES, unit="USD").dataset().notation().label(352) == "$352"
