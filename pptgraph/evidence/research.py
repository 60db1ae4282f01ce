"""The numbered sources of a deck, and the few that bear on one chapter or slide."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from pydantic import BaseModel

from pptgraph.deck.slides import Reference
from pptgraph.deck.text import Line, clipped, split_at

_LONGEST_PASSAGE = 900
_LONGEST_TITLE = 120


class Hit(BaseModel):
    title: Line = ""
    url: Line
    content: Line = ""


class Passage(NamedTuple):
    """Number 0 is the user's own words, which need no citation."""

    number: int
    title: str
    text: str


def _terms(text: str) -> set[str]:
    """Words, and for Chinese, which has no spaces, pairs of characters."""
    return {*re.findall(r"[a-z0-9]{2,}", text.lower()), *re.findall(r"(?=([\u3400-\u9fff]{2}))", text)}


def _pieces(text: str) -> Iterable[str]:
    while text:
        head, text = split_at(text, _LONGEST_PASSAGE)
        yield head


class Research(BaseModel):
    format: int = 1
    sources: list[Reference] = []
    passages: list[Passage] = []

    @classmethod
    def of(cls, hits: Iterable[Hit], own_words: str = "") -> "Research":
        """One source for each address, with every distinct passage that the searches found there."""
        sources: dict[str, Reference] = {}
        passages = {text: Passage(0, "", text) for text in _pieces(own_words)}
        for hit in hits:
            if hit.content and hit.content not in passages:
                new = Reference(
                    number=len(sources) + 1, title=clipped(hit.title or hit.url, _LONGEST_TITLE), url=hit.url
                )
                source = sources.setdefault(hit.url, new)
                passages |= {text: Passage(source.number, source.title, text) for text in _pieces(hit.content)}
        return cls(sources=list(sources.values()), passages=list(passages.values()))

    def about(self, subject: str, most: int, preferred: Sequence[int] = ()) -> list[Passage]:
        """The passages of the preferred sources, then those that share the rarest terms with the subject."""
        wanted = _terms(subject)
        shared = [_terms(f"{passage.title} {passage.text}") & wanted for passage in self.passages]
        spread = Counter(term for terms in shared for term in terms)

        def rank(index: int) -> tuple[bool, float]:
            score = sum(math.log(1 + len(shared) / spread[term]) for term in sorted(shared[index]))
            return self.passages[index].number not in preferred, -score

        return [self.passages[index] for index in sorted(range(len(shared)), key=rank)[:most]]
