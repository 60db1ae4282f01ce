"""An imported deck is written as its own file, with only what must change."""

import json
import random
from copy import deepcopy

import pytest
from pptx import Presentation
from pptx.dml.color import RGBColor
from pptx.opc.constants import RELATIONSHIP_TYPE

from pptgraph.deck.model import Deck, deck_from_json
from pptgraph.deck.slides import BlockSlide, Bullets
from pptgraph.errors import InputError
from pptgraph.files import File
from pptgraph.imported.look import own_template, theme_for_base
from pptgraph.imported.matching import match_slides
from pptgraph.imported.package import zipped
from pptgraph.imported.portable import self_contained, write_self_contained
from pptgraph.imported.writing import own_pages, write_deck
from pptgraph.themes.building import theme_named
from tests.decks import charts_on, notes_of, opened, parts, text_of, titles
from tests.imported.files import (
    TITLES,
    UNKNOWN_PART,
    assert_sound,
    colleagues_file,
    imported,
    members_of,
    own_theme,
    rewritten,
    saved,
    sections_of,
)
from tests.office import schema_errors
from tests.templates.made import starter

OURS = Bullets(id="ours", title="Three berths are free", items=[{"text": "North quay"}], notes="Say which.")
SLIDE_PARTS = r"ppt/slides/.*"
DESIGN_PARTS = r"ppt/(slideMasters|slideLayouts|theme)/.*"


@pytest.fixture(scope="module")
def data():
    return colleagues_file()


@pytest.fixture
def slides(data):
    return list(imported(data).slides)


def changed_parts(before, after):
    old, new = members_of(before), members_of(after)
    return {name for name in old.keys() | new.keys() if old.get(name) != new.get(name)}


def test_with_no_change_it_is_the_same_file(data, slides):
    assert rewritten(data, slides) == data


def test_an_edit_changes_one_part(data, slides):
    slides[4] = slides[4].copy_with(title="Tides")
    written = rewritten(data, slides)
    assert changed_parts(data, written) == {"ppt/slides/slide5.xml"}
    assert titles(written)[4] == "Tides"


def test_a_deleted_slide_goes_with_all_that_is_its_own(data, slides):
    written = rewritten(data, slides[:1] + slides[2:])
    assert_sound(written)
    assert not parts(written, r"ppt/(charts|embeddings|notesSlides|comments)/.*|ppt/slides/slide2.xml")
    assert sections_of(written) == {"Opening": [1], "Works": [2, 3], "End": [4, 5]}
    assert len(opened(written).element.xpath(".//p:custShow//p:sld")) == 1
    assert "The figures are on an earlier slide" in text_of(opened(written).slides[2])
    assert UNKNOWN_PART in members_of(written)
    assert schema_errors(written) <= schema_errors(data)


def test_a_moved_slide_joins_the_section_where_it_lands(data, slides):
    written = rewritten(data, [slides[index] for index in (0, 4, 1, 2, 3, 5)])
    assert changed_parts(data, written) == {"ppt/presentation.xml"}
    assert sections_of(written) == {"Opening": [1, 2, 3], "Works": [4, 5], "End": [6]}


def test_a_duplicate_has_its_own_chart_and_notes(data, slides):
    (chart,) = slides[1].charts
    copy = slides[1].copy_with(id="copy", notes="Other words", charts=[chart.with_data(["2025"], [("Tonnes", [7])])])
    written = rewritten(data, [copy, *slides])
    assert_sound(written)
    assert (
        members_of(data).items() - members_of(written).items()
        <= parts(data, r"\[.*|.*(app|presentation).xml.*").items()
    )
    first, _, original, *_ = opened(written).slides
    assert [charts_on(slide)[0].series[0].values for slide in (first, original)] == [(7,), (310, 420)]
    assert [notes_of(slide) for slide in (first, original)] == ["Other words", "Mention the strike."]


def test_our_slide_uses_the_layouts_of_the_file(data, slides):
    written = rewritten(data, [*slides[:3], OURS, *slides[3:]])
    assert parts(written, DESIGN_PARTS) == parts(data, DESIGN_PARTS)
    assert parts(data, SLIDE_PARTS).items() < parts(written, SLIDE_PARTS).items()
    ours = opened(written).slides[3]
    assert (ours.slide_layout.name, notes_of(ours)) == ("Title and Content", "Say which.")
    assert ours.element.xpath(".//a:fld/a:t/text()") == ["4"]
    assert sections_of(written)["Works"] == [3, 4, 5]
    assert schema_errors(written) <= schema_errors(data)


def test_our_slide_has_the_footer_of_its_neighbours():
    presentation = opened(colleagues_file())
    footer = presentation.slide_layouts[1].element.xpath(".//p:sp[.//p:ph/@type='ftr']")[0]
    presentation.slides[4].shapes.element.append(deepcopy(footer))
    presentation.slides[4].shapes[-1].text = "Port authority"
    data = saved(presentation)
    assert "Port authority" in text_of(opened(rewritten(data, [*imported(data).slides[:5], OURS])).slides[5])


def test_our_title_is_styled_as_the_author_styles_theirs():
    presentation = opened(colleagues_file())
    for slide in presentation.slides:
        font = slide.shapes.title.text_frame.paragraphs[0].runs[0].font
        font.name, font.bold, font.color.rgb = "Georgia", True, RGBColor(0xA0, 0, 0)
    data = saved(presentation)
    written = rewritten(data, [*imported(data).slides, OURS])
    presentation = opened(written)
    style = presentation.slides[6].shapes.title.element.xpath(".//a:rPr")[0]
    assert [style.get("b"), *style.xpath("a:latin/@typeface|a:solidFill/*/@val")] == ["1", "A00000", "Georgia"]
    assert len(presentation.slide_masters) == 1
    assert parts(data, r"ppt/slideLayouts/.*").items() < parts(written, r"ppt/slideLayouts/.*").items()
    assert schema_errors(written) <= schema_errors(data)


