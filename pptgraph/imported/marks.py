"""A paragraph's runs as one rich text, with marks for the formatting that differs from its main formatting."""

import re
from collections import Counter
from collections.abc import Sequence
from copy import deepcopy
from itertools import groupby
from typing import NamedTuple

from pptx.opc.package import Part

from pptgraph.evidence.readers.office.equations import equation_as_text
from pptgraph.imported.elements import every, first, made, number
from pptgraph.richtext import escape, plain
from pptgraph.templates.markup import Element, is_true, tag_of
from pptgraph.text import has_cjk

BREAK = '<a href="#br"> </a>'
"""A line break in a text whose new lines mean something else."""

_UNSEEN = {"lang", "altLang", "dirty", "err", "smtClean", "smtId", "noProof", "bmk", "kern", "kumimoji", "extLst", "cs"}
_SYMBOL_FONT_CHARACTER = re.compile("[\uf000-\uf0ff]")
_WEB_ADDRESS = re.compile(r'(?:https?://|mailto:)[^\s"<>]+')
# A mark is known again even if its quotation marks have been changed or lost.
_TAG = re.compile(
    r"""<(?P<closes>/?)(?P<name>b|i|code|sub|sup|a)(?:[ ]href="(?P<address>[^"<>]*)")?>"""
    r"""|<a[ ]+href[ ]*=[^\w<>#]{0,3}(?P<mark>\#\w+)[^\w<>]{0,3}>"""
)
_BREAK = re.compile(r"<a[ ]+href[ ]*=[^\w<>#]{0,3}#br[^\w<>]{0,3}>(?:\s*</a>)?")
_FORMULA = re.compile(r"<math>.{0,2000}?</math>", re.DOTALL)
_MARKED = re.compile(r'<a href="#\w+">(.*?)</a>', re.DOTALL)


class Piece(NamedTuple):
    """A run, a field, a line break or an equation."""

    element: Element
    text: str

    @property
    def kind(self) -> str:
        return tag_of(self.element)

    @property
    def style(self) -> Element | None:
        return first(self.element, "a:rPr")

    @property
    def is_link(self) -> bool:
        return bool(every(self.element, "a:rPr/a:hlinkClick"))


class Stretch(NamedTuple):
    """Words that have one formatting: that of the mark or link at `address`, with that of the tags on top."""

    text: str
    tags: frozenset[str] = frozenset()
    address: str = ""


def pieces_of(paragraph: Element) -> list[Piece]:
    pieces = []
    for element in every(paragraph, "a:r | a:fld | a:br | a14:m | mc:AlternateContent"):
        if tag_of(element) == "br":
            pieces.append(Piece(element, "\n"))
        elif every(element, ".//m:oMath"):
            pieces.append(Piece(element, equation_as_text(element)))
        else:
            pieces.append(Piece(element, "".join(every(element, ".//a:t/text()"))))
    return [piece for piece in pieces if piece.text]


def plain_text(paragraph: Element) -> str:
    return "".join(piece.text for piece in pieces_of(paragraph))


def main_piece(paragraph: Element) -> Piece:
    """The run whose formatting most of the text has, but never a bold or italic form of another's."""
    pieces = [piece for piece in pieces_of(paragraph) if piece.kind in ("r", "fld") and piece.text.strip()]
    if not pieces:
        end = first(paragraph, "a:r/a:rPr | a:endParaRPr")
        style = made("a:rPr") if end is None else made("a:rPr", *map(deepcopy, end), **end.attrib)
        return Piece(made("a:r", style), "")
    ordinary = [piece for piece in pieces if piece.kind == "r" and not piece.is_link] or pieces
    lengths: Counter[frozenset[tuple[str, str]]] = Counter()
    for piece in ordinary:
        lengths[_base_look(piece)] += len(piece.text)
    alike = [piece for piece in ordinary if _base_look(piece) == lengths.most_common(1)[0][0]]
    return min(alike, key=lambda piece: (len(_tags_of(piece)), not has_cjk(piece.text), -len(piece.text)))


