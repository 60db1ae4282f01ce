"""Where a line may break, in any script."""

import re

from pptgraph.i18n.numbers import NO_BREAK_SPACE
from pptgraph.text import CJK

HANGUL = "\uac00-\ud7af"
# Thai, Lao, Burmese and Khmer have no spaces between their words. Programs find those in a dictionary.
UNSPACED = "\u0e01-\u0edf\u1000-\u109f\u1780-\u17ff"
CLAUSE_ENDINGS = tuple(",;:.，；：。،؛")

_OPENING_MARKS = re.escape("（《〈「『【〔［｛“‘(￥＄")
_SMALL_KANA = "ぁぃぅぇぉっゃゅょゎァィゥェォッャュョヮヵヶ"
_CLOSING_MARKS = re.escape("，。、；：！？）》〉」』】〕］｝”’％…·,.;:!?)]%．・ー々ゝゞヽヾ〜" + _SMALL_KANA)
# Korean is broken between words, and not between its characters.
_IDEOGRAPH = rf"(?:(?![{HANGUL}])[{CJK}])"
_LETTER = rf"(?:[^\s{CJK}{UNSPACED}]|[{HANGUL}{NO_BREAK_SPACE}\u202f])"
# The vowels that Thai and Lao write before their consonant, and the signs that go on or after one.
_LEADING_VOWELS = "\u0e40-\u0e44\u0ec0-\u0ec4"
_FOLLOWING_SIGNS = "\u0e2f-\u0e3a\u0e45-\u0e4e\u0eb0-\u0ebc\u0ec6-\u0ecd\u102b-\u103e\u17b4-\u17d3"
_BASE = rf"(?![{_LEADING_VOWELS}])[{UNSPACED}]"
_CONSONANT_CLUSTER = "(?:[กขคตปพ][รล]|[กขค]ว|ห[งญนมยรลว])"
_SYLLABLE = rf"""
    [{_LEADING_VOWELS}]? (?: {_CONSONANT_CLUSTER} | [{UNSPACED}] ) [{_FOLLOWING_SIGNS}]*
    (?:                                                             # consonants with no vowel most likely end it,
        (?<![\u0e30\u0e33\u0e46])                                   # unless its vowel does,
        (?! {_CONSONANT_CLUSTER} [{_FOLLOWING_SIGNS}] )             # or they start the next
        {_BASE} (?: (?![{_FOLLOWING_SIGNS}]) | [\u0e34\u0e38]?\u0e4c )
    ){{0,4}}
"""
_WORD = re.compile(
    rf"""
    [{_OPENING_MARKS}]*             # no line ends with these
    (?: {_IDEOGRAPH} | {_SYLLABLE} | {_LETTER}+ )
    [{_CLOSING_MARKS}]*             # no line starts with these
    (?: (?<=[{_CLOSING_MARKS}]) \d {_LETTER}* [{_CLOSING_MARKS}]* ){{0,2}}    # LibreOffice keeps a number with them
    [ ]?
    | [ ]
    """,
    re.VERBOSE,
)
_SPACE_THAT_BINDS = re.compile(
    r"""
      (?<=\d) [ ] (?= \d{3}(?!\d) | [%€₽] )     # 1 234, 12 %
    | (?<=\d) [ ] (?= [kmM]?[ΩΩVAW]\b | ° ) # 12 V, 20 °C
    | (?<=\b[a-zA-Z]) [ ] (?= [<>=≤≥][ ]\d )    # p < 0.01
    | (?<=\b[a-zA-Z][ ][<>=≤≥]) [ ] (?=\d)
    | (?<=«) [ ]                                # the marks of French
    | (?<=\S) [ ] (?= [»?!:;] (?:[\s.,]|$) )
    """,
    re.VERBOSE,
)
_BREAK_AT_A_COUNT = re.compile(rf"\d\n[{CJK}]|\n[\d,.]+[{HANGUL}]")


def unbreakable_pieces(text: str) -> list[str]:
    """The text in the pieces between which a line may break, each with its punctuation and any space after it."""
    return _WORD.findall(text)


def is_one_word(start: str, end: str) -> bool:
    """Whether no line may break between these two texts, as in H|2|O or before a closing mark."""
    return _WORD.fullmatch(start + end) is not None


def may_part_a_count(before: str, after: str) -> bool:
    """Whether a line break between the texts may end up between a number and what it counts, as in 11|月.

    LibreOffice breaks there even in Korean, so it would take the number of 11월 back to the line before.
    """
    return bool(_BREAK_AT_A_COUNT.search(f"{before[-1:]}\n{after}"))


def with_binding_spaces(text: str) -> str:
    """The text with a no-break space for each space that must not end a line, as in "1 234 €"."""
    return _SPACE_THAT_BINDS.sub(NO_BREAK_SPACE, text)
