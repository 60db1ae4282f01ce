"""How a Markdown outline is read as a deck."""

import itertools
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageDraw

from pptgraph.deck.slides import KINDS
from pptgraph.errors import InputError
from pptgraph.outline.files import deck_from_text
from pptgraph.outline.hints import KIND_BY_HINT
from pptgraph.rendering.pptx import render_pptx
from pptgraph.themes.building import theme_named
from tests.decks import notes_of, opened, parts, text_of
from tests.samples import CASES, EXAMPLES, case, example


def deck_of(text, folder=None):
    deck, _ = deck_from_text(text, is_json=False, folder=folder)
    return deck


def slide_of(body, folder=None):
    (slide,) = deck_of(f"## Title\n{body}", folder).slides
    return slide


def test_the_quarterly_review_takes_its_kinds_from_its_shapes():
    kinds = [slide.kind for slide in case("q3-review.en.md").slides]
    assert kinds == ["cover", "numbers", "chart", "table", "cards", "timeline", "comparison", "numbered", "numbered"]


@pytest.mark.parametrize("language", EXAMPLES)
def test_the_examples_show_every_kind(language):
    assert {slide.kind for slide in example(language).slides} == set(KINDS) - {"blocks"}


@pytest.mark.parametrize("name", ["q3-review.en.md", "awkward.zh.md"])
def test_no_word_is_lost(name):
    data = render_pptx(case(name), theme_named("business")).data
    kept = " ".join(text_of(slide) + notes_of(slide) for slide in opened(data).slides)
    kept += b"".join(parts(data, r"ppt/charts/chart.*").values()).decode()
    hint_or_list_number = r"<!-- kind.*?-->|(?m:^\d\. )"
    source = re.sub(hint_or_list_number, "", (CASES / name).read_text(encoding="utf-8"))
    # A chart holds 1,240 as 1240.
    words = re.findall(r"\w+", source.replace(",", ""))
    kept = kept.replace(",", "")
    assert [word for word in words if word not in kept] == []


# Each W stands for a word that occurs nowhere else.
_CONTENT_BLOCKS = [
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
    "**W**\n- W\n**W:**\n- W",
    "W\nW: W  \nW",
    "Speaker notes: W",
    "Speaker notes:\n- W\n  - W",
    "~~W~~ `**W**`",
    "- W: 12%\n- W: $3M (W)",
    '> "W" — W\n\n> "W" — W',
    "## Thank you",
    "## Agenda",
    "```\nW\n```",
    "[W](https://example.com) *W* <b>W</b>",
    "![W](missing.png)",
]
_HINTS = [f"<!-- kind: {kind} -->" for kind in KIND_BY_HINT]
# Content is listed twice, so that hints do not crowd it out.
_blocks = st.sampled_from(_CONTENT_BLOCKS + _HINTS) | st.sampled_from(_CONTENT_BLOCKS)


@given(st.lists(_blocks, max_size=12), st.integers(0, 2))
def test_any_mix_of_blocks_keeps_every_word(blocks, heading_index):
    template = "\n\n".join([*blocks[:heading_index], "## W", *blocks[heading_index:]])
    numbers = itertools.count()
    text = re.sub("W", lambda _: f"w{next(numbers)}x", template)
    kept = deck_of(text).to_json()
    assert [word for word in re.findall(r"w\d+x", text) if word not in kept] == []


@pytest.mark.parametrize(
    "typed",
    [
        "#标题\n\n##第一页\n\n• 甲乙\n• 丙丁",
        "标题\n===\n\n第一页\n---\n* 甲乙\n\n* 丙丁",
        "```markdown\n# 标题\n## 第1页：第一页\n- 甲乙\n- 丙丁\n```",
        "# 标题\r\n## 第一页\r\n-\u3000甲乙\r\n-\u3000丙丁",
    ],
)
def test_an_outline_as_people_type_it_reads_like_a_clean_one(typed):
    assert deck_of(typed) == deck_of("# 标题\n\n## 第一页\n\n- 甲乙\n- 丙丁")