class Marks:
    """The marks of some paragraphs that belong together. `pieces` has the piece that each address stands for."""

    def __init__(self, paragraphs: Sequence[Element], part: Part) -> None:
        self.part = part
        self.pieces: dict[str, Piece] = {}
        self._addresses: dict[object, str] = {}
        self.stretches = [self._stretches(paragraph) for paragraph in paragraphs]
        self.texts = ["".join(map(_written, stretches)) for stretches in self.stretches]

    def _stretches(self, paragraph: Element) -> list[Stretch]:
        main = main_piece(paragraph)
        stretches: list[Stretch] = []
        for piece in pieces_of(paragraph):
            if piece.kind == "br":
                stretches.append(Stretch("\n"))
            elif piece.kind == "r" and piece.text.isspace() and stretches and not self._is_fixed(stretches[-1]):
                stretches.append(stretches[-1]._replace(text=piece.text))
            else:
                stretches.append(self._stretch(piece, main))
        return [
            Stretch("".join(stretch.text for stretch in alike), *look)
            for look, alike in groupby(stretches, lambda stretch: (stretch.tags, stretch.address))
        ]

    def _is_fixed(self, stretch: Stretch) -> bool:
        return bool(stretch.address) and (
            self.pieces[stretch.address].kind != "r" or self.pieces[stretch.address].is_link
        )

    def _stretch(self, piece: Piece, main: Piece) -> Stretch:
        tags = _tags_of(piece)
        if piece.kind != "r":
            return Stretch(piece.text, address=self._address(piece, look=len(self.pieces)))
        look, main_look = _look(piece), _look(main)
        if not (has_cjk(piece.text) and has_cjk(main.text)):
            look.pop("ea", None)
            main_look.pop("ea", None)
        differing = {name for name in look | main_look if look.get(name) != main_look.get(name)}
        tagged = {"baseline" if tag in ("sub", "sup") else tag for tag in tags}
        if not piece.is_link and (piece.text.isspace() or differing <= tagged):
            return Stretch(piece.text, tags - (_tags_of(main) & {"b", "i"}))
        return Stretch(piece.text, tags & {"sub", "sup"}, self._address(piece, frozenset(look.items())))

    def _address(self, piece: Piece, look: object) -> str:
        if look not in self._addresses:
            link = self.part.rels.get(first(piece.element, "a:rPr/a:hlinkClick/@r:id", ""))
            is_web_link = link is not None and piece.kind == "r" and _WEB_ADDRESS.fullmatch(link.target_ref)
            address = link.target_ref if link and is_web_link else f"#{len(self.pieces) + 1}"
            self._addresses[look] = address
            self.pieces.setdefault(address, piece)
        return self._addresses[look]


def stretches_in(rich_text: str) -> list[Stretch]:
    """The text's stretches. A tag that is not paired is passed over, and a formula is spelled out."""
    text = _FORMULA.sub(lambda formula: escape(plain(formula[0])), _BREAK.sub("\n", rich_text))
    tags = list(_TAG.finditer(text))
    opened: dict[str, re.Match[str]] = {}
    pairs = []
    for tag in tags:
        name = tag["name"] or "a"
        if not tag["closes"]:
            opened[name] = tag
        elif opening := opened.pop(name, None):
            pairs.append((name, opening, tag))
    stretches = []
    for start, end in zip([0, *(tag.end() for tag in tags)], [*(tag.start() for tag in tags), len(text)], strict=True):
        around = {
            name: opening for name, opening, closing in pairs if opening.end() <= start and end <= closing.start()
        }
        link = around.pop("a", None)
        address = (link["address"] or link["mark"] or "") if link else ""
        stretches.append(Stretch(plain(text[start:end]), frozenset(around), address))
    return [stretch for stretch in stretches if stretch.text]


def lines_at_breaks(rich_text: str) -> list[str]:
    return _BREAK.split(rich_text)


def without_marks(rich_text: str) -> str:
    """The text as any other slide can hold it, with its ordinary tags and links."""
    return _MARKED.sub(r"\1", rich_text)


def is_web_address(address: str) -> bool:
    return bool(_WEB_ADDRESS.fullmatch(address))


def _written(stretch: Stretch) -> str:
    """White space at the ends of a stretch stays outside its tags."""
    words = stretch.text.strip()
    if not words:
        return stretch.text
    before, _, after = stretch.text.partition(words)
    text = escape(words)
    for tag in sorted(stretch.tags):
        text = f"<{tag}>{text}</{tag}>"
    if stretch.address:
        text = f'<a href="{stretch.address}">{text}</a>'
    return before + text + after


def _tags_of(piece: Piece) -> frozenset[str]:
    tags = {name for name in ("b", "i") if is_true(first(piece.style, f"@{name}"))}
    if baseline := number(first(piece.style, "@baseline", "").removesuffix("%")):
        tags.add("sup" if baseline > 0 else "sub")
    return frozenset(tags)


def _look(piece: Piece) -> dict[str, str]:
    """Each property of the run that can be seen."""
    style = piece.style
    look = {} if style is None else dict(style.attrib)
    for child in every(style, "*"):
        if tag_of(child) in ("latin", "ea"):
            look[tag_of(child)] = child.get("typeface", "")
        elif tag_of(child) != "sym" or _SYMBOL_FONT_CHARACTER.search(piece.text):
            look[tag_of(child)] = str([(tag_of(node), sorted(node.attrib.items())) for node in child.iter()])
    if look.get("baseline") == "0":
        del look["baseline"]
    return {name: value for name, value in look.items() if name not in _UNSEEN}


def _base_look(piece: Piece) -> frozenset[tuple[str, str]]:
    return frozenset((name, value) for name, value in _look(piece).items() if name not in ("b", "i", "baseline", "ea"))
