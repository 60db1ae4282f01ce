"""Our deck, changed by hand in another program and imported into its thread."""

import io
from copy import deepcopy
from functools import cache

import pytest
from pptx.chart.data import CategoryChartData
from pptx.dml.color import RGBColor
from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls
from pptx.util import Pt

from pptgraph.deck.imported import ImportedSlide
from pptgraph.deck.model import Deck
from pptgraph.deck.slides import Bullets
from pptgraph.imported.matching import Earlier, match_slides
from pptgraph.imported.writing import write_deck
from pptgraph.parts import Reference
from pptgraph.themes.building import theme_named
from tests.decks import charts_on, opened, parts, text_of, titles
from tests.imported.files import add_comment, assert_sound, colleagues_file, imported, own_theme, saved
from tests.imported.libreoffice import edited_in_libreoffice
from tests.samples import of_kind
from tests.templates.made import LOGO

KINDS = ["cover", "bullets", "chart", "cards", "table", "picture", "process", "closing"]
NEW = Bullets(id="new", title="One more thought", items=[{"text": "Ask the riders"}])
SLIDE_PARTS = r"ppt/(slides|charts)/.*"


@cache
def ours(theme_name="tech"):
    slides = [of_kind(kind).copy_with(id=kind, cites=[1] if kind == "cards" else [], quotes=[]) for kind in KINDS]
    deck = Deck(slides=slides, sources=[Reference(number=1, title="Rider survey")])
    return version_of(deck, theme_named(theme_name))


def version_of(deck, theme, data=b""):
    return Earlier(deck, theme, write_deck(deck, theme, lambda _key: data).data)


def brought_back(data, *versions):
    """The match, and the version that the import makes."""
    match = match_slides(data, "back", versions)
    source = versions[match.version]
    version = version_of(source.deck.copy_with(slides=match.slides, base=match.base), source.theme, data)
    assert version.pptx == data
    return match, version


def edited(version, slides):
    return version_of(version.deck.copy_with(slides=slides), version.theme, version.pptx)


def last_card(slide):
    return [shape for shape in slide.shapes if shape.has_text_frame and not shape.is_placeholder and shape.text][-1]


def first_run(shape):
    return shape.text_frame.paragraphs[0].runs[0]


def recolour(slide):
    last_card(slide).fill.solid()
    last_card(slide).fill.fore_color.rgb = RGBColor(200, 0, 0)


def reword_all(slide):
    for text in slide.element.xpath(".//a:r/a:t"):
        text.text = "Other"
    slide.notes_slide.notes_text_frame.text = ""


def append_xml(tag, content):
    return lambda slide: slide.element.append(parse_xml(f"<p:{tag} {nsdecls('p')}>{content}</p:{tag}>"))


BY_HAND = {
    "moved": lambda slide: setattr(last_card(slide), "left", last_card(slide).left + Pt(3)),
    "turned": lambda slide: setattr(last_card(slide), "rotation", 5),
    "recoloured": recolour,
    "reworded": reword_all,
    "italic": lambda slide: setattr(first_run(slide.shapes.title).font, "italic", True),
    "typeface": lambda slide: setattr(first_run(slide.shapes.title).font, "name", "Georgia"),
    "title's colour": lambda slide: setattr(first_run(slide.shapes.title).font.color, "rgb", RGBColor(200, 0, 0)),
    "notes": lambda slide: setattr(slide.notes_slide.notes_text_frame, "text", "Skip this"),
    "picture": lambda slide: slide.shapes.add_picture(io.BytesIO(LOGO), 0, 0),
    "hidden": lambda slide: slide.element.set("show", "0"),
    "comment": add_comment,
    "transition": append_xml("transition", "<p:fade/>"),
    "animation": append_xml("timing", '<p:tnLst><p:par><p:cTn id="1" presetClass="entr"/></p:par></p:tnLst>'),
}


@pytest.mark.parametrize("change", BY_HAND)
def test_a_slide_that_was_changed_by_hand_is_kept_as_it_is(change):
    presentation = opened(ours().pptx)
    BY_HAND[change](presentation.slides[3])
    match = match_slides(saved(presentation), "back", [ours()])
    assert (match.changed, match.added, match.removed) == (["cards"], [], [])
    assert isinstance(match.slides[3], ImportedSlide)
    assert (match.slides[3].cites, match.base.origins["cards"].kind) == ([1], "cards")
    assert match.slides[:3] + match.slides[4:] == ours().deck.slides[:3] + ours().deck.slides[4:]


def test_a_change_to_the_data_of_a_chart_is_found():
    presentation = opened(ours().pptx)
    (chart,) = charts_on(presentation.slides[2])
    data = CategoryChartData()
    data.categories = list(chart.plots[0].categories)
    data.add_series(chart.series[0].name, [value + 1 for value in chart.series[0].values])
    chart.replace_data(data)
    assert match_slides(saved(presentation), "back", [ours()]).changed == ["chart"]


