import io

import pytest
from PIL import Image, ImageDraw
from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.opc.package import Part
from pptx.opc.packuri import PackURI
from pptx.util import Pt

from pptgraph.deck.model import Deck
from pptgraph.deck.slides import Cover
from pptgraph.files import File
from pptgraph.render.pptx import render_pptx
from pptgraph.templates.reading import prepare, theme_of
from pptgraph.themes.colour import contrast
from pptgraph.themes.geometry import Box
from tests.decks import opened, parts, text_of
from tests.documents import saved
from tests.office import overflows, schema_errors
from tests.samples import case, example
from tests.standin.web import picture
from tests.templates import made
from tests.templates.made import starter


def theme_from(template, **wishes):
    prepared = prepare(File("a.pptx", template if isinstance(template, bytes) else saved(template)), wishes)
    return theme_of(prepared.data, prepared.layouts)


def deck_on(template, deck=None, **wishes):
    return render_pptx(deck or case("q3-review.en.md"), theme_from(template, **wishes)).data


def assert_clear_of(data, *boxes):
    for slide in opened(data).slides:
        for shape in (own for own in slide.shapes if own.name != "Slide Number"):
            own = Box(*(length.pt for length in (shape.left, shape.top, shape.width, shape.height)))
            assert all(min(own.within(Box(*box))[2:]) == 0 for box in boxes), shape.name


def contrast_with(theme, role, slot, ground):
    return contrast(theme.frames[role].slots[slot].colour.rgb(theme.palette), ground)


def test_layouts_are_chosen_by_shape_and_not_by_name_type_or_order():
    template = starter()
    listing = template.slide_master.element.sldLayoutIdLst
    listing[:] = reversed(listing)
    for layout in template.slide_layouts:
        del layout.element.attrib["type"]
    prepared = prepare(File("a.pptx", saved(template)))
    assert [prepared.names[n] for n in prepared.layouts.values()] == ["L1", "L3", "L2", "L2"]


def test_its_placeholders_footer_and_slide_numbers_are_used():
    template = starter()
    for layout in template.slide_layouts:
        next(own for own in layout.placeholders if own.element.ph.get("type") == "ftr").text = "Acme, confidential"
    for slide in opened(deck_on(template, example("en"))).slides:
        offered = {(own.placeholder_format.idx, own.placeholder_format.type) for own in slide.slide_layout.placeholders}
        assert {(own.placeholder_format.idx, own.placeholder_format.type) for own in slide.placeholders} <= offered
        assert slide.shapes.title.text and "Acme, confidential" in text_of(slide)
        assert bool(slide.element.xpath(".//a:fld")) == (slide.slide_layout.name in ("L2", "L6"))


def test_content_keeps_clear_of_a_logo_and_a_stripe_that_the_placeholders_ignore():
    template, logo, stripe = starter(960), (800, 20, 120, 50), (0, 0, 110, 540)
    made.add_logo(template.slide_master, logo)
    made.add_block(template.slide_master, stripe, "C00000")
    data = deck_on(template, example("en"))
    assert_clear_of(data, logo, stripe)
    assert picture("logo", (90, 40)) in parts(data, "ppt/media/.*").values()


def test_the_accent_is_the_one_that_the_artwork_shows():
    made.add_block((template := starter()).slide_master, (0, 0, 20, 540), "C00000")
    assert theme_from(template).frames["content"].inks.accent.slot == "accent2"


def test_so_it_does_of_artwork_that_is_part_of_a_background_picture():
    template, image = starter(960), Image.new("RGB", (960, 540), "white")
    ImageDraw.Draw(image).rectangle((780, 10, 940, 70), "navy")
    ImageDraw.Draw(image).rectangle((0, 470, 960, 540), "navy")
    made.set_background(template.slide_master, image)
    assert_clear_of(deck_on(template), (780, 10, 160, 60), (0, 470, 960, 70))


def test_text_takes_the_colour_that_reads_on_what_it_really_stands_on():
    template = starter()
    made.add_block(template.slide_master, (0, 0, 720, 120), "102040")
    theme = theme_from(template)
    assert (
        contrast_with(theme, "content", "title", (0.06, 0.13, 0.25))
        > 7
        < contrast_with(theme, "content", "source", (1, 1, 1)) + 2
    )


def test_a_dark_colour_map_and_a_weak_accent():
    data = made.edited(
        saved(starter()),
        {
            "ppt/slideMasters/slideMaster1.xml": (b'bg1="lt1" tx1="dk1"', b'bg1="dk1" tx1="lt1"'),
            "ppt/theme/theme1.xml": (b"4F81BD", b"101860"),
        },
    )
    theme = theme_from(data)
    accent = theme.frames["content"].inks.accent
    assert theme.is_dark and accent.slot == "accent1" and contrast(accent.rgb(theme.palette), (0, 0, 0)) >= 3
    assert b"srgbClr" not in b"".join(parts(deck_on(data), r"ppt/(slides|charts)/\w+\.xml").values())


def test_on_a_busy_photograph_text_gets_a_panel():
    template = starter()
    made.set_background(template.slide_master, made.busy_photograph())
    cover, *others = opened(deck_on(template)).slides
    for slide in others:
        assert [own.name for own in slide.shapes][:2] == ["Panel", "Panel"]
    assert [own.name for own in cover.shapes] == ["Panel", "Title", "Subtitle"]
    (bare_cover,) = opened(deck_on(template, Deck(slides=[Cover(title="Tea")]))).slides
    assert bare_cover.shapes[0].name == "Panel" and max(bare_cover.shapes[0].width, bare_cover.shapes[0].height) < Pt(
        160
    )


