"""Editing one slide of a presentation, and reading what has become of it."""

import io
from functools import cache
from typing import Any, NamedTuple

from pptgraph.deck.imported import ImportedSlide
from pptgraph.imported.changes import apply_changes
from pptgraph.imported.elements import every
from pptgraph.imported.reading import original_of, read_slide, read_slides
from tests.imported.made import made_deck


class Edited(NamedTuple):
    original: Any
    warnings: list[str]

    @property
    def slide(self) -> ImportedSlide:
        return read_slide(self.original, "key")

    def at(self, path):
        return every(self.original.element, path)

    def saved(self) -> bytes:
        file = io.BytesIO()
        self.original.part.package.save(file)
        return file.getvalue()


@cache
def made_slides() -> list[ImportedSlide]:
    return read_slides(made_deck(), "key")


def edited(slide, data=None, language="en") -> Edited:
    original = original_of(data or made_deck(), slide)
    return Edited(original, [str(warning) for warning in apply_changes(original, slide, language)])


def with_body(slide, *paragraphs):
    """The slide with these paragraphs, each a text or a text and a level, in its first text."""
    entries = [(paragraph, 0) if isinstance(paragraph, str) else paragraph for paragraph in paragraphs]
    return slide.copy_with(texts=[slide.texts[0].with_paragraphs(entries), *slide.texts[1:]])
