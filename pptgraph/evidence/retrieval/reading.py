"""Reading long material whole: dividing it among calls, and keeping the findings whose words are really there."""

import math
import re
import unicodedata
from collections.abc import Sequence
from typing import Any

from pydantic import Field

from pptgraph.evidence.checking.claims import claims_in
from pptgraph.evidence.checking.matching import find_support
from pptgraph.evidence.checking.quotations import sentences_of
from pptgraph.evidence.retrieval.passages import Finding, Passage
from pptgraph.evidence.sheet import CELL_SEPARATOR
from pptgraph.i18n.slide_labels import pages_of
from pptgraph.models import FrozenModel
from pptgraph.replies.schema import Reply
from pptgraph.replies.strict import strict_schema, without_fields
from pptgraph.text import Line, estimate_tokens, join_nonempty, one_line, truncate

_SHARE_OF_A_PROMPT = 0.8
_TOKENS_OF_INSTRUCTIONS = 600
# A model that is given more at once notes no more, and so misses more.
_MAX_TOKENS_A_READING = 10_000
_MAX_FINDINGS = 20
# The storyline's prompt holds more than the material: the brief, the maps and the results of queries.
_SHARE_THAT_NEEDS_NO_READING = 0.8
_TOKENS_A_FINDING = 60
# `estimate_tokens` is a high estimate.
_SHARE_THAT_A_THRIFTY_MODEL_COUNTS = 0.6
_MIN_QUOTE_LENGTH = 6
_MAX_STATEMENT_LENGTH = 200
_IMPORTANCES = (1, 2, 3)
_GAP_IN_A_QUOTE = re.compile(r"…+|\.{3,}")
_IGNORED_IN_A_QUOTE = re.compile(r"""[\s|*"'“”‘’]""")


class _WrittenFinding(FrozenModel):
    source: int
    quote: Line = Field(description="a short phrase of that source, or a row's start, copied exactly")
    statement: Line = Field(description="the fact in one sentence, with its figure, unit and period, and whose it is")
    importance: int = Field(2, description="3: the deck must not miss it; 2: useful; 1: a detail")
    ask: int = Field(0, description="the number of the user's ask that it bears on most, or 0")


class Findings(FrozenModel):
    findings: list[_WrittenFinding] = Field([], max_length=_MAX_FINDINGS, description=f"at most {_MAX_FINDINGS}")


def tokens_of(passages: Sequence[Passage]) -> int:
    """What they take in a reading's prompt."""
    return sum(map(_tokens_after, [None, *passages], passages))


def _tokens_after(previous: Passage | None, passage: Passage) -> int:
    """A run of passages under the same headings has those only once."""
    is_under_the_same = previous and (previous.title, previous.section) == (passage.title, passage.section)
    headings = "" if is_under_the_same else f"Under: {passage.title}, {passage.section}"
    return estimate_tokens(f"{headings} [00] {passage.place}: {passage.text}")


def room_in_a_prompt(prompt_tokens: int) -> int:
    """How many tokens of material one prompt holds."""
    return int(prompt_tokens * _SHARE_OF_A_PROMPT) - _TOKENS_OF_INSTRUCTIONS


def tokens_a_reading(prompt_tokens: int) -> int:
    return min(room_in_a_prompt(prompt_tokens), _MAX_TOKENS_A_READING)


def needs_reading(material_tokens: int, prompt_tokens: int) -> bool:
    """Whether the material is too long to be shown whole to the calls that plan a deck."""
    return material_tokens > room_in_a_prompt(prompt_tokens) * _SHARE_THAT_NEEDS_NO_READING


def reading_cost(material_tokens: int, prompt_tokens: int, read_tokens: int) -> tuple[int, int] | None:
    """About the fewest and the most tokens, in and out, that reading so much material uses. None if it is not read.

    Models differ in how they count Chinese and digits, and in how much they note.
    """
    if not needs_reading(material_tokens, prompt_tokens):
        return None
    tokens_read = min(material_tokens, read_tokens)
    call_count = math.ceil(tokens_read / tokens_a_reading(prompt_tokens))
    fewest = int(tokens_read * _SHARE_THAT_A_THRIFTY_MODEL_COUNTS) + call_count * _TOKENS_OF_INSTRUCTIONS
    most = tokens_read + call_count * (_TOKENS_OF_INSTRUCTIONS + _MAX_FINDINGS * _TOKENS_A_FINDING)
    return fewest, most


