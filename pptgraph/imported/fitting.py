"""Which of a slide's new texts do not fit, so that they can be shortened before the file is written."""

from pptgraph.deck.imported import ImportedSlide
from pptgraph.imported.changes import TooLong, apply
from pptgraph.imported.reading import original_of

__all__ = ["TooLong", "too_long"]


def too_long(data: bytes, slide: ImportedSlide, language: str = "en") -> list[TooLong]:
    """`data` is the imported file. A picture that replaces another need not have been loaded."""
    unreplaced = slide.copy_with(pictures=[picture.copy_with(picture=None) for picture in slide.pictures])
    return apply(original_of(data, slide), unreplaced, language).too_long
