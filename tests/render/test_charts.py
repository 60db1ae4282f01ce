"""Charts in the file: their XML, their workbooks, and what LibreOffice draws of them beside their previews."""

import io
import math
import re
from ctypes import c_float
from typing import NamedTuple

import openpyxl
import pytest
from lxml import etree
from pypdfium2 import raw as pdfium

from pptgraph.composition.pages import lay_out
from pptgraph.deck.slides import BlockSlide
from pptgraph.layout.plot import Plot
from pptgraph.layout.plot_geometry import placed_labels
from pptgraph.rendering.svg import page_svg
from pptgraph.rendering.svg.canvas import Canvas
from pptgraph.rendering.svg.plots import plot_svg
from pptgraph.themes.geometry import Box
from tests.blocks.charts import RULER, THEME, awkward_charts, chart_of, deck_of, every_form
from tests.decks import charts_in, opened
from tests.office import draw_all, schema_errors
from tests.render.files import pptx_of, slides_pptx

CHARTS = [*every_form(), *awkward_charts()]
CHART_IDS = [f"{number}-{chart.chart}" for number, chart in enumerate(CHARTS)]
# PowerPoint offers to repair a file that has any other, although the schema allows it.
LABEL_POSITIONS = {
    ("barChart", "clustered"): {"ctr", "inEnd", "inBase", "outEnd"},
    ("barChart", "stacked"): {"ctr", "inEnd", "inBase"},
    ("barChart", "percentStacked"): {"ctr", "inEnd", "inBase"},
    ("lineChart", "standard"): {"ctr", "l", "r", "t", "b"},
    ("pieChart", None): {"ctr", "inEnd", "outEnd", "bestFit"},
}
# How far, in points, LibreOffice may draw a mark or the middle of a label from where the preview has it.
MARK_TOLERANCE = 1.5
LABEL_TOLERANCE = 5
NUMBER = re.compile(r"-?[\d.]+(?:e-?\d+)?")


@pytest.fixture(scope="module")
def pptx():
    return pptx_of(deck_of(*CHARTS))


@pytest.fixture(scope="module")
def plots():
    return [shape for page in lay_out(deck_of(*CHARTS), THEME) for shape in page.shapes if isinstance(shape, Plot)]


def sheet_of(chart):
    return openpyxl.load_workbook(io.BytesIO(chart.part.chart_workbook.xlsx_part.blob)).active


def test_names_that_look_like_formulas_or_addresses_stay_text():
    names = ["=1+1", "http://a.example", "mailto:a@a.example", "R&D <x>", "007"]
    deck = deck_of(chart_of("bar", names, ("=A1", range(5))))
    (chart,) = charts_in(pptx_of(deck))
    sheet = sheet_of(chart)

    assert list(sheet.values) == [(None, "=A1"), *zip(names, range(5), strict=True)]
    assert not any(cell.data_type == "f" or cell.hyperlink for row in sheet for cell in row)
    assert list(chart.plots[0].categories) == names
    (page,) = lay_out(deck, THEME)
    assert set(names) <= set(etree.fromstring(page_svg(page, THEME, 1)).itertext())


def test_each_chart_of_a_slide_has_a_part_and_a_workbook_of_its_own():
    blocks = [chart_of("column", ["A", "B"], ("Sales", [1, last])) for last in (2, 3)]
    slide = BlockSlide(title="Results", arrangement="abreast", blocks=blocks)
    charts = charts_in(slides_pptx(slide, slide))

    assert len({chart.part.partname for chart in charts}) == 4
    assert [sheet_of(chart)["B3"].value for chart in charts] == [2, 3, 2, 3]


@pytest.mark.slow
def test_every_label_has_a_position_that_its_type_of_chart_allows(pptx):
    used = set()
    for chart in charts_in(pptx):
        for layer in chart.element.xpath("//c:plotArea/*[c:ser]"):
            grouping = layer.find("{*}grouping")
            chart_type = etree.QName(layer).localname, None if grouping is None else grouping.get("val")
            positions = {position.get("val") for position in layer.iter("{*}dLblPos")}
            assert positions <= LABEL_POSITIONS.get(chart_type, set()), chart_type
            used |= positions
    assert used == {"ctr", "inEnd", "outEnd", "t", "b"}


@pytest.mark.slow
def test_every_chart_is_valid_and_has_alt_text(pptx):
    assert not schema_errors(pptx)
    frames = [shape for slide in opened(pptx).slides for shape in slide.shapes if shape.has_chart]
    assert len(frames) == len(CHARTS)
    assert all(frame.element.xpath("string(.//p:cNvPr/@descr)") for frame in frames)


