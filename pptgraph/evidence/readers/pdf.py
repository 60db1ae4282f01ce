"""PDF, page by page."""

import io
import re
from contextlib import closing, suppress
from typing import Any

import pypdfium2

from pptgraph import limits
from pptgraph.errors import InputError
from pptgraph.evidence.document import LEAST_PICTURE_SIDE, MOST_PICTURES, Block, Document
from pptgraph.evidence.readers import pictures
from pptgraph.files import PDFIUM

# A scan may still have a page number or a scanner's stamp as text.
_LEAST_TEXT = 40
_MOST_PIXELS = 30_000_000
_CAPTION = re.compile(r"(?m)^(?:Fig(?:ure|\.)|图) ?\d.*")
# The ticked box of Wingdings, which answers the yes-or-no questions of a report.
_TICKS = str.maketrans({"\uf052": "☑", "\uf0fe": "☑"})


def read(data: bytes) -> Document:
    with PDFIUM:
        try:
            pdf = pypdfium2.PdfDocument(data)
        except pypdfium2.PdfiumError as error:
            if "password" in str(error).lower():
                raise InputError("it is protected by a password: save a copy without one") from None
            raise
        with closing(pdf):
            limits.check_count(len(pdf), limits.PAGES, "pages")
            return _pages(pdf)


def _pages(pdf: Any) -> Document:
    document, scanned = Document(), []
    for number, page in enumerate(pdf, 1):
        with closing(page):
            text = page.get_textpage().get_text_range().translate(_TICKS)
            block = Block(place=f"p. {number}", text=re.sub(r"[ \t]*\r\n", "\n", text))
            images = list(page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]))
            if len(block.text) < _LEAST_TEXT and (images or not block.text):
                scanned += [number] * bool(images)
                continue
            document.blocks.append(block)
            captions = iter(_CAPTION.findall(block.text))
            for image in images:
                width, height = image.get_px_size()
                wanted = min(width, height) >= LEAST_PICTURE_SIDE and width * height < _MOST_PIXELS
                if wanted and len(document.pictures) < MOST_PICTURES and not _fills(image, page):
                    with suppress(pypdfium2.PdfiumError):
                        image.get_bitmap(render=True).to_pil().save(file := io.BytesIO(), "PNG", compress_level=1)
                        pictures.keep(document, file.getvalue(), block.place, next(captions, block.text))
    if not document.blocks:
        raise InputError("it is a scan with no text: run text recognition (OCR) on it first")
    if scanned:
        named = ", ".join(map(str, scanned[:10])) + "…" * (len(scanned) > 10)
        document.warnings.append(f"page {named} is a scan with no text, and was not read")
    return document


def _fills(image: Any, page: Any) -> bool:
    """Whether it is a background, or the scan under recognised text."""
    left, bottom, right, top = image.get_bounds()
    return bool((right - left) * (top - bottom) > 0.8 * page.get_width() * page.get_height())