@pytest.mark.parametrize("look", ["built-in", "template"])
def test_another_look_brings_its_master_at_the_size_of_the_page(data, slides, look):
    theme = theme_named("tech") if look == "built-in" else own_theme(saved(starter(1280, 720)))
    written = rewritten(data, [*slides, OURS], theme)
    assert_sound(written)
    presentation = opened(written)
    ours = presentation.slides[6]
    assert ours.slide_layout.slide_master == presentation.slide_masters[1]
    for shape in (*ours.shapes, *ours.slide_layout.placeholders):
        assert shape.left + shape.width <= presentation.slide_width == opened(data).slide_width
    assert ours.shapes.title.width > presentation.slide_width * 0.7
    assert schema_errors(written) <= schema_errors(data)


def test_a_built_in_theme_serves_on_an_upright_page(data):
    theme = theme_for_base(theme_named("business"), imported(data).base.copy_with(size=(540, 780)))
    assert theme.size == (540, 780)
    assert own_pages(Deck(slides=[OURS]), theme)[0].slide.title == OURS.title


def test_a_redesigned_slide_takes_the_place_of_its_original(data, slides):
    slides[1] = OURS.copy_with(id=slides[1].id)
    written = rewritten(data, slides)
    assert_sound(written)
    assert not parts(written, "ppt/charts/.*")
    assert parts(written, "ppt/comments/.*") == parts(data, "ppt/comments/.*")
    link = opened(written).slides[3].placeholders[1].click_action
    assert link.target_slide.shapes.title.text == OURS.title


def test_the_old_master_goes_when_no_slide_is_left_on_it(data):
    written = rewritten(data, [OURS], theme_named("tech"))
    assert_sound(written)
    assert len(parts(written, r"ppt/slideMasters/[^/]*")) == 1
    assert b"Office Theme" not in opened(written).slide_master.part.part_related_by(RELATIONSHIP_TYPE.THEME).blob


def test_page_numbers_and_links_count_imported_slides(data, slides):
    items = [{"heading": "Tides", "text": "They limit the berths", "slide": slides[4].id}] * 2
    summary = BlockSlide(id="summary", title="In short", blocks=[{"kind": "summary", "items": items}])
    slides.insert(1, summary)
    slide = opened(rewritten(data, slides)).slides[1]
    (link_id, *_) = slide.element.xpath(".//a:hlinkClick/@r:id")
    assert slide.part.related_part(link_id).slide.shapes.title.text == TITLES[4]
    assert "6" in text_of(slide)
    pages = own_pages(imported(data).copy_with(slides=slides), own_theme(data))
    assert [page is not None for page in pages] == [False, True, *[False] * 5]


def test_a_slide_from_another_file_comes_with_its_chart(data, slides):
    other = Presentation()
    other.slides.add_slide(other.slide_layouts[0]).shapes.title.text = "Another talk"
    files = {"key": data, "other": saved(other)}
    match = match_slides(files["other"], "other")
    deck = Deck(slides=[*match.slides, slides[1], slides[3]], base=match.base)
    written = write_deck(deck, theme_named("tech"), files.__getitem__).data
    assert_sound(written)
    assert titles(written) == ["Another talk", TITLES[1], TITLES[3]]
    assert charts_on(opened(written).slides[1])[0].series[0].values == (310, 420)


@pytest.mark.parametrize("seed", range(12))
def test_any_choice_and_order_of_slides_gives_a_sound_file(data, slides, seed):
    chance = random.Random(seed)
    chosen = chance.choices([*slides, OURS], k=chance.randint(1, 8))
    chosen = [
        slide.copy_with(id=f"n{index}") if slide in chosen[:index] else slide for index, slide in enumerate(chosen)
    ]
    written = rewritten(data, chosen)
    assert_sound(written)
    assert titles(written) == [slide.title for slide in chosen]
    assert [place for places in sections_of(written).values() for place in places] == list(range(1, len(chosen) + 1))


def test_a_file_whose_layouts_are_of_no_use_has_no_template(data):
    assert own_template(File("deck.pptx", zipped(members_of(data) | {"ppt/theme/theme1.xml": b"<a"}))) is None


def exported(data, slides):
    deck = imported(data).copy_with(slides=slides)
    return self_contained(deck, own_template(File("deck.pptx", data)), {"key": data}.__getitem__).to_json()


def test_exported_json_gives_the_file_back(data, slides):
    assert write_self_contained(deck_from_json(exported(data, slides))).data == data
    text = exported(data, [*slides, OURS])
    assert list(json.loads(text)["base"]["embedded"]) == ["key"]
    assert write_self_contained(deck_from_json(text)).data == rewritten(data, [*slides, OURS])


def test_json_from_outside_can_name_only_what_it_embeds(data, slides, tmp_path):
    path = tmp_path / "private.pptx"
    path.write_bytes(data)
    deck = deck_from_json(exported(data, slides))
    elsewhere = [slides[0].copy_with(file=str(path))]
    for changes in ({"slides": elsewhere}, {"slides": elsewhere, "base": None}, {"base": imported(data).base}):
        with pytest.raises(InputError, match="is not embedded"):
            write_self_contained(deck.copy_with(**changes))
    with pytest.raises(InputError, match="has no slide"):
        write_self_contained(deck.copy_with(slides=[slides[0].copy_with(part="/ppt/presentation.xml")]))
