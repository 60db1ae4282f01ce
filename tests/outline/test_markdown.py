import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pptgraph.deck.slides import KINDS
from pptgraph.errors import InputError
from pptgraph.outline.files import deck_from_text
from pptgraph.render.pptx import render_pptx
from pptgraph.themes.builtin import theme_named
from tests.decks import notes_of, opened, parts, text_of
from tests.samples import CASES, EXAMPLES, case, example


def deck(text):
    return deck_from_text(text, False, None)[0]


def test_the_quarterly_review_takes_its_kinds_from_its_shapes():
    kinds = [slide.kind for slide in case("q3-review.en.md").slides]
    assert kinds == ["cover", "numbers", "chart", "table", "cards", "timeline", "comparison", "numbered", "numbered"]


@pytest.mark.parametrize("language", EXAMPLES)
def test_the_examples_show_every_kind(language):
    assert {slide.kind for slide in example(language).slides} == set(KINDS)


@pytest.mark.parametrize("name", ["q3-review.en.md", "awkward.zh.md"])
def test_no_word_is_lost(name):
    data = render_pptx(case(name), theme_named("business")).data
    kept = " ".join(text_of(slide) + notes_of(slide) for slide in opened(data).slides)
    kept += b"".join(parts(data, r"ppt/charts/chart.*").values()).decode()
    source = re.sub(r"<!-- kind.*?-->|(?m:^\d\. )", "", (CASES / name).read_text(encoding="utf-8"))
    assert [word for word in re.findall(r"\w+", source.replace(",", "")) if word not in kept.replace(",", "")] == []


_BLOCKS = [
    "# W",
    "## W W",
    "### W",
    "#### W",
    "W W.",
    "- W\n- **W**: W",
    "1. W: W\n2. W\n3. W",
    "- W\n  - W\n    - W\n- W\n  - W",
    "> W\n> — W",
    "| W | W |\n|--|--|\n| W | 1 |\n| W | 2 |",
    "| W | W |\n|--|--|\n| W | W | W |",
    "<!-- W -->",
    "```\nW\n```",
    "[W](https://example.com) *W* <b>W</b>",
    "![W](missing.png)",
    *(f"<!-- kind: {kind} -->" for kind in KINDS),
]


@given(st.lists(st.sampled_from(_BLOCKS) | st.sampled_from(_BLOCKS[:11]), max_size=12), st.integers(0, 2))
def test_any_mix_of_blocks_keeps_every_word(blocks, place):
    numbers = iter(range(1000))
    text = re.sub("W", lambda _: f"w{next(numbers)}x", "\n\n".join([*blocks[:place], "## W", *blocks[place:]]))
    kept = deck(text).to_json()
    assert [word for word in re.findall(r"w\d+x", text) if word not in kept] == []


@pytest.mark.parametrize(
    "typed",
    [
        "#标题\n\n##第一页\n\n• 甲乙\n• 丙丁",
        "标题\n===\n\n第一页\n---\n* 甲乙\n\n* 丙丁",
        "# 标题\r\n## 第一页\r\n-\u3000甲乙\r\n-\u3000丙丁",
    ],
)
def test_an_outline_as_people_type_it_reads_like_a_clean_one(typed):
    assert deck(typed) == deck("# 标题\n\n## 第一页\n\n- 甲乙\n- 丙丁")


def test_an_unknown_kind_is_named():
    with pytest.raises(InputError, match="no kind 'sankey'"):
        deck("## A\n<!-- kind: sankey -->\n- b")
