"""Outlines that were reported as drawn wrongly, checked in the file that is written."""

import io
from functools import cache

from lxml import etree
from PIL import Image

from pptgraph.outline.files import read_deck
from pptgraph.rendering.pptx import render_pptx
from pptgraph.themes.building import theme_named
from tests.decks import notes_of, opened
from tests.samples import CASES


@cache
def drawn(name):
    deck, warnings = read_deck(CASES / "reported" / name)
    rendered = render_pptx(deck, theme_named("business"))
    assert warnings + rendered.warnings == []
    return list(opened(rendered.data).slides)


def elements(slide, name):
    return list(slide.element.iter(f"{{*}}{name}"))


def lines(slide):
    return ["".join(text.text or "" for text in paragraph.iter("{*}t")) for paragraph in elements(slide, "p")]


def pictures(slide):
    parts = [relation.target_part for relation in slide.part.rels.values() if relation.reltype.endswith("/image")]
    return [Image.open(io.BytesIO(part.blob)) for part in parts]


def test_pandoc_has_its_cover_columns_notes_and_footnote():
    cover, columns, footnote = drawn("pandoc.md")
    assert {"Pump station upgrade", "Operations briefing", "Sam Example", "2026-03-02"} <= set(lines(cover))
    left, right = [shape for shape in columns.shapes if shape.has_text_frame and "words here" in shape.text]
    assert (left.text, right.text, left.top) == ("Left words here", "Right words here", right.top)
    assert left.left + left.width <= right.left
    assert notes_of(columns) == "Do not show this to the room."
    assert [line for line in lines(columns) if ":::" in line or "room" in line] == []
    assert {
        "Leaks fell by a third¹",
        "¹ Meter survey, March.",
        "Area is 40 m² with 10⁶ litres and CO₂",
        "The type is List<String> and a<b",
    } <= set(lines(footnote))


def test_marp_is_parted_at_its_rules():
    slides = drawn("marp.md")
    titles = [slide.shapes.title.text for slide in slides]
    assert titles == ["Garden club", "What we planted", "What comes next", "Bring gloves on Saturday"]
    assert [len(pictures(slide)) for slide in slides] == [0, 0, 1, 0]
    everything = " ".join(" ".join(lines(slide)) + notes_of(slide) for slide in slides)
    assert [markup for markup in ("style", "font-size", "_class", "bg right") if markup in everything] == []


def test_formulas_are_typeset():
    _, slide = drawn("maths.md")
    assert len(elements(slide, "oMath")) == 5
    assert [line for line in lines(slide) if "\\" in line or "$" in line] == []


def test_mermaid_is_a_diagram():
    _, slide = drawn("mermaid.md")
    assert {"Intake", "Filter", "Tank"} <= set(lines(slide))
    assert len(elements(slide, "stCxn")) == len(elements(slide, "endCxn")) == 2


def test_code_is_indented_and_in_a_fixed_width_font():
    _, slide = drawn("code.md")
    assert any(line.replace("\xa0", " ").endswith("        alarm()") for line in lines(slide))
    (alarm,) = [run for run in elements(slide, "r") if "alarm" in "".join(run.itertext())]
    assert b'typeface="Courier New"' in etree.tostring(alarm)


def test_pictures_are_found_however_they_are_written():
    assert [len(pictures(slide)) for slide in drawn("imgpath.md")] == [0, 1, 1, 1]


def test_an_svg_file_is_drawn():
    (picture,) = pictures(drawn("svg.md")[1])
    assert picture.width == 2 * picture.height
    assert picture.convert("RGB").getpixel((picture.width // 5, picture.height // 2)) == (0x33, 0x88, 0xCC)


def test_english_is_shown_as_typed():
    assert {
        "HTML basics",
        "Sam Example",
        "1 December 2026",
        "Wrap each paragraph in <p>",
        "Links use <a> with an href",
        "Group things with <div> or <span>",
        "Box is 60*40*30 cm",
        "Entry point is __init__.py",
        r"Logs are in C:\temp\*.log",
    } <= {line for slide in drawn("typed.en.md") for line in lines(slide)}


def test_chinese_is_shown_as_typed():
    shown = "\n".join(line for slide in drawn("typed.zh.md") for line in lines(slide))
    typed = [
        "外箱尺寸 60*40*30cm",
        "每托 4*5*6 箱",
        "单价 12~~15 元，量大 9~~10 元",
        "三百亿元[1]",
        "[备注]",
        "以上数据未经审计",
        "https://www.iresearch.cn/report2026",
        "[2]",
        "艾瑞咨询《包装行业白皮书》",
    ]
    assert [text for text in typed if text not in shown] == []
