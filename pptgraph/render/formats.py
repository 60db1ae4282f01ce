"""The forms that a deck is written in, by the file's suffix."""

from collections.abc import Callable
from pathlib import Path

from pptgraph.deck.model import Deck
from pptgraph.files import write_file
from pptgraph.render.pdf import as_pdf

SUFFIXES = (".pptx", ".pdf", ".json")


def write_deck(path: Path, deck: Callable[[], Deck], pptx: Callable[[], bytes]) -> None:
    """Only what the suffix calls for is made."""
    suffix = path.suffix.lower()
    write_file(path, deck().to_json().encode() if suffix == ".json" else as_pdf(pptx()) if suffix == ".pdf" else pptx())
