"""What LibreOffice draws of a deck, and what the schema says of it. None of the product's measuring is used."""

import re
import tempfile
from collections import Counter
from pathlib import Path

import pypdfium2
from openxml_audit import OpenXmlValidator

from pptgraph.render.pdf import as_pdf
from tests.decks import opened
from tests.programs import need

SLACK = 2


def schema_errors(data):
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "deck.pptx")).write_bytes(data)
        return {re.sub(r"\d{5,}", "N", error.description) for error in OpenXmlValidator().validate(str(path)).errors}


def drawn(data):
    need("soffice")
    return pypdfium2.PdfDocument(as_pdf(data))


def _characters(page):
    """Each with its middle from left to right, its top and its bottom."""
    text, height = page.get_textpage(), page.get_height()
    for index in range(text.count_chars()):
        if (character := text.get_text_range(index, 1)).isalnum():
            left, bottom, right, top = text.get_charbox(index)
            yield character.lower(), (left + right) / 2, height - top, height - bottom


def overflows(data):
    """The texts of which some letter is not drawn inside their own shape."""
    found = []
    for number, (slide, page) in enumerate(zip(opened(data).slides, drawn(data), strict=True), 1):
        characters = list(_characters(page))
        for shape in slide.shapes:
            if not (text := "".join(shape.element.xpath(".//a:r/a:t/text()"))):
                continue
            left, top, width, height = (own.pt for own in (shape.left, shape.top, shape.width, shape.height))
            inside = Counter(
                character
                for character, x, upper, lower in characters
                if left <= x <= left + width and top - SLACK <= upper and lower <= top + height + SLACK
            )
            if Counter(filter(str.isalnum, text.lower())) - inside:
                found.append((number, text[:30]))
    return found
