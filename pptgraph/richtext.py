"""Rich text: a string in which a few paired tags mark styles.

The tags are <b>, <i>, <code>, <sub>, <sup>, <a href="...">, <math>, which holds LaTeX, and <blank>, which holds what
the user is to fill in, in its brackets. Everything else is shown as it stands, `a < b` and `<div>` included, so a plain
text is nearly always its own rich text. To show one of these tags itself, write its `<` as `&lt;`.
"""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from pptgraph.maths.linear import formula_as_text
from pptgraph.text import script_as_text

_TAG_NAMES = r"(?:b|i|code|sub|sup|math|a|blank)"
_TAG_REST = rf"""/?{_TAG_NAMES}(?:[ ]href="[^"<>]*")?>"""
_ELEMENT = re.compile(
    rf"""<(?P<name>{_TAG_NAMES})(?:[ ]href="(?P<address>[^"<>]*)")?>(?P<inside>.{{0,2000}}?)</(?P=name)>""", re.DOTALL
)
# A tag, or one that has been escaped any number of times: <b>, &lt;b>, &amp;lt;b>
_TO_ESCAPE = re.compile(rf"(?:<|&(?=(?:amp;)*lt;))(?=(?:(?:amp;)*lt;)?{_TAG_REST})")
_ESCAPED = re.compile(rf"&(?:lt;|amp;(?=(?:amp;)*lt;))(?=(?:(?:amp;)*lt;)?{_TAG_REST})")
_WEB_ADDRESS = re.compile(r"(?:https?://|mailto:)\S+")
# What these hold is not prose, so its digits are no figures.
_NOT_PROSE = ("code", "math", "sub", "sup")


class Span(NamedTuple):
    """A stretch of rich text that has one style."""

    text: str
    tags: frozenset[str] = frozenset()
    link: str = ""

    @property
    def is_blank(self) -> bool:
        """Whether it is still to be filled in. A blank whose brackets have been replaced is filled."""
        return "blank" in self.tags and self.text.startswith(("[", "［", "【"))


@lru_cache(maxsize=4096)
def spans_of(rich_text: str) -> tuple[Span, ...]:
    """The text's stretches in order. A link that is not to the web or to a mail address is no link."""
    return tuple(span for span in _parse(rich_text, Span("")) if span.text)


def plain(rich_text: str) -> str:
    """The text with no styles, as a chart's label shows it. A formula or a script is spelled out: x² + 1."""
    return "".join(map(_spelled_out, spans_of(rich_text)))


def is_styled(rich_text: str) -> bool:
    return any(span.tags for span in spans_of(rich_text))


def has_own_styles(rich_text: str) -> bool:
    """Whether its writer has styled a part of it. A blank does not count."""
    return any(span.tags - {"blank"} for span in spans_of(rich_text))


def has_blank(rich_text: str) -> bool:
    return any(span.is_blank for span in spans_of(rich_text))


def escape(text: str) -> str:
    """The rich text that shows exactly this text."""
    return _TO_ESCAPE.sub(lambda match: "&lt;" if match[0] == "<" else "&amp;", text)


def unstyled(rich_text: str) -> str:
    """The rich text with no styles, which can be cut anywhere."""
    return escape(plain(rich_text)) if is_styled(rich_text) else rich_text


def map_between_tags(rich_text: str, change: Callable[[str], str]) -> str:
    """The text with `change` applied to each stretch of its words, and never to a tag or a link's address."""
    pieces = re.split(rf"(<{_TAG_REST})", rich_text)
    pieces[::2] = map(change, pieces[::2])
    return "".join(pieces)


def prose_only(rich_text: str) -> str:
    """The text with spaces in place of its tags, code and formulas, so that a position in it is one in the original."""

    def blank(match: re.Match[str]) -> str:
        if match["name"] in _NOT_PROSE:
            return " " * len(match[0])
        before = " " * (match.start("inside") - match.start())
        after = " " * (match.end() - match.end("inside"))
        return before + prose_only(match["inside"]) + after

    return _ELEMENT.sub(blank, rich_text)


def _spelled_out(span: Span) -> str:
    if "math" in span.tags:
        return formula_as_text(span.text)
    # Only digits could be taken for part of the number before them. The "th" of 4th stays as it is.
    if span.tags & {"sub", "sup"} and any(map(str.isdigit, span.text)):
        return script_as_text(span.text, raised="sup" in span.tags)
    return span.text


def _parse(rich_text: str, style: Span) -> list[Span]:
    spans = []
    position = 0
    for element in _ELEMENT.finditer(rich_text):
        spans.append(style._replace(text=_unescape(rich_text[position : element.start()])))
        address = element["address"] or ""
        link = address if _WEB_ADDRESS.fullmatch(address) else style.link
        inner_style = Span("", style.tags | {element["name"]}, link)
        if element["name"] == "math":
            spans.append(inner_style._replace(text=_unescape(element["inside"])))
        else:
            spans += _parse(element["inside"], inner_style)
        position = element.end()
    spans.append(style._replace(text=_unescape(rich_text[position:])))
    return spans


def _unescape(text: str) -> str:
    return _ESCAPED.sub(lambda match: "<" if match[0] == "&lt;" else "&", text)
