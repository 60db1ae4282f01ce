"""Small functions on plain text, in any language: cleaning, measuring, recognising, joining and cutting it."""

import re
import unicodedata
from typing import Annotated, NamedTuple

from pydantic import BeforeValidator

from pptgraph.detection import language_of

# The Chinese, Japanese and Korean characters and their punctuation, as ranges for a character class.
CJK = "\u2e80-\u9fff\uac00-\ud7af\uf900-\ufaff\ufe30-\ufe4f\uff00-\uffef\U00020000-\U0003ffff"
# The letters of Hebrew, Arabic and the other scripts that run from right to left.
RIGHT_TO_LEFT = "\u0590-\u065f\u066e-\u06ef\u06fa-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"

_CJK_CHARACTER = re.compile(f"[{CJK}]")
_HAN_OR_KANA = re.compile("[\u3000-\u30ff\u3400-\u9fff\uf900-\ufaff\uff00-\uffef\U00020000-\U0003ffff]")
_RIGHT_TO_LEFT_LETTER = re.compile(f"[{RIGHT_TO_LEFT}]")

# A terminal's colour codes, and the characters that XML or PostgreSQL refuses.
_UNSTORABLE = re.compile("\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufeff\ufffe\uffff]")

_SUPERSCRIPTS = str.maketrans("0123456789+-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻")
_SUBSCRIPTS = str.maketrans("0123456789+-", "₀₁₂₃₄₅₆₇₈₉₊₋")
_DIGITS_AND_SIGNS = re.compile(r"[\d\s,+-]*")
_ORDINAL_ENDING_OR_SYMBOL = re.compile(r"st|nd|rd|th|\W.*")
_SCRIPT_ELEMENT = re.compile(r"(?i)<(?P<tag>su[pb])>(?P<text>[^<>]*)</(?P=tag)>")  # <sup>2</sup>

# What may cost a whole token: a character that is not Latin, a digit, or the point or comma after a digit.
_WHOLE_TOKEN = re.compile(r"[^\x00-\u024f]|\d|(?<=\d)[.,]")
_LETTERS_PER_TOKEN = 3.5

_DATE = re.compile(
    r"""
      (?<![\d$¥€£.,]) (?:1[0-9]|20)\d\d [se]? (?![\da-z%.,万亿元])   # 2026, 1990s, 2027e; not $2026
    | \b (?: q[1-4] | h[12] | fy[ ]?\d+ ) \b                        # q3, h1, fy26
    | \b (?:week|day|month|year) [ ] \d+ \b                         # week 2
    | \b (?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)
         (?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)? \b       # sep, sept, september
    | \b \d+ (?:st|nd|rd|th) [ ] century
    | ^ (?:now|today|spring|summer|autumn|winter) $
    | [\d一二三四五六七八九十] [ ]? (?:月|季度|世纪|年代)             # 3月, 一季度
    | 第.{1,3}[周天年] | [上下]半年 | [今明去]年                      # 第二周, 上半年, 明年
    | \d [ ]? (?:월|분기|四半期)                                    # 3월, 第1四半期
    """,
    re.VERBOSE,
)
_MAX_DATE_LENGTH = 24
_TOTAL = re.compile(
    r"(?:(?:grand |sub-?)?totals?|sum|gesamt|summe|[合总小共] ?计|[總合小]計|汇总|합계|총계|итого|всего"
    r"|المجموع|الإجمالي|סה[\"״]כ|รวม|कुल)[:：]?"
)  # Subtotal:

# "Cost: two dollars". A label has no punctuation, except within a number: "4,000 parcels: the total".
_LABEL_AND_TEXT = re.compile(r"(?P<label>(?:[^:：。.!?，,;；]|(?<=\d)[.,](?=\d)){1,32})(?:：\s*|:\s+)(?P<text>.+)")
_MAX_WORDS_IN_LABEL = 5
_BREAKS_BEST_FIRST = (
    re.compile(r"[。！？；]|[.!?;؟؛۔।](?=\s)"),  # the end of a sentence
    re.compile(r"[，、：]|[,:،](?=\s)"),  # the end of a clause
    re.compile(r"\s"),
)
_WEB_ADDRESS = re.compile(r"https?://[A-Za-z0-9][\w.~:/?#@!$&'()*+,;=%-]*", re.ASCII)
_ROW_NUMBER_OR_NOTHING = re.compile(r"\d{0,3}")


def storable(text: str) -> str:
    """The text without the characters that XML or a database would refuse. Its line breaks are kept."""
    if text.isprintable():
        return text.strip()
    lines = [_UNSTORABLE.sub("", line) for line in text.splitlines()]
    return "\n".join(lines).strip()


def one_line(text: str) -> str:
    """The storable text, with a single space for each run of white space."""
    return " ".join(storable(text).split())


def normalized(text: str) -> str:
    """The text in a form for matching: on one line, in lower case, with full-width letters and marks made narrow."""
    narrow = unicodedata.normalize("NFKC", text).replace("’", "'")
    return " ".join(narrow.lower().split())


def _clean_line(value: object) -> object:
    # A number where text belongs, as in a table cell, is taken as its digits. A boolean is left to be refused.
    if type(value) in (str, int, float):
        return one_line(str(value))
    return value


def _clean_prose(value: object) -> object:
    if isinstance(value, str):
        return storable(value)
    return value


