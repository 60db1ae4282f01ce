"""Where the lines of a box of text fall, as an office program would most likely set them."""

import math
import re
from itertools import pairwise
from typing import NamedTuple

from pptgraph.imported.elements import first, inherited, number
from pptgraph.imported.inheritance import TextFrame
from pptgraph.imported.marks import Piece, pieces_of
from pptgraph.layout.glyphs import measure_words
from pptgraph.layout.line_breaks import is_one_word
from pptgraph.layout.runs import SCRIPT_SCALE
from pptgraph.templates.markup import Element, is_true, parse_percentage
from pptgraph.text import has_cjk
from pptgraph.themes.geometry import Box

# A line's height as a multiple of its type size.
LEADING = 1.2
# In real points, and in ems.
_TAB_WIDTH = 72
_SPACE_WIDTH = 0.25
_SPARE_ROOM_BEFORE = {"ctr": 0.5, "r": 1, "b": 1}
# Text is never shrunk below the first size, in design points. Text above the second is not shrunk below that.
_SMALLEST_SIZE = 10
_READABLE_SIZE = 12


class Fragment(NamedTuple):
    """A word, or the part of one that is in one run. `sources` are its run's properties, and those it inherits."""

    text: str
    width: float
    space: float
    size: float
    sources: list[Element]


class Line(NamedTuple):
    box: Box
    fragments: list[Fragment]
    paragraph: int
    is_first: bool


class Setting(NamedTuple):
    """`height` is that of the tallest column, without the empty lines at its end."""

    lines: list[Line]
    height: float
    breaks_a_word: bool

    @property
    def length(self) -> float:
        return sum(line.box.w for line in self.lines)

    @property
    def has_cjk(self) -> bool:
        return any(has_cjk(fragment.text) for line in self.lines for fragment in line.fragments)

    @property
    def inked(self) -> list[Box]:
        return [line.box for line in self.lines if any(fragment.text.strip() for fragment in line.fragments)]


def shrunk_size(frame: TextFrame, size: float, factor: float) -> float:
    """A size in real points after shrinking, to half a point and no smaller than can be read."""
    shown = size * frame.sheet.point
    floor = min(shown, _READABLE_SIZE if shown > _READABLE_SIZE else _SMALLEST_SIZE) / frame.sheet.point
    return size if factor == 1 else max(floor, math.floor(size * factor * 2) / 2)


def set_text(frame: TextFrame, factor: float = 1, kept: float = 1, safety: float = 1) -> Setting:
    """The lines with sizes shrunk by `factor`, a share `kept` of each run's text, and `safety` of the width to use."""
    box = frame.box
    columns = max(1, int(number(frame.setting("@numCol"), 1)))
    gap = number(frame.setting("@spcCol")) * frame.sheet.scale
    column = box.start_part(w=(box.w - gap * (columns - 1)) / columns)
    reduction = parse_percentage(first(frame.autofit, "@lnSpcReduction", "0"))

    lines = []
    top = height = 0.0
    breaks_a_word = False
    for index, paragraph in enumerate(frame.paragraphs):
        sources = frame.paragraph_sources(paragraph)
        margin = number(inherited(sources, "@marL")) * frame.sheet.scale
        indent = number(inherited(sources, "@indent")) * frame.sheet.scale
        first_margin = max(0, margin + (max(0, indent) if bullet_of(sources) is not None else indent))
        words = _words(frame, paragraph, factor, kept)
        widths = [(column.w - start) * safety if frame.wraps else math.inf for start in (first_margin, margin)]
        rows, is_cut = _wrapped(words, *widths)
        breaks_a_word |= is_cut
        end_style = first(paragraph, "a:r/a:rPr | a:endParaRPr")
        end_size = shrunk_size(frame, frame.size(frame.run_sources(paragraph, end_style)), factor) * frame.sheet.point
        for row_number, row in enumerate(rows):
            natural = LEADING * max((fragment.size for fragment in row), default=end_size)
            if index and not row_number:
                top += _spacing(frame, sources, "spcBef", natural, 0)
            line_height = _spacing(frame, sources, "lnSpc", natural, 1, reduction)
            room = column.inset(left=margin if row_number else first_margin)
            width = sum(fragment.width + fragment.space for fragment in row) - (row[-1].space if row else 0)
            x = room.x + (room.w - width) * _SPARE_ROOM_BEFORE.get(inherited(sources, "@algn"), 0)
            lines.append(Line(Box(x, top, width, line_height), row, index, not row_number))
            top += line_height
            height = top if row else height
        top += _spacing(frame, sources, "spcAft", natural, 0)
    if columns > 1 and lines:
        lines, height = _in_columns(lines, columns, column.w + gap, box.h)
    full_height = height if columns > 1 or not lines else lines[-1].box.bottom
    start = box.y + (box.h - full_height) * _SPARE_ROOM_BEFORE.get(frame.setting("@anchor"), 0)
    return Setting(
        [line._replace(box=line.box._replace(y=line.box.y + start)) for line in lines], height, breaks_a_word
    )


def has_stub(frame: TextFrame, setting: Setting) -> bool:
    """Whether a full line runs over into one of only one or two Chinese characters."""
    for previous, line in pairwise(setting.lines):
        letters = "".join(
            character for fragment in line.fragments for character in fragment.text if character.isalnum()
        )
        if not line.is_first and len(letters) <= 2 and has_cjk(letters):
            spare = frame.box.right - previous.box.x - previous.box.w
            if frame.wraps and spare < 3 * line.fragments[0].size:
                return True
    return False


