"""Pictures of a deck's slides, as PNG: LibreOffice's, or else sketches."""

import io
import math
from collections.abc import Callable
from functools import lru_cache, partial

from PIL import Image, ImageDraw, ImageOps

from pptgraph.errors import NotFound
from pptgraph.i18n import Phrase
from pptgraph.imported.preview import slide_svg
from pptgraph.imported.reading import read_slides
from pptgraph.rendering.pdf import convert_to_pdf, find_libreoffice, pages_as_pictures
from pptgraph.svg import draw_svg

_PICTURE_WIDTH = 1280
_DECKS_CACHED = 4
_SHEET_WIDTH = 1920
_GAP = 12
_NUMBER_SIZE = 20
_NUMBER_HEIGHT = 28


def slide_picture(pptx: bytes, number: int) -> bytes:
    """Raises NotFound if the deck has no such slide."""
    drawers = _drawers(pptx)
    _check_has_slide(number, len(drawers))
    return drawers[number - 1]()


def deck_picture(pptx: bytes) -> bytes:
    """Every slide on one sheet, in rows, each under its number. Raises NotFound if the deck has none."""
    drawers = _drawers(pptx)
    _check_has_slide(1, len(drawers))
    column_count = math.ceil(math.sqrt(len(drawers)))
    cell_width = (_SHEET_WIDTH - _GAP) // column_count
    room = (cell_width - _GAP, cell_width - _GAP)
    slides = [ImageOps.contain(Image.open(io.BytesIO(draw())), room) for draw in drawers]
    cell_height = _NUMBER_HEIGHT + slides[0].height + _GAP
    sheet = Image.new("RGB", (_SHEET_WIDTH, cell_height * math.ceil(len(slides) / column_count)), "lightgrey")
    for index, slide in enumerate(slides):
        row, column = divmod(index, column_count)
        left, top = _GAP + column * cell_width, row * cell_height
        ImageDraw.Draw(sheet).text((left, top), str(index + 1), fill="black", font_size=_NUMBER_SIZE)
        sheet.paste(slide, (left, top + _NUMBER_HEIGHT))
    file = io.BytesIO()
    sheet.save(file, "PNG")
    return file.getvalue()


def _drawers(pptx: bytes) -> list[Callable[[], bytes]]:
    """For each slide, a function that gives its picture. A sketch is drawn only when it is wanted."""
    if find_libreoffice():
        return [partial(bytes, picture) for picture in _drawn_exactly(pptx)]

    def sketch(index: int) -> bytes:
        return draw_svg(slide_svg(pptx, slides[index]).encode())[0]

    slides = read_slides(pptx, "")
    return [partial(sketch, index) for index in range(len(slides))]


@lru_cache(maxsize=_DECKS_CACHED)
def _drawn_exactly(pptx: bytes) -> list[bytes]:
    return pages_as_pictures(convert_to_pdf(pptx), _PICTURE_WIDTH, "PNG")


def _check_has_slide(number: int, count: int) -> None:
    if number > count:
        raise NotFound(Phrase("There is no slide {number}: the deck has {count}.", number=number, count=count))
