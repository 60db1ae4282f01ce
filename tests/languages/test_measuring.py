"""Line breaking and widths in each script, and the fonts that a deck names."""

import random
import re
import subprocess
from dataclasses import replace
from functools import cache

import pytest
from PIL import ImageFont, features

from pptgraph.deck.slides import Section
from pptgraph.layout.glyphs import measure_words
from pptgraph.layout.line_breaks import unbreakable_pieces, with_binding_spaces
from pptgraph.layout.measure import Ruler
from pptgraph.layout.placed import Paragraph, Run
from pptgraph.richtext import plain
from pptgraph.themes import typefaces
from pptgraph.themes.colour import INK
from pptgraph.themes.languages import theme_for_drawing
from pptgraph.themes.model import Font
from tests.languages.decks import WORDS
from tests.layout.checks import shapes_named
from tests.layout.pages import BUSINESS, pages_of
from tests.programs import require_program

RULER = Ruler(BUSINESS)


def sentences_in(language):
    return [plain(sentence) for sentence in WORDS[language]["sentences"]]


def width_of(text, typeface, bold=False):
    return sum(word.width + word.space_width for word in measure_words(text, typeface, bold, 100))


@cache
def installed(family, bold):
    require_program("fc-match")
    query = ["fc-match", "-f", "%{family[0]}\n%{file}", f"{family}:{'bold' if bold else 'regular'}"]
    found, file = subprocess.check_output(query, text=True).split("\n")
    if found != family or not features.check("raqm"):
        pytest.skip(f"{family} cannot be measured here")
    return ImageFont.truetype(file, 100)


@pytest.mark.parametrize(
    ("language", "typeface", "drawn_in"),
    [
        ("ar", "Arial", "DejaVu Sans"),
        ("ar", "Times New Roman", "Noto Sans Arabic"),
        ("he", "Calibri", "DejaVu Sans"),
        ("th", "Arial", "Noto Sans Thai"),
        ("hi", "Arial", "Noto Sans Devanagari"),
        ("ru", "Arial", "Liberation Sans"),
        ("ru", "Segoe UI", "Noto Sans"),
        ("de", "Calibri Light", "Noto Sans"),
        ("de", "Georgia", "Noto Serif"),
        ("de", "Never Heard Of", "DejaVu Sans"),
    ],
)
def test_words_are_measured_about_as_wide_as_they_are_drawn_and_not_narrower(language, typeface, drawn_in):
    chance = random.Random(language)
    words = [word for word in " ".join(sentences_in(language)).split() if language == "de" or min(word) > "~"]
    for _ in range(40):
        text = " ".join(chance.sample(words, 4))
        bold = chance.random() < 0.5
        drawn = installed(drawn_in, bold).getlength(text)
        assert 0.98 * drawn <= width_of(text, typeface, bold) <= 1.35 * drawn, text


def test_a_typeface_with_no_twin_is_measured_by_its_class():
    text = sentences_in("de")[0]
    assert (
        width_of(text, "Arial")
        == width_of(text, "Helvetica")
        < width_of(text, "Verdana")
        < width_of(text, "Arial Black")
    )


@pytest.mark.parametrize(("common", "wide"), [("Segoe UI Light", "Verdana"), ("Georgia", "Bookman Old Style")])
@pytest.mark.parametrize("has_only_dejavu", [True, False])
def test_a_common_typeface_counts_as_wide_only_where_dejavu_would_be_drawn(monkeypatch, common, wide, has_only_dejavu):
    monkeypatch.setattr(typefaces, "falls_back_on_dejavu", lambda: has_only_dejavu)
    assert (typefaces.metrics_of(common) == typefaces.metrics_of(wide)) == has_only_dejavu


@pytest.mark.parametrize("language", WORDS)
def test_wrapping_loses_nothing_and_starts_no_line_with_a_mark(language):
    chance = random.Random(language)
    for _ in range(30):
        text = " ".join(chance.sample(sentences_in(language), 2))
        paragraph = Paragraph((Run(text, 16, INK),))
        width = chance.uniform(180, 600)
        lines = ["".join(run.text for run in line) for line in RULER.lines(paragraph, width)]
        assert "".join(lines) == with_binding_spaces(text)
        assert len(lines) <= RULER.wrap(paragraph, width).lines
        assert [line for line in lines if line[0] in "、。」ーっォ،าะำ่้ิี%" or line[-1] in "「เแโใไ"] == []


@pytest.mark.parametrize(
    ("text", "pieces"),
    [
        ("도서관을 넓힙니다.", ["도서관을 ", "넓힙니다."]),
        ("「サーバー」です", ["「サー", "バー」", "で", "す"]),
        ("และครบทุกสาขา", ["และ", "ครบ", "ทุก", "สา", "ขา"]),
        ("soit 1 234,5 € !", ["soit ", "1\xa0234,5\xa0€\xa0!"]),
        ("12 V at 20 °C, 5 Apples", ["12\xa0V ", "at ", "20\xa0°C, ", "5 ", "Apples"]),
        ("gain (p < 0.01) > 2", ["gain ", "(p\xa0<\xa00.01) ", "> ", "2"]),
    ],
)
def test_a_line_breaks_where_its_language_allows(text, pieces):
    assert unbreakable_pieces(with_binding_spaces(text)) == pieces


@pytest.mark.parametrize(("text", "height"), [("V<sub>a</sub> + V<sub>b</sub>", 27.3), ("V<sup>2</sup>", 24)])
def test_a_line_with_a_subscript_is_as_high_as_libreoffice_sets_it(text, height):
    assert RULER.height([Paragraph((Run(text, 20, INK),))], 400) == pytest.approx(height, abs=0.1)


@pytest.mark.parametrize("text", ["ที่นั่ง", "सीटें"])
def test_lines_with_stacked_marks_stand_further_apart(text):
    assert Paragraph((Run(text, 20, INK),)).line_height > 1.1 * Paragraph((Run("Seats", 20, INK),)).line_height


@pytest.mark.parametrize(
    ("font", "language", "adapted"),
    [
        (Font("Lato", "Microsoft YaHei"), "zh-Hant", Font("Lato", "Microsoft JhengHei")),
        (Font("Cambria", "SimSun"), "zh-CN", Font("Cambria", "SimSun")),
        (Font("Lato", "Meiryo"), "ja", Font("Lato", "Meiryo")),
        (Font("Georgia", "Meiryo"), "zh", Font("Georgia", "SimSun")),
        (Font("Calibri", "Calibri"), "ko", Font("Calibri", "Malgun Gothic")),
        (Font("Georgia", "SimSun"), "ar", Font("Georgia", "SimSun", complex_script="Times New Roman")),
        (Font("Lato", "SimSun"), "th", Font("Lato", "SimSun", complex_script="Tahoma")),
        (Font("Lato", "SimSun"), "hi", Font("Lato", "SimSun", complex_script="Nirmala UI")),
    ],
)
def test_a_script_gets_its_font_and_the_latin_one_stays(font, language, adapted):
    assert theme_for_drawing(replace(BUSINESS, body_font=font), language).body_font == adapted


@pytest.mark.parametrize("language", ["ja", "ko"])
def test_a_large_title_keeps_a_number_with_what_it_counts(language):
    (page,) = pages_of(Section(title=WORDS[language]["plan"]), language=language)
    (title,) = shapes_named(page, "Title")
    first_line, _second_line = RULER.lines(title.paragraphs[0], title.box.inset(*title.insets).w)
    assert re.search("11[月월]|を$", first_line[0].text)