def bullet_of(paragraph_sources: list[Element]) -> Element | None:
    return first(
        inherited(paragraph_sources, "a:buNone | a:buChar | a:buAutoNum | a:buBlip"), "self::*[not(self::a:buNone)]"
    )


def room_in(frame: TextFrame) -> int:
    """About how many characters like its own the box holds, and no fewer than it has."""
    fragments = [fragment for line in set_text(frame).lines for fragment in line.fragments]
    length = sum(len(fragment.text) for fragment in fragments)
    if length:
        size = sum(fragment.size * len(fragment.text) for fragment in fragments) / length
        character_width = max(1, sum(fragment.width + fragment.space for fragment in fragments) / length)
    elif frame.paragraphs:
        size = frame.size(frame.run_sources(frame.paragraphs[0], None)) * frame.sheet.point
        character_width = size / 2
    else:
        return 0
    line_count = max(1, frame.box.h // (size * LEADING))
    # Lines are seldom full, and paragraphs have space between them.
    fullness = 0.9 if line_count <= 2 else 0.65
    return max(length, round(line_count * frame.box.w / character_width * fullness))


def _spacing(
    frame: TextFrame, sources: list[Element], name: str, natural: float, default: float, reduction: float = 0
) -> float:
    spacing = inherited(sources, f"a:{name}")
    if points := first(spacing, "a:spcPts/@val"):
        return number(points) / 100 * frame.sheet.point
    share = first(spacing, "a:spcPct/@val")
    return natural * ((parse_percentage(share) if share else default) - reduction)


def _words(frame: TextFrame, paragraph: Element, factor: float, kept: float) -> list[list[Fragment]]:
    """An empty word is a line break."""
    words: list[list[Fragment]] = []
    for piece in pieces_of(paragraph):
        if piece.kind == "br":
            words.append([])
            continue
        for index, fragment in enumerate(_fragments(frame, paragraph, piece, factor, kept)):
            if not index and words and words[-1] and is_one_word(words[-1][-1].text, fragment.text):
                words[-1].append(fragment)
            else:
                words.append([fragment])
    return words


def _fragments(frame: TextFrame, paragraph: Element, piece: Piece, factor: float, kept: float) -> list[Fragment]:
    sources = frame.run_sources(paragraph, piece.style)
    size = shrunk_size(frame, frame.size(sources), factor) * frame.sheet.point
    if number(inherited(sources, "@baseline")):
        size *= SCRIPT_SCALE
    text = piece.text[: math.ceil(len(piece.text) * kept)].replace("\n", " ")
    if inherited(sources, "@cap") in ("all", "small"):
        text = text.upper()
    tracking = number(inherited(sources, "@spc")) / 100 * frame.sheet.point
    font, is_bold = frame.font(sources).latin, is_true(inherited(sources, "@b"))
    fragments = []
    for part in filter(None, re.split(r"(\t| {2,}|^ )", text)):
        if part.isspace():
            (space,) = measure_words("n ", font, is_bold, size)
            width = _TAB_WIDTH * frame.sheet.point if part == "\t" else space.space_width * len(part)
            fragments.append(Fragment(part, 0, width, size, sources))
            continue
        for word in measure_words(part, font, is_bold, size):
            fragments.append(
                Fragment(word.text, word.width + tracking * len(word.text), word.space_width, size, sources)
            )
    return fragments


def _wrapped(words: list[list[Fragment]], first_width: float, width: float) -> tuple[list[list[Fragment]], bool]:
    """The lines, and whether a word had to be cut because it is longer than a line."""
    rows: list[list[Fragment]] = [[]]
    used = 0.0
    is_cut = False
    for word in words:
        if not word:
            rows.append([])
            used = 0
            continue
        is_too_long = sum(fragment.width for fragment in word) > width
        is_cut |= is_too_long and sum(len(fragment.text.strip()) for fragment in word) > 1
        for part in _characters(word) if is_too_long else [word]:
            part_width = sum(fragment.width for fragment in part)
            if rows[-1] and part_width and used + part_width > (width if len(rows) > 1 else first_width):
                rows.append([])
                used = 0
            if part[-1].text == "\t":
                part = [*part[:-1], _to_next_stop(part[-1], used + part_width)]
            rows[-1] += part
            used += part_width + sum(fragment.space for fragment in part)
    return rows, is_cut


def _to_next_stop(tab: Fragment, position: float) -> Fragment:
    """The tab as the spaces that reach the next of the usual stops."""
    space = tab.space - position % tab.space if tab.space else 0
    return tab._replace(text=" " * round(space / (tab.size * _SPACE_WIDTH)), space=space)


def _characters(word: list[Fragment]) -> list[list[Fragment]]:
    return [
        [fragment._replace(text=character, width=fragment.width / len(fragment.text), space=0)]
        for fragment in word
        for character in fragment.text
    ]


def _in_columns(lines: list[Line], columns: int, step: float, room: float) -> tuple[list[Line], float]:
    placed = []
    column, start = 0, 0.0
    for line in lines:
        if line.box.bottom - start > room and column < columns - 1:
            column, start = column + 1, line.box.y
        placed.append(line._replace(box=line.box._replace(x=line.box.x + column * step, y=line.box.y - start)))
    return placed, max(line.box.bottom for line in placed)