@pytest.mark.parametrize("form", ["**{}:**\n", "**{}**\n\n", "{}:\n"])
def test_each_list_stays_under_its_label(form):
    slide = slide_of(f"{form.format('Pros')}- Fast\n- Cheap\n{form.format('Cons')}- Loud")
    assert slide.kind == "comparison"
    assert not slide.subtitle
    assert [(item.heading, item.points) for item in slide.items] == [("Pros", ["Fast", "Cheap"]), ("Cons", ["Loud"])]


@pytest.mark.parametrize("form", ["**{}**", "#### {}"])
def test_each_table_stays_under_its_label(form):
    table = "\n\n| Quarter | Units |\n|-|-|\n| Q1 | {} |\n| Q2 | 9 |\n\n"
    outline = f"## Sales\n{form.format('North')}{table.format(1)}{form.format('South')}{table.format(2)}"
    (slide,) = deck_of(outline).slides
    assert [(chart.heading, chart.series[0].values[0]) for chart in slide.blocks] == [
        ("North · Units by quarter", 1),
        ("South · Units by quarter", 2),
    ]


@pytest.mark.parametrize(
    ("header", "values", "kind"),
    [
        ("Metric | Value", (1240, 62), "table"),
        ("Tool | Version", ("3.10", 16), "table"),
        ("Team | Dial", (4100, "0911"), "table"),
        ("指标 | 数值", (1240, 62), "table"),
        ("Team | People", (1240, "0.5"), "chart"),
    ],
)
def test_only_quantities_on_one_scale_are_charted(header, values, kind):
    assert slide_of("| {} |\n|-|-|\n| A | {} |\n| B | {} |".format(header, *values)).kind == kind


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("- `2**10` or `2**20`", ["<code>2**10</code> or <code>2**20</code>"]),
        ("- 10<sup>6</sup> t of CO<sub>2</sub> on the 1<sup>st</sup>", ["10⁶ t of CO₂ on the 1st"]),
        ("- In ~~May~~ June", ["In June"]),
        ("- [x] Test\n- [ ] Ship", ["☑ Test", "☐ Ship"]),
        ("- **不要**对外发布\n- **严禁**拆解", ["<b>不要</b>对外发布", "<b>严禁</b>拆解"]),
        ("Maria Chen  \nsales and support\n+1 555 0100", ["Maria Chen", "sales and support", "+1 555 0100"]),
        ("① 加强领导\n② 加大投入", ["加强领导", "加大投入"]),
        ("- x\n\n3、4月份销量下降", ["x", "3、4月份销量下降"]),
        (
            "- x\n\nRevenue in the northern region was up by some\n12% on the year.",
            ["x", "Revenue in the northern region was up by some 12% on the year."],
        ),
        ("（一）加强领导\n（二）加大投入", ["（一）加强领导", "（二）加大投入"]),
        (
            "- x\n\nA sentence that was wrapped by an editor ends in the\nUnited States,\nFrance and\nelsewhere.",
            ["x", "A sentence that was wrapped by an editor ends in the United States, France and elsewhere."],
        ),
    ],
)
def test_text_means_on_the_slide_what_it_meant_in_the_outline(typed, shown):
    assert [(item.heading, item.text) for item in slide_of(typed).as_bullets()] == [("", text) for text in shown]


@pytest.mark.parametrize(
    "notes",
    [
        "**Speaker Notes:** Pause.\n\nSmile.",
        "- **Speaker notes**: Pause.\n- Smile.",
        "\n### Speaker Notes\nPause.\n\nSmile.",
        "演讲备注：\n\nPause.\n\nSmile.",
    ],
)
def test_what_is_called_speaker_notes_stays_off_the_slide(notes):
    slide = slide_of(f"- Wages are flat\n- Rents rise\n{notes}")
    assert [item.text for item in slide.items] == ["Wages are flat", "Rents rise"]
    assert slide.notes == "Pause.\nSmile."


