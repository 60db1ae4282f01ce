"""An imported deck as JSON that stands alone, with its files inside it."""

import base64
import binascii
from collections.abc import Callable
from functools import cache

from pptgraph.deck.base_file import EmbeddedTemplate
from pptgraph.deck.imported import ImportedSlide
from pptgraph.deck.model import Deck
from pptgraph.errors import InputError
from pptgraph.files import File, naming_file_in_errors, reporting_damage
from pptgraph.i18n import Phrase
from pptgraph.imported.checking import check_importable
from pptgraph.imported.look import own_template
from pptgraph.imported.writing import write_deck
from pptgraph.rendering.pptx import Rendered
from pptgraph.templates.prepared import PreparedTemplate
from pptgraph.templates.reading import theme_of
from pptgraph.themes.building import PAGE_SIZES, build_theme
from pptgraph.themes.model import Theme

_TEMPLATE_KEY = "template"
_FILE_NAME = "base.embedded"
_QUOTED_KEY_LENGTH = 80


def self_contained(deck: Deck, template: PreparedTemplate | None, load_file: Callable[[str], bytes]) -> Deck:
    """The deck with each of its files embedded once, and its template too unless that is made from the base file."""
    if deck.base is None:
        return deck
    keys = [deck.base.file, *(slide.file for slide in deck.slides if isinstance(slide, ImportedSlide))]
    files = {key: load_file(key) for key in dict.fromkeys(keys)}
    named_template = None
    if template:
        own = own_template(File(template.name, files[deck.base.file]))
        key = deck.base.file if own and own.data == template.data else _TEMPLATE_KEY
        files.setdefault(key, template.data)
        named_template = EmbeddedTemplate(file=key, layouts=template.layouts)
    embedded = {key: base64.b64encode(data).decode() for key, data in files.items()}
    return deck.copy_with(base=deck.base.copy_with(embedded=embedded, template=named_template))


def write_self_contained(deck: Deck, theme: Theme | None = None) -> Rendered:
    """Write a deck that came from outside. Its keys name only what is embedded in it, never a path or a stored file.

    Without a theme, it has the look that it was exported with. Raises InputError if a file is missing or unusable.
    """
    load_file = cache(lambda key: check_importable(File(_FILE_NAME, _embedded(deck, key))))
    return write_deck(deck, theme or _exported_theme(deck), load_file)


def _embedded(deck: Deck, key: str) -> bytes:
    try:
        return base64.b64decode((deck.base.embedded if deck.base else {})[key], validate=True)
    except (KeyError, binascii.Error, ValueError):
        problem = Phrase(
            "The imported file {key!r} is not embedded in the deck: export the deck as .json again.",
            key=key[:_QUOTED_KEY_LENGTH],
        )
        raise InputError(problem) from None


def _exported_theme(deck: Deck) -> Theme:
    if not (deck.base and deck.base.template):
        return build_theme(deck.theme, PAGE_SIZES[deck.size], deck.design, deck.brand)
    template = deck.base.template
    data = _embedded(deck, template.file)
    if template.file == deck.base.file and (own := own_template(File(_FILE_NAME, data))):
        data = own.data
    with naming_file_in_errors(_FILE_NAME), reporting_damage(".pptx"):
        return theme_of(data, template.layouts)
