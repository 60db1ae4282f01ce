"""How badly each line break reads in Chinese or Japanese, where a program may break between any two characters."""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import accumulate
from typing import TYPE_CHECKING

from pptgraph.detection import language_of
from pptgraph.layout.line_breaks import CLAUSE_ENDINGS, may_part_a_count

if TYPE_CHECKING:
    from budoux import Parser

_AFTER_PUNCTUATION = 0
_AFTER_A_PHRASE = 1
_BETWEEN_WORDS = 2
# A character that is in no word of the dictionary often belongs to its neighbour, as in 解决|率.
_BESIDE_A_LONE_CHARACTER = 4
INSIDE_A_WORD = 9
_INSIDE_A_COUNT = 12
_STRANDED = 10
_MAX_STRANDED_CHARACTERS = 2

_PAUSES = (*CLAUSE_ENDINGS, *"、？！")
_PHRASE_ENDINGS = tuple("的与與和及年月度率性化了》”」はをのにへ")
_CONJUNCTIONS = tuple("与與和及")


def break_costs(text: str, line_starts: Sequence[int]) -> list[int]:
    """Return the cost of each break, for lines that start at these places in the text. The first line has none."""
    costs = [_cost_at(text, start) for start in line_starts]
    if costs:
        last_line_length = sum(map(str.isalnum, text[line_starts[-1] :]))
        if last_line_length <= _MAX_STRANDED_CHARACTERS:
            # One character is worse than two.
            costs[-1] += _STRANDED * (1 + _MAX_STRANDED_CHARACTERS - last_line_length)
    return costs


@lru_cache(maxsize=4096)
def _cost_at(text: str, start: int) -> int:
    before, after = text[:start].rstrip(), text[start:]
    if before.endswith(_PAUSES):
        return _AFTER_PUNCTUATION
    if may_part_a_count(before, after):
        return _INSIDE_A_COUNT
    if text[start - 1] == " ":
        return _BETWEEN_WORDS
    bounds = _word_bounds(text)
    if start not in bounds:
        return INSIDE_A_WORD
    if start + 1 in bounds and not after.startswith(_CONJUNCTIONS):
        return _BESIDE_A_LONE_CHARACTER
    if before.endswith(_PHRASE_ENDINGS):
        return _AFTER_A_PHRASE
    return _BESIDE_A_LONE_CHARACTER if start - 1 in bounds else _BETWEEN_WORDS


@lru_cache(maxsize=1024)
def _word_bounds(text: str) -> frozenset[int]:
    return frozenset(accumulate(map(len, _words_of(text)), initial=0))


def _words_of(text: str) -> list[str]:
    """BudouX parts too many words of Simplified Chinese, and jieba's dictionary has only those.

    Each is imported when a text first needs it, since the dictionary takes time and memory.
    """
    language = language_of(text)
    if language not in ("ja", "zh-Hant"):
        import rjieba

        return rjieba.cut(text)
    return _phrase_parser(language).parse(text)


@cache
def _phrase_parser(language: str) -> "Parser":
    import budoux

    if language == "ja":
        return budoux.load_default_japanese_parser()
    return budoux.load_default_traditional_chinese_parser()
