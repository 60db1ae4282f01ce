"""A formula with its terms."""

import pytest
from lxml import etree
from PIL import ImageChops, ImageDraw

from pptgraph.blocks.technical.formula import FormulaBlock
from pptgraph.blocks.technical.terms import Term
from pptgraph.deck.model import Deck
from pptgraph.layout.formula import Formula
from pptgraph.rendering.pptx import render_pptx
from pptgraph.rendering.svg import page_svg
from tests.decks import opened
from tests.layout.checks import assert_sound, shapes_named, shown
from tests.layout.pages import BUSINESS, page_of, pages_of, slide_of
from tests.maths.formulas import FIFTY
from tests.office import draw_all, schema_errors

# In points, which are also the pixels of a drawn page.
INK_TOLERANCE = 3
DARK = 150


def formulas_on(*pages):
    shapes = [shape for page in pages for shape in shapes_named(page, "Formula")]
    return [shape for shape in shapes if isinstance(shape, Formula)]


def terms(*symbols):
    return [Term(symbol=symbol, heading="Speed", text="in metres a second") for symbol in symbols]


def extent_of(formula):
    """The left, top, right and bottom of what the preview draws of it."""
    corners = [points[-1] for outline in formula.outlines for _, points in outline if points]
    xs, ys = zip(*corners, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


@pytest.mark.parametrize("latex", FIFTY.values(), ids=FIFTY)
def test_each_of_the_fifty_is_large_and_inside_its_card(latex):
    page = page_of(FormulaBlock(latex=latex))
    (formula,) = formulas_on(page)
    (card,) = shapes_named(page, "Formula card")
    left, top, right, bottom = extent_of(formula)

    assert page.warnings == []
    assert formula.sized.size >= 26
    assert card.box.x < left < right < card.box.right
    assert card.box.y < top < bottom < card.box.bottom
    assert page_svg(page, BUSINESS, 1).count("<path") > len(formula.outlines)


@pytest.mark.slow
def test_the_fifty_make_a_valid_file_that_libreoffice_draws_where_the_preview_does():
    slides = [slide_of(FormulaBlock(latex=latex)) for latex in FIFTY.values()]
    data = render_pptx(Deck(slides=slides), BUSINESS).data
    drawn_pages = draw_all({"fifty": data})["fifty"].pages()

    assert schema_errors(data) == set()
    for formula, drawn in zip(formulas_on(*pages_of(*slides)), drawn_pages, strict=True):
        ink = drawn.render().to_pil().convert("L").point(lambda grey: 255 if grey < DARK else 0)
        room = ink.point(lambda _: 0)
        ImageDraw.Draw(room).rectangle((formula.box.x, formula.box.y, formula.box.right, formula.box.bottom), fill=255)
        extent = ImageChops.darker(ink, room).getbbox()
        assert extent, formula.latex
        if not formula.text_shapes:
            assert extent == pytest.approx(extent_of(formula), abs=INK_TOLERANCE), formula.latex


def test_the_file_has_office_math_and_a_drawing_with_the_same_alt_text():
    data = render_pptx(Deck(slides=[slide_of(FormulaBlock(latex="E = mc^2"))]), BUSINESS).data
    (alternatives,) = opened(data).slides[0].element.iter("{*}AlternateContent")
    equation, drawing = alternatives

    assert b"oMathPara" in etree.tostring(equation)
    assert b"custGeom" in etree.tostring(drawing)
    assert [name.get("descr") for name in alternatives.iter("{*}cNvPr")] == ["E = mc²"] * 2


def test_what_cannot_be_converted_is_shown_as_typed_with_a_warning():
    page = page_of(FormulaBlock(latex=r"\frac{a}{<b>", items=terms("v", r"\speed")))

    assert shown(shapes_named(page, "Formula")[-1]) == [r"\frac{a}{<b>"]
    assert shown(shapes_named(page, "Symbol 2")[0]) == [r"\speed"]
    assert list(map(str, page.warnings)) == [
        r"This formula could not be typeset, and is shown as text: \frac{a}{<b>",
        r"This formula could not be typeset, and is shown as text: \speed",
    ]


def test_a_wide_formula_is_broken_into_lines_and_not_made_small():
    (formula,) = formulas_on(page_of(FormulaBlock(latex="y = " + " + ".join(f"a_{{{n}}}x" for n in range(30)))))

    assert formula.sized.size >= 20
    assert formula.sized.height > 2 * formula.sized.size


def test_a_long_derivation_continues_and_its_terms_come_last():
    steps = [rf"x &= \frac{{a}}{{{number}}}" for number in range(14)]
    latex = r"\begin{aligned}" + r"\\".join(steps) + r"\end{aligned}"
    pages = pages_of(slide_of(FormulaBlock(latex=latex, items=terms("a"))))

    assert len(formulas_on(*pages)) == len(pages) > 1
    assert "; ".join(formula.description for formula in formulas_on(*pages)) == "; ".join(
        f"x = a/{number}" for number in range(14)
    )
    assert [len(shapes_named(page, "Term")) for page in pages] == [0] * (len(pages) - 1) + [1]


def test_too_many_terms_continue_under_the_same_formula():
    pages = pages_of(slide_of(FormulaBlock(latex="v = st", items=terms(*"abcdefghijklmnopqrst"))))

    assert len(formulas_on(*pages)) == len(pages) > 1
    assert "".join(symbol.latex for page in pages for symbol in shapes_named(page, "Symbol")) == "abcdefghijklmnopqrst"


@pytest.mark.parametrize(
    "block",
    [
        FormulaBlock(latex=""),
        FormulaBlock(latex=r"\,"),
        FormulaBlock(latex="x" * 300),
        FormulaBlock(latex="v", items=[Term(symbol=""), *terms("a + " * 30 + "b")]),
    ],
)
def test_odd_formulas_stay_on_the_page(block):
    for page in pages_of(slide_of(block)):
        assert_sound(page, BUSINESS)
