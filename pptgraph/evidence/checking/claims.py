"""The claims of a slide: those of its figures that need a source."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from pptgraph.deck.base_slide import BaseSlide
from pptgraph.deck.conversion import as_block_slide, blocks_of
from pptgraph.deck.slides import BlockSlide, Bullets
from pptgraph.evidence.checking.context import Context, context_of
from pptgraph.evidence.checking.figures import Figure, exact_figure, figures_in
from pptgraph.evidence.checking.units import Units, units_in
from pptgraph.richtext import prose_only
from pptgraph.roles import Role, Text, TextPath, texts_in
from pptgraph.text import join_nonempty

# A smaller number in words, as in "two reasons", is just part of a sentence.
_MIN_SPELLED_CLAIM = 13
_MIN_TELLING_DIGITS = 3
# The fields whose members a slide may count, as in "3 reasons".
_LIST_FIELDS = ("items", "rows", "categories", "series", "nodes", "points")
_OUT_OF = re.compile(r" (?:out )?of (?:the )?(?P<total>\d{1,9})(?!\d)")  # what follows the 2 in "2 of the 3 goals"


class Claim(NamedTuple):
    """A figure on a slide, the path of the text or data that holds it, and the units that its labels name.

    The path leads from the slide as blocks, whatever its kind.
    """

    path: TextPath
    figure: Figure
    units: Units
    is_data: bool = False
    """It is a number that a chart or the like draws, and stands in no text."""
    wording: str = ""
    """The text that it stands in, or the labels of its data."""
    context: Context = Context()

    @property
    def is_year(self) -> bool:
        """Whether the figure looks like a year."""
        return self.figure.unit == "year"

    @property
    def is_telling(self) -> bool:
        """Whether it has enough digits not to be found in any long document, or come out of any sum, by chance."""
        return len(f"{self.figure.number / self.figure.round_precision:.0f}") >= _MIN_TELLING_DIGITS

    def as_a_percentage(self) -> "Claim":
        """A bare number as a percentage or as points, whichever a source has. Any other claim stays as it is."""
        if self.figure.unit or self.figure.scale != 1:
            return self
        return self._replace(figure=replace(self.figure, unit="%", is_count=False), is_data=True)

    @property
    def is_in_table(self) -> bool:
        """Whether it belongs to one of a table's rows."""
        return self.path[2:3] == ("rows",)


def claims_of(slide: BaseSlide) -> list[Claim]:
    """The claims in the slide's texts, and then in its data.

    Counts of the slide's own entries, the numbers of a table's rows, small numbers in words, and the digits of code and
    formulas are not claims. Nor is a zero in a chart, which stands for what did not exist, and is in no source.
    """
    slide = as_block_slide(slide) or slide
    claims: list[Claim] = []
    for text in texts_in(slide):
        if text.role is not Role.MENTION:
            claims += _claims_in_text(slide, text)
    for index, block in enumerate(blocks_of(slide)):
        for value in block.data_values():
            if value.number == 0 and block.kind == "chart":
                continue
            figure = exact_figure(value.number, "%" if value.is_percent else "")
            units = units_in(join_nonempty(value.labels, slide.subtitle))
            claims.append(Claim(("blocks", index, *value.path), figure, units, is_data=True, wording=value.labels))
    return claims


def claims_in(text: str) -> list[Claim]:
    """The claims of a text that stands alone."""
    return claims_of(Bullets(title=text))


def _claims_in_text(slide: BaseSlide, text: Text) -> Iterator[Claim]:
    prose = prose_only(text.text)
    figures = figures_in(prose, surroundings=f"{slide.title} {slide.notes}")
    if not figures:
        return
    labels = _labels_of_value(slide, text)
    units = units_in(labels) if labels else Units()
    wording = join_nonempty(prose, labels or "")
    list_lengths = _list_lengths(slide) if labels is None else set()
    for figure in figures:
        is_plain_integer = figure.is_bare and figure.precision == 1
        if is_plain_integer:
            is_small_word = figure.is_spelled and figure.number < _MIN_SPELLED_CLAIM
            if is_small_word or _counts_entries(figure, prose, list_lengths) or _is_row_number(figure, text.path):
                continue
        yield Claim(text.path, figure, units, wording=wording, context=context_of(figure, prose, is_claimed=True))


def _labels_of_value(slide: BaseSlide, text: Text) -> str | None:
    """The labels that may give their unit to a table's cell or a headline number. For any other text, None."""
    match slide, text.path:
        case BlockSlide(blocks=blocks), ("blocks", int(index), *path_in_block) if text.role is Role.FIGURE:
            return join_nonempty(blocks[index].labels_of(tuple(path_in_block)), slide.subtitle)
        case _:
            return None


def _is_row_number(figure: Figure, path: TextPath) -> bool:
    match path:
        case ("blocks", _, "rows", int(row), 0):
            return figure.number == row + 1
        case _:
            return False


def _list_lengths(slide: BaseSlide) -> set[int]:
    lists = [getattr(part, name, None) for part in (slide, *blocks_of(slide)) for name in _LIST_FIELDS]
    return {len(members) for members in lists if members}


def _counts_entries(figure: Figure, text: str, lengths: set[int]) -> bool:
    """Whether the figure is the length of one of the slide's lists, or a part of that, as in "2 of 3 goals"."""
    if figure.number in lengths:
        return True
    out_of = _OUT_OF.match(text, figure.end)
    return out_of is not None and int(out_of["total"]) in lengths
