"""Markdown as headings, each with the content under it."""

import html
import re
from dataclasses import dataclass, field

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from pptgraph.deck.parts import Picture
from pptgraph.deck.text import CJK, joined, one_line, storable

_FRONT_MATTER = re.compile(r"\A---[ \t]*\n((?:[\w-]+:.*\n|[ \t]+.*\n)+)---[ \t]*(?:\n|\Z)")
_COMMENT = re.compile(r"<!--(.*?)(?:-->|\Z)", re.DOTALL)
_HINT = re.compile(r"\s*kind\s*[:：]\s*([\w -]+?)\s*", re.IGNORECASE)
# Any other tag, such as <name>, is the author's text.
_MARKUP = re.compile(
    r"</?(?:a|b|i|u|s|p|br|em|strong|span|div|center|font|sub|sup|small|mark)(?:\s[^<>]*)?/?>", re.IGNORECASE
)
_BOLD = re.compile(r"\*\*(.+?)\*\*")
# Chinese keyboards make these, and CommonMark takes none of them for a heading or a list.
_LOOSE_MARKS = (
    (rf"^(#{{1,6}})(?:[\u3000\xa0]+|(?=[{CJK}]))", r"\1 "),
    (r"^([ \t]*)(?:[•●·][ \t\u3000\xa0]*|[-*][\u3000\xa0]+)", r"\1- "),
    (rf"^([ \t]*\d{{1,2}})(?:、\s*|\.(?=[{CJK}]))", r"\1. "),
)


@dataclass
class Entry:
    """A list item or a paragraph. `lead` is the bold text that it opens with."""

    text: str
    lead: str = ""
    points: list[str] = field(default_factory=list)
    listed: bool = False
    number: int | None = None

    @property
    def whole(self) -> str:
        return joined(self.lead, self.text, by="" if self.text[:1] in ":：，,。" else " ")


@dataclass
class Draft:
    """A heading of level 1 to 3, and what stands under it. Level 0 is what comes before any heading."""

    level: int
    title: str = ""
    hint: str = ""
    entries: list[Entry] = field(default_factory=list)
    tables: list[list[list[str]]] = field(default_factory=list)
    pictures: list[Picture] = field(default_factory=list)
    quotes: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @property
    def has_body(self) -> bool:
        return bool(self.entries or self.tables or self.pictures)


def _plain(text: str) -> str:
    return one_line(_BOLD.sub(r"\1", text))


