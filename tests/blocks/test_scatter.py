"""Scatter and bubble charts."""

import io
import itertools
import random
import re
import zipfile
from xml.etree import ElementTree

import pypdfium2.raw
import pytest
from openpyxl import load_workbook

from pptgraph.blocks.charts.points.labels import clearance, holds, overlap
from pptgraph.blocks.charts.scatter import ScatterBlock
from pptgraph.composition.pages import lay_out
from pptgraph.deck.model import Deck
from pptgraph.deck.slides import BlockSlide
from pptgraph.layout.context import LayoutContext, NoRoom
from pptgraph.layout.point_plot import PointPlot
from pptgraph.rendering.pptx import render_pptx
from pptgraph.rendering.svg import page_svg
from pptgraph.themes.building import theme_named
from pptgraph.themes.geometry import Box
from tests.office import draw_all, schema_errors

THEME = theme_named("business")
FULL = Box(56, 130, 848, 350)
# How far, in points, LibreOffice may draw a point or the middle of a text from where layout put it.
POINT_TOLERANCE = 1.5
TEXT_TOLERANCE = 3


def chart_of(*points, **fields):
    """Each point is its label, x and y, and perhaps its size and whether it is highlighted."""
    names = ("label", "x", "y", "size", "highlight")
    return ScatterBlock(points=[dict(zip(names, point, strict=False)) for point in points], **fields)


def drawn(block, box=FULL):
    """The plot, the other shapes by their names, and the warnings."""
    context = LayoutContext(THEME, THEME.frames["content"], 18)
    shapes = block.lay_out(context, box)
    others = {shape.name: shape for shape in shapes if not isinstance(shape, PointPlot)}
    return plot_in(shapes), others, list(map(str, context.warnings))


def plot_in(shapes):
    return next(shape for shape in shapes if isinstance(shape, PointPlot))


def deck_of(*blocks):
    return Deck(slides=[BlockSlide(title="Results", blocks=[block]) for block in blocks])


def cluster(chart):
    """Points so close that some of their labels have to be moved."""
    size = 1 if chart == "bubble" else 0
    points = [("Alder", 5, 5), ("Birch", 5.5, 5.3), ("Cedar", 4.5, 4.7), ("Damson", 5.5, 4.7), ("Elm", 4.5, 5.3)]
    far = [("Fir", -3, -2, 90 * size), ("Gum", 9, 0, 20 * size)]
    return chart_of(*((*point, size) for point in points), *far, chart=chart, x_label="Width", y_label="Height")


@pytest.mark.parametrize(
    ("values", "labels"),
    [
        ([1, 9.4], ["0", "2", "4", "6", "8", "10"]),
        ([91.2, 94.8], ["91", "92", "93", "94", "95"]),
        ([2019, 2024], ["2019", "2020", "2021", "2022", "2023", "2024"]),
        ([-0.1, 0.3], ["−0.1", "0", "0.1", "0.2", "0.3"]),
        ([2e5, 3.9e6], ["0", "1M", "2M", "3M", "4M"]),
        ([3, 3], ["0", "0.5", "1.0", "1.5", "2.0", "2.5", "3.0"]),
    ],
)
def test_an_axis_has_round_ticks_that_suit_its_values(values, labels):
    plot, _, _ = drawn(chart_of(*(("", value, 1) for value in values)))
    assert [tick.label for tick in plot.axes.x.ticks] == labels


def test_room_for_a_bubble_at_zero_shows_no_negative_tick():
    plot, _, _ = drawn(chart_of(("A", 0, 5, 9), ("B", 9, 2, 1), chart="bubble"))
    assert plot.axes.x.ticks[:2] == ((-2, ""), (0, "0"))
    assert plot.axes.x.number_format == "#,##0;;0"


def test_the_area_of_a_bubble_stands_for_its_size_and_the_smaller_is_on_top():
    plot, _, _ = drawn(chart_of(("Small", 2, 2, 1), ("Large", 8, 8, 4), chart="bubble"))
    large, small = plot.points
    assert (large.name, large.box.w) == ("Large", pytest.approx(2 * small.box.w))


def test_bubbles_without_a_size_are_dots_with_a_warning():
    plot, _, warnings = drawn(chart_of(("A", 1, 1, 0), ("B", 2, 2, 5), chart="bubble"))
    assert not plot.has_bubbles
    assert warnings == ["A bubble has no size, so all the points are drawn as dots."]


def test_the_zone_holds_the_highlighted_points_and_the_rest_are_grey():
    plot, shapes, warnings = drawn(ScatterBlock.example("bubble", "en", 12))
    inside = {point.name for point in plot.points if overlap(shapes["Zone"].box, point.box)}
    in_accent = {point.name for point in plot.points if point.fill.slot == "accent1"}
    assert inside == in_accent == {"Cap discounts", "Reprice the North"}
    assert holds(shapes["Zone"].box, shapes["Name of the zone"].box)
    assert not warnings


def test_a_zone_that_would_take_in_another_point_is_left_out_with_a_warning():
    block = chart_of(("A", 1, 1, 0, True), ("B", 5, 5), ("C", 9, 9, 0, True), zone_label="Best")
    _, shapes, (warning,) = drawn(block)
    assert not shapes
    assert warning.startswith("The zone 'Best' is not drawn")


def test_a_name_keeps_off_an_axis_that_crosses_the_plot():
    plot, _, _ = drawn(chart_of(("On the line", 5, 0), ("Low", -9, -9), ("High", 9, 9)))
    label = plot.points[0].label
    assert label.side == "t"
    assert not any(overlap(label.box, line) for line in plot.axes.lines)


