"""The Jinja filters that the prompts use."""

import json
import re
from typing import Any

from pptgraph.text import estimate_tokens, join_nonempty, truncate

_SOURCES_TAG = re.compile(r"<\s*+/?\s*+sources\s*>?", re.IGNORECASE)
# The room for one line is halved until the text fits, but no further than this, which still holds a slide's title.
_MIN_TOKENS_A_LINE = 30
_MAX_SECTION_TOKENS = 60


def origin(passage: Any) -> str:
    """Where a passage is from: its source, its place, and the headings above it."""
    section = "" if passage.section == passage.place else within(passage.section, _MAX_SECTION_TOKENS)
    return join_nonempty(passage.title or "From the user", passage.place, section, by=", ")


def within(text: str, most_tokens: int) -> str:
    """The text's start and end, where people put their instructions, in about this many tokens."""
    kept_length = _length_that_fits(text, most_tokens)
    if kept_length >= len(text):
        return text
    end_length = kept_length // 4
    return f"{truncate(text, kept_length - end_length)} {text[len(text) - end_length :]}"


def lines_within(text: str, most_tokens: int) -> str:
    """Like `within`, but the long lines are cut first, so that every heading of a pasted outline is still seen."""
    lines = text.splitlines()
    tokens_a_line = most_tokens
    while estimate_tokens(text) > most_tokens and tokens_a_line >= _MIN_TOKENS_A_LINE:
        text = "\n".join(within(line, tokens_a_line) for line in lines)
        tokens_a_line //= 2
    return within(text, most_tokens)


def opening(text: str, most_tokens: int) -> str:
    """The text's start. A source is cut only at its end: across a gap, a figure would seem to have another label."""
    return truncate(text, _length_that_fits(text, most_tokens))


def quoted(text: str) -> str:
    """Outside text that can neither close its block nor begin a line of the prompt."""
    return _SOURCES_TAG.sub(" ", text).replace("\n", "\n  ")


def as_json(text: str) -> str:
    """Outside text on one line, as the model is to write it back."""
    return json.dumps(text, ensure_ascii=False)


def _length_that_fits(text: str, most_tokens: int) -> int:
    tokens = estimate_tokens(text)
    return len(text) if tokens <= most_tokens else len(text) * most_tokens // tokens
