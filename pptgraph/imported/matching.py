"""A file's slides as a deck's. Where the file came from a version of ours, its untouched slides are ours again."""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

from pptgraph.composition.pages import lay_out_slides
from pptgraph.deck.base_file import Base, Origin
from pptgraph.deck.base_slide import BaseSlide
from pptgraph.deck.imported import ImportedSlide
from pptgraph.deck.model import Deck
from pptgraph.files import reporting_damage
from pptgraph.imported.appearance import Appearance
from pptgraph.imported.look import drawing_hash, look_hash, theme_for_base
from pptgraph.imported.package import OpenedFile
from pptgraph.imported.pairing import Pairing, pair_slides
from pptgraph.imported.reading import read_slides
from pptgraph.imported.returned_layouts import returned_layouts
from pptgraph.themes.model import Theme

_ID_PREFIX = "i"
# What a slide keeps when the user has changed it by hand.
_KEPT_FIELDS = ("id", "chapter", "cites", "quotes", "appendix")


class Earlier(NamedTuple):
    """A version that the user may have downloaded. The deck's pictures are `data:` URIs."""

    deck: Deck
    theme: Theme
    pptx: bytes


class Match(NamedTuple):
    """An imported file as slides. `untouched`, `changed` and `added` hold their ids."""

    version: int | None
    """The index of the earlier version that the file came from, or None if it is of none."""
    slides: list[BaseSlide]
    base: Base
    untouched: list[str]
    changed: list[str]
    added: list[str]
    removed: list[BaseSlide]


def match_slides(data: bytes, file_key: str, earlier: Sequence[Earlier] = ()) -> Match:
    """Read a file that `check_importable` has returned. `earlier` has the thread's versions, the oldest first.

    A deck of these slides, with this base and the sources and look of the version that was found, is written as the
    very same file. Raises InputError, which does not name the file, if it is damaged.
    """
    with reporting_damage(".pptx"):
        opened = OpenedFile(data)
        imported = read_slides(data, file_key)
        version, pairing = _closest([Appearance(part) for part in opened.slides], earlier)
    base = Base(file=file_key, size=opened.size)
    new_ids = _unused_ids({slide.id for other in earlier for slide in other.deck.slides})
    if version is not None and pairing is not None:
        return _match_version(opened, imported, base, earlier[version], pairing, new_ids)._replace(version=version)
    slides = [slide.copy_with(id=next(new_ids)) for slide in imported]
    origins = {slide.id: Origin(parts=[slide.part]) for slide in slides}
    return Match(None, [*slides], base.copy_with(origins=origins), [], [], list(origins), [])


def _unused_ids(taken: set[str]) -> Iterator[str]:
    return (slide_id for number in count(1) if (slide_id := f"{_ID_PREFIX}{number}") not in taken)


def _closest(slides: list[Appearance], earlier: Sequence[Earlier]) -> tuple[int | None, Pairing | None]:
    """The version that the slides are most like. Of several, it is the latest."""
    version, best = None, None
    for index in reversed(range(len(earlier))):
        pairing = pair_slides(slides, OpenedFile(earlier[index].pptx))
        if pairing.is_related and (best is None or pairing.closeness > best.closeness):
            version, best = index, pairing
        if best and best.is_exact:
            break
    return version, best


def _match_version(
    opened: OpenedFile, imported: list[ImportedSlide], base: Base, old: Earlier, pairing: Pairing, ids: Iterator[str]
) -> Match:
    old_theme = theme_for_base(old.theme, old.deck.base, old.deck.design, old.deck.brand)
    old_pages = lay_out_slides(old.deck, old_theme)
    owners = [index for index, pages in enumerate(old_pages) for _ in pages]
    # Another release may have split the slides otherwise. Which page is whose is then not known.
    pairs = pairing.pairs if len(owners) == len(pairing.old) else {}

    match = Match(None, [], base, [], [], [], [])
    origins: dict[str, Origin] = {}
    place = 0
    while place < len(imported):
        slide: BaseSlide = imported[place]
        page_count = 1
        owner = owners[pairs[place]] if place in pairs else None
        former = None if owner is None else old.deck.slides[owner]
        if owner is None or former is None or former.id in origins or not former.id:
            slide = slide.copy_with(id=next(ids))
            match.added.append(slide.id)
        elif pairing.has_untouched_run(place, owners.index(owner), len(old_pages[owner])):
            page_count = len(old_pages[owner])
            slide = _with_fields_of(former, slide) if isinstance(former, ImportedSlide) else former
            match.untouched.append(slide.id)
        else:
            slide = _with_fields_of(former, slide)
            match.changed.append(slide.id)
        parts = [original.part for original in imported[place : place + page_count]]
        origins[slide.id] = Origin(parts=parts, kind=_own_kind(slide.id, old.deck))
        match.slides.append(slide)
        place += page_count
    match.removed.extend(slide for slide in old.deck.slides if slide.id not in origins)

    pages = [page for slide_pages in old_pages for page in slide_pages] if pairs else []
    deck = old.deck.copy_with(slides=match.slides, base=base.copy_with(origins=origins))
    theme = theme_for_base(old.theme, base, deck.design, deck.brand)
    layouts = returned_layouts(opened, pairing, pages, old_theme, old.deck) if theme.size == old_theme.size else {}
    look = look_hash(theme, deck.language)
    for slide, slide_pages in zip(deck.slides, lay_out_slides(deck, theme), strict=True):
        if not isinstance(slide, ImportedSlide):
            origins[slide.id] = origins[slide.id].copy_with(drawing=drawing_hash(slide_pages, look))
    return match._replace(base=base.copy_with(origins=origins, look=look, layouts=layouts))


def _with_fields_of(former: BaseSlide, slide: BaseSlide) -> BaseSlide:
    return slide.copy_with(**{name: getattr(former, name) for name in _KEPT_FIELDS})


def _own_kind(slide_id: str, deck: Deck) -> str:
    """The kind that the slide last had as one of ours, or nothing if it never was."""
    for slide in deck.slides:
        if slide.id == slide_id and not isinstance(slide, ImportedSlide):
            return slide.main_kind
    origin = deck.base.origins.get(slide_id) if deck.base else None
    return origin.kind if origin else ""
