"""Where the lines of a short Chinese text break."""

import subprocess
import sys
from pathlib import Path

import pytest

from pptgraph.blocks.words.bullets import BulletsBlock
from pptgraph.blocks.words.quote import QuoteBlock
from pptgraph.composition.line_ends import with_tidy_line_ends
from pptgraph.deck.slides import Cover
from pptgraph.layout.fixed_lines import in_fixed_lines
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


@pytest.mark.parametrize(
    "phrases",
    [
        "区图书馆 2026年 工作 和 2027年 打算",
        "人工智能 辅助 医学影像 诊断 临床 应用 进展",
        "臺灣 半導體 產業的 競爭 優勢 與 供應鏈 風險",
        "2026年度の 事業計画と 重点施策について",
    ],
)
def test_a_covers_title_breaks_between_words_and_stays_one_text(phrases):
    words = phrases.split()
    (page,) = pages_of(Cover(title="".join(words)))
    (title,) = shapes_named(page, "Title")
    assert [paragraph.text for paragraph in title.paragraphs] == ["".join(words)]
    assert lines_of(title) in [["".join(words[:count]), "".join(words[count:])] for count in range(1, len(words))]


QUOTATION = (
    "元丰六年十月十二日夜，解衣欲睡，月色入户，欣然起行。念无与为乐者，遂至承天寺寻张怀民。怀民亦未寝，相与步于中庭。"
)


def test_a_long_quotation_breaks_at_its_punctuation():
    (page,) = pages_of(slide_of(QuoteBlock(text=QUOTATION, author="苏轼")))
    *lines, _author = lines_of(*shapes_named(page, "Statement"))
    assert "".join(lines) == QUOTATION
    assert {line[-1] for line in lines} <= set("，。")


@pytest.mark.parametrize("ems", [3, 8.2, 11, 14.5, 20, 31, 70])
@pytest.mark.parametrize(
    "text", [QUOTATION, "我们用 Kubernetes 重建了**全部**核心交易系统", "我们用 Kubernetes 重建了核心交易系统"]
)
def test_fixed_lines_are_no_more_and_lose_nothing(text, ems):
    paragraph = Paragraph((Run(text, SIZE, INK),))
    lines = in_fixed_lines(paragraph, ems * SIZE, RULER)
    assert "".join(line.text for line in lines) == text
    assert sum(RULER.wrap(line, ems * SIZE).lines for line in lines) <= RULER.wrap(paragraph, ems * SIZE).lines


def test_an_english_title_loads_no_dictionary():
    script = """
import sys
from pptgraph.deck.slides import Cover
from tests.layout.pages import pages_of
pages_of(Cover(title="What the district library did in 2026, and what it plans to do in 2027"))
print(sorted({"budoux", "rjieba"} & sys.modules.keys()))
"""
    assert (
        subprocess.check_output([sys.executable, "-c", script], text=True, cwd=Path(__file__).parents[2]).strip()
        == "[]"
    )
