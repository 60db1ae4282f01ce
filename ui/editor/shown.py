"""One version as the editor shows it: its slides, each drawn alone and kept for the versions that share it."""

import hashlib
import threading
from functools import cached_property
from typing import NamedTuple

from cachetools import LRUCache, cached

from pptgraph.composition.page import Page
from pptgraph.composition.pages import has_source_list, lay_out_slide
from pptgraph.deck.base_slide import BaseSlide
from pptgraph.deck.conversion import blocks_of
from pptgraph.deck.imported import ImportedSlide
from pptgraph.deck.model import Deck
from pptgraph.deck.slide_pictures import SlideT, map_picture_places
from pptgraph.errors import InputError
from pptgraph.i18n import Phrase
from pptgraph.parts import Picture
from pptgraph.pictures import as_data_uri
from pptgraph.planning.brief import Brief
from pptgraph.rendering.svg import page_svg
from pptgraph.runtime.services import Services
from pptgraph.storage.store import Version
from pptgraph.themes.model import Theme
from pptgraph.ui.editor.spots import Spots, spots_on_imported, spots_on_page

_CACHED_CHARACTERS = 50_000_000
_HASH_LENGTH = 20


class Drawing(NamedTuple):
    svg: str
    spots: Spots


class ShownVersion:
    """Slides are numbered from 1."""

    def __init__(self, services: Services, thread_id: str, version: Version) -> None:
        self.services = services
        self.thread_id = thread_id
        self.version = version
        self.deck = services.load(thread_id, Deck, version["deck"])
        self.brief = services.load(thread_id, Brief, version["brief"])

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
            return self._imported_drawing(slide)
        page = self.page_of(slide)
        return Drawing(page_svg(page, self.theme, number), spots_on_page(self.with_pictures(slide), page, self.theme))

    def page_of(self, slide: BaseSlide) -> Page:
        """The page that this slide would have in the deck."""
        return lay_out_slide(self.with_pictures(slide), self.deck, self.theme)

    @cached_property
    def theme(self) -> Theme:
        theme = self.services.theme(self.thread_id, self.brief)
        if self.deck.base is None:
            return theme
        from pptgraph.imported.look import theme_for_base  # python-pptx is slow to import

        return theme_for_base(theme, self.deck.base, self.deck.design, self.deck.brand)

    @cached_property
    def _look(self) -> str:
        template_and_brand = self.brief.model_dump_json(include={"template", "brand"})
        return _hash(self.brief.look_identity, template_and_brand, self.deck.language, self.deck.base is None)

    def _imported_drawing(self, slide: ImportedSlide) -> Drawing:
        from pptgraph.imported.preview import slide_svg

        file = self.services.file(self.thread_id, slide.file)
        svg = slide_svg(file, self.with_pictures(slide), self.deck.language)
        return Drawing(svg, spots_on_imported(slide, file, self.deck.language))

    def with_pictures(self, slide: SlideT) -> SlideT:
        def with_data(picture: Picture | None) -> Picture | None:
            return picture and picture.copy_with(file=as_data_uri(self.services.file(self.thread_id, picture.file)))

        return map_picture_places(slide, with_data)


def _no_such_slide() -> InputError:
    return InputError(Phrase("That slide is no longer in the deck."))


def _hash(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:_HASH_LENGTH]
