"""Coloured code with marked lines."""

import random

import pytest
from lxml import etree

from pptgraph.blocks.technical.code import CodeBlock
from pptgraph.blocks.technical.line_notes import LineNote
from pptgraph.deck.model import Deck
from pptgraph.rendering.pptx import render_pptx
from pptgraph.rendering.svg import page_svg
from pptgraph.richtext import plain
from pptgraph.themes.building import theme_named
from tests.decks import opened
from tests.layout.checks import shapes_named, shown, too_faint_runs
from tests.layout.pages import BUSINESS, page_of, pages_of, slide_of

AWKWARD = '''  if a < b and c & d:  # 比较 <b>bold</b> &lt;i>

        y  =  x**2 + "$1 <math>z</math>"
    """*not* _Markdown_ \\n"""'''
WORDS = ("x", "=", "f(a,", "b)", '"text"', "'''", "#", "/*", "*/", "<b>", "&amp;", "变量", "  ", "{", "a_long_name" * 3)


def code_shape(page):
    (shape,) = [shape for shape in shapes_named(page, "Code") if shape.name == "Code"]
    return shape


def numbers_on(page):
    return shown(shapes_named(page, "Line numbers")[0])


def functions(count):
    return "\n\n".join(f"def f{number}(x):\n    if x:\n        return {number}" for number in range(count))


def test_the_file_and_the_preview_have_every_character_and_space():
    slide = slide_of(CodeBlock(language="python", code=AWKWARD))
    (listing,) = [
        shape
        for shape in opened(render_pptx(Deck(slides=[slide]), BUSINESS).data).slides[0].shapes
        if shape.name == "Listing"
    ]
    preview = etree.fromstring(page_svg(pages_of(slide)[0], BUSINESS, 1))
    previewed_lines = {"".join(text.itertext()) for text in preview.iter("{*}text")}

    assert [shape.text for shape in listing.shapes if shape.name == "Code"] == [AWKWARD]
    assert set(filter(None, AWKWARD.split("\n"))) <= previewed_lines


def test_a_tab_indents_by_four_and_a_windows_line_break_is_one():
    page = page_of(CodeBlock(language="go", code="if x {\r\n\ty()\r\n}\r\n"))
    assert shown(code_shape(page)) == ["if x {", "    y()", "}"]


@pytest.mark.parametrize("seed", range(12))
def test_random_code_keeps_each_line_with_its_number_and_indentation(seed):
    rng = random.Random(seed)
    lines = [
        " " * rng.randrange(12) + " ".join(rng.choices(WORDS, k=rng.choice((1, 3, 6, 25)))) + ";"
        for _ in range(rng.randint(1, 24))
    ]
    block = CodeBlock(language=rng.choice(("python", "c", "html", "yaml", "")), code="\n".join(lines))
    rows = [
        row for page in pages_of(slide_of(block)) for row in zip(numbers_on(page), shown(code_shape(page)), strict=True)
    ]

    rest = ""
    for number, text in rows:
        if number == "→":
            text = text.lstrip(" ")
            rest = rest.lstrip(" ")
        else:
            assert rest == ""
            rest = lines[int(number) - 1]
        assert rest.startswith(text)
        rest = rest.removeprefix(text)
    assert rest == ""
    assert [int(number) for number, _ in rows if number != "→"] == list(range(1, len(lines) + 1))


def test_long_code_continues_between_functions_in_like_type_and_a_note_stays_with_its_line():
    code = functions(12)
    pages = pages_of(slide_of(CodeBlock(language="python", code=code, items=[LineNote(line=46, heading="Last")])))
    listings = [code_shape(page) for page in pages]
    sizes = [listing.paragraphs[0].runs[0].size for listing in listings]

    assert "\n".join(line for listing in listings for line in shown(listing)) == code
    assert all(shown(listing)[0].startswith("def ") for listing in listings)
    assert 12 <= min(sizes) <= max(sizes) <= 14
    assert [len(shapes_named(page, "Note")) for page in pages] == [0, 0, 1]


@pytest.mark.slow
def test_a_line_that_is_more_than_a_slide_holds_continues_too():
    line = "0123456789" * 400
    pages = pages_of(slide_of(CodeBlock(code=line)))

    assert len(pages) > 1
    assert "".join(row.strip() for page in pages for row in shown(code_shape(page))) == line


def test_code_as_a_plain_list_keeps_its_spaces():
    lines = [plain(bullet.text) for bullet in CodeBlock(code=AWKWARD).as_bullets()]
    assert lines == list(filter(None, AWKWARD.split("\n")))


def test_a_band_lies_behind_exactly_the_lines_of_its_note():
    page = page_of(CodeBlock(code=functions(2), items=[LineNote(line=2, last_line=3, heading="Why")]))
    (band,) = shapes_named(page, "Marked line")
    listing = code_shape(page)
    first, second, *_ = listing.paragraphs
    pitch = second.before + second.line_height
    middles = [listing.box.y + first.line_height / 2 + index * pitch for index in range(len(listing.paragraphs))]

    assert [number for number, y in enumerate(middles, 1) if band.box.y < y < band.box.bottom] == [2, 3]


@pytest.mark.parametrize("theme_name", ["business", "tech", "editorial", "academic", "minimal", "festive"])
def test_code_has_several_colours_that_all_read_well(theme_name):
    theme = theme_named(theme_name)
    page = page_of(CodeBlock.example("code", "en", 4), theme=theme)

    assert len({run.colour for paragraph in code_shape(page).paragraphs for run in paragraph.runs}) == 6
    assert too_faint_runs(page, theme) == []


def test_an_unknown_language_and_a_note_on_no_line_are_drawn_with_warnings():
    page = page_of(CodeBlock(language="nonesuch", code="go", items=[LineNote(line=7, heading="Lost")]))

    assert shown(shapes_named(page, "Note")[0]) == ["Lost"]
    assert list(map(str, page.warnings)) == [
        "The code has no line 7, so a note on it marks nothing.",
        "There are no colours for code in 'nonesuch'.",
    ]


def test_empty_code_is_one_empty_line():
    assert shown(code_shape(page_of(CodeBlock(code="")))) == [""]