def test_a_change_that_is_not_found_stays_until_that_slide_is_edited():
    presentation = opened(ours().pptx)
    last_card(presentation.slides[3]).element.xpath(".//p:cNvPr")[0].set("descr", "By hand")
    presentation.slide_master.shapes.element.append(deepcopy(last_card(presentation.slides[3]).element))
    match, version = brought_back(saved(presentation), ours())
    assert match.untouched == KINDS

    slides = [NEW, *match.slides[:1], *match.slides[2:]]
    written = edited(version, slides).pptx
    assert b"By hand" in opened(written).slides[3].part.blob
    slides[3] = slides[3].copy_with(title="Four habits")
    after = opened(edited(version, slides).pptx)
    assert b"By hand" not in after.slides[3].part.blob
    (master,) = after.slide_masters
    assert b"By hand" in master.part.blob


def test_the_version_that_was_downloaded_is_found():
    first = ours()
    second = version_of(first.deck.copy_with(slides=[*first.deck.slides, NEW]), first.theme)
    versions = [first, second, ours("minimal")]
    assert [match_slides(saved(opened(version.pptx)), "back", versions).version for version in versions] == [0, 1, 2]


def test_an_unrelated_file_matches_nothing():
    match = match_slides(colleagues_file(), "back", [ours()])
    assert (match.version, match.untouched, match.changed, len(match.added)) == (None, [], [], 6)


@pytest.fixture(scope="module")
def from_libreoffice():
    """Our deck and a colleague's with a slide of ours in it, each as LibreOffice saves it after some changes."""
    data = colleagues_file()
    mixed = version_of(imported(data).copy_with(slides=[*imported(data).slides, NEW]), own_theme(data), data)
    changes = """
        pages.getByIndex(1).getByIndex(0).String = "Typed by hand"
        card = pages.getByIndex(3).getByIndex(2)
        place = card.Position
        place.X = place.X + 400
        card.Position = place
        pages.getByIndex(4).Visible = False
        mark = deck.createInstance("com.sun.star.drawing.RectangleShape")
        pages.getByIndex(2).MasterPage.add(mark)
        mark.String = "Draft"
        pages.remove(pages.getByIndex(6))
        deck.duplicate(pages.getByIndex(2))
    """
    retitling = 'pages.getByIndex(1).getByIndex(0).String = "Cargo by the year"'
    ours_saved, mixed_saved = edited_in_libreoffice((ours().pptx, changes), (mixed.pptx, retitling))
    return ours_saved, mixed, mixed_saved


def test_a_deck_that_libreoffice_has_saved_makes_the_trip(from_libreoffice):
    data, _, _ = from_libreoffice
    match, version = brought_back(data, ours())
    assert match.untouched == ["cover", "chart", "picture", "closing"]
    assert match.changed == ["bullets", "cards", "table"]
    assert ([slide.id for slide in match.removed], len(match.added)) == (["process"], 1)

    slides = [*match.slides, NEW]
    slides[2] = slides[2].copy_with(title="Most rides are to work")
    slides.insert(-1, of_kind("picture").copy_with(id="another picture", cites=[], quotes=[]))
    later = edited(version, slides)
    assert_sound(later.pptx)
    assert b'type=""' not in b"".join(parts(later.pptx, SLIDE_PARTS).values())
    assert titles(later.pptx)[1:3] == ["Typed by hand", "Most rides are to work"]
    lost = parts(data, SLIDE_PARTS).items() - parts(later.pptx, SLIDE_PARTS).items()
    assert {name for name, _ in lost if "chart" not in name} == {
        "ppt/slides/slide3.xml",
        "ppt/slides/_rels/slide3.xml.rels",
    }
    presentation = opened(later.pptx)
    assert len(presentation.slide_masters) == len(opened(data).slide_masters)
    assert "Draft" in text_of(presentation.slides[2].slide_layout.slide_master)
    # LibreOffice has swapped the names of the dark theme's text and ground.
    assert presentation.slides[2].shapes.title.element.xpath(".//a:rPr//a:schemeClr/@val") == ["bg1"]

    presentation.slides[0].shapes.title.text = "A second trip"
    second, _ = brought_back(saved(presentation), ours(), version, later)
    assert (second.version, second.changed, second.added) == (2, ["cover"], [])
    assert [second.slides[2], second.slides[-1]] == [slides[2], NEW]
    assert second.base.origins["cards"].kind == "cards"


def test_a_thread_that_began_with_an_import_makes_the_trip(from_libreoffice):
    _, mixed, data = from_libreoffice
    match, version = brought_back(data, mixed)
    assert [slide.id for slide in match.slides] == [slide.id for slide in mixed.deck.slides]
    assert match.slides[-1] == NEW
    assert match.slides[1].id in match.changed
    later = edited(version, [*match.slides, NEW.copy_with(id="newer")])
    assert len(opened(later.pptx).slide_masters) == len(opened(data).slide_masters)
