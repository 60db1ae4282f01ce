"""Formulas within running text, in the file and in the preview."""

import pytest
from lxml import etree

from pptgraph.deck.model import Deck
from pptgraph.deck.slides import Bullets, Table
from pptgraph.parts import Bullet
from pptgraph.rendering.pptx import render_pptx
from pptgraph.rendering.svg import page_svg
from tests.decks import opened
from tests.layout.pages import BUSINESS, pages_of
from tests.office import draw_all, schema_errors

NAMESPACES = {
    "a": "http://schemas.openxmlformats.org/drawingml/2006/main",
    "m": "http://schemas.openxmlformats.org/officeDocument/2006/math",
    "mc": "http://schemas.openxmlformats.org/markup-compatibility/2006",
    "p": "http://schemas.openxmlformats.org/presentationml/2006/main",
}
SENTENCE = "Energy is <math>E = mc^2</math> at rest"


def saying(text, title="Results"):
    return Bullets(title=title, items=[Bullet(text=text)])


def found(slide, path):
    """What the XPath finds on the slide in its file."""
    (written,) = opened(render_pptx(Deck(slides=[slide]), BUSINESS).data).slides
    return etree.XPath(path, namespaces=NAMESPACES)(written.element)


@pytest.mark.parametrize("slide", [saying(SENTENCE), Table(title="Results", columns=["Law"], rows=[[SENTENCE]])])
def test_the_shape_is_stored_with_office_math_and_again_with_plain_text(slide):
    forms = "//p:spTree/mc:AlternateContent"

    assert "".join(found(slide, f"{forms}/mc:Choice//m:t/text()")) == "𝐸=𝑚𝑐2"
    assert found(slide, f"{forms}/mc:Choice//a:t/text()")[-2:] == ["Energy is ", " at rest"]
    assert "".join(found(slide, f"{forms}/mc:Fallback//a:t/text()")).endswith("Energy is E = mc2 at rest")
    assert found(slide, "//a:p/mc:AlternateContent") == []


def test_office_math_has_the_size_of_its_sentence():
    (inherited_size,) = found(saying(SENTENCE), "//mc:Choice//a:lvl1pPr/a:defRPr/@sz")
    assert set(found(saying(SENTENCE), "//mc:Choice//a:rPr/@sz")) == {inherited_size}


def test_only_a_formula_of_another_size_or_colour_has_a_style_of_its_own():
    slide = Bullets(title="Results", items=[Bullet(heading="<math>x</math>", text="Is <math>y</math>")])
    assert found(slide, "//m:r[a:rPr]/m:t/text()") == ["𝑦"]


@pytest.mark.slow
def test_formulas_in_a_sentence_and_a_cell_follow_the_schema():
    slides = [saying(SENTENCE), Table(title="Results", columns=["Law"], rows=[[SENTENCE]])]
    assert schema_errors(render_pptx(Deck(slides=slides), BUSINESS).data) == set()


def test_a_title_and_a_formula_taller_than_a_line_are_plain_text():
    slide = saying(r"<math>\begin{pmatrix} a & b \\ c & d \end{pmatrix}</math>", title=SENTENCE)

    assert found(slide, "//mc:AlternateContent") == []
    assert "".join(found(slide, "//a:r/a:t/text()")) == "Energy is E = mc2 at rest(a, b; c, d)"


def test_the_preview_has_italic_letters_and_a_raised_exponent():
    (page,) = pages_of(saying(SENTENCE))
    spans = {span.text: span for span in etree.fromstring(page_svg(page, BUSINESS, 1)).iter("{*}tspan")}

    assert spans["mc"].get("font-style") == "italic"
    assert float(spans["2"].get("dy")) < 0
    assert "Math" in spans["mc"].get("font-family")


def test_one_that_cannot_be_read_is_shown_as_typed_with_a_warning():
    slide = saying(r"Water is <math>\ce{H2O}</math>")
    (page,) = pages_of(slide)

    assert list(map(str, page.warnings)) == [r"This formula could not be typeset, and is shown as text: \ce{H2O}"]
    assert r"\ce{H2O}" in found(slide, "//a:t/text()")
    assert r"\ce{H2O}" in page_svg(page, BUSINESS, 1)


@pytest.mark.slow
def test_libreoffice_draws_the_whole_sentence():
    drawn = draw_all({"deck": render_pptx(Deck(slides=[saying(SENTENCE)]), BUSINESS).data})["deck"]
    text = drawn.pages()[0].get_textpage().get_text_range()

    assert "EnergyisE=mc2atrest" in "".join(text.split())
