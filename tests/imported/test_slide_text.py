"""Reading an imported slide, and changing and fitting its text."""

import random

import pytest
from pptx import Presentation
from pptx.util import Inches, Pt

from pptgraph.deck.imported import ImportedParagraph, carried_origins
from pptgraph.deck.slide_pictures import picture_places
from pptgraph.deck.slide_text import map_texts, shown_content, visible_texts
from pptgraph.deck.slides import KINDS
from pptgraph.imported.changes import apply_changes
from pptgraph.imported.elements import every
from pptgraph.imported.elements import made as element
from pptgraph.imported.fitting import too_long
from pptgraph.imported.marks import BREAK, stretches_in
from pptgraph.imported.reading import original_of, read_slides
from pptgraph.parts import Picture
from pptgraph.pictures import as_data_uri
from pptgraph.richtext import plain
from pptgraph.runtime.state import parse_slide
from tests.imported import made
from tests.imported.editing import edited, made_slides, with_body
from tests.imported.made import COVER, EQUATION, LINK, PICTURE, SMARTART, TEXT, made_deck

GREW = 'Green tea <b>grew</b> by <a href="#1">12%</a> in the year'
WHERE = ("Mostly in the North\nand the East", 1)
READ_MORE = f'Read more in <a href="{LINK}">the report</a>'
RED_WORDS = ".//a:r[a:rPr//a:srgbClr/@val = 'C00000']/a:t/text()"
SENTENCE = "Sales of green tea rose in every region that we serve. "


def paragraphs_of(slide):
    return [(paragraph.text, paragraph.level) for paragraph in slide.texts[0].paragraphs]


def test_a_slide_is_read_with_its_formatting_notes_and_what_is_only_carried():
    slide = made_slides()[TEXT]
    assert (slide.title, slide.notes, slide.role) == ("Sales rose", "Start with the growth.", "content")
    assert paragraphs_of(slide) == [(GREW, 0), WHERE, (READ_MORE, 0)]
    assert [other.kind for other in slide.others] == ["animation"]
    assert "Green tea grew by 12% in the year" in shown_content(slide)
    assert (made_slides()[COVER].role, made_slides()[COVER].texts[0].role) == ("cover", "subtitle")


def test_the_largest_text_serves_as_a_title_and_groups_are_read_from_the_top():
    slide = made_slides()[PICTURE]
    assert list(visible_texts(slide).values()) == ["Our garden", "Pick", "Dry"]
    assert (slide.pictures[0].alt, slide.pictures[0].share) == ("Rows of tea bushes", 0.18)
    assert picture_places(slide) == []


def test_a_stored_slide_with_no_change_touches_no_part():
    assert "imported" not in KINDS
    for slide in made_slides():
        original = original_of(made_deck(), slide)
        before = {part.partname: part.blob for part in original.part.package.iter_parts()}
        assert apply_changes(original, parse_slide(slide.model_dump(mode="json")), "zh") == []
        assert {part.partname: part.blob for part in original.part.package.iter_parts()} == before


def test_a_translation_keeps_formatting_links_and_breaks_and_gets_its_language():
    texts = ['全年绿茶<a href="#1">12%</a><b>增长</b>', ("主要在北区\n和东区", 1), f'详见<a href="{LINK}">报告</a>']
    result = edited(with_body(made_slides()[TEXT], *texts), language="zh")
    assert paragraphs_of(result.slide) == [(texts[0], 0), texts[1], (texts[2], 0)]
    assert result.at(RED_WORDS) == ["12%"]
    assert set(result.at(".//p:sp[2]//a:r/a:rPr/@lang")) == {"zh-CN"}
    assert result.warnings == []


@pytest.mark.parametrize(
    ("named", "used"), [("Meiryo", "Microsoft YaHei"), ("Calibri", "Microsoft YaHei"), ("KaiTi", "KaiTi")]
)
def test_chinese_gets_a_font_that_has_it_and_room_between_its_lines(named, used):
    presentation = Presentation()
    paragraph = made.added_slide(presentation, "Tea").shapes.title.text_frame.paragraphs[0]
    paragraph.line_spacing = Pt(40)
    run = paragraph.runs[0]
    run.font.name = "Arial"
    run.font._element.append(element("a:ea", typeface=named))
    data = made.saved(presentation)
    result = edited(read_slides(data, "key")[0].copy_with(title="茶"), data, "zh")
    assert result.at(".//a:ea/@typeface") == [used]
    assert result.at(".//a:lnSpc/a:spcPct/@val") == ["100000"]


