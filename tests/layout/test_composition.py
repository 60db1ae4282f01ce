"""How blocks share a slide, what happens to one that is too full, and what stands around its body."""

import pytest

from pptgraph.blocks.figures.hero import HeroBlock
from pptgraph.blocks.figures.share import ShareBlock
from pptgraph.blocks.pictures.picture import PictureBlock
from pptgraph.blocks.words.bullets import BulletsBlock
from pptgraph.blocks.words.numbered import NumberedBlock
from pptgraph.blocks.words.paragraphs import figure
from pptgraph.blocks.words.points import PointsBlock
from pptgraph.deck.slides import Agenda, Closing, Cover
from pptgraph.layout.group import largest_type_size
from pptgraph.layout.measure import Ruler
from pptgraph.layout.placed import Paragraph, Rule
from pptgraph.parts import Bullet, Item, Picture, Quotation, Reference
from pptgraph.themes.building import theme_named
from pptgraph.themes.builtin import THEMES
from tests.blocks.samples import FOUR_BY_THREE
from tests.layout.checks import assert_sound, shapes_named, shown
from tests.layout.pages import BUSINESS, page_of, pages_of, slide_of
from tests.templates import made
from tests.templates.using import theme_from

POINTS = PointsBlock.example("points", "en", 2)
BULLETS = BulletsBlock.example("bullets", "en", 2)


def first_baseline(shape):
    return shape.box.y + shape.insets.top + 0.8 * shape.paragraphs[0].line_height


def source_line(page):
    return [shape.paragraphs[0].text for shape in page.shapes if getattr(shape, "slot", None) == "source"]


@pytest.mark.parametrize("arrangement", ["main_side", "abreast"])
@pytest.mark.parametrize(("block", "name"), [(BULLETS, "Content"), (NumberedBlock.example("numbered", "en", 3), "Row")])
def test_neighbours_start_on_one_baseline(arrangement, block, name):
    page = page_of(block, POINTS, arrangement=arrangement)
    left = shapes_named(page, name)[0]
    right = shapes_named(page, "Remark")[0]
    assert first_baseline(left) == pytest.approx(first_baseline(right), abs=0.5)


def test_neighbours_headings_stand_on_one_rule_however_many_lines_they_have():
    long_heading = "What moved between the last two financial years"
    page = page_of(BULLETS.copy_with(heading="Sales"), POINTS.copy_with(heading=long_heading), arrangement="main_side")
    left, right = shapes_named(page, "Heading")

    assert left.box.h > left.paragraphs[0].line_height
    assert left.box.bottom == right.box.bottom


def test_siblings_share_the_type_size_that_the_longer_allows():
    short, long = HeroBlock(value="3%"), HeroBlock(value="$1,240M")

    def sizes(*blocks):
        numbers = shapes_named(page_of(*blocks, arrangement="abreast"), "Big number")
        return [largest_type_size([number]) for number in numbers]

    assert sizes(short, long) == sizes(long, long)
    assert sizes(short, long) < sizes(short, short)


def test_short_neighbours_move_down_from_the_title_and_are_ruled_apart():
    page = page_of(BULLETS, POINTS, arrangement="abreast")
    (content,) = shapes_named(page, "Content")

    assert content.box.y > BUSINESS.frames["content"].area.y + 30
    assert len([shape for shape in page.shapes if isinstance(shape, Rule) and shape.box.w == 0]) == 1


@pytest.mark.parametrize(
    ("first_line", "second_line"),
    [("Deep discounts doubled,", "but we sold no more."), ("高折扣订单一年内翻倍，", "销量却没有增加。")],
)
def test_a_remark_of_two_lines_breaks_between_its_clauses(first_line, second_line):
    remarks = PointsBlock(items=[Item(text=f"{first_line} {second_line}")])
    (remark,) = shapes_named(page_of(ShareBlock.example("dots", "en", 1), remarks, arrangement="main_side"), "Remark")
    lines = Ruler(BUSINESS).lines(remark.paragraphs[0], remark.box.inset(*remark.insets).w)

    assert ["".join(run.text for run in line).strip() for line in lines] == [first_line, second_line]


def test_a_side_column_widens_for_what_it_holds():
    def side_width(text):
        page = page_of(BULLETS, PointsBlock(items=[Item(text=text)] * 3), arrangement="main_side")
        return shapes_named(page, "Remark")[0].box.w

    assert side_width("Prices rose in the North. " * 6) > side_width("Prices rose.")


def test_a_one_page_slide_shows_its_tail_in_the_notes_only_where_it_does_not_fit():
    text = "Freight and packaging cost more than they did last year in every one of the regions. " * 4
    slide = slide_of(BulletsBlock(items=[Bullet(text=text)] * 5), one_page=True)
    (wide_page,) = pages_of(slide)
    (narrow_page,) = pages_of(slide, theme=theme_named("business", FOUR_BY_THREE))

    assert (wide_page.slide.notes, wide_page.warnings) == ("", [])
    assert text.strip() in narrow_page.slide.notes
    assert list(map(str, narrow_page.warnings)) == ["some text did not fit and stands in full in the notes."]


