"""Turns inline Markdown, from a user or a model, into rich text. What is not plainly markup stays as it was typed."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby

from markdown_it import MarkdownIt
from markdown_it.token import Token

from pptgraph.inline_rules import use_blanks, use_careful_inline_rules
from pptgraph.richtext import Span, escape

_WEB_ADDRESS = re.compile(r"""(?:https?://|mailto:)[^\s"<>]+""")
_TAG_BY_PAIR = {"strong": "b", "em": "i", "sub": "sub", "sup": "sup"}
_TAG_BY_VERBATIM_TOKEN = {"code_inline": "code", "math": "math", "blank": "blank"}
_TAGS_OUTERMOST_FIRST = ("a", "b", "i", "sub", "sup", "code", "math", "blank")


def is_web_address(address: str) -> bool:
    """Whether rich text can link to it."""
    return bool(_WEB_ADDRESS.fullmatch(address))


class _InlineParser(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        return is_web_address(url)

    def normalizeLinkText(self, link: str) -> str:
        return link


_PARSER = _InlineParser("commonmark").use(use_careful_inline_rules).disable("image")
_PARSER_WITH_BLANKS = _InlineParser("commonmark").use(use_careful_inline_rules).use(use_blanks).disable("image")


def rich_text_from(markdown: str, *, with_blanks: bool = False) -> str:
    """The rich text for one line of Markdown: bold, italics, links, code, superscripts, subscripts and formulas.

    The tags of rich text are read too. A link that is not to the web or to a mail address stays as it was typed.
    Only a model writes [[owner]] for a blank: in a user's notes that is a wiki's link.
    """
    parser = _PARSER_WITH_BLANKS if with_blanks else _PARSER
    (line,) = parser.parseInline(markdown)
    return rich_text_of(spans_from(line.children or []))


def spans_from(tokens: Iterable[Token]) -> list[Span]:
    """The styled text of inline tokens. A line break is kept, and a hard one is doubled."""
    spans = []
    styles = [Span("")]
    for token in tokens:
        style = styles[-1]
        if token.nesting > 0:
            styles.append(_style_within(token, style))
        elif token.nesting < 0:
            styles.pop()
        elif token.type in ("softbreak", "hardbreak"):
            spans.append(Span("\n" if token.type == "softbreak" else "\n\n"))
        elif tag := _TAG_BY_VERBATIM_TOKEN.get(token.type):
            spans.append(Span(" ".join(token.content.splitlines()), style.tags | {tag}, style.link))
        else:
            spans.append(style._replace(text=token.content))
    return spans


def rich_text_of(spans: Iterable[Span]) -> str:
    """The rich text that shows exactly these spans."""
    return _nest([span for span in spans if span.text], _TAGS_OUTERMOST_FIRST)


def _style_within(opening: Token, outer: Span) -> Span:
    address = str(opening.attrs.get("href", ""))
    if is_web_address(address):
        return Span("", outer.tags | {"a"}, address)
    tag = _TAG_BY_PAIR.get(opening.type.removesuffix("_open"))
    return outer._replace(tags=outer.tags | {tag}) if tag else outer


def _nest(spans: Sequence[Span], tags: Sequence[str]) -> str:
    if not tags:
        return escape("".join(span.text for span in spans))
    tag, *inner_tags = tags
    parts = []
    for opening, group in groupby(spans, key=lambda span: _opening_tag(tag, span)):
        inside = _nest(list(group), inner_tags)
        parts.append(f"{opening}{inside}</{tag}>" if opening else inside)
    return "".join(parts)


def _opening_tag(tag: str, span: Span) -> str:
    if tag not in span.tags:
        return ""
    return f'<a href="{span.link}">' if tag == "a" else f"<{tag}>"
