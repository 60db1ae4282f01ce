"""Predicts how an office program will wrap text."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from pptgraph.layout.break_costs import INSIDE_A_WORD, break_costs
from pptgraph.layout.glyphs import Word, gap_between, measure_words
from pptgraph.layout.line_breaks import CLAUSE_ENDINGS, is_one_word, may_part_a_count
from pptgraph.layout.placed import BULLET_INDENT, Paragraph, Run
from pptgraph.layout.runs import FORMULA_MEASURING_FONT, MONOSPACE_FONT, SCRIPT_SCALE, styled_runs
from pptgraph.text import takes_wide_marks
from pptgraph.themes.model import Theme

# Measured against LibreOffice: text wrapped in this share of a box's width is never predicted to take too few lines.
_SAFE_SHARE = 0.97
# The share to assume for a program that sets text more tightly than we predict.
_GENEROUS_SHARE = 1.02
# The same for Korean, whose characters are narrower than an em in some fonts.
_TIGHTEST_SHARE = 1.06
# Programs differ on where they cut a word that is longer than a line, so its lines count as only this full.
_CUT_LINE_SHARE = 0.8
# When lines are evened out, these percentages of the full width are tried.
_WIDTH_PERCENTAGES = range(100, 40, -2)
# The narrowest width is on the verge of needing another line, so it is widened by this factor.
_MIN_WIDTH_SLACK = 1.06
# In ems. A break in Chinese or Japanese is relied on only if it holds in a line this much longer or shorter.
_BREAK_TOLERANCE = 0.25
# Measured against LibreOffice: a subscript makes its line higher by this share. A superscript does not.
_SUBSCRIPT_DEPTH = 0.14


class Wrapped(NamedTuple):
    """How a paragraph wraps: its number of lines, the text of the last, and whether a word is too long for a line."""

    lines: int
    last_line: str
    breaks_a_word: bool


class _Piece(NamedTuple):
    """A word, or the part of one that is in one style."""

    run: Run
    word: Word


class Ruler:
    """Measures text in the fonts of one theme."""

    def __init__(self, theme: Theme) -> None:
        self._heading_font = theme.heading_font.latin
        self._body_font = theme.body_font.latin

    def width(self, paragraph: Paragraph) -> float:
        """Return the width of a box that holds the paragraph on one line."""
        return _box_width(self.likely_width(paragraph))

    def likely_width(self, paragraph: Paragraph) -> float:
        """Return the width of the text itself, on one line."""
        return sum(word.width + word.space_width for word in self._words(paragraph))

    def widest_word(self, paragraph: Paragraph) -> float:
        """Return the width of the narrowest box that cuts none of the paragraph's words."""
        return _box_width(max((word.width + word.carried_width for word in self._words(paragraph)), default=0))

    def height(self, paragraphs: Iterable[Paragraph], width: float) -> float:
        """Return the height of the paragraphs, one under the other, in a box of this width."""
        return sum(paragraph.before + self._text_height(paragraph, width) for paragraph in paragraphs)

    def wrap(self, paragraph: Paragraph, width: float, share: float = _SAFE_SHARE) -> Wrapped:
        """Return how the paragraph wraps if it may use `share` of the width.

        The default errs towards too many lines. A share of 1 gives the likeliest result.
        """
        line_width = max(1.0, _width_after_indent(paragraph, width) * share)
        line_count = 1
        line_text = ""
        used_width = 0.0
        breaks_a_word = False
        for text, word_width, space_width, carried_width in self._words(paragraph):
            if used_width and used_width + word_width > line_width:
                line_count += 1
                line_text = ""
                used_width = min(carried_width, line_width / 2) if share < 1 else 0
                breaks_a_word = breaks_a_word or carried_width + word_width > line_width
            if word_width > line_width:
                filled_lines, word_width = divmod(word_width, line_width * _CUT_LINE_SHARE)
                line_count += int(filled_lines)
                breaks_a_word = True
            used_width += word_width
            used_width += space_width
            line_text += text
        return Wrapped(line_count, line_text, breaks_a_word)

    def lines(self, paragraph: Paragraph, width: float) -> list[list[Run]]:
        """Return the paragraph's runs line by line, as an office program would most likely break them."""
        line_width = _width_after_indent(paragraph, width)
        lines: list[list[Run]] = [[]]
        used_width = 0.0
        for whole_word in self._pieces_by_word(styled_runs(paragraph.runs)):
            for pieces in self._cut_to_fit(whole_word, line_width):
                word = _joined(pieces)
                if used_width and used_width + word.width > line_width:
                    lines.append([])
                    used_width = 0
                for piece in pieces:
                    _append_run(lines[-1], piece.run._replace(text=piece.word.text))
                used_width += word.width + word.space_width
        return lines

    def has_orphan(self, paragraph: Paragraph, width: float) -> bool:
        """Return whether the paragraph would end on an orphan: a last line with at most one letter or digit."""
        wrapped = self.wrap(paragraph, width, share=1)
        if wrapped.lines == 1:
            return False
        letters = [character for character in wrapped.last_line if character.isalnum()]
        return len(letters) <= 1

    def even_width(self, paragraph: Paragraph, full_width: float) -> float:
        """Return a width, up to `full_width`, at which the paragraph takes no more lines and breaks most pleasantly.

        Best is a last line that starts after a clause, and otherwise lines of similar length. In Chinese and Japanese
        every break counts, and should be at punctuation or at least between words.
        """
        wrapped = self.wrap(paragraph, full_width)
        if wrapped.lines == 1 or wrapped.breaks_a_word:
            return full_width
        widths = [full_width * percentage / 100 for percentage in _WIDTH_PERCENTAGES]
        widths = [width for width in widths if self._takes_lines(paragraph, width, wrapped.lines)]
        if takes_wide_marks(paragraph.text):
            return self._width_with_best_breaks(paragraph, widths)
        for width in widths:
            if self._last_line_follows(paragraph, width, CLAUSE_ENDINGS):
                return width
        narrowest = min(full_width, min(widths) * _MIN_WIDTH_SLACK)
        wider = [width for width in reversed(widths) if width > narrowest]
        return next((width for width in (narrowest, *wider) if not self._parts_a_count(paragraph, width)), narrowest)

    def breaks_at_clauses(self, paragraph: Paragraph, full_width: float) -> bool:
        """Return whether the paragraph takes one line, or at its even width starts its last after a clause."""
        if self.wrap(paragraph, full_width).lines == 1:
            return True
        return self._last_line_follows(paragraph, self.even_width(paragraph, full_width), CLAUSE_ENDINGS)

    def keeps_counts_whole(self, paragraph: Paragraph, full_width: float) -> bool:
        """Return whether, at its even width, no line ends between a number and what it counts."""
        return not self._parts_a_count(paragraph, self.even_width(paragraph, full_width))

    def keeps_words_whole(self, paragraph: Paragraph, full_width: float) -> bool:
        """Return whether, at its even width, no line ends inside a word or between a number and what it counts."""
        if not takes_wide_marks(paragraph.text):
            return self.keeps_counts_whole(paragraph, full_width)
        width = self.even_width(paragraph, full_width)
        return all(cost < INSIDE_A_WORD for near in _near(paragraph, width) for cost in self._costs(paragraph, near))

    def cost_of_breaks(self, paragraph: Paragraph, width: float) -> int:
        """Return how badly Chinese or Japanese lines break, also if a program sets them more or less tightly."""
        return max(sum(self._costs(paragraph, near)) for near in _near(paragraph, width))

    def clause_width(self, paragraph: Paragraph, full_width: float) -> float:
        """Return the width at which a paragraph of two lines breaks between clauses, or else `full_width`."""
        if self.wrap(paragraph, full_width).lines != 2:
            return full_width
        words = self._words(paragraph)
        clause_starts = [index for index, word in enumerate(words, 1) if word.text.rstrip().endswith(CLAUSE_ENDINGS)]
        for start in reversed(clause_starts):
            first_line = words[:start]
            width = _box_width(sum(word.width + word.space_width for word in first_line) - first_line[-1].space_width)
            second_line = "".join(word.text for word in words[start:])
            if width <= full_width and self.wrap(paragraph, width) == Wrapped(2, second_line, breaks_a_word=False):
                return width
        return full_width

    def _text_height(self, paragraph: Paragraph, width: float) -> float:
        line_count = self.wrap(paragraph, width).lines
        subscripts = 0 if paragraph.has_exact_height else sum(run.script < 0 for run in styled_runs(paragraph.runs))
        return paragraph.line_height * (line_count + _SUBSCRIPT_DEPTH * min(line_count, subscripts))

    def _width_with_best_breaks(self, paragraph: Paragraph, widths: list[float]) -> float:
        """The narrowest of the best, or the widest if it breaks only at punctuation and whatever the font."""
        for width in widths:
            if self._last_line_follows(paragraph, width, CLAUSE_ENDINGS) and not self.cost_of_breaks(paragraph, width):
                return width
        return min(reversed(widths), key=lambda width: self.cost_of_breaks(paragraph, width))

    def _costs(self, paragraph: Paragraph, width: float) -> list[int]:
        line_width = _width_after_indent(paragraph, width)
        text = ""
        line_starts = []
        used_width = 0.0
        for word in self._words(paragraph):
            if used_width and used_width + word.width > line_width:
                line_starts.append(len(text))
                used_width = 0
            used_width += word.width + word.space_width
            text += word.text
        return break_costs(text, line_starts)

    def _takes_lines(self, paragraph: Paragraph, width: float, line_count: int) -> bool:
        wrapped = self.wrap(paragraph, width)
        return wrapped.lines == line_count and not wrapped.breaks_a_word

    def _last_line_follows(self, paragraph: Paragraph, width: float, endings: tuple[str, ...]) -> bool:
        """Whether the last line starts after one of the endings, however tightly a program sets the text."""
        last_line = self.wrap(paragraph, width).last_line
        if last_line != self.wrap(paragraph, width, _GENEROUS_SHARE).last_line:
            return False
        earlier_lines = "".join(word.text for word in self._words(paragraph))[: -len(last_line)]
        return earlier_lines.rstrip().endswith(endings)

    def _parts_a_count(self, paragraph: Paragraph, width: float) -> bool:
        text = "".join(word.text for word in self._words(paragraph))
        last_lines = {self.wrap(paragraph, width, share).last_line for share in (_SAFE_SHARE, _TIGHTEST_SHARE)}
        return any(may_part_a_count(text.removesuffix(line), line) for line in last_lines)

    def _words(self, paragraph: Paragraph) -> Sequence[Word]:
        runs = styled_runs(paragraph.runs)
        if len(runs) == 1:
            return self._words_of_run(runs[0])
        return [_joined(pieces) for pieces in self._pieces_by_word(runs)]

    def _pieces_by_word(self, runs: list[Run]) -> list[list[_Piece]]:
        """A change of style is no place to break a line, so one word may have pieces from several runs."""
        words: list[list[_Piece]] = []
        for run in runs:
            for index, word in enumerate(self._words_of_run(run)):
                text_before = _joined(words[-1]).text if words and index == 0 else ""
                if not text_before:
                    words.append([_Piece(run, word)])
                    continue
                gap = gap_between(text_before, word.text) * max(run.size, words[-1][-1].run.size)
                piece = _Piece(run, word._replace(width=word.width + gap))
                if is_one_word(text_before, word.text):
                    words[-1].append(piece)
                else:
                    words.append([piece])
        return words

    def _words_of_run(self, run: Run) -> tuple[Word, ...]:
        text = run.text.upper() if run.capitals else run.text
        font = self._heading_font if run.heading_font else self._body_font
        if run.monospace:
            font = MONOSPACE_FONT
        elif run.formula:
            font = FORMULA_MEASURING_FONT
        size = run.size * SCRIPT_SCALE if run.script else run.size
        return measure_words(text, font, run.bold, size)

    def _cut_to_fit(self, pieces: list[_Piece], line_width: float) -> list[list[_Piece]]:
        """The word whole, or its characters one by one if it is longer than a line."""
        if _joined(pieces).width <= line_width:
            return [pieces]
        characters = []
        for run, word in pieces:
            for character in word.text:
                characters += [[_Piece(run, part)] for part in self._words_of_run(run._replace(text=character))]
        return characters


def _joined(pieces: list[_Piece]) -> Word:
    if len(pieces) == 1:
        return pieces[0].word
    words = [piece.word for piece in pieces]
    text = "".join(word.text for word in words)
    return Word(text, sum(word.width for word in words), words[-1].space_width, words[0].carried_width)


def _near(paragraph: Paragraph, width: float) -> tuple[float, float]:
    tolerance = _BREAK_TOLERANCE * paragraph.runs[0].size
    return width - tolerance, width + tolerance


def _box_width(text_width: float) -> float:
    """The extra point keeps rounding from wrapping a text that just fits."""
    return text_width / _SAFE_SHARE + 1


def _width_after_indent(paragraph: Paragraph, width: float) -> float:
    return width - BULLET_INDENT * paragraph.level


def _append_run(line: list[Run], run: Run) -> None:
    """Add the run to the line, merged into the last one if they differ only in their text."""
    if line and line[-1]._replace(text=run.text) == run:
        line[-1] = run._replace(text=line[-1].text + run.text)
    else:
        line.append(run)
