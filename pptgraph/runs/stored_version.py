"""A finished version, whose slides are laid out and drawn one at a time."""

from functools import cached_property

from pptgraph.composition.page import Page
from pptgraph.composition.pages import lay_out_slide
from pptgraph.deck.base_slide import BaseSlide
from pptgraph.deck.imported import ImportedSlide
from pptgraph.deck.model import Deck
from pptgraph.deck.slide_pictures import SlideT, map_picture_places
from pptgraph.errors import NotFound
from pptgraph.i18n import Phrase
from pptgraph.parts import Picture
from pptgraph.pictures import as_data_uri
from pptgraph.planning.brief import Brief
from pptgraph.rendering.svg import page_svg
from pptgraph.runtime.services import Services
from pptgraph.storage.store import Version
from pptgraph.themes.model import Theme


class StoredVersion:
    """Slides are numbered from 1."""

    def __init__(self, services: Services, thread_id: str, version: Version) -> None:
        self.services = services
        self.thread_id = thread_id
        self.version = version
        self.deck = services.load(thread_id, Deck, version["deck"])
        self.brief = services.load(thread_id, Brief, version["brief"])

    def svg(self, number: int) -> str:
        """An imported slide is sketched from its file. Raises NotFound if there is no slide of that number."""
        count = len(self.deck.slides)
        if not 1 <= number <= count:
            raise NotFound(Phrase("There is no slide {number}: the deck has {count}.", number=number, count=count))
        slide = self.deck.slides[number - 1]
        if not isinstance(slide, ImportedSlide):
            return page_svg(self.page_of(slide), self.theme, number)
        from pptgraph.imported.preview import slide_svg  # python-pptx is slow to import

        return slide_svg(self.services.file(self.thread_id, slide.file), self.with_pictures(slide), self.deck.language)

    def page_of(self, slide: BaseSlide) -> Page:
        """The page that this slide would have in the deck."""
        return lay_out_slide(self.with_pictures(slide), self.deck, self.theme)

    @cached_property
    def theme(self) -> Theme:
        theme = self.services.theme(self.thread_id, self.brief)
        if self.deck.base is None:
            return theme
        from pptgraph.imported.look import theme_for_base  # as above

        return theme_for_base(theme, self.deck.base, self.deck.design, self.deck.brand)

    def with_pictures(self, slide: SlideT) -> SlideT:
        def with_data(picture: Picture | None) -> Picture | None:
            return picture and picture.copy_with(file=as_data_uri(self.services.file(self.thread_id, picture.file)))

        return map_picture_places(slide, with_data)
