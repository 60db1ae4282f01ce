"""The replies that rebuild a slide from blocks: which blocks, and then their texts, which may lose nothing."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from pydantic import Field

from pptgraph.blocks.base import Block
from pptgraph.deck.arrangements import MAX_BLOCKS, Arrangement
from pptgraph.deck.slide_text import content_of
from pptgraph.models import FrozenModel
from pptgraph.replies.block import BlockRequest
from pptgraph.replies.schema import Reply, check_count
from pptgraph.replies.slide import block_names
from pptgraph.replies.strict import object_schema, strict_properties, strict_schema
from pptgraph.replies.wording import as_rich_text
from pptgraph.richtext import plain, spans_of
from pptgraph.roles import Key, texts_in
from pptgraph.text import Line

# A number, one character of a script that has no spaces, or a word.
_TOKEN = re.compile(r"(?P<number>\d+(?:[.,]\d+)*)|[\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff]|[^\W\d_\u3040-\u9fff]+")
_MAX_WORDS_NAMED = 25


class Layout(FrozenModel):
    blocks: list[Key] = Field(max_length=MAX_BLOCKS, description="the blocks for its words, the main one first")
    arrangement: Arrangement = "single"


class _Surroundings(FrozenModel):
    subtitle: Line = Field("", description="a line of the slide that introduces the rest, or ''")
    takeaway: Line = Field("", description="a line of the slide that concludes it, or ''")
    footnote: Line = Field("", description="its source line or small print, or ''")


class Rebuilt(NamedTuple):
    blocks: list[Block]
    surroundings: dict[str, str]
    """The slide's subtitle, takeaway and footnote."""


def layout_reply(names: Sequence[str], most: int) -> Reply[Layout]:
    schema = strict_schema(Layout)
    schema["properties"]["blocks"] |= {"maxItems": most, "items": {"type": "string", "enum": list(names)}}

    def parse(data: Any) -> Layout:
        layout = Layout.model_validate(data)
        check_count("blocks", len(layout.blocks), 0, most)
        if unknown := set(layout.blocks) - set(names):
            raise ValueError(f"{min(unknown)!r} is not one of {', '.join(names)}")
        return layout

    return Reply(Layout.__name__, schema, parse)


def rebuilt_reply(requests: Sequence[BlockRequest], lines: Sequence[str], kept_text: str) -> Reply[Rebuilt]:
    """Blocks that hold every word, number and link of the lines, and no new number.

    `kept_text` is what stays on the slide in any case, such as its title.
    """
    names = block_names([request.form for request in requests])
    properties = {
        name: object_schema(request.properties) | {"description": request.description}
        for name, request in zip(names, requests, strict=True)
    }

    def parse(data: Any) -> Rebuilt:
        if not isinstance(data, dict):
            raise ValueError("give one JSON object")
        blocks = [request.read(data.get(name)).block for name, request in zip(names, requests, strict=True)]
        around = {name: as_rich_text(text) for name, text in _Surroundings.model_validate(data, extra="ignore")}
        written = [*around.values(), *(text.text for block in blocks for text in texts_in(block))]
        values = [f"{value.number:.15g}" for block in blocks for value in block.data_values()]
        check_nothing_is_lost(lines, [*written, *values, *(content_of(block) for block in blocks)], kept_text)
        check_no_new_number(written + values, [*lines, kept_text])
        return Rebuilt(blocks, around | {"footnote": plain(around["footnote"])})

    return Reply("Rebuilt", object_schema(properties | strict_properties(_Surroundings)), parse)


def check_nothing_is_lost(old_texts: Sequence[str], new_texts: Sequence[str], kept_text: str = "") -> None:
    """Raises the objection that names the words, numbers and links that are gone."""
    shown = _tokens_of([*new_texts, kept_text])
    if lost := [written for token, written in _tokens_of(old_texts).items() if token not in shown]:
        raise ValueError(f"these of the slide's own words are missing: {', '.join(lost[:_MAX_WORDS_NAMED])}")


def check_no_new_number(new_texts: Sequence[str], old_texts: Sequence[str]) -> None:
    known = _tokens_of(old_texts)
    new = [written for token, written in _tokens_of(new_texts).items() if token[0].isdigit() and token not in known]
    if new:
        raise ValueError(f"the slide does not have these numbers: {', '.join(new[:_MAX_WORDS_NAMED])}")


def _tokens_of(texts: Sequence[str]) -> dict[str, str]:
    """Each word, number and link as it is compared, with how it is written."""
    tokens = {}
    for text in texts:
        spans = spans_of(text)
        for match in _TOKEN.finditer(" ".join(span.text for span in spans)):
            tokens[_as_compared(match[0]) if match["number"] else match[0].casefold()] = match[0]
        tokens |= {span.link: span.link for span in spans if span.link}
    return tokens


def _as_compared(number: str) -> str:
    """2,675.00 is 2675 in a chart."""
    digits = number.replace(",", "")
    return digits.rstrip("0").rstrip(".") if "." in digits else digits
