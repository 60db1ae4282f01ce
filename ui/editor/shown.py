"""One version as the editor shows it: its slides, each drawn alone and kept for the versions that share it."""

import hashlib
import threading
from functools import cached_property
from typing import NamedTuple

from cachetools import LRUCache, cached

from pptgraph.composition.pages import has_source_list
from pptgraph.deck.base_slide import BaseSlide
from pptgraph.deck.conversion import blocks_of
from pptgraph.deck.imported import ImportedSlide
from pptgraph.errors import InputError
from pptgraph.i18n import Phrase
from pptgraph.rendering.svg import page_svg
from pptgraph.runs.stored_version import StoredVersion
from pptgraph.ui.editor.spots import Spots, spots_on_imported, spots_on_page

_CACHED_CHARACTERS = 50_000_000
_HASH_LENGTH = 20


class Drawing(NamedTuple):
    svg: str
    spots: Spots


class ShownVersion(StoredVersion):
    def slide(self, number: int) -> BaseSlide:
        """Raises InputError if there is none of that number."""
        if not 1 <= number <= len(self.deck.slides):
            raise _no_such_slide()
        return self.deck.slides[number - 1]

    def number_of(self, slide_id: str) -> int:
        """Raises InputError if no slide has that id."""
        ids = [slide.id for slide in self.deck.slides]
        if slide_id not in ids:
            raise _no_such_slide()
        return ids.index(slide_id) + 1

    def content_hash(self, number: int) -> str:
        """The same for two slides that hold the same and have the same look, wherever they stand."""
        slide = self.slide(number)
        sources = [source.model_dump_json() for source in self.deck.sources if source.number in slide.cites]
        return _hash(self._look, slide.model_dump_json(), sources, bool(sources) and has_source_list(self.deck))

    def identity(self, number: int) -> str:
        """The same for two slides that are drawn the same. A summary shows the numbers of other slides."""
        has_summary = any(block.kind == "summary" for block in blocks_of(self.slide(number)))
        order = [slide.id for slide in self.deck.slides] if has_summary else []
        return _hash(self.thread_id, self.content_hash(number), number, order)

    @cached(
        LRUCache(_CACHED_CHARACTERS, getsizeof=lambda drawing: len(drawing.svg)),
        key=lambda self, number: self.identity(number),
        lock=threading.Lock(),
    )
    def drawing(self, number: int) -> Drawing:
        slide = self.slide(number)
        if isinstance(slide, ImportedSlide):
            file = self.services.file(self.thread_id, slide.file)
            return Drawing(self.svg(number), spots_on_imported(slide, file, self.deck.language))
        page = self.page_of(slide)
        return Drawing(page_svg(page, self.theme, number), spots_on_page(self.with_pictures(slide), page, self.theme))

    @cached_property
    def _look(self) -> str:
        template_and_brand = self.brief.model_dump_json(include={"template", "brand"})
        return _hash(self.brief.look_identity, template_and_brand, self.deck.language, self.deck.base is None)


def _no_such_slide() -> InputError:
    return InputError(Phrase("That slide is no longer in the deck."))


def _hash(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:_HASH_LENGTH]
