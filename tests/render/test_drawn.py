"""What LibreOffice draws of our files. All of them are converted together, by the fixture `drawn`."""

import calendar
import io
import itertools
import random
import re
import zipfile

import pytest
from pptx.util import Pt

from pptgraph.composition.pages import lay_out
from pptgraph.deck.model import Deck
from pptgraph.deck.slides import Chart
from pptgraph.layout.measure import Ruler
from pptgraph.layout.plot import Plot
from pptgraph.layout.plot_geometry import placed_labels
from pptgraph.outline.tables import FORMS
from pptgraph.parts import Series
from pptgraph.rendering.pptx import render_pptx
from pptgraph.themes.building import theme_named
from pptgraph.themes.builtin import THEMES
from tests.decks import opened, parts
from tests.office import draw_all
from tests.render.files import case_pptx, example_pptx, pptx_of
from tests.samples import case, every_kind, example, of_kind

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("drawn")]

SLIDE_SIZES = {"narrow": (720, 540), "large": (1920, 1080)}
CATEGORY_SETS = (
    [f"{year}Q{quarter}" for year, quarter in itertools.product(range(2018, 2027), range(1, 5))],
    list(calendar.month_name)[1:],
    ["Commuting", "Errands", "Study", "Entertainment", "Shopping", "Leisure"],
)
# Out of 255. Smoothed edges leave a trace of colour on a grey page.
GREY_SATURATION = 16


def all_sample_slides():
    slides = []
    for deck in (every_kind("en"), every_kind("zh"), case("awkward.zh.md"), case("q3-review.en.md")):
        slides += deck.slides
    return every_kind("en").copy_with(slides=slides)


def with_oversized_second_title(pptx):
    presentation = opened(pptx)
    presentation.slides[1].shapes.title.text_frame.paragraphs[0].runs[0].font.size = Pt(60)
    file = io.BytesIO()
    presentation.save(file)
    return file.getvalue()


def with_grey_serif_theme(pptx):
    """Edit only the file's theme part: each colour RRGGBB becomes RRRRRR, and Arial becomes Times New Roman."""
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as package:
        for name, content in parts(pptx, ".*").items():
            if name == "ppt/theme/theme1.xml":
                content = re.sub(rb'srgbClr val="(..)...."', rb'srgbClr val="\1\1\1"', content)
                content = content.replace(b'"Arial"', b'"Times New Roman"')
            package.writestr(name, content)
    return file.getvalue()


def random_chart(rng, form):
    names = rng.choice(CATEGORY_SETS)
    most_categories = len(names) if form == "line" else 6
    categories = names[: rng.randint(3, most_categories)]
    largest = rng.choice([90, 900, 9_000_000])
    series_count = 1 if form in ("pie", "doughnut") else rng.randint(1, 2)
    series = []
    for index in range(series_count):
        values = [rng.randint(largest // 3, largest) for _ in categories]
        series.append(Series(name=f"Area {index}", values=values))
    items = rng.choice([[], of_kind("chart").items])
    return Chart(title="Trips", chart=form, categories=categories, series=series, items=items)


def expected_labels(plot, theme):
    """Return the category names and the numbers that the chart itself must draw."""
    is_round = plot.layers[0].mark in ("slice", "ring")
    names = [] if is_round else plot.categories[:: plot.label_every]
    return [*names, *(label.paragraph.text for label in placed_labels(plot, Ruler(theme)))]


def broken_labels(plot, theme, pdf_page):
    words = re.findall(r"[\w,]+", pdf_page.get_textpage().get_text_range())
    unbroken_text = " ".join(words)
    return [(plot.form, label) for label in expected_labels(plot, theme) if label not in unbroken_text]


@pytest.fixture(scope="module")
def narrow_theme():
    return theme_named("business", SLIDE_SIZES["narrow"])


@pytest.fixture(scope="module")
def chart_deck():
    rng = random.Random(1)
    return Deck(slides=[random_chart(rng, form) for form in [*FORMS, "line"] * 8])


@pytest.fixture(scope="module")
def drawn(chart_deck, narrow_theme):
    samples = all_sample_slides()
    files = {theme_name: pptx_of(samples, theme_name) for theme_name in THEMES}
    for size_name, size in SLIDE_SIZES.items():
        files[size_name] = render_pptx(every_kind("en"), theme_named("business", size)).data
    files["oversized title"] = with_oversized_second_title(case_pptx("q3-review.en.md"))
    files["edited theme"] = with_grey_serif_theme(example_pptx("en"))
    files["charts"] = render_pptx(chart_deck, narrow_theme).data
    return draw_all(files)


@pytest.mark.parametrize("theme_name", THEMES)
def test_every_kind_in_both_languages_is_drawn_inside_its_shapes(drawn, theme_name):
    assert drawn[theme_name].overflows() == []


@pytest.mark.parametrize("size_name", SLIDE_SIZES)
def test_every_kind_is_drawn_inside_its_shapes_at_other_slide_sizes(drawn, size_name):
    assert drawn[size_name].overflows() == []


def test_the_check_sees_text_that_is_too_large(drawn):
    assert [overflow.slide_number for overflow in drawn["oversized title"].overflows()] == [2]


def test_editing_only_the_theme_restyles_every_slide(drawn):
    for slide, pdf_page in zip(example("en").slides, drawn["edited theme"].pages(), strict=True):
        texts = [page_object for page_object in pdf_page.get_objects() if hasattr(page_object, "get_font")]
        assert any("Serif" in text.get_font().get_base_name() for text in texts), slide.kind
        if not getattr(slide, "picture", None):
            image = pdf_page.render(scale=0.5).to_pil()
            _, highest_saturation = image.convert("HSV").getchannel("S").getextrema()
            assert highest_saturation < GREY_SATURATION, slide.kind


def test_no_name_or_number_of_a_chart_is_drawn_broken(drawn, chart_deck, narrow_theme):
    broken = []
    for page, pdf_page in zip(lay_out(chart_deck, narrow_theme), drawn["charts"].pages(), strict=True):
        for shape in page.shapes:
            if isinstance(shape, Plot):
                broken += broken_labels(shape, narrow_theme, pdf_page)
    assert broken == []
