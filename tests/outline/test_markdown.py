import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageDraw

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
    *(f"<!-- kind: {kind} -->" for kind in KINDS),
]


@given(st.lists(st.sampled_from(_BLOCKS) | st.sampled_from(_BLOCKS[:21]), max_size=12), st.integers(0, 2))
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
        "```markdown\n# 标题\n## 第1页：第一页\n- 甲乙\n- 丙丁\n```",
        "# 标题\r\n## 第一页\r\n-\u3000甲乙\r\n-\u3000丙丁",
    ],
)
def test_an_outline_as_people_type_it_reads_like_a_clean_one(typed):
    assert deck(typed) == deck("# 标题\n\n## 第一页\n\n- 甲乙\n- 丙丁")


def slide(body, title="Title"):
    (only,) = deck(f"## {title}\n{body}").slides
    return only


@pytest.mark.parametrize("form", ["**{}:**\n", "**{}**\n\n", "{}:\n"])
def test_each_list_stays_under_its_label(form):
    made = slide(f"{form.format('Pros')}- Fast\n- Cheap\n{form.format('Cons')}- Loud")
    assert made.kind == "comparison" and not made.subtitle
    assert [(own.heading, own.points) for own in made.items] == [("Pros", ["Fast", "Cheap"]), ("Cons", ["Loud"])]


@pytest.mark.parametrize("form", ["**{}**", "#### {}"])
def test_each_table_stays_under_its_label(form):
    table = "\n\n| Quarter | Units |\n|-|-|\n| Q1 | {} |\n| Q2 | 9 |\n\n"
    made = deck(f"## Sales\n{form.format('North')}{table.format(1)}{form.format('South')}{table.format(2)}").slides
    assert [(own.subtitle, own.series[0].values[0], own.items) for own in made] == [("North", 1, []), ("South", 2, [])]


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
    assert slide("| {} |\n|-|-|\n| A | {} |\n| B | {} |".format(header, *values)).kind == kind


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("- `2**10` or `2**20`", ["2**10 or 2**20"]),
        ("- 10<sup>6</sup> t of CO<sub>2</sub> on the 1<sup>st</sup>", ["10⁶ t of CO₂ on the 1st"]),
        ("- In ~~May~~ June", ["In June"]),
        ("- [x] Test\n- [ ] Ship", ["☑ Test", "☐ Ship"]),
        ("- **不要**对外发布\n- **严禁**拆解", ["不要对外发布", "严禁拆解"]),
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
    assert [(own.heading, own.text) for own in slide(typed).as_bullets()] == [("", text) for text in shown]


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
    made = slide(f"- Wages are flat\n- Rents rise\n{notes}")
    assert ([own.text for own in made.items], made.notes) == (["Wages are flat", "Rents rise"], "Pause.\nSmile.")


def test_a_rejected_option_is_not_preferred():
    made = slide("- Build\n  - Slow\n- Rent\n  - Fast\n\n> We do not recommend Build")
    assert [own.preferred for own in made.items] == [False, False]


def test_two_spaces_nest_a_list_under_a_numbered_item():
    assert [own.points for own in slide("1. Ask\n  - Users\n2. Build\n  - App").items] == [["Users"], ["App"]]


def test_a_third_level_stays_with_its_parent():
    made = slide("- Engineering\n  - Platform\n    - Ann\n    - Bob\n  - Mobile")
    assert made.items[0].points == ["Platform: Ann; Bob", "Mobile"]


def test_a_chat_assistants_outline_needs_no_tidying():
    cover, agenda, numbers, closing = deck(
        "Here is your outline:\n\n# Review\n**Presenter:** Maria\n**Date:** May\n"
        "## Slide 1: Agenda\n1. Results\n2. Risks\n3. Plans\n"
        "## Slide 2: Results\n- **Revenue:** $12.4M (+18%)\n- **Margin:** 71%\n\n**Speaker notes:** Pause here.\n"
        "## Thank you!\nmaria@example.com"
    ).slides
    assert (cover.subtitle, cover.notes) == ("Presenter: Maria · Date: May", "Here is your outline:")
    assert (agenda.kind, numbers.title, numbers.notes) == ("agenda", "Results", "Pause here.")
    assert [(own.value, own.heading, own.text) for own in numbers.items] == [
        ("$12.4M", "Revenue", "+18%"),
        ("71%", "Margin", ""),
    ]
    assert (closing.kind, closing.subtitle) == ("closing", "maria@example.com")


def test_the_authors_numbering_is_neither_doubled_nor_taken_for_a_name():
    section, table = deck("## 三、计划\n### 3.2 分工\n| 序号 | 任务 |\n|-|-|\n| 2 | 试点 |\n| 3 | 测评 |").slides
    assert (section.number, table.highlight) == (None, "")


@pytest.mark.parametrize(("name", "whole"), [("diagram.png", True), ("diagram.jpg", True), ("river.jpg", False)])
def test_only_a_photograph_is_cropped(tmp_path, name, whole):
    diagram = Image.new("RGB", (800, 450), "white")
    ImageDraw.Draw(diagram).rectangle((20, 150, 780, 300), "navy")
    (diagram if whole else Image.open(EXAMPLES["en"].parent / name)).save(tmp_path / name)
    assert deck_from_text(f"## A\n![]({name})", False, tmp_path)[0].slides[0].picture.whole == whole


def test_an_unknown_kind_is_named():
    with pytest.raises(InputError, match="no kind 'sankey'"):
        deck("## A\n<!-- kind: sankey -->\n- b")