@pytest.mark.parametrize(
    ("text", "red"),
    [
        ("Up 12% now", []),
        ('Up <a href="#1">12% now', []),
        ("Up 12%</a> <b>now", []),
        ('Up <a href="#7">12%</a> now', []),
        ("Up <a href=“#1”>12%</a> now", ["12%"]),
    ],
)
def test_a_broken_mark_never_shows(text, red):
    result = edited(with_body(made_slides()[TEXT], text, WHERE, READ_MORE))
    assert plain(paragraphs_of(result.slide)[0][0]) == "Up 12% now"
    assert result.at(RED_WORDS) == red


def test_any_jumble_of_tags_keeps_the_words():
    chance = random.Random(1)
    tags = ["<b>", "</b>", "<i>", "</i>", '<a href="#1">', "</a>", "<sup>", "</sup>"]
    for _ in range(300):
        tokens = chance.choices([*tags, "tea ", "a < b", "茶", "&"], k=10)
        words = "".join(token for token in tokens if token not in tags)
        assert "".join(stretch.text for stretch in stretches_in("".join(tokens))) == words


def test_a_link_whose_mark_is_dropped_is_found_by_its_words_or_reported():
    found = edited(with_body(made_slides()[TEXT], GREW, WHERE, "See the report"))
    assert paragraphs_of(found.slide)[2] == (f'See <a href="{LINK}">the report</a>', 0)
    lost = edited(with_body(made_slides()[TEXT], GREW, WHERE, "Ask us"))
    assert lost.warnings == ["The link, field or equation “the report” is not in the new text."]


def test_animations_follow_their_paragraphs():
    slide = with_body(made_slides()[TEXT], GREW, READ_MORE)
    result = edited(with_body(slide, GREW, "New", READ_MORE))
    assert paragraphs_of(result.slide) == [(GREW, 0), ("New", 0), (READ_MORE, 0)]
    assert [(span.get("st"), span.get("end")) for span in result.at(".//p:pRg")] == [("0", "1"), ("2", "2")]
    assert edited(slide.copy_with(texts=[])).at(".//p:timing | .//p:sp[2]") == []


def test_entries_are_known_again_wherever_they_move():
    chance = random.Random(2)
    for _ in range(200):
        old = chance.sample(range(12), chance.randint(0, 8))
        new = chance.sample(range(12), chance.randint(0, 8))
        origins = carried_origins(old, new, range(len(old)))
        known = [origin for origin in origins if origin is not None]
        assert len(known) == len(set(known))
        assert all(origin == old.index(entry) for entry, origin in zip(new, origins, strict=True) if entry in old)


def test_an_equation_and_a_field_stay_in_both_forms_of_their_shape():
    slide = made_slides()[EQUATION]
    assert paragraphs_of(slide) == [('The area is <a href="#1">r²</a>, see page <a href="#2">7</a>', 0)]
    result = edited(with_body(slide, 'Page <a href="#2">7</a> has r² too'))
    assert (len(result.at(".//mc:Choice//m:sSup")), result.at(".//mc:Choice//a:fld/@type")) == (1, ["slidenum"])
    assert "".join(result.at(".//mc:Fallback//a:t/text()")) == "Page 7 has r² too"
    assert result.at(".//mc:Fallback//a14:m") == result.warnings == []


def test_smartart_is_reworded_in_its_data_and_its_drawing():
    slide = made_slides()[SMARTART]
    result = edited(map_texts(slide, lambda _path, text: text.replace("Plan", "计划")), language="zh")
    assert result.slide.others[0].words == ["计划", "Deliver"]
    parts = [part for part in result.original.part.package.iter_parts() if "计划".encode() in part.blob]
    assert sorted(part.partname.filename for part in parts) == ["data1.xml", "drawing1.xml"]


