"""The direction of text, which both writers decide alike."""

import re

from pptgraph.layout.placed import Paragraph
from pptgraph.text import RIGHT_TO_LEFT, has_right_to_left
from pptgraph.themes.model import Theme

_LEFT_TO_RIGHT_MARK = "\u200e"
_FIRST_LETTER = re.compile(r"[^\W\d_]")
# A sign or a currency before a number, but not a hyphen after a word, as in ב-2026.
_SIGN_OF_A_NUMBER = re.compile(r"(?<![^\s(])(?=(?:[+−-][$€£]?|[$€£])\d)")
_LATIN_STRETCH = re.compile(
    rf"""
    (
        (?: {_LEFT_TO_RIGHT_MARK} | \d[\d.,]{{0,20}}(?=[A-Za-z]) | [A-Za-z] )     # −5%, 3.5M, Koha
        (?: [^{RIGHT_TO_LEFT}()\[\]]* [A-Za-z0-9%] )?     # up to where the text turns again, or a bracket
    )
    """,
    re.VERBOSE,
)


def runs_right_to_left(paragraph: Paragraph, theme: Theme) -> bool:
    """A figure such as "−12%" and a line of code keep their direction in any deck. A list's items take the deck's."""
    if paragraph.level:
        return theme.is_right_to_left
    text = "".join(run.text for run in paragraph.runs if not run.monospace)
    return text_runs_right_to_left(text, theme)


def text_runs_right_to_left(text: str, theme: Theme) -> bool:
    """In a deck that runs from left to right, only a text that starts with such a letter does, as a quotation may."""
    if not has_right_to_left(text):
        return False
    first_letter = _FIRST_LETTER.search(text)
    return theme.is_right_to_left or bool(first_letter and has_right_to_left(first_letter[0]))


def with_signs_in_front(text: str) -> str:
    """Text for a right-to-left paragraph, in which "−5" would otherwise be drawn as "5−"."""
    return _SIGN_OF_A_NUMBER.sub(_LEFT_TO_RIGHT_MARK, text)


def split_at_latin(text: str) -> list[tuple[str, bool]]:
    """The stretches of the text, each with whether it is in Latin letters."""
    stretches = _LATIN_STRETCH.split(text)
    return [(stretch, index % 2 == 1) for index, stretch in enumerate(stretches) if stretch]