def in_runs(passages: Sequence[Passage], most_tokens: int) -> list[list[Passage]]:
    """The passages in their order, in runs of up to so many tokens. A run has at least one."""
    runs: list[list[Passage]] = []
    room = 0
    for passage in passages:
        if runs and (tokens := _tokens_after(runs[-1][-1], passage)) <= room:
            runs[-1].append(passage)
            room -= tokens
        else:
            runs.append([passage])
            room = most_tokens - tokens_of([passage])
    return runs


def describe_extent(passages: Sequence[Passage]) -> str:
    """Such as "report.pdf, p. 3–9, 14; notes.docx, Costs – Risks"."""
    extents = []
    for title in dict.fromkeys(passage.title for passage in passages):
        places = list(dict.fromkeys(passage.place for passage in passages if passage.title == title and passage.place))
        pages = sorted({number for place in places for number in pages_of(place)})
        first_and_last = " – ".join(dict.fromkeys([*places[:1], *places[-1:]]))
        extents.append(join_nonempty(title, f"p. {_as_ranges(pages)}" if pages else first_and_last, by=", "))
    return join_nonempty(*extents, by="; ")


def findings_reply(passages: Sequence[Passage], ask_count: int) -> Reply[dict[str, list[Finding]]]:
    """The findings by the id of their passage. One whose quotation is in none of the passages is dropped."""
    schema = strict_schema(Findings)
    findings_field = schema["properties"]["findings"]
    if not ask_count:
        findings_field["items"] = without_fields(findings_field["items"], ["ask"])

    def parse(data: Any) -> dict[str, list[Finding]]:
        if not isinstance(data, dict) or "findings" not in data:
            raise ValueError("findings is missing")
        findings: dict[str, list[Finding]] = {}
        for written in Findings(findings=data["findings"][:_MAX_FINDINGS]).findings:
            if passage := _quoted_passage(written, passages):
                findings.setdefault(passage.id, []).append(_as_finding(written, passage, ask_count))
        return findings

    return Reply(Findings.__name__, schema, parse)


def has_quote(text: str, quote: str) -> bool:
    """Whether the text has these words, whatever their spacing. A quotation may skip words with an ellipsis."""
    parts = [_comparable(part) for part in _GAP_IN_A_QUOTE.split(quote)]
    comparable_text = _comparable(text)
    return len("".join(parts)) >= _MIN_QUOTE_LENGTH and all(part in comparable_text for part in parts)


def _quoted_passage(written: _WrittenFinding, passages: Sequence[Passage]) -> Passage | None:
    """A few characters would be found somewhere by chance, so they count only as a whole cell of the named passage."""
    named = passages[max(written.source - 1, 0) : max(written.source, 0)]
    if named and _rows_with_cell(named[0].text, written.quote):
        return named[0]
    return next((passage for passage in [*named, *passages] if has_quote(passage.text, written.quote)), None)


def _rows_with_cell(text: str, quote: str) -> list[str]:
    cell = _comparable(quote)
    edge = CELL_SEPARATOR.strip()
    rows = [line for line in text.splitlines() if edge in line]
    return [row for row in rows if cell and cell in map(_comparable, row.split(edge))]


def _comparable(text: str) -> str:
    return _IGNORED_IN_A_QUOTE.sub("", unicodedata.normalize("NFKC", text).casefold())


def _as_finding(written: _WrittenFinding, passage: Passage, ask_count: int) -> Finding:
    """A statement with a figure that the passage lacks gives way to the sentence or row that it quotes."""
    claims = [claim for claim in claims_in(written.statement) if not claim.is_year]
    is_faithful = all(find_support(passage.text, claim) for claim in claims)
    sentences = [text for text in sentences_of(passage.text) if has_quote(text, written.quote)]
    quoted, *_ = [*sentences, *_rows_with_cell(passage.text, written.quote), written.quote]
    return Finding(
        statement=written.statement if is_faithful else truncate(one_line(quoted), _MAX_STATEMENT_LENGTH),
        importance=written.importance if written.importance in _IMPORTANCES else min(_IMPORTANCES),
        quote=written.quote,
        ask=written.ask if 1 <= written.ask <= ask_count else 0,
    )


def _as_ranges(numbers: list[int]) -> str:
    starts = [number for number in numbers if number - 1 not in numbers]
    ends = [number for number in numbers if number + 1 not in numbers]
    return ", ".join(str(start) if start == end else f"{start}–{end}" for start, end in zip(starts, ends, strict=True))
