"""What a change has really done, told from the deck before it and the deck after it."""

from collections.abc import Iterable, Mapping
from itertools import groupby

from pptgraph.deck.base_slide import BaseSlide
from pptgraph.deck.kind_names import SHOWN_NAMES
from pptgraph.deck.model import Deck
from pptgraph.deck.slide_pictures import pictures_of
from pptgraph.i18n import Phrase
from pptgraph.planning.plan import place_for
from pptgraph.richtext import plain
from pptgraph.themes.design import Brand

# More slides than this that changed in one way are told by their numbers alone.
_MAX_TOLD_SINGLY = 3
# Code makes these from the other slides, so they change with them.
ASSEMBLED_FIELDS = {"number", "chapter", "cites", "quotes", "one_page"}


def describe_differences(old: Deck, new: Deck, new_look: str, language: str) -> str:
    """One line, which is empty if nothing differs. `new_look` names the theme or template, if that is another."""
    old_slides = {slide.id: slide for slide in old.slides}
    new_ids = [slide.id for slide in new.slides]
    phrases = [Phrase("the look is now {name}", name=new_look)] if new_look else []
    if new.design != old.design and not new_look:
        phrases.append(Phrase("the design is changed"))
    phrases += _brand_changes(old.brand or Brand(), new.brand or Brand())
    if new.language != old.language:
        phrases.append(Phrase("the deck is translated"))
    else:
        pairs = {n: (old_slides[slide.id], slide) for n, slide in enumerate(new.slides, 1) if slide.id in old_slides}
        phrases += _changed(pairs, language)
    phrases += _added({number: slide for number, slide in enumerate(new.slides, 1) if slide.id not in old_slides})
    phrases += _removed([slide for slide in old.slides if slide.id not in new_ids])
    if [key for key in new_ids if key in old_slides] != [key for key in old_slides if key in new_ids]:
        phrases.append(Phrase("the slides are in a new order"))
    separator = Phrase("; ").in_language(language)
    return separator.join(phrase.in_language(language) for phrase in phrases)


def _brand_changes(old: Brand, new: Brand) -> list[Phrase]:
    if_set_and_if_removed = {
        "colors": (
            Phrase("the colour is now {colours}", colours=", ".join(new.colors)),
            Phrase("the colour is removed"),
        ),
        "logo": (Phrase("the logo is added"), Phrase("the logo is removed")),
        "font": (Phrase("the font is now {font}", font=new.font), Phrase("the font is the theme's own again")),
        "footer": (Phrase('the footer says "{text}"', text=new.footer), Phrase("the footer is removed")),
    }
    return [
        if_set if getattr(new, part) else if_removed
        for part, (if_set, if_removed) in if_set_and_if_removed.items()
        if getattr(new, part) != getattr(old, part)
    ]


def _changed(pairs: Mapping[int, tuple[BaseSlide, BaseSlide]], language: str) -> list[Phrase]:
    changed = {number: (old, new) for number, (old, new) in pairs.items() if _own_fields(old) != _own_fields(new)}
    if len(changed) > _MAX_TOLD_SINGLY:
        if all(old.kind == "imported" and new.kind != "imported" for old, new in changed.values()):
            return [Phrase("slides {numbers} are redesigned", numbers=_listed(changed))]
        return [Phrase("slides {numbers} are changed", numbers=_listed(changed))]
    return [_change_to(number, old, new, language) for number, (old, new) in changed.items()]


def _change_to(number: int, old: BaseSlide, new: BaseSlide, language: str) -> Phrase:
    forms = place_for(new).forms
    if forms != place_for(old).forms:
        kinds = " + ".join(SHOWN_NAMES[name].in_language(language) for name in forms or [new.kind])
        return Phrase("slide {number} now has: {kinds}", number=number, kinds=kinds)
    if pictures_of(new) and pictures_of(new) != pictures_of(old):
        return Phrase("slide {number} has a new picture", number=number)
    if _own_fields(new.copy_with(notes=old.notes)) == _own_fields(old):
        return Phrase("slide {number} has new notes", number=number)
    if _own_fields(new.copy_with(title=old.title)) == _own_fields(old):
        return Phrase('slide {number} is now called "{title}"', number=number, title=plain(new.title))
    return Phrase("slide {number} is changed", number=number)


def _added(slides: dict[int, BaseSlide]) -> list[Phrase]:
    if len(slides) > _MAX_TOLD_SINGLY:
        return [Phrase("slides {numbers} are new", numbers=_listed(slides))]
    return [
        Phrase('slide {number} is new: "{title}"', number=number, title=plain(slide.title))
        for number, slide in slides.items()
    ]


def _removed(slides: list[BaseSlide]) -> list[Phrase]:
    if len(slides) > _MAX_TOLD_SINGLY:
        return [Phrase("{count} slides are gone", count=len(slides))]
    return [Phrase('"{title}" is gone', title=plain(slide.title)) for slide in slides]


def _own_fields(slide: BaseSlide) -> dict[str, object]:
    return slide.model_dump(exclude=ASSEMBLED_FIELDS | {"items"} if slide.kind == "sources" else ASSEMBLED_FIELDS)


def _listed(numbers: Iterable[int]) -> str:
    """A run of more than three is given by its ends."""
    parts = []
    for _, entries in groupby(enumerate(numbers), key=lambda entry: entry[1] - entry[0]):
        run = [str(number) for _, number in entries]
        parts += [f"{run[0]}–{run[-1]}"] if len(run) > _MAX_TOLD_SINGLY else run
    return ", ".join(parts)
