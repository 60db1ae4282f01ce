"""The file formats that a deck can be written in."""

from collections.abc import Callable
from pathlib import Path

from pptgraph.deck.model import Deck
from pptgraph.files import write_file
from pptgraph.rendering.pdf import convert_to_pdf

SUFFIXES = (".pptx", ".pdf", ".json")


def write_deck(path: Path, load_deck: Callable[[], Deck], load_pptx: Callable[[], bytes]) -> None:
    """Write a deck in the format that the path's suffix names.

    Only the loader that the format needs is called. Raises InputError if the file cannot be written, or if LibreOffice
    cannot make a PDF.
    """
    suffix = path.suffix.lower()
    if suffix == ".json":
        content = load_deck().to_json().encode()
    elif suffix == ".pdf":
        content = convert_to_pdf(load_pptx())
    else:
        content = load_pptx()
    write_file(path, content)
