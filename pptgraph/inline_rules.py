"""Inline rules for markdown-it that take a character for markup only where it plainly is.

CommonMark reads `60*40*30` and `__init__` as emphasis, and drops the backslash of `C:\\*.log`. These rules replace its
own, and add formulas, superscripts and subscripts. In doubt, they leave the text as it was typed.
"""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline, escape
from markdown_it.rules_inline.state_inline import Delimiter

from pptgraph.text import CJK, has_cjk

_LATIN = rf"[^\W_{CJK}]"
_LATIN_LETTER = rf"[^\W\d_{CJK}]"
_CLOSING_MARKS = r",;:!?)\]}，。、；：！？）》」"

_RUN_OF_MARKS = re.compile(r"\*+|_+")
_LONGEST_EMPHASIS = 3
_PYTHON_NAME = re.compile(r"__[A-Za-z0-9_]+__")
# Each is matched where a run of marks begins.
_OPENS_EMPHASIS = re.compile(
    rf"""
      (?<![\w)\]/\\.]) \* (?![\s*./{_CLOSING_MARKS}])                        # not 60*40, 长*宽 or *.py
    | (?<!{_LATIN}) (?<![)\]/\\]) \*{{2,3}} (?![\s*{_CLOSING_MARKS}])        # not x**2 or src/**
    | \*{{2,3}} (?=\w) (?=[{CJK}])                                           # API**很重要**
    | (?<![\w)\]/\\.]) _{{1,3}} (?![\s_.{_CLOSING_MARKS}])
    """,
    re.VERBOSE,
)
_CLOSES_EMPHASIS = re.compile(
    rf"""
      (?<![\s(\[/\\]) \*{{1,3}} (?!\*|{_LATIN})
    | (?<=[:{CJK}]) \*{{2,3}}                                                # **Note:**text
    | (?<={_LATIN_LETTER}) \*{{2,3}} (?={_LATIN_LETTER})                     # **S**pecific
    | (?<![\s(\[/\\]) _{{1,3}} (?!\w)
    """,
    re.VERBOSE,
)

# A word with one of these is a Windows path or a regular expression: C:\, \temp, .\
_BACKSLASH_AS_TEXT = re.compile(r"\\[^\W_]|\b[A-Za-z]:\\|^\.{1,2}\\")
_MAX_WORD_LENGTH = 260

_FORMULA = re.compile(
    rf"""
      (?<!\$) \$\$ (?P<display>[^$]{{1,1500}}) \$\$ (?!\$)
    | (?<!\$|{_LATIN}) \$ (?![\s{_CLOSING_MARKS}]) (?P<dollars>(?:\\.|[^$\\`]){{1,1500}}) (?<![\s(]) \$ (?!\$|{_LATIN})
    | \\\( (?P<parentheses>.{{1,1500}}?) \\\)
    | \\\[ (?P<brackets>(?=[^\]]{{0,200}}[=^]|\s*\\[a-z]).{{1,1500}}?) \\\]
    """,
    re.VERBOSE | re.DOTALL,
)
_SIGN_OF_LATEX = re.compile(r"\\[A-Za-z]|[=^_{]")
_WORD_OF_PROSE = re.compile(r"(?:^|\s)(?:[A-Za-z]{3,}|to|or|vs)(?:[\s,.]|$)")
# Pandoc's 10^6^ and H~2~O, but not 2^3^4 or 5~10~15.
_SCRIPT = re.compile(
    rf"""
      (?<=\S) \^ (?P<sup>[+−-]?[A-Za-z0-9.]{{1,6}}[+−-]?) \^ (?!{_LATIN}|\()
    | (?<=[A-Za-z)]) ~ (?P<sub>\d{{1,3}}(?=~(?!\d)) | [A-Za-z]{{1,6}}(?=~(?!{_LATIN}))) ~
    """,
    re.VERBOSE,
)

_ATTRIBUTES = r"""(?:\s+[\w:@.-]+(?:=(?:"[^"]*"|'[^']*'|[^\s"'<>]+))?)*\s*"""
# The spaces in "wrap it in <b> and </b>" show that the tags are spoken of.
_ELEMENT = re.compile(
    rf"""
    <(?P<name>a|b|strong|i|em|code|kbd|tt|math|sub|sup|u|p|span|div|center|font|small|big|mark|blank)
    (?P<attributes>{_ATTRIBUTES})>
    (?![ ][^<]{{0,20}}[ ]</|</|[和与及…]+</|\.\.\.</) (?P<inside>.{{1,1500}}?) </(?P=name)>
    """,
    re.VERBOSE | re.DOTALL | re.IGNORECASE,
)
_ADDRESS = re.compile(r"""\bhref=["']?(?P<address>[^\s"'<>]+)""", re.IGNORECASE)
_VERBATIM_ELEMENTS = {
    "code": "code_inline",
    "kbd": "code_inline",
    "tt": "code_inline",
    "math": "math",
    "blank": "blank",
}
_STYLING_ELEMENTS = {"b": "strong", "strong": "strong", "i": "em", "em": "em", "sub": "sub", "sup": "sup"}
# Not the tag that is spoken of in "use <br> for a new line".
_LINE_BREAK = re.compile(r"(?<![ ])<br ?/?>|<br ?/?>(?![ ][a-z]|[.,]|\Z)", re.IGNORECASE)
# Not the index in x[[1]], nor the rows of [[1, 2], [3, 4]].
_BLANK = re.compile(r"(?<![A-Za-z_])\[\[(?P<name>[^\[\]\n]{1,80})\]\]")

# What stands in brackets, with up to two more levels of them inside.
_IN_BRACKETS = r"(?:\\[\[\]]|`[^`]{1,100}`|[^\[\]]|\[(?:[^\[\]]|\[[^\[\]]*+\])*+\]){0,2000}+"
_UNCLOSED_BRACKET = re.compile(rf"\^?\[(?!{_IN_BRACKETS}\])")