class _Reader:
    def __init__(self) -> None:
        self.drafts = [Draft(0)]
        self._group: Entry | None = None

    def _html(self, source: str) -> str:
        for comment in _COMMENT.findall(source):
            if hint := _HINT.fullmatch(comment):
                self.drafts[-1].hint = re.sub("[ -]", "_", hint[1].lower())
            else:
                self.drafts[-1].notes.append("\n".join(map(str.strip, comment.strip().splitlines())))
        text = _MARKUP.sub(lambda tag: "\n" * bool(re.match("(?i)</?(br|p|div)", tag[0])), _COMMENT.sub("", source))
        return html.unescape(text)

    def _inline(self, node: SyntaxTreeNode) -> str:
        """The words, with bold still marked."""
        if node.type == "image":
            self.drafts[-1].pictures.append(Picture(file=str(node.attrs["src"]), alt=node.content))
            return ""
        if node.type in ("softbreak", "hardbreak"):
            return "\n"
        if node.type in ("html_inline", "html_block"):
            return self._html(node.content)
        if node.type in ("text", "code_inline", "fence", "code_block"):
            return node.content
        inner = ("" if node.type in ("inline", "strong", "em", "link") else "\n").join(map(self._inline, node.children))
        if node.type == "link" and node.markup != "autolink":
            self.drafts[-1].notes.append(joined(_plain(inner), str(node.attrs["href"])))
        return f"**{inner}**" if node.type == "strong" else inner

    def _entry(self, marked: str) -> Entry:
        marked = one_line(re.sub(rf"(?<=[{CJK}])\n(?=[{CJK}])", "", marked))
        bold = _BOLD.match(marked)
        return Entry(_plain(marked[bold.end() :]), bold[1].strip()) if bold else Entry(_plain(marked))

    def _items(self, node: SyntaxTreeNode) -> list[Entry]:
        entries = []
        for n, item in enumerate(node.children, int(node.attrs.get("start", 1))):
            lists = [child for child in item.children if child.type.endswith("_list")]
            entry = self._entry("\n".join(self._inline(child) for child in item.children if child not in lists))
            entry.points = [
                text for own in lists for sub in self._items(own) for text in (sub.whole, *sub.points) if text
            ]
            entry.listed, entry.number = True, n if node.type == "ordered_list" else None
            entries.append(entry)
        return entries

    def _add(self, entries: list[Entry]) -> None:
        for entry in (own for own in entries if own.whole or own.points):
            if self._group is None:
                self.drafts[-1].entries.append(entry)
            elif entry.listed or self._group.text or self._group.points:
                self._group.points += [entry.whole, *entry.points]
            else:
                self._group.text = entry.whole

    def block(self, node: SyntaxTreeNode) -> None:
        draft = self.drafts[-1]
        if node.type == "heading" and node.tag <= "h3":
            self.drafts.append(draft := Draft(int(node.tag[1])))
            draft.title, self._group = _plain(self._inline(node)), None
        elif node.type == "heading":
            self._group = Entry("", _plain(self._inline(node)), listed=True)
            draft.entries.append(self._group)
        elif node.type.endswith("_list"):
            self._add(self._items(node))
        elif node.type == "table":
            rows = [
                [_plain(self._inline(cell)) for cell in row.children] for part in node.children for row in part.children
            ]
            draft.tables.append([rows[0], *filter(any, rows[1:])])
        elif node.type == "blockquote":
            draft.quotes += filter(None, map(_plain, self._inline(node).splitlines()))
        elif node.type in ("fence", "code_block"):
            self._add([Entry(one_line(line), listed=True) for line in node.content.splitlines()])
        else:
            self._add([self._entry(self._inline(node))])


def _keeping_extra_cells(text: str) -> str:
    """Markdown drops the cells of a row that is longer than its header, so the header grows instead."""

    def widened(table: re.Match[str]) -> str:
        head, rule, *rows = table[0].splitlines()
        counts = [len(re.findall(r"(?<!\\)\|", line.strip().removesuffix("|"))) for line in (head, *rows)]
        more = max(counts) - counts[0]
        return "\n".join([head + " |" * more, rule + " - |" * more, *rows]) + "\n"

    return re.sub(r"(?m)^\|.*\|[ \t]*\n\|[-:| \t]+\|[ \t]*\n(?:\|.*\n)+", widened, text + "\n")


def read_markdown(text: str) -> tuple[dict[str, str], list[Draft]]:
    """The front matter, and the drafts in order."""
    text, front = storable(text), {}
    if match := _FRONT_MATTER.match(text):
        front = {key.lower(): value.strip(" \t\"'") for key, value in re.findall(r"(?m)^([\w-]+):(.*)", match[1])}
        text = text[match.end() :]
    for loose, proper in _LOOSE_MARKS:
        text = re.sub(loose, proper, text, flags=re.MULTILINE)
    parser, reader = MarkdownIt("commonmark", {"maxNesting": 100}).enable("table"), _Reader()
    # A link stays text here, so none needs refusing; and a picture's path stays as it was typed.
    parser.validateLink = lambda url: True  # type: ignore[method-assign]
    parser.normalizeLink = lambda url: url  # type: ignore[method-assign]
    for node in SyntaxTreeNode(parser.parse(_keeping_extra_cells(text))).children:
        reader.block(node)
    return front, reader.drafts