# The types of a model's text fields, which are made storable on validation. Only Prose keeps its line breaks.
Line = Annotated[str, BeforeValidator(_clean_line)]
Prose = Annotated[str, BeforeValidator(_clean_prose)]


def script_as_text(text: str, raised: bool) -> str:
    """Plain text for a superscript, or for a subscript if not `raised`, so that 10⁶ does not read as 106.

    Digits get Unicode's own forms. Other text follows ^ or _, except a symbol or the "st" of "1st".
    """
    if _DIGITS_AND_SIGNS.fullmatch(text):
        return text.translate(_SUPERSCRIPTS if raised else _SUBSCRIPTS)
    if _ORDINAL_ENDING_OR_SYMBOL.fullmatch(text):
        return text
    return f"^{text}" if raised else f"_{text}"


def with_scripts(markup: str) -> str:
    """The markup with each <sup> and <sub> element replaced by plain text."""

    def as_plain_text(element: re.Match[str]) -> str:
        return script_as_text(element["text"], raised=element["tag"].lower() == "sup")

    return _SCRIPT_ELEMENT.sub(as_plain_text, markup)


def web_addresses_in(text: str) -> list[str]:
    """The distinct addresses, without the punctuation of the sentence around them."""
    addresses = []
    for address in _WEB_ADDRESS.findall(text):
        address = address.rstrip(".,;:!?'*")
        while address.endswith(")") and address.count(")") > address.count("("):
            address = address[:-1].rstrip(".,;:!?")
        addresses.append(address)
    return list(dict.fromkeys(addresses))


def has_cjk(text: str) -> bool:
    """Whether the text has a Chinese, Japanese or Korean character."""
    return bool(_CJK_CHARACTER.search(text))


def takes_wide_marks(text: str) -> bool:
    """Whether the text is Chinese or Japanese, whose colons and commas are as wide as a character. Korean's are not."""
    return bool(_HAN_OR_KANA.search(text))


def has_right_to_left(text: str) -> bool:
    """Whether the text has a letter of a script that runs from right to left."""
    return bool(_RIGHT_TO_LEFT_LETTER.search(text))


def estimate_tokens(text: str) -> int:
    """A high estimate of the tokens that a model needs for the text. Some models spend one on every digit."""
    whole_tokens = len(_WHOLE_TOKEN.findall(text))
    letters = len(text) - whole_tokens
    return whole_tokens + int(letters / _LETTERS_PER_TOKEN)


def guess_language(text: str) -> str:
    """Of the two languages that the assistant has fixed texts in, "zh" or "en", the one for this text's writer."""
    return "zh" if language_of(text).startswith("zh") else "en"


def is_date(text: str) -> bool:
    """Whether the text is a short label that names a point or period in time."""
    return len(text) <= _MAX_DATE_LENGTH and bool(_DATE.search(text.lower()))


def is_total(label: str) -> bool:
    """Whether the label is nothing but a word for a total or a subtotal."""
    return bool(_TOTAL.fullmatch(label.strip().lower()))


def join_nonempty(*parts: str, by: str = " ") -> str:
    """The parts that are not empty, with the separator `by` between them."""
    return by.join(part for part in parts if part)


def join_label(label: str, text: str) -> str:
    """The two as "Label: text", with the colon of their script. If one is empty, the other stands alone."""
    colon = "：" if takes_wide_marks(label + text) else ": "
    return join_nonempty(label, text, by=colon)


def split_label(text: str) -> tuple[str, str]:
    """The two parts of "Label: text". If the text starts with no short label, the first part is empty."""
    match = _LABEL_AND_TEXT.fullmatch(text)
    if not match or len(match["label"].split()) > _MAX_WORDS_IN_LABEL:
        return "", text
    return match["label"].strip(), match["text"]


def split_at(text: str, limit: int) -> tuple[str, str]:
    """A head of at most `limit` characters, and the rest. They part at the best break in the head's second half."""
    if len(text) <= limit:
        return text, ""
    position = _best_break(text, limit)
    return text[:position].strip(), text[position:].strip()


def _best_break(text: str, limit: int) -> int:
    # A full stop is only known to end a sentence by the character after it.
    head = text[: limit + 1]
    for pattern in _BREAKS_BEST_FIRST:
        positions = [match.end() for match in pattern.finditer(head) if limit / 2 <= match.end() <= limit]
        if positions:
            return positions[-1]
    return limit


def truncate(text: str, limit: int) -> str:
    """At most `limit` characters of the text, followed by an ellipsis if there was more."""
    head, rest = split_at(text, limit)
    return f"{head}…" if rest else head


class _Mention(NamedTuple):
    name_index: int
    start: int
    length: int


def first_mentioned(names: list[str], title: str) -> int | None:
    """The index of the name that the title mentions first, or None if it mentions none.

    Of two names that start at the same place, such as "North" and "North East", the longer one counts.
    """
    mentions = []
    for index, name in enumerate(names):
        if _ROW_NUMBER_OR_NOTHING.fullmatch(name):
            continue
        as_whole_word = rf"(?<![a-z0-9]){re.escape(name.lower())}(?![a-z0-9])"
        if match := re.search(as_whole_word, title.lower()):
            mentions.append(_Mention(index, match.start(), len(name)))
    if not mentions:
        return None
    first = min(mentions, key=lambda mention: (mention.start, -mention.length))
    return first.name_index