def test_a_rejected_option_is_not_preferred():
    slide = slide_of("- Build\n  - Slow\n- Rent\n  - Fast\n\n> We do not recommend Build")
    assert [item.preferred for item in slide.items] == [False, False]


def test_two_spaces_nest_a_list_under_a_numbered_item():
    assert [item.points for item in slide_of("1. Ask\n  - Users\n2. Build\n  - App").items] == [["Users"], ["App"]]


def test_a_third_level_stays_with_its_parent():
    slide = slide_of("- Engineering\n  - Platform\n    - Ann\n    - Bob\n  - Mobile")
    assert slide.items[0].points == ["Platform: Ann; Bob", "Mobile"]


def test_a_chat_assistants_outline_needs_no_tidying():
    cover, agenda, numbers, closing = deck_of(
        "Here is your outline:\n\n# Review\n**Presenter:** Maria\n**Date:** May\n"
        "## Slide 1: Agenda\n1. Results\n2. Risks\n3. Plans\n"
        "## Slide 2: Results\n- **Revenue:** $12.4M (+18%)\n- **Margin:** 71%\n\n**Speaker notes:** Pause here.\n"
        "## Thank you!\nmaria@example.com"
    ).slides
    assert (cover.subtitle, cover.notes) == ("Presenter: Maria · Date: May", "Here is your outline:")
    assert (agenda.kind, numbers.title, numbers.notes) == ("agenda", "Results", "Pause here.")
    assert [(item.value, item.heading, item.text) for item in numbers.items] == [
        ("$12.4M", "Revenue", "+18%"),
        ("71%", "Margin", ""),
    ]
    assert (closing.kind, closing.subtitle) == ("closing", "maria@example.com")


def test_the_authors_numbering_is_neither_doubled_nor_taken_for_a_name():
    section, table = deck_of("## 三、计划\n### 3.2 分工\n| 序号 | 任务 |\n|-|-|\n| 2 | 试点 |\n| 3 | 测评 |").slides
    assert (section.number, table.highlight) == (None, "")


@pytest.mark.parametrize("name", ["diagram.png", "diagram.jpg"])
def test_a_diagram_is_shown_whole(tmp_path, name):
    diagram = Image.new("RGB", (800, 450), "white")
    ImageDraw.Draw(diagram).rectangle((20, 150, 780, 300), "navy")
    diagram.save(tmp_path / name)
    assert slide_of(f"![]({name})", tmp_path).picture.whole


def test_a_photograph_may_be_cropped():
    assert not slide_of("![](river.jpg)", EXAMPLES["en"].parent).picture.whole


def test_a_full_picture_keeps_the_points_under_its_line():
    slide = slide_of("<!-- kind: full_picture -->\n![](river.jpg)\n- The river\n  - At dawn", EXAMPLES["en"].parent)
    assert (slide.kind, slide.text) == ("full_picture", "The river: At dawn")


_OUTLINE_WITH_WARNINGS = "## A\n<!-- kind: matrix -->\n![](map.png)\n- b"


def test_a_missing_picture_and_an_unsuited_hint_are_warned_of():
    _, warnings = deck_from_text(_OUTLINE_WITH_WARNINGS, is_json=False, folder=None)
    assert warnings == [
        "The picture 'map.png' is left out: only a picture in a file beside the outline is used.",
        "Slide 'A': its content does not suit matrix; it is bullets. For matrix, write a list of four items.",
    ]


def test_warnings_come_in_the_language_asked_for():
    _, warnings = deck_from_text(_OUTLINE_WITH_WARNINGS, is_json=False, folder=None, language="zh")
    assert warnings[0] == "已略去图片 'map.png'：只能使用与大纲放在一起的图片文件。"
    assert warnings[1].startswith("幻灯片 'A'：内容不适合 matrix，已改用 bullets。")


def test_an_unknown_kind_is_named():
    with pytest.raises(InputError, match="no kind 'sankey'"):
        deck_of("## A\n<!-- kind: sankey -->\n- b")