@pytest.mark.slow
def test_the_workbook_holds_the_values_that_the_chart_shows(pptx):
    for chart in charts_in(pptx):
        sheet = sheet_of(chart)
        for reference in chart.element.xpath("//c:numRef"):
            cells = sheet[reference.findtext("{*}f").partition("!")[2].replace("$", "")]
            in_workbook = [cell.value for (cell,) in cells if cell.value is not None]
            assert [float(value.text) for value in reference.iter("{*}v")] == pytest.approx(in_workbook)


# The preview beside LibreOffice's drawing


class PreviewPath(NamedTuple):
    points: list
    is_filled: bool

    @property
    def corners(self):
        """The points that a program must draw. It may leave out those along the foot of an area, and a lone one."""
        foot = max(y for _, y in self.points)
        if self.is_filled:
            return [(x, y) for x, y in self.points if y < foot]
        return self.points if len(self.points) > 1 else []


def preview_paths(plot):
    """The axes, gridlines, bars, lines, areas and slices of the preview; and its dots, as their centres."""
    svg = etree.fromstring(f"<g>{plot_svg(plot, Canvas(THEME))}</g>")
    paths = []
    dots = []
    for path in svg.iter("path"):
        numbers = list(map(float, NUMBER.findall(path.get("d"))))
        points = list(zip(numbers[::2], numbers[1::2], strict=False))
        if "a" in path.get("d"):
            left, middle, radius, *_ = numbers
            dots.append((left + radius, middle))
        elif not (plot.legend and plot.legend.box.intersection(Box.enclosing(points)).area):
            # A curve has two control points before each of its own.
            paths.append(PreviewPath(points[::3] if "C" in path.get("d") else points, path.get("fill") != "none"))
    return paths, dots


def drawn_paths(page):
    """The points of each path on a page of the PDF."""
    paths = []
    for path in page.get_objects([pdfium.FPDF_PAGEOBJ_PATH]):
        points = []
        for number in range(pdfium.FPDFPath_CountSegments(path)):
            x, y = c_float(), c_float()
            pdfium.FPDFPathSegment_GetPoint(pdfium.FPDFPath_GetPathSegment(path, number), x, y)
            across, up = path.get_matrix().on_point(x.value, y.value)
            points.append((across, page.get_height() - up))
        paths.append(points)
    return paths


def drawn_centres(text, page):
    """The middle of each place where the text is drawn."""
    text_page = page.get_textpage()
    search = text_page.search(text, match_case=True)
    while match := search.get_next():
        start, count = match
        left, bottom, _, top = text_page.get_charbox(start, loose=True)
        _, _, right, _ = text_page.get_charbox(start + count - 1, loose=True)
        yield (left + right) / 2, page.get_height() - (top + bottom) / 2


def edge_distance(box, other):
    return max(abs(box.x - other.x), abs(box.y - other.y), abs(box.right - other.right), abs(box.bottom - other.bottom))


def distance_to_nearest(point, others):
    return min((math.dist(point, other) for other in others), default=math.inf)


@pytest.fixture(scope="module")
def pdf_pages(pptx):
    return draw_all({"charts": pptx})["charts"].pages()


@pytest.mark.slow
@pytest.mark.xdist_group("drawn charts")
@pytest.mark.parametrize("number", range(len(CHARTS)), ids=CHART_IDS)
def test_libreoffice_draws_the_axes_marks_and_labels_where_the_preview_has_them(number, plots, pdf_pages):
    plot = plots[number]
    page = pdf_pages[number]
    drawn = drawn_paths(page)
    drawn_boxes = list(map(Box.enclosing, drawn))
    drawn_points = [point for path in drawn for point in path]
    paths, dots = preview_paths(plot)
    is_round = plot.layers[0].mark in ("slice", "ring")

    assert len(paths) > 1
    for path in paths:
        if path.is_filled:
            box = Box.enclosing(path.points)
            assert min(edge_distance(box, other) for other in drawn_boxes) < MARK_TOLERANCE, box
        if not is_round:
            assert all(distance_to_nearest(point, drawn_points) < MARK_TOLERANCE for point in path.corners), path
    for dot in dots:
        assert distance_to_nearest(dot, [(box.centre, box.middle) for box in drawn_boxes]) < MARK_TOLERANCE
    for box, label in placed_labels(plot, RULER):
        assert distance_to_nearest((box.centre, box.middle), drawn_centres(label.text, page)) < LABEL_TOLERANCE, label
    for scale in filter(None, (plot.scale, plot.second_scale)):
        assert all(list(drawn_centres(scale.notation.label(tick), page)) for tick in scale.ticks)
