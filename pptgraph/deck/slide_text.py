"""Reading and changing every text that shows on a slide, whatever its kind."""

from collections.abc import Callable
from typing import TypeVar

from pptgraph.blocks.base import Block
from pptgraph.deck.base_slide import BaseSlide
from pptgraph.deck.conversion import blocks_of
from pptgraph.deck.imported import ImportedSlide
from pptgraph.parts import Bullet
from pptgraph.richtext import unstyled
from pptgraph.roles import Role, TextPath, map_wording, texts_in
from pptgraph.text import join_nonempty

SlideT = TypeVar("SlideT", bound=BaseSlide)

# The mark that the figure check puts after a figure that it could not find in the sources.
DAGGER = "†"


def map_texts(slide: SlideT, change: Callable[[TextPath, str], str]) -> SlideT:
    """A copy of the slide in which each text that is not empty is replaced by `change(path, text)`."""
    return map_wording(slide, change)


def visible_texts(slide: BaseSlide) -> dict[TextPath, str]:
    """Each text that shows on the slide, by its path."""
    return {path: text for path, text, role in texts_in(slide) if role is not Role.MENTION}


def without_unverified_marks(slide: SlideT) -> SlideT:
    """The slide without the figure check's daggers and its list of unverified figures."""
    if not slide.unverified:
        return slide
    return map_texts(slide, lambda _path, text: text.replace(DAGGER, "")).copy_with(unverified=[])


def shown_content(slide: BaseSlide) -> str:
    """What the slide shows under its title, on one line and with no styles."""
    if isinstance(slide, ImportedSlide):
        return join_nonempty(*map(unstyled, _texts_of(slide.as_bullets())), by="; ")
    blocks = blocks_of(slide)
    if not blocks:
        return "; ".join(unstyled(text) for path, text in visible_texts(slide).items() if path != ("title",))
    return join_nonempty(*map(content_of, blocks), unstyled(slide.subtitle), unstyled(slide.takeaway), by=" | ")


def content_of(block: Block) -> str:
    """Its words and values, on one line."""
    texts = _texts_of(block.as_bullets())
    return join_nonempty(*map(unstyled, [*texts, block.heading, block.unit]), by="; ")


def _texts_of(bullets: list[Bullet]) -> list[str]:
    return [text for bullet in bullets for text in (bullet.heading, bullet.text, *bullet.points)]
