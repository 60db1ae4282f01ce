"""Markdown as people and chat assistants write it, made into what CommonMark reads the same way."""

import re

from pptgraph.deck.text import CJK, storable, with_scripts

_FRONT_MATTER = re.compile(r"\A---[ \t]*\n((?:[\w-]+:.*\n|[ \t]+.*\n)+)---[ \t]*(?:\n|\Z)")
_FENCED_WHOLE = re.compile(r"(?s)\A([^#`]*)```(?:markdown|md)?[ \t]*\n(\s*#.*)\n```")
_LOOSE_MARKS = (
    # Chinese keyboards make these, and CommonMark takes none of them for a heading or a list.
    (rf"^(#{{1,6}})(?:[\u3000\xa0]+|(?=[{CJK}]))", r"\1 "),
    (r"^([ \t]*)(?:[•●·][ \t\u3000\xa0]*|[-*][\u3000\xa0]+)", r"\1- "),
    (rf"^([ \t]*\d{{1,2}})(?:、\s*|\.(?=[{CJK}]))", r"\1. "),
    # The label of a list would join the last item of the list above it.
    (r"^([ \t]*(?:[-*]|\d+\.) .*\n)(?=(?:\*\*[^*\n]+\*\*[:：]?|[^\W\d].{0,30}[:：])\s*\n(?:[-*]|1\.) )", r"\1\n"),
    (r"^([ \t]*[-*] )\[[xX]\] ", r"\1☑ "),
    (r"^([ \t]*[-*] )\[ \] ", r"\1☐ "),
    # It would disagree with the slide's real number.
    (r"^(#{1,3} )(?:(?i:slide|page) ?\d{1,3}|第 ?\w{1,3} ?页) ?(?:[:：]|[.、—–-] )[ \t]*(?=\S)", r"\1"),
)


def _keeping_extra_cells(text: str) -> str:
    """Markdown drops the cells of a row that is longer than its header, so the header grows instead."""

    def widened(table: re.Match[str]) -> str:
        head, rule, *rows = table[0].splitlines()
        counts = [len(re.findall(r"(?<!\\)\|", line.strip().removesuffix("|"))) for line in (head, *rows)]
        more = max(counts) - counts[0]
        return "\n".join([head + " |" * more, rule + " - |" * more, *rows]) + "\n"

    return re.sub(r"(?m)^\|.*\|[ \t]*\n\|[-:| \t]+\|[ \t]*\n(?:\|.*\n)+", widened, text + "\n")


def tidied(text: str) -> tuple[dict[str, str], str]:
    """The front matter, and the rest."""
    text, front = _FENCED_WHOLE.sub(r"\1\n\2\n", storable(text)), {}
    if match := _FRONT_MATTER.match(text):
        front = {key.lower(): value.strip(" \t\"'") for key, value in re.findall(r"(?m)^([\w-]+):(.*)", match[1])}
        text = text[match.end() :]
    for loose, proper in _LOOSE_MARKS:
        text = re.sub(loose, proper, text, flags=re.MULTILINE)
    return front, _keeping_extra_cells(with_scripts(text))
