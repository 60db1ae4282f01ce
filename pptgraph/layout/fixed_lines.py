"""Sets a Chinese or Japanese paragraph line by line, for large type whose words no width of its box keeps whole."""

from itertools import accumulate, pairwise
from typing import NamedTuple

from pptgraph.layout.break_costs import break_costs
from pptgraph.layout.line_breaks import unbreakable_pieces
from pptgraph.layout.measure import Ruler
from pptgraph.layout.placed import Paragraph
from pptgraph.layout.runs import styled_runs
from pptgraph.text import takes_wide_marks

# A longer paragraph is running text, whose lines should be full.
_MAX_LINES = 8
# What an empty line would cost, beside the costs of breaks. A half-empty one costs a quarter of it.
_EMPTY_LINE_COST = 12


class _Lines(NamedTuple):
    cost: float
    ends: tuple[int, ...]


def in_fixed_lines(paragraph: Paragraph, width: float, ruler: Ruler) -> list[Paragraph]:
    """Return a paragraph for each line, and no more lines than it would wrap to.

    It stays whole if its even width parts no word, or if it has several styles.
    """
    text = paragraph.text
    if not takes_wide_marks(text) or [run.text for run in styled_runs(paragraph.runs)] != [text]:
        return [paragraph]
    line_count = ruler.wrap(paragraph, width).lines
    if line_count > _MAX_LINES or ruler.keeps_words_whole(paragraph, width):
        return [paragraph]
    ends = _best_line_ends(paragraph, width, line_count, ruler)
    return [_part(paragraph, start, end) for start, end in pairwise((0, *ends))] or [paragraph]


def _best_line_ends(paragraph: Paragraph, width: float, line_count: int, ruler: Ruler) -> tuple[int, ...]:
    """There are none if the text cannot be set in so many lines."""
    text = paragraph.text
    places = list(accumulate(map(len, unbreakable_pieces(text)), initial=0))
    # For each place, the best way to set the text before it in each number of lines.
    best: dict[int, dict[int, _Lines]] = {place: {} for place in places}
    best[0][0] = _Lines(0, ())
    for index, start in enumerate(places):
        ways = [way for count, way in best[start].items() if count < line_count]
        if not ways:
            continue
        break_cost = sum(break_costs(text, [start])) if start else 0
        for end in places[index + 1 :]:
            spare_share = 1 - ruler.width(_part(paragraph, start, end)) / width
            if spare_share < 0:
                break
            for way in ways:
                longer = _Lines(way.cost + break_cost + _EMPTY_LINE_COST * spare_share**2, (*way.ends, end))
                count = len(longer.ends)
                best[end][count] = min(longer, best[end].get(count, longer))
    return min(best.get(len(text), {}).values(), default=_Lines(0, ())).ends


def _part(paragraph: Paragraph, start: int, end: int) -> Paragraph:
    run = paragraph.runs[0]._replace(text=paragraph.text[start:end])
    return paragraph._replace(runs=(run,), before=0 if start else paragraph.before)
