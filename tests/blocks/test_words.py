"""Bullets, cards, comparisons, quotes and summaries."""

import pytest

from pptgraph.blocks.figures.numbers import NumbersBlock
from pptgraph.blocks.words.bullets import BulletsBlock
from pptgraph.blocks.words.callout import CalloutBlock
from pptgraph.blocks.words.cards import CardsBlock
from pptgraph.blocks.words.comparison import ComparisonBlock
from pptgraph.blocks.words.quote import QuoteBlock
from pptgraph.blocks.words.summary import Finding, SummaryBlock
from pptgraph.deck.model import Deck
from pptgraph.layout.placed import Icon
from pptgraph.parts import Bullet, Side
from pptgraph.rendering.pptx import render_pptx
from pptgraph.themes.building import theme_named
from pptgraph.themes.builtin import THEMES
from pptgraph.themes.colour import luminance
from tests.blocks.charts import FULL, laid_out
from tests.decks import opened
from tests.layout.checks import shapes_named
from tests.layout.pages import BUSINESS, page_of, slide_of


def test_a_bullets_text_is_under_its_heading_with_no_bullet_of_its_own():
    items = [Bullet(heading="Cost", text="It rose.", points=["Freight"]), Bullet(text="Cash is healthy")]
    (content,) = shapes_named(page_of(BulletsBlock(items=items)), "Content")

    assert content.slot == "body"
    assert [(paragraph.text, paragraph.level, paragraph.has_bullet) for paragraph in content.paragraphs] == [
        ("Cost", 1, True),
        ("It rose.", 1, False),
        ("Freight", 2, True),
        ("Cash is healthy", 1, True),
    ]


def test_a_long_list_runs_its_headings_into_their_texts_before_it_continues():
    items = [Bullet(heading=f"Step {number}", text="Do it.") for number in range(10)]
    (content,) = shapes_named(page_of(BulletsBlock(items=items)), "Content")

    assert [paragraph.text for paragraph in content.paragraphs] == [f"Step {number}: Do it." for number in range(10)]


@pytest.mark.parametrize("count", range(2, 7))
def test_cards_have_one_height_and_each_holds_its_icon(count):
    page = page_of(CardsBlock.example("cards", "en", count))
    cards = shapes_named(page, "Card")
    icons = [shape for shape in page.shapes if isinstance(shape, Icon)]

    assert [card.name for card in cards] == [f"Card {number}" for number in range(1, count + 1)]
    assert len({round(card.box.h) for card in cards}) == 1
    for card, icon in zip(cards, icons, strict=True):
        assert card.box.intersection(icon.box).area == pytest.approx(icon.box.area)


def test_a_comparison_labels_its_findings_only_if_every_point_names_a_criterion():
    def first_card(points):
        sides = [Side(heading="Build", points=points), Side(heading="Buy", points=["Cost: low"])]
        cells = shapes_named(page_of(ComparisonBlock(items=sides)), "Point 1")
        return [paragraph.text for cell in cells for paragraph in cell.paragraphs]

    assert first_card(["Price: high"]) == ["Price", "high"]
    assert first_card(["Cost: high", "Slow"]) == ["Cost: high", "Slow"]
    assert first_card(["<b>Cost: high</b>"]) == ["Cost: high"]


def test_a_comparison_names_each_shared_criterion_once_and_fills_its_room_with_level_rows():
    page = page_of(ComparisonBlock.example("comparison", "en", 3))
    criteria = shapes_named(page, "Criterion")

    assert [criterion.paragraphs[0].text for criterion in criteria] == ["Cost", "Capacity", "Risk"]
    for number in (1, 2, 3):
        cells = shapes_named(page, f"Point {number}")
        assert [cell.box.y for cell in cells] == [criterion.box.y for criterion in criteria]
    assert shapes_named(page, "Card")[0].box.h > 0.7 * BUSINESS.frames["content"].area.h


