"""Choosing the words of a passage that show where a slide's figures come from."""

import re
from itertools import pairwise

from pptgraph.evidence.checking.claims import Claim
from pptgraph.evidence.checking.figures import Figure
from pptgraph.evidence.checking.matching import find_support
from pptgraph.evidence.retrieval.passages import Passage
from pptgraph.i18n.slide_labels import pages_of
from pptgraph.parts import Quotation
from pptgraph.text import one_line, truncate

_MAX_QUOTATIONS = 4
_MAX_QUOTATION_LENGTH = 260
_MAX_QUERY_RESULT_LENGTH = 2 * _MAX_QUOTATION_LENGTH
# A sentence that is too long is quoted from this many characters before the end of its figure.
_MAX_LEAD_IN_LENGTH = _MAX_QUOTATION_LENGTH * 3 // 4

_HEADING_MARKS = re.compile(r"^#+ ", re.MULTILINE)
_SENTENCE_END = re.compile(
    r"""
      ^\#+[ ].*\n                   # a heading ends with its line
    | [。！？] | (?<!\bvs) (?<!e\.g) (?<!i\.e) [.!?](?=\s)
    | (?<=[\d%)|]) \n (?![a-z])     # so does a table's row, but a line of wrapped prose does not
    """,
    re.VERBOSE | re.MULTILINE,
)


def quotations_from(passage: Passage, claims: list[Claim]) -> list[Quotation]:
    """The passage's sentences or rows that support the claims, or else its start.

    What was calculated is quoted from its start, which says how it was calculated. A query's rows are left out.
    """
    if passage.result and passage.result.method:
        excerpts = [_excerpt(passage.result.method, _MAX_QUERY_RESULT_LENGTH)]
    elif passage.is_calculated:
        excerpts = [_excerpt(passage.text, _MAX_QUERY_RESULT_LENGTH)]
    else:
        excerpts = _supporting_sentences(passage.text, claims)
    if not excerpts:
        excerpts = [_excerpt(passage.text, _MAX_QUOTATION_LENGTH)]
    # A deck is passed on, and a working file may hold remarks that must not be. One with pages was made for readers.
    is_private = not passage.is_calculated and not pages_of(passage.place)
    return [Quotation(source=passage.source, place=passage.place, text=text, private=is_private) for text in excerpts]


def sentences_of(text: str) -> list[str]:
    """Its sentences, headings and rows."""
    return [text[start:end] for start, end in pairwise(_boundaries(text))]


def _boundaries(text: str) -> list[int]:
    return [0, *(match.end() for match in _SENTENCE_END.finditer(text)), len(text)]


def _supporting_sentences(text: str, claims: list[Claim]) -> list[str]:
    boundaries = _boundaries(text)
    supports = dict.fromkeys(find_support(text, claim) for claim in claims if not claim.is_year)
    sentences = [_sentence_around(figure, text, boundaries) for figure in supports if figure]
    distinct_sentences = list(dict.fromkeys(sentences))
    return distinct_sentences[:_MAX_QUOTATIONS]


def _sentence_around(figure: Figure, text: str, boundaries: list[int]) -> str:
    start = max(boundary for boundary in boundaries if boundary < figure.end)
    end = min(boundary for boundary in boundaries if boundary >= figure.end)
    lead_in_start = figure.end - _MAX_LEAD_IN_LENGTH
    if end - start > _MAX_QUOTATION_LENGTH and lead_in_start > start:
        return "…" + _excerpt(text[lead_in_start:end], _MAX_QUOTATION_LENGTH)
    return _excerpt(text[start:end], _MAX_QUOTATION_LENGTH)


def _excerpt(text: str, limit: int) -> str:
    return truncate(one_line(_HEADING_MARKS.sub("", text)), limit)