def test_black_text_turns_white_on_a_middle_blue():
    made.add_block((template := starter()).slide_master, (0, 0, 720, 540), "3465A4")
    theme = theme_from(template)
    assert theme.frames["cover"].slots["title"].colour.rgb(theme.palette) == (1, 1, 1)


@pytest.mark.parametrize("words", ["Footer", "<footer>", "Sample Footer Text", "添加页脚"])
def test_a_footer_that_nobody_has_typed_is_not_shown(words):
    template = starter()
    for layout in template.slide_layouts:
        next(own for own in layout.placeholders if own.element.ph.get("type") == "ftr").text = words
    assert not any(words in text_of(slide) for slide in opened(deck_on(template)).slides)


def test_content_fills_the_body_beside_a_title_in_a_side_bar():
    template = starter(960)
    made.add_block(template.slide_master, (0, 0, 290, 540), "0B2545")
    title, body, *_ = template.slide_layouts[1].placeholders
    for own, box in ((title, (20, 60, 250, 380)), (body, (320, 36, 600, 460))):
        own.left, own.top, own.width, own.height = map(Pt, box)
    area = theme_from(template).frames["content"].area
    assert area.x > 320 and area.y < 50 and area.h > 400
    assert len(opened(deck_on(template)).slides) == len(case("q3-review.en.md").slides)


def test_of_masters_with_the_same_placeholders_the_calm_one_gets_the_content():
    template = opened(made.with_second_master(keeping_layouts=True))
    made.add_block(template.slide_masters[0], (100, 180, 260, 260), "C00000")
    template.slides.add_slide(template.slide_masters[0].slide_layouts[0])
    cover, content, *_ = opened(deck_on(template)).slides
    assert [len(own.slide_layout.slide_master.element.xpath(".//*[@val='C00000']")) for own in (cover, content)] == [
        1,
        0,
    ]


def test_a_covers_photograph_does_not_outvote_the_brands_colour():
    made.add_block((template := starter()).slide_master, (660, 20, 30, 30), "C00000")
    made.set_background(template.slide_layouts[0], Image.new("RGB", (720, 540), "#4F81BD"))
    assert (
        theme_from(template).series[0] == theme_from(template, cover="L3").series[0] != theme_from(starter()).series[0]
    )


def test_of_several_masters_the_one_with_usable_layouts_is_taken_and_all_are_kept():
    data = made.with_second_master()
    assert theme_from(data).palette["accent1"] == "1B7F3B" and len(opened(deck_on(data)).slide_masters) == 2
    assert opened(deck_on(data, cover="1")).slides[0].slide_layout.name == "L7"


def bare():
    template = starter()
    for owner in (template.slide_master, *template.slide_layouts):
        made.remove(owner, ".//p:sp")
    return template


def in_capitals():
    changes = {"ppt/slideMasters/slideMaster1.xml": (b'sz="4400"', b'sz="4400" cap="all" spc="300"')}
    return made.edited(saved(starter()), changes | {"ppt/theme/theme1.xml": (b'"Calibri"', b'"No Such Font"')})


@pytest.mark.parametrize(
    "make",
    [lambda: starter(1920, 1080), lambda: starter(540, 780), bare, in_capitals],
    ids=["huge", "upright", "bare", "capitals"],
)
def test_every_kind_is_drawn_inside_its_shapes_on_an_odd_template(make):
    assert overflows(deck_on(make(), example("en"))) == []


def test_nothing_of_the_old_deck_leaks():
    template = starter()
    slide = template.slides.add_slide(template.slide_layouts[1])
    slide.shapes.title.text = slide.notes_slide.notes_text_frame.text = template.core_properties.subject = "SECRET"
    slide.shapes.add_picture(io.BytesIO(photo := picture("old")), Pt(1), Pt(1))
    for owner, name, kind in (
        (slide.part, "c", RELATIONSHIP_TYPE.COMMENTS),
        (template.part, "a", RELATIONSHIP_TYPE.COMMENT_AUTHORS),
    ):
        owner.relate_to(Part(PackURI(f"/ppt/{name}.xml"), "text/xml", template.part.package, b"<SECRET/>"), kind)
    template.slide_master.part.relate_to(slide.part, RELATIONSHIP_TYPE.SLIDE)
    section = b'<p:extLst><p:ext uri="x"><section name="SECRET"/></p:ext></p:extLst></p:presentation>'
    changes = {
        "ppt/presentation.xml": (b"</p:presentation>", section),
        "[Content_Types].xml": (b"presentation.main", b"template.main"),
    }
    data = deck_on(made.edited(saved(template), changes))
    assert not any(b"SECRET" in part or part == photo for part in parts(data, ".*").values())
    assert len(opened(data).slides) == 9 and schema_errors(data) <= schema_errors(saved(starter()))


def test_a_slide_number_box_for_one_digit_grows_for_two():
    template = starter()
    next(own for own in template.slide_master.placeholders if own.element.ph.get("type") == "sldNum").width = Pt(24)
    slides = opened(deck_on(template, example("en"))).slides
    narrow, wide = (next(own for own in slides[n].shapes if own.name == "Slide Number") for n in (3, 19))
    assert not narrow.element.xpath("p:spPr/a:xfrm") and wide.element.xpath("p:spPr/a:xfrm") and wide.width.pt > 16
