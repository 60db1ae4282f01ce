"""What LibreOffice draws of a deck, and what the schema says of it. None of the product's measuring is used."""

import re
import tempfile
from collections import Counter
from functools import cache
from pathlib import Path
from typing import NamedTuple

import pypdfium2
from openxml_audit import OpenXmlValidator

from pptgraph.rendering.pdf import convert_to_pdfs
from tests.decks import opened
from tests.programs import require_program

# How far, in points, a glyph may reach above or below its shape.
VERTICAL_TOLERANCE = 2
EXCERPT_LENGTH = 30
# Such as the id of a chart's axis, which differs between files that have the same error.
LONG_NUMBER = re.compile(r"\d{5,}")


class Glyph(NamedTuple):
    """A drawn letter or digit in lower case, and its place in points from the page's top left corner."""

    character: str
    centre: float
    top: float
    bottom: float


class Overflow(NamedTuple):
    """A text of which some letter or digit is not drawn inside its shape."""

    slide_number: int
    excerpt: str


class DrawnDeck(NamedTuple):
    """A .pptx file, and the PDF that LibreOffice made of it."""

    pptx: bytes
    pdf: bytes

    def pages(self):
        """Return the pages of the PDF, as a pypdfium2 document."""
        return pypdfium2.PdfDocument(self.pdf)

    def overflows(self):
        """Return an Overflow for each text that is not wholly drawn inside its shape."""
        overflowing = []
        slides = opened(self.pptx).slides
        for slide_number, (slide, page) in enumerate(zip(slides, self.pages(), strict=True), start=1):
            glyphs = _glyphs_on(page)
            for shape in slide.shapes:
                text = "".join(shape.element.xpath(".//a:r/a:t/text()"))
                if text and not _is_drawn_inside(text, shape, glyphs):
                    overflowing.append(Overflow(slide_number, text[:EXCERPT_LENGTH]))
        return overflowing


def draw_all(files_by_name):
    """Return a DrawnDeck for each .pptx file of a dict, under the same key. LibreOffice is started only once."""
    require_program("soffice")
    files = list(files_by_name.values())
    decks = map(DrawnDeck, files, convert_to_pdfs(files))
    return dict(zip(files_by_name, decks, strict=True))


def overflows(pptx):
    """Draw one .pptx file and return its overflows. For several files, `draw_all` is much quicker."""
    return draw_all({"deck": pptx})["deck"].overflows()


def schema_errors(pptx):
    """Return the set of messages that say how a .pptx file breaks the Open XML schema."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "deck.pptx")
        path.write_bytes(pptx)
        errors = _validator().validate(str(path)).errors
    return {LONG_NUMBER.sub("N", error.description) for error in errors}


@cache
def _validator():
    return OpenXmlValidator()


def _glyphs_on(page):
    text_page = page.get_textpage()
    page_height = page.get_height()
    glyphs = []
    for index in range(text_page.count_chars()):
        character = text_page.get_text_range(index, 1)
        if character.isalnum():
            left, bottom, right, top = text_page.get_charbox(index)
            glyphs.append(Glyph(character.lower(), (left + right) / 2, page_height - top, page_height - bottom))
    return glyphs


def _is_drawn_inside(text, shape, glyphs):
    left = shape.left.pt
    right = left + shape.width.pt
    top = shape.top.pt - VERTICAL_TOLERANCE
    bottom = shape.top.pt + shape.height.pt + VERTICAL_TOLERANCE
    drawn_inside = Counter(
        glyph.character
        for glyph in glyphs
        if left <= glyph.centre <= right and top <= glyph.top and glyph.bottom <= bottom
    )
    return Counter(filter(str.isalnum, text.lower())) <= drawn_inside
