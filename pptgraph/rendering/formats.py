"""The file formats that a deck can be written in."""

from collections.abc import Callable

from pptgraph.deck.model import Deck
from pptgraph.rendering.pdf import convert_to_pdf

SUFFIXES = (".pptx", ".pdf", ".json")


def as_format(suffix: str, load_deck: Callable[[], Deck], load_pptx: Callable[[], bytes]) -> bytes:
    """A deck in the format that the suffix names. Only the loader that the format needs is called.

    Raises InputError if LibreOffice cannot make a PDF.
    """
    match suffix.lower():
        case ".json":
            return load_deck().to_json().encode()
        case ".pdf":
            return convert_to_pdf(load_pptx())
    return load_pptx()
