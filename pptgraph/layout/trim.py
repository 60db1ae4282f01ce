"""A model's words that one page cannot hold move to the notes, so that the slide count stays as asked."""

from collections.abc import Iterator
from typing import Any

from pptgraph.deck.slides import BaseSlide
from pptgraph.deck.text import clipped, joined, labelled
from pptgraph.deck.words import Words
from pptgraph.layout.fit import fit
from pptgraph.layout.overflow import Continuer
from pptgraph.themes.model import Theme

_NOT_PROSE = ("kind", "id", "chapter", "footnote", "notes", "picture", "icon", "url", "chart", "shape", "highlight")
_SHORTEST = 24


def _texts(holder: Any) -> Iterator[tuple[Any, Any]]:
    """The container and key of every text that shows on the slide."""
    for key, value in holder.items() if isinstance(holder, dict) else enumerate(holder):
        if key in _NOT_PROSE:
            continue
        if isinstance(value, str):
            yield holder, key
        elif isinstance(value, dict | list):
            yield from _texts(value)


def trimmed(slide: BaseSlide, theme: Theme, words: Words) -> BaseSlide:
    """The slide on one page. Its longest texts lose their tails first, and stand whole in the notes."""
    data, whole = slide.model_dump(), dict[tuple[int, Any], str]()
    places = list(_texts(data))
    while not fit(slide, theme):
        holder, key = max(places, key=lambda place: len(place[0][place[1]]))
        text = holder[key]
        if len(text) <= _SHORTEST:
            break
        whole.setdefault((id(holder), key), text)
        holder[key] = clipped(text, len(text) * 4 // 5)
        slide = type(slide).model_validate(data)
    first, *rest = Continuer(theme, words).parts(slide)
    moved = [*whole.values(), *(text for part in rest for text in _moved(part))]
    return (
        first.but(notes=joined(slide.notes, labelled(words.full_text, "\n".join(moved)), by="\n\n")) if moved else first
    )


def _moved(part: BaseSlide) -> Iterator[str]:
    for bullet in part.as_bullets():
        yield joined(labelled(bullet.heading, bullet.text), *bullet.points, by="; ")
    yield from filter(None, [part.subtitle, part.takeaway])