def test_texts_stay_whole_where_it_is_their_number_that_does_not_fit():
    texts = [f"Point {number} has a text that could be shortened" for number in range(30)]
    (page,) = pages_of(slide_of(BulletsBlock(items=[Bullet(text=text) for text in texts]), one_page=True))
    shown_texts = shown(shapes_named(page, "Content")[0])

    assert shown_texts == texts[: len(shown_texts)]
    assert texts[-1] in page.slide.notes


@pytest.mark.parametrize("size", [(960, 540), FOUR_BY_THREE])
@pytest.mark.parametrize("theme_name", THEMES)
def test_a_cover_shows_its_presenter_and_date(theme_name, size):
    theme = theme_named(theme_name, size)
    cover = Cover(title="Growth is back", subtitle="A review", presenter="Finance and strategy", date="12 May 2027")
    (page,) = pages_of(cover, theme=theme)

    assert_sound(page, theme)
    assert shown(shapes_named(page, "Presenter")[0]) == ["Finance and strategy"]
    assert shown(shapes_named(page, "Date")[0]) == ["12 May 2027"]


@pytest.mark.parametrize("make_template", [made.starter, made.without_placeholders])
def test_a_templates_cover_shows_presenter_and_date_under_the_subtitle(make_template):
    cover = Cover(title="Growth is back", subtitle="A review", presenter="Finance", date="12 May 2027")
    (page,) = pages_of(cover, theme=theme_from(make_template()))
    assert shown(shapes_named(page, "Subtitle")[0]) == ["A review", "Finance · 12 May 2027"]


@pytest.mark.parametrize(("place", "shown_place"), [("p. 12", ", p. 12"), ("Annual report", "")])
def test_a_source_line_names_the_document_and_then_any_other_place(place, shown_place):
    slide = slide_of(BULLETS, cites=[1], quotes=[Quotation(source=1, place=place)])
    (page,) = pages_of(slide, sources=[Reference(number=1, title="Annual report")])
    assert source_line(page) == [f"Source: Annual report{shown_place}"]


def test_a_source_line_leaves_out_whole_names_and_the_notes_have_them_all():
    sources = [Reference(number=number, title=f"A long survey of landing sites, part {number}") for number in range(12)]
    (page,) = pages_of(slide_of(BULLETS, cites=list(range(12))), sources=sources)

    assert source_line(page) == ["Source: A long survey of landing sites, part 0 and others (see the notes)"]
    assert all(source.title in page.slide.notes for source in sources)


@pytest.mark.parametrize("slide", [Cover(title="Fish", cites=[1]), Agenda(items=[Item(text="Why")], cites=[1])])
def test_a_cover_or_an_agenda_has_no_source_line(slide):
    (page,) = pages_of(slide, sources=[Reference(number=1, title="Annual report")])
    assert source_line(page) == []


@pytest.mark.parametrize("title", ["事前分清轻重，事后复盘改进", "先把重要的事排在前面，再从结果里学"])
@pytest.mark.parametrize("slide_type", [Cover, Closing])
def test_a_large_chinese_title_breaks_only_between_clauses(slide_type, title):
    fields = {"items": [Item(heading="排序"), Item(heading="复盘")]} if slide_type is Closing else {}
    (page,) = pages_of(slide_type(title=title, **fields), language="zh")
    (shape,) = shapes_named(page, "Title")
    lines = Ruler(BUSINESS).lines(shape.paragraphs[0], shape.box.inset(*shape.insets).w)
    assert all(line[-1].text.endswith("，") for line in lines[:-1])


def test_the_gap_before_a_small_chinese_unit_has_the_size_of_its_number():
    number, unit = figure("12个月", 40, BUSINESS.frames["content"].colours.ink).runs
    ruler = Ruler(BUSINESS)
    apart = ruler.width(Paragraph((number,))) + ruler.width(Paragraph((unit,)))
    assert ruler.width(Paragraph((number, unit))) == pytest.approx(apart + 40 / 4, abs=2)


@pytest.mark.parametrize(("file_name", "is_on_slide"), [("paper.docx", False), ("other.docx", True)])
def test_the_credit_of_a_figure_from_a_cited_document_is_left_to_the_notes(file_name, is_on_slide):
    block = PictureBlock.example("picture", "en", 2)
    credit = f"{file_name}, 3. Results"
    block = block.copy_with(picture=Picture(file=block.picture.file, credit=credit))
    sources = [Reference(number=1, title="Glass in concrete", remark="paper.docx")]
    (page,) = pages_of(slide_of(block, cites=[1]), sources=sources)
    assert (credit in source_line(page)[0], credit in page.slide.notes) == (is_on_slide, not is_on_slide)
