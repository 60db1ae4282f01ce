"""Any deck as a .pptx file. One that was imported is its base file, with only what must change."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import chain, zip_longest
from typing import Any

from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.opc.packuri import PackURI
from pptx.parts.slide import SlidePart

from pptgraph.composition.page import Page
from pptgraph.composition.pages import lay_out, lay_out_slides, warnings_of
from pptgraph.deck.base_file import Base
from pptgraph.deck.imported import ImportedSlide
from pptgraph.deck.model import Deck
from pptgraph.errors import InputError
from pptgraph.i18n import Phrase
from pptgraph.imported.changes import apply_changes
from pptgraph.imported.copying import copy_part, duplicate_slide
from pptgraph.imported.hosting import Host
from pptgraph.imported.look import drawing_hash, look_hash, theme_for_base
from pptgraph.imported.own_slides import add_footers, draw_page, empty_slide
from pptgraph.imported.package import OpenedFile, related
from pptgraph.imported.slide_list import set_slides
from pptgraph.rendering.pptx import Rendered, render_pptx
from pptgraph.rendering.pptx.presentation import empty_presentation, list_notes_master
from pptgraph.rendering.pptx.slides import find_layout
from pptgraph.richtext import plain
from pptgraph.templates.markup import find_first, has
from pptgraph.themes.languages import theme_for_drawing
from pptgraph.themes.model import Theme

_NEW_SLIDE_NAME = PackURI("/ppt/slides/slide1.xml")
_ANIMATIONS_GONE = Phrase("its animations belonged to shapes that were replaced, and are left out.")


def write_deck(deck: Deck, theme: Theme, load_file: Callable[[str], bytes]) -> Rendered:
    """Return the deck as a .pptx file. Its pictures must be `data:` URIs, and `load_file` gives a file by its key.

    Raises InputError if an imported slide is not in its file.
    """
    open_file = cache(lambda key: OpenedFile(load_file(key)))
    base = deck.base
    if base is None:
        first = next((slide for slide in deck.slides if isinstance(slide, ImportedSlide)), None)
        if first is None:
            return render_pptx(deck, theme)
        base = Base(file=first.file, size=open_file(first.file).size)
    return _Writer(deck, base, theme_for_base(theme, base, deck.design, deck.brand), open_file).write()


def own_pages(deck: Deck, theme: Theme) -> list[Page | None]:
    """The page of each slide of the deck's file, or None where that is imported."""
    pages = lay_out(deck, theme_for_base(theme, deck.base, deck.design, deck.brand))
    return [None if isinstance(page.slide, ImportedSlide) else page for page in pages]


@dataclass
class _Place:
    """One slide of the file that is being written."""

    page: Page
    part: Any = None
    is_drawn: bool = False
    """Whether we draw it. Otherwise it is an original, or a copy of one."""
    warnings: list[Phrase] = field(default_factory=list)


