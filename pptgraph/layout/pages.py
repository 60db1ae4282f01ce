"""A whole deck as pages."""

from pptgraph import limits
from pptgraph.deck.model import Deck
from pptgraph.deck.slides import BaseSlide, Reference
from pptgraph.deck.text import clipped, joined, labelled
from pptgraph.deck.words import Words, words_for
from pptgraph.layout.fit import fit
from pptgraph.layout.overflow import Continuer
from pptgraph.layout.placed import Page, Shape
from pptgraph.themes.model import Theme

_SOURCE_LINE_CHARACTERS = 110


def _source_line(slide: BaseSlide, cited: list[Reference], words: Words) -> str:
    share = max(20, _SOURCE_LINE_CHARACTERS // max(len(cited), 1))
    names = "; ".join(f"[{source.number}] {clipped(source.title, share)}" for source in cited)
    picture = getattr(slide, "picture", None)
    credit = labelled(words.picture, picture.credit) if picture and picture.credit else ""
    return joined(slide.footnote, credit, names and labelled(words.source, names), by=" · ")


def _page(slide: BaseSlide, theme: Theme, cited: list[Reference], words: Words) -> Page:
    """The page, with links to its sources in the notes, and there too a source line that had to be cut."""
    line = _source_line(slide, cited, words)
    page = fit(slide, theme, line)
    assert page is not None, "Continuer returns only slides that fit"
    shown = any(isinstance(s, Shape) and s.slot == "source" and s.paragraphs[0].text == line for s in page.shapes)
    links = [joined(f"[{source.number}]", source.title, source.url) for source in cited]
    if (picture := getattr(slide, "picture", None)) and picture.url:
        links.append(labelled(words.picture, picture.url))
    extra = joined("" if shown else _source_line(slide, [], words), *links, by="\n")
    return Page(slide.but(notes=joined(slide.notes, extra, by="\n\n")), page.role, page.shapes)


def lay_out(deck: Deck, theme: Theme) -> list[Page]:
    words = words_for(deck.language)
    continuer, sources = Continuer(theme, words), {source.number: source for source in deck.sources}
    pages: list[Page] = []
    for slide in deck.slides:
        cited = [sources[number] for number in slide.cites]
        pages += [_page(part, theme, cited, words) for part in continuer.parts(slide)]
        limits.check_slide_count(len(pages), limits.RENDERED_SLIDES)
    return pages
