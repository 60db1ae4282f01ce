"""What a slide shows, read so that it stays the same when PowerPoint or LibreOffice only saves it again.

Both write the same look in other words: LibreOffice states what was inherited, rounds lengths, and resolves colours.
"""

import hashlib
import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from pptx.opc.constants import RELATIONSHIP_TYPE

from pptgraph.imported.copying import is_comments
from pptgraph.imported.package import related
from pptgraph.render.pptx.stamps import stamps_on
from pptgraph.templates.markup import EMU_PER_POINT, Element, find_all, find_first, find_number, has, is_true, tag_of
from pptgraph.templates.scheme import Scheme

# A word, or one character of a script that has no spaces.
_TOKEN = re.compile(r"[\u2e80-\ud7ff]|[^\W\u2e80-\ud7ff]+")
_SAME_PLACE = 1.0 * EMU_PER_POINT
_SAME_COLOUR = 0.03
_SAME_TYPE_SIZE = 10
_SAME_ANGLE = 30_000
_FULL_TURN = 21_600_000

# Of an equation and its picture, the picture is what both programs keep.
_SHOWN = "not(ancestor::*[local-name()='Choice'][../*[local-name()='Fallback']/*])"
_SHAPES = (
    "p:cSld/p:spTree//*[self::p:sp or self::p:pic or self::p:cxnSp or self::p:graphicFrame or self::p:contentPart]"
    f"[{_SHOWN}][not(*/p:nvPr/p:ph/@type='sldNum')]"
    "[not(self::p:sp and */p:nvPr/p:ph and not(normalize-space(p:txBody)))]"
)
_RUNS = f".//a:r[{_SHOWN}]"
_TRANSITION_EFFECTS = ".//p:transition/*[not(self::p:extLst)]|.//p:transition/@advTm"
_CHART_VALUES = ".//*[local-name()='ser']/*[local-name()='val' or local-name()='yVal' or local-name()='xVal']"
_CHART_NAMES = ".//*[local-name()='ser']/*[local-name()='cat' or local-name()='tx']//*[local-name()='v']/text()"
_CHART_FORMS = ".//*[local-name()='plotArea']/*[*[local-name()='ser']]"
_SERIES_FILLS = ".//*[local-name()='barChart' or local-name()='areaChart']/*/*[local-name()='spPr']/a:solidFill/*"


class Tint(NamedTuple):
    """A colour as it is written, and as it is drawn."""

    written: tuple[str, ...]
    rgb: tuple[float, ...]

    def is_like(self, other: "Tint") -> bool:
        """A colour of the theme is still the same when the user has changed the theme."""
        is_near = all(abs(one - another) <= _SAME_COLOUR for one, another in zip(self.rgb, other.rgb, strict=True))
        return is_near or self.written == other.written


class Letter(NamedTuple):
    """One character and its style. What it inherits is None."""

    character: str
    styles: tuple[bool, ...]
    size: int | None
    colour: Tint | None


class Look(NamedTuple):
    """One shape."""

    content: object
    """What must be exactly the same: its picture, or its chart's data."""
    box: tuple[float, ...] | None
    """None if it is inherited, and then `inherited_box` has it."""
    inherited_box: tuple[float, ...] | None
    angle: int
    colours: list[Tint | None]
    letters: list[Letter]


