"""Finding where each of a slide's texts stands on its laid-out page.

Placed shapes do not say which field they show, so a text is looked for by its letters. Of several places with the same
letters, it takes the first after that of the text before it, since both fields and shapes are in reading order.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple

from pptgraph.composition.page import Page
from pptgraph.layout.grid import Grid
from pptgraph.layout.group import ungrouped
from pptgraph.layout.measure import Ruler
from pptgraph.layout.placed import BULLET_INDENT, Paragraph, Run, Shape
from pptgraph.layout.runs import styled_runs
from pptgraph.rendering.conventions import SPARE_ROOM_BEFORE
from pptgraph.roles import TextPath
from pptgraph.text import split_label
from pptgraph.themes.colour import INK
from pptgraph.themes.geometry import Box
from pptgraph.themes.model import Anchor, Theme

# What layout adds or respells: marks that do not show, and the sign of a change, which may become an arrow.
_IGNORED = "\u200b\u2060\u200e\u200f+-−▲▼"
# Fewer letters than this may stand in the middle of another text by chance.
_FEWEST_TELLING_LETTERS = 6


class TextPlace(NamedTuple):
    """Where a text stands, with its paragraph and its first run, which say how it looks."""

    box: Box
    paragraph: Paragraph
    run: Run


class _Letter(NamedTuple):
    character: str
    box: Box
    line: Box
    paragraph: Paragraph
    run: Run
    starts_run: bool
    starts_paragraph: bool
    is_title: bool


def text_places(page: Page, theme: Theme, texts: Mapping[TextPath, str]) -> dict[TextPath, TextPlace]:
    """The place of each of these texts that the page shows as text. A chart's own labels have none."""
    letters = list(_letters_on(page, Ruler(theme)))
    shown = "".join(letter.character for letter in letters)
    wanted = {path: _letters_to_find(text, shown) for path, text in texts.items()}
    found: dict[TextPath, range] = {}
    taken: set[int] = set()
    for is_good_enough in (_is_whole_paragraphs, _is_whole_runs, _is_long):
        previous_end = 0
        for path, characters in wanted.items():
            if characters and path not in found:
                free = [span for span in _occurrences(characters, shown) if taken.isdisjoint(span)]
                spans = [span for span in free if is_good_enough(span, letters)]
                if spans:
                    found[path] = _likeliest(spans, letters, path == ("title",), previous_end)
                    taken.update(found[path])
            previous_end = found[path].stop if path in found else previous_end
    return {path: _place_of(span, letters) for path, span in found.items()}


def _likeliest(spans: list[range], letters: Sequence[_Letter], is_title: bool, previous_end: int) -> range:
    return min(spans, key=lambda span: (letters[span.start].is_title != is_title, span.start < previous_end))


def _occurrences(characters: str, shown: str) -> Iterator[range]:
    start = shown.find(characters)
    while start >= 0:
        yield range(start, start + len(characters))
        start = shown.find(characters, start + 1)


def _is_whole_paragraphs(span: range, letters: Sequence[_Letter]) -> bool:
    return all(letters[edge].starts_paragraph for edge in (span.start, span.stop) if edge < len(letters))


def _is_whole_runs(span: range, letters: Sequence[_Letter]) -> bool:
    edges_are_runs = all(letters[edge].starts_run for edge in (span.start, span.stop) if edge < len(letters))
    return edges_are_runs and _is_in_one_paragraph(span, letters)


def _is_long(span: range, letters: Sequence[_Letter]) -> bool:
    return len(span) >= _FEWEST_TELLING_LETTERS and _is_in_one_paragraph(span, letters)


def _is_in_one_paragraph(span: range, letters: Sequence[_Letter]) -> bool:
    return not any(letters[index].starts_paragraph for index in span[1:])


def _place_of(span: range, letters: Sequence[_Letter]) -> TextPlace:
    """A text that has its lines to itself gets their whole width, as room to type in."""
    is_whole = _is_whole_paragraphs(span, letters)
    boxes = [letters[index].line if is_whole else letters[index].box for index in span]
    corners = [corner for box in boxes for corner in ((box.x, box.y), (box.right, box.bottom))]
    first = letters[span.start]
    return TextPlace(Box.enclosing(corners), first.paragraph, first.run)


def _letters_to_find(rich_text: str, shown: str) -> str:
    """A comparison shows "Cost: high" in two places, and the second stands for it."""
    whole = _letters_of(rich_text)
    return whole if whole in shown else _letters_of(split_label(rich_text)[1])


def _letters_of(rich_text: str) -> str:
    return "".join(_compared(run.text) for run in styled_runs([Run(rich_text, 1, INK)]))


def _compared(text: str) -> str:
    """Layout changes spaces, and sometimes case."""
    return "".join(character for character in text.casefold() if not (character.isspace() or character in _IGNORED))


def _letters_on(page: Page, ruler: Ruler) -> Iterator[_Letter]:
    for placed in ungrouped(page.shapes):
        if isinstance(placed, Shape) and placed.slot != "source":
            box = placed.box.inset(*placed.insets)
            yield from _letters_in(box, placed.paragraphs, placed.anchor, ruler, is_title=placed.slot == "title")
        elif isinstance(placed, Grid):
            for row, cells in enumerate(placed.cells):
                for column, cell in enumerate(cells):
                    box = placed.cell_box(row, column).inset(*cell.insets)
                    yield from _letters_in(box, cell.paragraphs, "ctr", ruler, is_title=False)


def _letters_in(
    box: Box, paragraphs: Sequence[Paragraph], anchor: Anchor, ruler: Ruler, is_title: bool
) -> Iterator[_Letter]:
    """The lines stand as `Canvas.text_block` draws them. A run's letters share its width equally."""
    wrapped = [(paragraph, ruler.lines(paragraph, box.w)) for paragraph in paragraphs]
    height = sum(paragraph.before + paragraph.line_height * len(lines) for paragraph, lines in wrapped)
    top = box.y + (box.h - height) * SPARE_ROOM_BEFORE[anchor]
    for paragraph, lines in wrapped:
        top += paragraph.before
        is_first = True
        for runs in lines:
            line = box.inset(left=BULLET_INDENT * paragraph.level)._replace(y=top, h=paragraph.line_height)
            widths = [ruler.width(Paragraph((run,))) for run in runs]
            start = line.x + (line.w - sum(widths)) * SPARE_ROOM_BEFORE[paragraph.align]
            for run, left, width in zip(runs, accumulate(widths, initial=start), widths, strict=False):
                characters = _compared(run.text)
                for index, character in enumerate(characters):
                    own = line._replace(x=left + width * index / len(characters), w=width / len(characters))
                    yield _Letter(character, own, line, paragraph, run, index == 0, is_first, is_title)
                    is_first = False
            top += paragraph.line_height