@pytest.mark.parametrize("theme_name", THEMES)
def test_the_preferred_side_has_light_text_on_a_darker_fill(theme_name):
    theme = theme_named(theme_name)
    preferred, other = shapes_named(page_of(ComparisonBlock.example("comparison", "en", 2), theme=theme), "Option")
    text_colour = preferred.paragraphs[0].runs[0].colour

    assert preferred.look.fill != other.look.fill
    assert luminance(text_colour.rgb(theme.palette)) > luminance(preferred.look.fill.rgb(theme.palette))


@pytest.mark.parametrize(("author", "marks"), [("Ada", 1), ("", 0)])
def test_only_words_with_an_author_get_a_quotation_mark(author, marks):
    page = page_of(QuoteBlock(text="Less is more.", author=author))
    assert len([shape for shape in page.shapes if isinstance(shape, Icon)]) == marks


@pytest.mark.parametrize("target", ["margin", "3"])
def test_a_summary_links_to_the_page_that_its_slide_lands_on(target):
    summary = slide_of(SummaryBlock(items=[Finding(value="−2 pt", heading="Margin fell", slide=target)]))
    takes_three_pages = slide_of(BulletsBlock(items=[Bullet(text=f"Point {number}") for number in range(30)]))
    margin = slide_of(QuoteBlock(text="Margin"), id="margin")
    rendered = render_pptx(Deck(slides=[summary, takes_three_pages, margin]), BUSINESS)
    slides = list(opened(rendered.data).slides)

    (link,) = [shape for shape in slides[0].shapes if shape.name == "Link 1"]
    (relationship_id,) = link.element.xpath(".//a:hlinkClick[@action='ppaction://hlinksldjump']/@r:id")
    assert len(slides) == 5
    assert link.text_frame.text == "Slide 5"
    assert slides[0].part.related_part(relationship_id) is slides[4].part


def test_a_finding_whose_slide_is_gone_has_no_link_and_says_so():
    page = page_of(SummaryBlock(items=[Finding(heading="Margin fell", slide="gone")]))

    assert shapes_named(page, "Link") == []
    assert list(map(str, page.warnings)) == ["“Margin fell” has no link, since there is no slide 'gone'."]


@pytest.mark.parametrize(("first_value", "figures_lead"), [("3", True), ("", False)])
def test_a_summarys_figures_lead_only_if_every_row_has_one(first_value, figures_lead):
    page = page_of(SummaryBlock(items=[Finding(heading="Gaps", value=first_value), Finding(heading="Plan", value="4")]))
    (figure,), (finding,) = shapes_named(page, "Figure 2"), shapes_named(page, "Finding 2")
    assert (figure.box.x < finding.box.x) == figures_lead


def test_numbers_in_a_side_column_stand_over_their_sentences():
    numbers = NumbersBlock(items=[{"heading": "Practices", "text": "Up from 36 in January.", "value": "149"}] * 2)
    page = page_of(BulletsBlock(items=[Bullet(text="Growth")]), numbers, arrangement="main_side")
    (number,), (text,) = shapes_named(page, "Number 1"), shapes_named(page, "Text 1")
    assert text.box.y >= number.box.bottom


def test_a_callout_stands_in_the_middle_of_a_tall_side_column():
    block = CalloutBlock(text="Mind the grant.")
    room = FULL._replace(w=230)
    boxes = [shape.box for shape in laid_out(block, room).shapes]
    above, below = min(box.y for box in boxes) - room.y, room.bottom - max(box.bottom for box in boxes)
    assert above == pytest.approx(below, abs=2)


@pytest.mark.parametrize("text", ["山不在高，有仙则名。" * 15, "And miles to wander before the evening falls, " * 10])
def test_a_quote_alone_holds_a_whole_short_text_in_large_type(text):
    (statement,) = shapes_named(page_of(QuoteBlock(text=text, author="A poet")), "Statement")
    assert statement.paragraphs[0].text == text.strip()
    assert statement.paragraphs[0].runs[0].size >= 22
