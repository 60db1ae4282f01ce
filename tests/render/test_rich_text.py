"""Rich text is measured as it is drawn, in the file and in the preview."""

import pytest
from lxml import etree

from pptgraph.deck.slides import Bullets
from pptgraph.layout.measure import Ruler
from pptgraph.layout.placed import Paragraph, Run
from pptgraph.parts import Bullet
from pptgraph.rendering.svg.canvas import Canvas
from pptgraph.themes.colour import INK
from tests.decks import opened
from tests.layout.pages import BUSINESS
from tests.render.files import slides_pptx

RULER = Ruler(BUSINESS)
STYLED = '<b>b</b><i>i</i><code>c</code><sup>up</sup><sub>down</sub><a href="https://example.com/?a&b">link</a>'


def paragraph(text):
    return Paragraph((Run(text, 20, INK),))


def lines_of(text, width):
    return ["".join(run.text for run in line).strip() for line in RULER.lines(paragraph(text), width)]


def test_each_style_is_measured_in_its_own_widths():
    def width(text):
        return RULER.width(paragraph(text))

    assert width("<sup>illicit</sup>") < width("illicit") < width("<b>illicit</b>") < width("<code>illicit</code>")
    assert width('<a href="https://example.com">illicit</a>') == width("illicit")


@pytest.mark.parametrize(
    ("text", "last_line"),
    [
        ("a glass of H<sub>2</sub>O", "H2O"),
        ("it went up <b>11%</b>,", "11%,"),
        ("运费上涨<b>很多</b>。", "多。"),
        ("全部增量中，<b>3100</b>", "中，3100"),
    ],
)
def test_a_line_does_not_break_at_a_change_of_style(text, last_line):
    just_too_narrow = RULER.width(paragraph(text)) * 0.95

    assert lines_of(text, just_too_narrow)[1:] == [last_line]
    assert RULER.wrap(paragraph(text), just_too_narrow).last_line == last_line


def test_the_file_has_a_run_for_each_style():
    (slide,) = opened(slides_pptx(Bullets(title="t", items=[Bullet(text=STYLED)]))).slides
    (content,) = [shape for shape in slide.shapes if shape.name == "Content"]
    bold, italic, code, *_, link = content.text_frame.paragraphs[0].runs

    assert (bold.font.bold, italic.font.italic, code.font.name) == (True, True, "Courier New")
    assert content.element.xpath(".//a:rPr/@baseline") == ["0", "0", "0", "30000", "-25000", "0"]
    assert link.hyperlink.address == "https://example.com/?a&b"


def test_the_preview_has_the_same_styles_and_returns_to_its_baseline():
    line = etree.fromstring(Canvas(BUSINESS).text_line(0, 0, paragraph(STYLED).runs))
    bold, italic, code, *_, link = line

    assert (bold.get("font-weight"), italic.get("font-style")) == ("700", "italic")
    assert "Courier New" in code.get("font-family")
    assert [float(span.get("dy", 0)) for span in line] == [0, 0, 0, -6, 11, -5]
    assert link.get("text-decoration") == "underline"
