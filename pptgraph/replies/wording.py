"""A model's words as the texts of a slide. Its Markdown becomes rich text, and nothing else in them changes."""

import re

from pptgraph.richtext import plain
from pptgraph.roles import ModelT, map_wording

_HEADING_MARKS = re.compile(r"\A#{2,4} ")  # A single # may mean "number of".


def as_rich_text(text: str) -> str:
    from pptgraph.inline_markdown import rich_text_from  # slow to import, and the first call does not need it

    return rich_text_from(_HEADING_MARKS.sub("", text), with_blanks=True)


def as_markdown(rich_text: str) -> str:
    """The text with its bold and blanks as a model is asked to write them, unless that would be read otherwise."""
    markdown = rich_text.replace("<b>", "**").replace("</b>", "**")
    markdown = markdown.replace("<blank>[", "[[").replace("]</blank>", "]]")
    return markdown if markdown == rich_text or as_rich_text(markdown) == rich_text else rich_text


def as_speech(notes: str) -> str:
    """Speaker notes have no styles."""
    return plain(as_rich_text(notes))


def with_rich_text(model: ModelT) -> ModelT:
    """A copy in which every text is rich text. Code, formulas and other data stay as they were written."""
    return map_wording(model, lambda _path, text: as_rich_text(text))