def test_notes_are_made_and_a_title_keeps_its_break():
    presentation = Presentation()
    made.added_slide(presentation, "\vTea\vin 2026")
    data = made.saved(presentation)
    (slide,) = read_slides(data, "key")
    assert slide.title == f"Tea{BREAK}in 2026"
    result = edited(slide.copy_with(title=f"Coffee{BREAK}now", notes="One.\nTwo.", hidden=True), data)
    assert result.original.shapes.title.text == "\vCoffee\vnow"
    assert (result.slide.notes, result.slide.hidden) == ("One.\nTwo.", True)
    assert len(every(result.original.part.package.presentation_part._element, ".//p:notesMasterId")) == 1


@pytest.mark.parametrize(("whole", "crop", "width"), [(False, "16667", 324), (True, "0", 216)])
def test_a_new_picture_is_never_stretched(whole, crop, width):
    slide = made_slides()[PICTURE]
    square = Picture(file=as_data_uri(made.png((100, 100), "red")), alt="Red", whole=whole)
    result = edited(slide.copy_with(pictures=[slide.pictures[0].copy_with(picture=square)]))
    assert result.at(".//a:srcRect/@t") == [crop]
    assert (result.slide.pictures[0].alt, result.slide.pictures[0].width) == ("Red", width)
    assert sum(link.reltype.endswith("image") for link in result.original.part.rels.values()) == 1


def test_text_shrinks_from_its_inherited_size_only_when_it_must():
    assert edited(with_body(made_slides()[TEXT], SENTENCE * 3)).at(".//@sz") == []
    result = edited(with_body(made_slides()[TEXT], SENTENCE * 10))
    (size,) = set(result.at(".//@sz"))
    assert 0.7 * 3200 <= int(size) < 3200
    assert result.warnings == []


def test_a_title_shrinks_a_little_to_avoid_a_last_line_of_one_character():
    assert edited(made_slides()[COVER].copy_with(title="茶" * 14), language="zh").at(".//@sz") == ["3950"]
    assert edited(made_slides()[COVER].copy_with(title="茶" * 20), language="zh").at(".//@sz") == []


def test_a_longer_title_keeps_off_the_artwork_that_its_box_reaches_over():
    presentation = Presentation()
    slide = made.added_slide(presentation, "Tea")
    band = slide.shapes.add_shape(1, 0, 0, Inches(2), presentation.slide_height)
    slide.slide_layout.shapes.element.append(band.element)
    data = made.saved(presentation)
    result = edited(read_slides(data, "key")[0].copy_with(title=SENTENCE), data)
    title = result.original.shapes.title
    assert Inches(2) < title.left + title.text_frame.margin_left < Inches(2.3)


def test_too_long_gives_a_length_that_fits():
    slide = with_body(made_slides()[TEXT], SENTENCE * 40)
    (excess,) = too_long(made_deck(), slide)
    assert (excess.path, excess.length) == (("texts", 0), len(SENTENCE) * 40 - 1)
    assert excess.most > len(SENTENCE) * 6
    assert too_long(made_deck(), with_body(slide, (SENTENCE * 40)[: excess.most])) == []
    assert "too long" in edited(slide).warnings[0]


def test_a_line_that_does_not_wrap_stays_on_the_page():
    presentation = Presentation()
    box = made.added_slide(presentation, "Tea").shapes.add_textbox(Inches(8), Inches(6), Inches(1), Inches(0.4))
    box.text_frame.text = "Source"
    data = made.saved(presentation)
    result = edited(with_body(read_slides(data, "key")[0], SENTENCE), data)
    moved = result.original.shapes[1]
    assert moved.left < Inches(5)
    assert moved.left + moved.width <= presentation.slide_width


def test_what_has_no_place_is_reported():
    slide = made_slides()[COVER]
    stray = slide.texts[0].copy_with(address="99", paragraphs=[ImportedParagraph(text="More")])
    result = edited(slide.copy_with(takeaway="Buy tea", texts=[*slide.texts, stray]))
    assert result.warnings == [f"The imported slide has no place for “{text}”." for text in ("Buy tea", "More")]