class Appearance:
    """One slide of a file."""

    def __init__(self, part: Any) -> None:
        self.part = part
        self._root = part.slide.element
        self.stamps = stamps_on(self._root)

    @cached_property
    def words(self) -> frozenset[str]:
        """The words of the slide and of its notes, and a hash of each of its pictures."""
        paragraphs = ["".join(find_all(paragraph, "a:r/a:t/text()")) for paragraph in find_all(self._root, ".//a:p")]
        pictures = [_hash(picture) for picture in related(self.part, RELATIONSHIP_TYPE.IMAGE)]
        return frozenset(_TOKEN.findall(" ".join([*paragraphs, self._notes, *pictures]).casefold()))

    def likeness(self, other: "Appearance") -> float:
        """The share of their words that two slides have in common, from 0 to 1."""
        count = len(self.words) + len(other.words)
        return 2 * len(self.words & other.words) / count if count else 0.0

    def is_untouched_copy_of(self, original: "Appearance") -> bool:
        """Whether nothing is found that a person has changed on the slide itself."""
        if self._behaviour != original._behaviour or self._notes.split() != original._notes.split():
            return False
        if len(self._looks) != len(original._looks) or not _same_tints([self._ground], [original._ground]):
            return False
        return all(map(_is_like, self._looks, original._looks))

    @property
    def accent(self) -> str:
        """The first accent colour of its theme, which tells one look from another."""
        return self._scheme.palette["accent1"].lower()

    @cached_property
    def _scheme(self) -> Scheme:
        return Scheme(self.part.slide_layout)

    @cached_property
    def _notes(self) -> str:
        notes = [part.notes_slide.element for part in related(self.part, RELATIONSHIP_TYPE.NOTES_SLIDE)]
        paragraphs = [found for root in notes for found in find_all(root, ".//p:sp[.//p:ph/@type='body']//a:p")]
        return " ".join("".join(find_all(paragraph, "a:r/a:t/text()")) for paragraph in paragraphs)

    @cached_property
    def _behaviour(self) -> tuple[object, ...]:
        links = self.part.rels.values()
        return (
            self._root.get("show") in ("0", "false"),
            {tag_of(effect) if not isinstance(effect, str) else effect for effect in self._find(_TRANSITION_EFFECTS)},
            len(self._find("p:timing//p:cTn[@presetClass]")),
            has(self._root, "p:cSld/p:bg/p:bgPr[a:blipFill or a:gradFill]"),
            sum(len(link.target_part.blob) > 0 for link in links if is_comments(link)),
            {link.target_ref.rstrip("/") for link in links if link.reltype == RELATIONSHIP_TYPE.HYPERLINK},
        )

    @cached_property
    def _ground(self) -> Tint | None:
        return self._tint(find_first(self._root, "p:cSld/p:bg//a:solidFill/*|p:cSld/p:bg/p:bgRef/*"))

    @cached_property
    def _looks(self) -> list[Look]:
        return [self._look(shape) for shape in self._find(_SHAPES)]

    def _find(self, path: str) -> list[Any]:
        return find_all(self._root, path)

    def _look(self, shape: Element) -> Look:
        transform = find_first(shape, "p:spPr/a:xfrm|p:xfrm")
        colours = [find_first(shape, "p:spPr/a:solidFill/*"), find_first(shape, "p:spPr/a:ln/a:solidFill/*")]
        colours += [find_first(cell, "a:tcPr/a:solidFill/*") for cell in find_all(shape, ".//a:tc")]
        content: list[object] = [_hash(part) for part in self._parts(shape, ".//a:blip/@r:embed")]
        for chart in self._parts(shape, ".//*[local-name()='chart']/@r:id"):
            root = getattr(chart, "_element", None)
            content.append(_chart_data(root))
            colours += find_all(root, _SERIES_FILLS)
        box = _box_on_page(transform)
        if box and has(shape, ".//a:tbl"):
            box = box[:3]  # Each program works out a table's height for itself.
        is_line = tag_of(shape) == "cxnSp"
        return Look(
            content,
            # LibreOffice finds its own way for a line that joins two shapes.
            None if is_line and has(shape, ".//a:stCxn") else box,
            self._inherited_box(shape),
            0 if is_line else find_number(transform, "@rot"),
            [self._tint(colour) for colour in colours],
            list(self._letters(shape)),
        )

    def _parts(self, shape: Element, path: str) -> list[Any]:
        links = [self.part.rels.get(link_id) for link_id in find_all(shape, path)]
        return [link.target_part for link in links if link and not link.is_external]

    def _inherited_box(self, shape: Element) -> tuple[float, ...] | None:
        holder = find_first(shape, "*/p:nvPr/p:ph")
        if holder is None:
            return None
        for candidate in find_all(self.part.slide_layout.element, ".//p:ph"):
            if candidate.get("idx", "0") == holder.get("idx", "0"):
                return _box_on_page(find_first(candidate, "../../../p:spPr/a:xfrm"))
        return None

    def _letters(self, shape: Element) -> Iterator[Letter]:
        for run in find_all(shape, _RUNS):
            style = find_first(run, "a:rPr")
            is_link = has(style, "a:hlinkClick")
            styles = (
                is_true(find_first(style, "@b")),
                is_true(find_first(style, "@i")),
                not is_link and has(style, "@u[.!='none']"),
                has(style, "@strike[.!='noStrike']|a:highlight"),
            )
            colour = None if is_link else self._tint(find_first(style, "a:solidFill/*"))
            for character in "".join("".join(find_all(run, "a:t/text()")).split()):
                yield Letter(character, styles, find_number(style, "@sz") or None, colour or self._ink(shape, is_link))

    def _ink(self, shape: Element, is_link: bool) -> Tint | None:
        """The colour that the layout gives a placeholder's text."""
        index = find_first(shape, "*/p:nvPr/p:ph/@idx", default="0")
        if is_link or not has(shape, "*/p:nvPr/p:ph"):
            return None
        for candidate in find_all(self.part.slide_layout.element, ".//p:ph"):
            if candidate.get("idx", "0") == index:
                return self._tint(find_first(candidate, "../../../p:txBody/a:lstStyle/a:lvl1pPr/*/a:solidFill/*"))
        return None

    def _tint(self, colour: Element | None) -> Tint | None:
        if colour is None:
            return None
        written = tuple(value.lower() for value in find_all(colour, "descendant-or-self::*/@val"))
        return Tint(written, self._scheme.paint(colour).rgb)