def test_the_values_go_to_the_figure_check_and_the_alt_text():
    block = chart_of(("North", 3, 12.5), x_label="Months", y_label="Margin, %")
    assert block.data_values() == [
        (("points", 0, "x"), 3, False, "Months North"),
        (("points", 0, "y"), 12.5, True, "Margin, % North"),
    ]
    assert block.alt_text("en") == "scatter chart (Months, Margin, %): North (3, 12.5)"


def test_names_stay_text_in_the_workbook_the_chart_and_the_preview():
    deck = deck_of(chart_of(("=1+1", 1, 2), ("http://a.example", 5, 6), ("R&D <x>", 9, 1), ("", 3, 3), x_label="=A1"))
    with zipfile.ZipFile(io.BytesIO(render_pptx(deck, THEME).data)) as package:
        (workbook,) = (package.read(name) for name in package.namelist() if name.endswith(".xlsx"))
        (chart,) = (package.read(name) for name in package.namelist() if re.search(r"charts/chart\d+\.xml$", name))
    sheet = load_workbook(io.BytesIO(workbook)).active
    assert list(sheet.values) == [
        (None, "=A1", ""),
        ("", 3, 3),
        ("=1+1", 1, 2),
        ("http://a.example", 5, 6),
        ("R&D <x>", 9, 1),
    ]
    assert not any(cell.data_type == "f" or cell.hyperlink for row in sheet for cell in row)
    names = ElementTree.fromstring(chart).findall(".//{*}strRef")
    cached = {name.findtext("{*}f"): name.findtext(".//{*}v") for name in names}
    assert cached == {"Sheet1!$A$3": "=1+1", "Sheet1!$A$4": "http://a.example", "Sheet1!$A$5": "R&D <x>"}
    (page,) = lay_out(deck, THEME)
    assert "R&D <x>" in ElementTree.fromstring(page_svg(page, THEME, 1)).itertext()


def random_chart(chance):
    scale = chance.choice([1, 1, 1, 1e-4, 1e9, 0, 1e300, 1e-300])
    offset = chance.choice([0, 0, -5, 2000])
    points = [
        (
            f"{'Name ' * chance.randint(0, 2)}{index}",
            (offset + chance.randint(0, 10)) * scale,
            chance.uniform(-1, 9),
            chance.choice([0.001, 1, 2, 5, 40]),
            chance.random() < 0.2,
        )
        for index in range(chance.randint(1, 12))
    ]
    return chart_of(*points, chart=chance.choice(["scatter", "bubble"]), y_label="Height", zone_label="Best")


def test_labels_touch_nothing_and_any_that_is_left_out_is_named():
    chance = random.Random(13)
    drawn_count = 0
    for _ in range(150):
        box = Box(50, 100, chance.uniform(300, 850), chance.uniform(200, 380))
        try:
            plot, shapes, warnings = drawn(random_chart(chance), box)
        except NoRoom:
            continue
        drawn_count += 1
        texts = [point.label.box for point in plot.points if point.label]
        texts += [shape.box for shape in shapes.values() if shape.paragraphs]
        assert not any(overlap(*pair) for pair in itertools.combinations(texts, 2))
        assert all(holds(box, shape_box) for shape_box in texts + [point.box for point in plot.points])
        for point, other in itertools.permutations(plot.points, 2):
            assert point.label is None or clearance(point.label.box, other.box) >= 0
        unlabelled = [point.name for point in plot.points if point.label is None]
        assert not unlabelled or any(", ".join(unlabelled)[:50] in warning for warning in warnings)
    assert drawn_count > 90


def box_of(bounds, page):
    left, bottom, right, top = bounds
    return Box(left, page.get_height() - top, right - left, top - bottom)


def distance(box, other):
    return max(abs(box.centre - other.centre), abs(box.middle - other.middle))


def drawn_text_box(text, page):
    """Spaces are left out, since the PDF's reader breaks upright text into lines anywhere."""
    text_page = page.get_textpage()
    letters = {index: text_page.get_text_range(index, 1) for index in range(text_page.count_chars())}
    indexes = [index for index, letter in letters.items() if letter.strip()]
    wanted = "".join(text.split())
    start = "".join(letters[index] for index in indexes).index(wanted)
    boxes = [box_of(text_page.get_charbox(index), page) for index in indexes[start : start + len(wanted)]]
    return Box.enclosing([(box.x, box.y) for box in boxes] + [(box.right, box.bottom) for box in boxes])


@pytest.mark.slow
def test_libreoffice_draws_points_labels_and_titles_where_layout_put_them():
    # Chinese that reads upwards cannot be searched for in the PDF.
    chinese = ScatterBlock.example("bubble", "zh", 12).copy_with(y_label="Profit")
    deck = deck_of(ScatterBlock.example("scatter", "en", 12), chinese, cluster("scatter"), cluster("bubble"))
    pptx = render_pptx(deck, THEME).data
    assert not schema_errors(pptx)
    plots = [plot_in(page.shapes) for page in lay_out(deck, THEME)]
    assert any(point.label and any(point.label.shift) for point in plots[-1].points)
    for plot, page in zip(plots, draw_all({"deck": pptx})["deck"].pages(), strict=True):
        paths = [box_of(path.get_bounds(), page) for path in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_PATH])]
        for point in plot.points:
            alike = [
                path for path in paths if max(abs(path.w - point.box.w), abs(path.h - point.box.h)) < POINT_TOLERANCE
            ]
            assert min(distance(path, point.box) for path in alike) < POINT_TOLERANCE, point.name
            if point.label:
                assert distance(drawn_text_box(point.name, page), point.label.box) < TEXT_TOLERANCE, point.name
        for title in (plot.x_title, plot.y_title):
            assert distance(drawn_text_box(title.paragraph.text, page), title.box) < TEXT_TOLERANCE
