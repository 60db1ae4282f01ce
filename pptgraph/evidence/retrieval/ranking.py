"""Scoring texts in any language by how well they match a subject, with the BM25 formula."""

import logging
import re
import unicodedata
from collections.abc import Sequence

# Two or more letters or digits, of a script that has spaces between its words.
_WORD = re.compile(r"[^\W_\u2e80-\u9fff]{2,}")
# What is cut off an English word, after at least three letters, so that "prices" and "pricing" are one term.
_WORD_ENDING = re.compile(r"(?<=...)(?:ies|ing|ed|es|s|y|e)$")
# Each two neighbouring Chinese or Japanese characters. The look-ahead lets the pairs overlap.
_CHARACTER_PAIR = re.compile(r"(?=([\u3040-\u9fff]{2}))")
_LINE_BREAK_WITHIN_CHINESE = re.compile(r"(?<=[\u3400-\u9fff])\n(?=[\u3400-\u9fff])")
# bm25s cannot take an empty list of terms, so every list gets this one, which no text has.
_FILLER_TERM = "_"
# Scores are rounded, so that texts that match equally well tie and keep their order.
_SCORE_DECIMALS = 2


def terms(text: str) -> list[str]:
    """What the text is matched by: the stems of its words and, as Chinese has no spaces, its pairs of characters."""
    text = unicodedata.normalize("NFKC", text).lower()
    text = _LINE_BREAK_WITHIN_CHINESE.sub("", text)
    stems = [_WORD_ENDING.sub("", word) for word in _WORD.findall(text)]
    return stems + _CHARACTER_PAIR.findall(text)


class Index:
    """A search index over one or more texts."""

    def __init__(self, texts: Sequence[str]) -> None:
        import bm25s  # with numpy, slow to import

        # On import it sets its own level to DEBUG, whatever the program has chosen.
        logging.getLogger("bm25s").setLevel(logging.WARNING)
        self._bm25 = bm25s.BM25()
        self._bm25.index([[*terms(text), _FILLER_TERM] for text in texts], show_progress=False)

    def scores(self, subject: str) -> list[float]:
        """A score for each text, in the texts' order. The better a text matches the subject, the higher it is."""
        distinct_terms = dict.fromkeys(terms(subject))
        scores = self._bm25.get_scores([*distinct_terms, _FILLER_TERM])
        return list(scores.round(_SCORE_DECIMALS).tolist())
