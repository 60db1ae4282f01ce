"""A whole deck as pages."""

from pptgraph import limits
from pptgraph.deck.model import Deck
from pptgraph.deck.parts import Reference
from pptgraph.deck.slides import BaseSlide
from pptgraph.deck.text import clipped, joined, labelled
from pptgraph.deck.words import Words, words_for
from pptgraph.layout.fit import fit
from pptgraph.layout.overflow import Continuer
from pptgraph.layout.placed import Page, Shape
from pptgraph.themes.model import Theme

_SOURCE_LINE_CHARACTERS = 110


def source_line(slide: BaseSlide, cited: list[Reference], words: Words) -> str:
    share = max(20, _SOURCE_LINE_CHARACTERS // max(len(cited), 1))

    def named(source: Reference) -> str:
        places = words.places([own.place for own in slide.quotes if own.source == source.number])
        return joined(f"[{source.number}] {clipped(source.title, share)}", clipped(places, share), by=", ")

    names = "; ".join(map(named, cited))
    picture = getattr(slide, "picture", None)
    credit = labelled(words.picture, picture.credit) if picture and picture.credit else ""
    unverified = labelled(words.unverified, ", ".join(slide.unverified)) if slide.unverified else ""
    return joined(unverified, slide.footnote, credit, names and labelled(words.source, names), by=" · ")


def page_of(slide: BaseSlide, theme: Theme, cited: list[Reference], words: Words) -> Page:
    """The page, with its sources linked and quoted in the notes, and there too a source line that had to be cut."""
    line = source_line(slide, cited, words)
    page = fit(slide, theme, line)
    assert page is not None, "Continuer returns only slides that fit"
    shown = any(isinstance(s, Shape) and s.slot == "source" and s.paragraphs[0].text == line for s in page.shapes)
    links = []
    for source in cited:
        links.append(joined(f"[{source.number}]", source.title, source.url))
        links += [
            labelled(words.places([own.place]), f"“{own.text}”")
            for own in slide.quotes
            if own.source == source.number and own.text
        ]
    if (picture := getattr(slide, "picture", None)) and picture.url:
        links.append(labelled(words.picture, picture.url))
    extra = joined("" if shown else source_line(slide, [], words), *links, by="\n")
    return Page(slide.but(notes=joined(slide.notes, extra, by="\n\n")), page.role, page.shapes)


def lay_out(deck: Deck, theme: Theme) -> list[Page]:
    words = words_for(deck.language)
    continuer, sources = Continuer(theme, words), {source.number: source for source in deck.sources}
    pages: list[Page] = []
    for slide in deck.slides:
        cited = [sources[number] for number in slide.cites]
        pages += [page_of(part, theme, cited, words) for part in continuer.parts(slide)]
        limits.check_slide_count(len(pages), limits.RENDERED_SLIDES)
    return pages
