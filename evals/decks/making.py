"""A brief's deck, made as a user's would be, and what its judge is shown of it."""

from pathlib import Path
from typing import NamedTuple

from pptx import Presentation

from evals.decks.briefs import Brief
from pptgraph.commands import Make
from pptgraph.errors import PptgraphError
from pptgraph.planning.options import Options
from pptgraph.rendering.pdf import convert_to_pdf, pages_as_pictures
from pptgraph.runs.owners import OPERATOR
from pptgraph.runs.service import Runs, new_thread_id
from pptgraph.runtime.auditing import lines_of_pptx

_PICTURE_WIDTH = 1280


class ShownSlide(NamedTuple):
    number: int
    text: str
    notes: str
    picture: Path


class MadeDeck(NamedTuple):
    slides: list[ShownSlide]
    message: str
    """What the user was told at the end, with any warnings."""


def make_deck(brief: Brief, runs: Runs, folder: Path) -> MadeDeck:
    """Writes `deck.pptx` and a picture of each slide to the folder. Raises PptgraphError if no deck comes of it."""
    thread_id = new_thread_id()
    options = Options(files=list(map(str, brief.files)), yes=True)
    runs.submit(OPERATOR, thread_id, Make(text=brief.request, options=options))
    for _event in runs.events(OPERATOR, thread_id):
        pass
    result = runs.result(runs.view(OPERATOR, thread_id))
    if result["status"] != "success" or not result["path"]:
        raise PptgraphError(result["message"])

    folder.mkdir(parents=True, exist_ok=True)
    deck_path = folder / "deck.pptx"
    deck_path.write_bytes(Path(result["path"]).read_bytes())
    return MadeDeck(_shown_slides(deck_path), "\n".join([result["message"], *result["warnings"]]))


def _shown_slides(deck_path: Path) -> list[ShownSlide]:
    pptx = deck_path.read_bytes()
    lines = lines_of_pptx(pptx)
    pictures = pages_as_pictures(convert_to_pdf(pptx), _PICTURE_WIDTH)
    shown = []
    for number, (slide, picture) in enumerate(zip(Presentation(str(deck_path)).slides, pictures, strict=True), 1):
        picture_path = deck_path.with_name(f"{number:02}.jpg")
        picture_path.write_bytes(picture)
        texts = [text for line in lines if line.slide == number for text in (line.header, line.text) if text]
        notes = slide.notes_slide.notes_text_frame.text if slide.has_notes_slide else ""
        shown.append(ShownSlide(number, "\n".join(dict.fromkeys(texts)), notes, picture_path))
    return shown