class _Writer:
    def __init__(self, deck: Deck, base: Base, theme: Theme, open_file: Callable[[str], OpenedFile]) -> None:
        self._deck = deck
        self._base = base
        self._theme = theme
        self._look = look_hash(theme, deck.language)
        self._open_file = open_file
        self._opened = open_file(base.file)
        self._host = Host(self._opened)
        self._unclaimed = {str(part.partname): part for part in self._opened.slides}

    def write(self) -> Rendered:
        opened = self._opened
        had_notes_master = related(opened.main, RELATIONSHIP_TYPE.NOTES_MASTER)
        places = list(chain.from_iterable(map(self._places_of, lay_out_slides(self._deck, self._theme))))
        # Copies are made while the originals are still unchanged.
        for place in places:
            if isinstance(place.page.slide, ImportedSlide) and place.part is None:
                place.part = self._original_or_copy(place.page.slide)
        designs = self._prepare_drawn([place for place in places if place.is_drawn])
        chapters = {place.part: plain(place.page.slide.chapter) for place in places}
        for place in places:
            if isinstance(place.page.slide, ImportedSlide):
                place.warnings += apply_changes(place.part.slide, place.page.slide, self._deck.language)
        set_slides(opened, [place.part for place in places], chapters)
        self._draw(places, designs)

        if not had_notes_master:
            list_notes_master(opened.main.presentation)
        self._host.drop_unused_masters()
        pages = [replace(place.page, warnings=[*place.page.warnings, *place.warnings]) for place in places]
        return Rendered(opened.save(), len(places), warnings_of(pages))

    def _places_of(self, pages: list[Page]) -> list[_Place]:
        """The places of one slide, each with the part that its id had in the base file."""
        slide = pages[0].slide
        origin = self._base.origins.get(slide.id)
        names = origin.parts if origin else []
        if isinstance(slide, ImportedSlide):
            is_original = slide.file == self._base.file and slide.part in names
            return [_Place(pages[0], self._unclaimed.pop(slide.part, None) if is_original else None)]
        parts = [self._unclaimed.pop(name) for name in names[: len(pages)] if name in self._unclaimed]
        is_carried = origin and len(parts) == len(pages) and origin.drawing == drawing_hash(pages, self._look)
        return [_Place(page, part, is_drawn=not is_carried) for page, part in zip_longest(pages, parts)]

    def _original_or_copy(self, slide: ImportedSlide) -> Any:
        if slide.file == self._base.file and slide.part in self._unclaimed:
            return self._unclaimed.pop(slide.part)
        source = self._open_file(slide.file)
        original = next((part for part in source.slides if part.partname == slide.part), None)
        if original is None:
            raise InputError(Phrase("The imported file has no slide {part}.", part=slide.part))
        return duplicate_slide(original) if source is self._opened else self._copy_from_another_file(original, source)

    def _copy_from_another_file(self, original: Any, source: OpenedFile) -> Any:
        layout = original.slide_layout.part
        copies = dict.fromkeys(part for part in source.slides if part is not original)
        copies[layout] = self._host.layout_for(layout)
        for notes in related(original, RELATIONSHIP_TYPE.NOTES_SLIDE):
            for notes_master in related(notes, RELATIONSHIP_TYPE.NOTES_MASTER):
                copies[notes_master] = self._opened.main.notes_master_part
        return copy_part(original, self._opened.package, copies)

    def _prepare_drawn(self, places: Sequence[_Place]) -> dict[Any, Any]:
        """Give each place an empty slide. Returns for each of those the theme's layout that it is designed for."""
        if not places:
            return {}
        theme = theme_for_drawing(self._theme, self._deck.language)
        presentation = empty_presentation(theme)
        layouts = {str(layout.partname): layout for layout in self._opened.layouts}
        known_layouts = self._base.layouts if self._base.look == self._look else {}
        designs = {}
        for place in places:
            design = find_layout(presentation, theme, theme.frames[place.page.role]).part
            layout = layouts.get(known_layouts.get(place.page.role, "")) or self._host.layout_for(design)
            if place.part is None:
                place.part = SlidePart.new(_NEW_SLIDE_NAME, self._opened.package, layout)
            else:
                if has(place.part.slide.element, "p:timing//p:spTgt"):
                    place.warnings.append(_ANIMATIONS_GONE)
                empty_slide(place.part, layout)
            designs[place.part] = design
        return designs

    def _draw(self, places: Sequence[_Place], designs: dict[Any, Any]) -> None:
        theme = theme_for_drawing(self._theme, self._deck.language)
        slides = [place.part for place in places]
        first_number = int(find_first(self._opened.root, "@firstSlideNum", default=1))
        for index, place in enumerate(places):
            if place.is_drawn:
                draw_page(place.part, place.page, theme, designs[place.part], slides, first_number + index)
                add_footers(place.part, designs[place.part], _neighbour(places, index))


def _neighbour(places: Sequence[_Place], index: int) -> Any | None:
    """The part of the nearest slide that we do not draw, is on the same master, and is a cover only if this one is."""
    place = places[index]
    master = place.part.slide_layout.slide_master
    for other in sorted(range(len(places)), key=lambda other: abs(other - index)):
        candidate = places[other]
        is_alike = (candidate.page.role == "cover") == (place.page.role == "cover")
        if not candidate.is_drawn and is_alike and candidate.part.slide_layout.slide_master == master:
            return candidate.part
    return None