def use_careful_inline_rules(parser: MarkdownIt) -> None:
    """A plugin that adds the token `math`, and the pairs `sub`, `sup` and `span`, which has no style."""
    rules = parser.inline.ruler
    rules.at("emphasis", _emphasis)
    rules.at("escape", _escape)
    rules.at("html_inline", _element)
    rules.before("escape", "formula", _formula)
    rules.before("emphasis", "script", _script)
    rules.before("link", "unclosed_bracket", _unclosed_bracket)
    rules.before("html_inline", "line_break", _line_break)


def use_blanks(parser: MarkdownIt) -> None:
    """A plugin that reads [[owner]] as the token `blank`, whose content is [owner]."""
    parser.inline.ruler.before("link", "blank", _blank)


def match_here(pattern: re.Pattern[str], state: StateInline) -> re.Match[str] | None:
    """The pattern's match at the parser's position."""
    return pattern.match(state.src, state.pos, state.posMax)


def push_pair(state: StateInline, name: str, start: int, stop: int, address: str = "") -> None:
    """Add an opening and a closing token, and between them the tokens of this stretch of the source."""
    state.push(f"{name}_open", "", 1).attrs = {"href": address} if address else {}
    outer_stop = state.posMax
    state.pos, state.posMax = start, stop
    state.md.inline.tokenize(state)
    state.posMax = outer_stop
    state.push(f"{name}_close", "", -1)


def _emphasis(state: StateInline, silent: bool) -> bool:
    run = match_here(_RUN_OF_MARKS, state)
    if silent or not run:
        return False
    python_name = match_here(_PYTHON_NAME, state)
    if python_name or len(run[0]) > _LONGEST_EMPHASIS:
        text = (python_name or run)[0]
        state.pending += text
        state.pos += len(text)
        return True
    opens = bool(match_here(_OPENS_EMPHASIS, state))
    closes = bool(match_here(_CLOSES_EMPHASIS, state))
    for mark in run[0]:
        state.push("text", "", 0).content = mark
        state.delimiters.append(Delimiter(ord(mark), len(run[0]), len(state.tokens) - 1, -1, opens, closes))
    state.pos = run.end()
    return True


def _escape(state: StateInline, silent: bool) -> bool:
    if state.src[state.pos] != "\\":
        return False
    before = re.split(r"\s", state.src[max(0, state.pos - _MAX_WORD_LENGTH) : state.pos])[-1]
    after = re.split(r"\s", state.src[state.pos : state.pos + _MAX_WORD_LENGTH])[0]
    return not _BACKSLASH_AS_TEXT.search(before + after) and escape(state, silent)


def _unclosed_bracket(state: StateInline, silent: bool) -> bool:
    """It is text. The rules for links and footnotes would each search the rest of the paragraph for its end."""
    if not match_here(_UNCLOSED_BRACKET, state):
        return False
    if not silent:
        state.pending += state.src[state.pos]
    state.pos += 1
    return True


def _blank(state: StateInline, silent: bool) -> bool:
    blank = match_here(_BLANK, state)
    if not blank or not any(map(str.isalpha, blank["name"])):
        return False
    if not silent:
        state.push("blank", "", 0).content = f"[{blank['name'].strip()}]"
    state.pos = blank.end()
    return True


def _formula(state: StateInline, silent: bool) -> bool:
    formula = match_here(_FORMULA, state)
    latex = formula[formula.lastgroup or 0].strip() if formula else ""
    if not formula or not _is_latex(latex):
        return False
    if not silent:
        token = state.push("math", "", 0)
        token.content = latex
        token.info = "display" if formula.lastgroup in ("display", "brackets") else ""
    state.pos = formula.end()
    return True


def _is_latex(text: str) -> bool:
    """Whether what stands between two dollar signs is a formula, and not the words between two prices."""
    if _SIGN_OF_LATEX.search(text):
        return True
    is_one_word = text.isascii() and text.isalpha()
    return is_one_word or (bool(text) and not has_cjk(text) and not _WORD_OF_PROSE.search(text))


def _script(state: StateInline, silent: bool) -> bool:
    script = match_here(_SCRIPT, state)
    if not script or not script.lastgroup:
        return False
    if not silent:
        push_pair(state, script.lastgroup, *script.span(script.lastgroup))
    state.pos = script.end()
    return True


def _element(state: StateInline, silent: bool) -> bool:
    """An HTML element that formats text. Any other tag, and one that is never closed, is the author's text."""
    element = match_here(_ELEMENT, state)
    if not element:
        return False
    name = element["name"].lower()
    link = _ADDRESS.search(element["attributes"])
    if name == "a" and not (link and state.md.validateLink(link["address"])):
        return False
    if not silent:
        _push_element(state, name, element, link["address"] if link else "")
    state.pos = element.end()
    return True


def _push_element(state: StateInline, name: str, element: re.Match[str], address: str) -> None:
    if name in _VERBATIM_ELEMENTS:
        text = element["inside"].replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")
        state.push(_VERBATIM_ELEMENTS[name], "", 0).content = text
    elif name == "a":
        push_pair(state, "link", *element.span("inside"), address=address)
    else:
        push_pair(state, _STYLING_ELEMENTS.get(name, "span"), *element.span("inside"))
        if name in ("p", "div"):
            state.push("softbreak", "br", 0)


def _line_break(state: StateInline, silent: bool) -> bool:
    tag = match_here(_LINE_BREAK, state)
    if not tag:
        return False
    if not silent:
        state.push("softbreak", "br", 0)
    state.pos = tag.end()
    return True
