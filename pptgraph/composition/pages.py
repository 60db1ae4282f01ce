"""Lays out a whole deck as pages, each with its source line and with its sources in its notes."""

from dataclasses import replace
from itertools import accumulate, chain

from pptgraph import limits
from pptgraph.composition.fit import fit
from pptgraph.composition.overflow import SlideSplitter
from pptgraph.composition.page import InDeck, Page
from pptgraph.composition.source_line import remarks_on, source_lines, source_notes
from pptgraph.composition.trim import trim_to_fit
from pptgraph.deck.base_slide import BaseSlide
from pptgraph.deck.imported import ImportedSlide
from pptgraph.deck.model import Deck
from pptgraph.deck.slide_text import visible_texts
from pptgraph.i18n import Phrase
from pptgraph.i18n.slide_labels import labels_for
from pptgraph.layout.formula import inline_formula_warnings
from pptgraph.layout.group import ungrouped
from pptgraph.layout.placed import SLIDE_LINK_PREFIX, Shape
from pptgraph.text import join_nonempty
from pptgraph.themes.model import Theme


def lay_out(deck: Deck, theme: Theme) -> list[Page]:
    """Return the deck's pages. Raises InputError if they are too many.

    A slide that is too full takes several, unless it is to keep to one page. An imported slide has one empty page.
    """
    return list(chain.from_iterable(lay_out_slides(deck, theme)))


def lay_out_slides(deck: Deck, theme: Theme) -> list[list[Page]]:
    """Return the pages of `lay_out`, slide by slide."""
    # Links are first made as if each slide took one page, as most do.
    page_counts = [1] * len(deck.slides)
    in_deck = InDeck(language=deck.language, slide_numbers=_slide_numbers(deck, page_counts))
    pages_by_slide = []
    for index, slide in enumerate(deck.slides):
        pages_by_slide.append(_pages_of(slide, deck, theme, in_deck))
        page_counts[index] = len(pages_by_slide[index])
        limits.check_slide_count(sum(page_counts), limits.RENDERED_SLIDES)

    if sum(page_counts) > len(deck.slides):
        in_deck = in_deck._replace(slide_numbers=_slide_numbers(deck, page_counts))
        for index, slide in enumerate(deck.slides):
            if any(map(_links_to_a_slide, pages_by_slide[index])):
                pages_by_slide[index] = _pages_of(slide, deck, theme, in_deck)
    return pages_by_slide


def lay_out_slide(slide: BaseSlide, deck: Deck, theme: Theme) -> Page:
    """Return the first page that a slide would have in a deck whose slides each take one, as a version's do."""
    in_deck = InDeck(language=deck.language, slide_numbers=_slide_numbers(deck, [1] * len(deck.slides)))
    return _pages_of(slide, deck, theme, in_deck)[0]


def _pages_of(slide: BaseSlide, deck: Deck, theme: Theme, in_deck: InDeck) -> list[Page]:
    if isinstance(slide, ImportedSlide):
        return [Page(slide, slide.role, [], language=deck.language)]
    if page := _lay_out_page(slide, deck, theme, in_deck):
        return [page]
    labels = labels_for(deck.language)
    parts = [trim_to_fit(slide, theme, labels)] if slide.one_page else SlideSplitter(theme, labels).parts(slide)
    limits.check_slide_count(len(parts), limits.RENDERED_SLIDES)
    pages = []
    for part in parts:
        page = _lay_out_page(part, deck, theme, in_deck)
        assert page is not None, "a slide that was trimmed or split fits"
        pages.append(page)
    if slide.one_page:
        pages[0].warnings.append(Phrase("some text did not fit and stands in full in the notes."))
    return pages


def _links_to_a_slide(page: Page) -> bool:
    for shape in ungrouped(page.shapes):
        paragraphs = shape.paragraphs if isinstance(shape, Shape) else ()
        if any(run.link.startswith(SLIDE_LINK_PREFIX) for paragraph in paragraphs for run in paragraph.runs):
            return True
    return False


def _slide_numbers(deck: Deck, page_counts: list[int]) -> dict[str, int]:
    """The page on which each slide starts, by its id. Its number in the deck serves too, unless that is some id."""
    first_pages = list(accumulate(page_counts, initial=1))[:-1]
    by_number = {str(number): page for number, page in enumerate(first_pages, 1)}
    return by_number | {slide.id: page for slide, page in zip(deck.slides, first_pages, strict=True) if slide.id}


def warnings_of(pages: list[Page]) -> list[Phrase]:
    """Return what could not be drawn as it was asked for, each with its slide's number."""
    warnings = []
    for number, page in enumerate(pages, 1):
        warnings += [Phrase("Slide {number}: {text}", number=number, text=warning) for warning in page.warnings]
    return warnings


def _lay_out_page(slide: BaseSlide, deck: Deck, theme: Theme, in_deck: InDeck) -> Page | None:
    """None if one page cannot hold the slide."""
    labels = labels_for(deck.language)
    source_by_number = {source.number: source for source in deck.sources}
    sources = [source_by_number[number] for number in slide.cites]
    is_listed = has_source_list(deck)
    if slide.appendix and slide.kind != "section" and slide.chapter != labels.appendix:
        slide = slide.copy_with(chapter=join_nonempty(labels.appendix, slide.chapter, by=" · "))
    page = fit(slide, theme, in_deck._replace(source_lines=source_lines(slide, sources, labels, is_listed)))
    if page is None:
        return None

    added_notes = source_notes(slide, sources, labels)
    remarks = remarks_on(slide, labels)
    if remarks not in _shown_source_line(page):
        added_notes.insert(0, remarks)
    notes = join_nonempty(slide.notes, join_nonempty(*added_notes, by="\n"), by="\n\n")
    warnings = [*page.warnings, *inline_formula_warnings(visible_texts(slide).values())]
    return replace(page, slide=slide.copy_with(notes=notes), warnings=warnings)


def has_source_list(deck: Deck) -> bool:
    """One that the user has changed by hand counts too."""
    origins = deck.base.origins if deck.base else {}
    former_kinds = [origins[slide.id].kind for slide in deck.slides if slide.id in origins]
    return "sources" in former_kinds or any(slide.kind == "sources" for slide in deck.slides)


def _shown_source_line(page: Page) -> str:
    for shape in page.shapes:
        if isinstance(shape, Shape) and shape.slot == "source":
            return shape.paragraphs[0].text
    return ""