def _hash(picture: Any) -> str:
    return hashlib.sha256(picture.blob).hexdigest()


def _chart_data(chart: Element | None) -> tuple[object, ...]:
    numbers = [
        value for values in find_all(chart, _CHART_VALUES) for value in find_all(values, ".//*[local-name()='v']")
    ]
    return (
        {tag_of(form) for form in find_all(chart, _CHART_FORMS)},
        sorted(filter(None, (_rounded(number.text or "") for number in numbers))),
        {name.strip() for name in find_all(chart, _CHART_NAMES)} - {""},
    )


def _rounded(text: str) -> str:
    try:
        return f"{float(text):.10g}"
    except ValueError:
        return text.strip()


def _box_on_page(transform: Element | None) -> tuple[float, ...] | None:
    """Left, top, width and height, with the groups that the shape is in applied."""
    if transform is None:
        return None
    starts = [float(find_number(transform, f"a:off/@{axis}")) for axis in "xy"]
    lengths = [float(find_number(transform, f"a:ext/@c{axis}")) for axis in "xy"]
    for group in reversed(find_all(transform, "ancestor::p:grpSp/p:grpSpPr/a:xfrm")):
        for index, axis in enumerate("xy"):
            if inner := find_number(group, f"a:chExt/@c{axis}"):
                scale = find_number(group, f"a:ext/@c{axis}") / inner
                offset = starts[index] - find_number(group, f"a:chOff/@{axis}")
                starts[index] = find_number(group, f"a:off/@{axis}") + offset * scale
                lengths[index] *= scale
    return (*starts, *lengths)


def _is_like(new: Look, old: Look) -> bool:
    turn = (new.angle - old.angle) % _FULL_TURN
    return (
        new.content == old.content
        and min(turn, _FULL_TURN - turn) <= _SAME_ANGLE
        and _same_place(new, old)
        and _same_tints(new.colours, old.colours)
        and len(new.letters) == len(old.letters)
        and all(map(_same_letter, new.letters, old.letters))
    )


def _same_place(new: Look, old: Look) -> bool:
    """A placeholder that still follows its layout has not been moved, even if the layout's has."""
    old_box = old.box or old.inherited_box
    if new.box is None or old_box is None:
        return True
    return all(abs(one - another) <= _SAME_PLACE for one, another in zip(new.box, old_box, strict=False))


def _same_tints(new: Sequence[Tint | None], old: Sequence[Tint | None]) -> bool:
    if len(new) != len(old):
        return False
    return all(
        one.is_like(another) if one and another else one is another for one, another in zip(new, old, strict=True)
    )


def _same_letter(new: Letter, old: Letter) -> bool:
    if (new.character, new.styles) != (old.character, old.styles):
        return False
    if new.size and old.size and abs(new.size - old.size) > _SAME_TYPE_SIZE:
        return False
    return not (new.colour and old.colour) or new.colour.is_like(old.colour)
