"""The deck from its written slides: cover, agenda, sections and sources follow from them."""

from collections.abc import Mapping

from pptgraph.deck.brief import Brief
from pptgraph.deck.model import Deck
from pptgraph.deck.plan import Planned, Storyline
from pptgraph.deck.slides import Agenda, BaseSlide, Cover, Item, Reference, Section, Sources
from pptgraph.deck.text import joined, labelled
from pptgraph.deck.words import words_for


def assemble(
    brief: Brief, storyline: Storyline, plan: list[Planned], written: Mapping[str, BaseSlide], found: list[Reference]
) -> Deck:
    words, by_number = words_for(brief.language), {source.number: source for source in found}
    cited = [number for planned in plan if planned.id in written for number in written[planned.id].cites]
    # Sources are numbered as the audience meets them. If no slide cites any, those that were read are listed.
    numbers = {old: new for new, old in enumerate(dict.fromkeys(cited or list(by_number)[:5]), 1)}
    sources = [by_number[old].but(number=new) for old, new in numbers.items()]

    def slide(planned: Planned) -> BaseSlide:
        match planned.kind:
            case "cover":
                return Cover(title=storyline.title, subtitle=storyline.subtitle, notes=storyline.opening)
            case "agenda":
                items = [Item(heading=chapter.title, text=chapter.point) for chapter in storyline.chapters]
                spoken = [labelled(item.heading, item.text) for item in items]
                return Agenda(title=words.agenda, items=items, notes=joined(words.agenda_notes, *spoken, by="\n"))
            case "section":
                index = planned.chapter or 0
                chapter = storyline.chapters[index]
                ahead = [written[own.id].title for own in plan if own.chapter == index and own.id in written]
                notes = joined(chapter.point, *ahead, by="\n")
                return Section(number=index + 1, title=chapter.title, subtitle=chapter.point, notes=notes)
            case "sources":
                return Sources(title=words.sources, items=sources, notes=words.sources_notes)
        own = written[planned.id]
        return own.but(cites=sorted(numbers[number] for number in own.cites))

    slides = [slide(planned).but(id=planned.id) for planned in plan]
    return Deck.model_validate(
        {
            "title": storyline.title,
            "language": brief.language,
            "theme": brief.theme,
            "slides": slides,
            "sources": sources,
        }
    )
