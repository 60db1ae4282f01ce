"""Where the lines of a short Chinese text break."""

import pytest

from pptgraph.blocks.words.bullets import BulletsBlock
from pptgraph.composition.line_ends import with_tidy_line_ends
from pptgraph.layout.measure import Ruler
from pptgraph.layout.placed import Paragraph, Run, Shape
from pptgraph.parts import Bullet
from pptgraph.themes.colour import INK
from pptgraph.themes.geometry import Box
from tests.layout.checks import shapes_named
from tests.layout.pages import BUSINESS, pages_of, slide_of

RULER = Ruler(BUSINESS)
SIZE = 16


def tidied(*texts, ems, align="l"):
    paragraphs = tuple(Paragraph((Run(text, SIZE, INK),), align=align) for text in texts)
    (shape,) = with_tidy_line_ends([Shape("Text", Box(0, 0, ems * SIZE, 200), paragraphs=paragraphs)], RULER)
    return shape


def lines_of(shape):
    width = shape.box.inset(*shape.insets).w
    lines = [line for paragraph in shape.paragraphs for line in RULER.lines(paragraph, width)]
    return ["".join(run.text for run in line) for line in lines]


@pytest.mark.parametrize(
    ("ems", "lines"),
    [
        (14.5, ["销售额突破历史纪录，", "贷款已经全部还清"]),
        (7.5, ["建设区域", "配送中心"]),
        (11.5, ["华东地区新开门店的", "平均回本周期"]),
    ],
)
def test_a_text_breaks_at_punctuation_or_between_words(ems, lines):
    assert lines_of(tidied("".join(lines), ems=ems)) == lines


def test_no_other_paragraph_is_made_to_wrap():
    assert lines_of(tidied("建设区域配送中心", "七个字的一行字", ems=7.5))[-1] == "七个字的一行字"


def test_a_centred_text_stays_centred():
    insets = tidied("建设区域配送中心", ems=7.5, align="ctr").insets
    assert insets.left == insets.right > 0


def test_a_slides_subtitle_breaks_between_its_clauses():
    clauses = ["华东地区新开门店" * 4 + "，", "平均回本周期缩短" * 3]
    (page,) = pages_of(slide_of(BulletsBlock(items=[Bullet(text="增长")]), subtitle="".join(clauses)))
    (subtitle,) = shapes_named(page, "Subtitle")
    assert lines_of(subtitle) == clauses
