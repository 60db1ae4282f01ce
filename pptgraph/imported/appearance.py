"""What a slide shows, read so that it stays the same when PowerPoint or LibreOffice only saves it again."""

import hashlib
import re
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from pptx.opc.constants import RELATIONSHIP_TYPE

from pptgraph.imported.copying import is_comments
from pptgraph.imported.package import related
from pptgraph.imported.traits import Letters, ShownPicture, Tint, Traits, are_same_tints
from pptgraph.rendering.pptx.stamps import stamps_on
from pptgraph.templates.markup import (
    Element,
    find_all,
    find_first,
    find_number,
    has,
    is_true,
    parse_percentage,
    tag_of,
)
from pptgraph.templates.scheme import Scheme

# A word, or one character of a script that has no spaces.
_TOKEN = re.compile(r"[\u2e80-\ud7ff]|[^\W\u2e80-\ud7ff]+")

# Of an equation and its picture, the picture is what both programs keep.
_SHOWN = "not(ancestor::*[local-name()='Choice'][../*[local-name()='Fallback']/*])"
_SHAPES = (
    "p:cSld/p:spTree//*[self::p:sp or self::p:pic or self::p:cxnSp or self::p:graphicFrame or self::p:contentPart]"
    f"[{_SHOWN}][not(*/p:nvPr/p:ph/@type='sldNum')]"
    "[not(self::p:sp and */p:nvPr/p:ph and not(normalize-space(p:txBody)))]"
)
_RUNS = f".//a:r[{_SHOWN}]"
_TRANSITION_EFFECTS = ".//p:transition/*[not(self::p:extLst)]|.//p:transition/@advTm"
_CHART_VALUES = ".//*[local-name()='val' or local-name()='yVal' or local-name()='xVal']//*[local-name()='v']/text()"
_CHART_NAMES = ".//*[local-name()='ser']/*[local-name()='cat' or local-name()='tx']//*[local-name()='v']/text()"
_CHART_FORMS = ".//*[local-name()='plotArea']/*[*[local-name()='ser']]"
_SERIES_FILLS = ".//*[local-name()='barChart' or local-name()='areaChart']/*/*[local-name()='spPr']/a:solidFill/*"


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
        if len(self._traits) != len(original._traits) or not are_same_tints([self._ground], [original._ground]):
            return False
        return all(map(Traits.is_like, self._traits, original._traits))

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
    def _traits(self) -> list[Traits]:
        return [self._traits_of(shape) for shape in self._find(_SHAPES)]

    def _find(self, path: str) -> list[Any]:
        return find_all(self._root, path)

    def _traits_of(self, shape: Element) -> Traits:
        transform = find_first(shape, "p:spPr/a:xfrm|p:xfrm")
        line_colour = find_first(shape, "p:spPr/a:ln/a:solidFill/*")
        colours = [find_first(shape, "p:spPr/a:solidFill/*"), line_colour]
        colours += [find_first(cell, "a:tcPr/a:solidFill/*") for cell in find_all(shape, ".//a:tc")]
        charts = [getattr(part, "_element", None) for part in self._parts(shape, ".//*[local-name()='chart']/@r:id")]
        colours += [colour for chart in charts for colour in find_all(chart, _SERIES_FILLS)]
        box = _box_on_page(transform)
        if box and has(shape, ".//a:tbl"):
            box = box[:3]  # Each program works out a table's height for itself.
        is_line = tag_of(shape) == "cxnSp"
        inherited = self._layout_placeholder(shape)
        runs = [(run, "".join(find_first(run, "a:t/text()", "").split())) for run in find_all(shape, _RUNS)]
        return Traits(
            text="".join(text for _, text in runs),
            letters=[letters for run, text in runs for letters in [self._letters(run, inherited)] * len(text)],
            chart=[_chart_data(chart) for chart in charts],
            pictures=list(self._pictures(shape)),
            # LibreOffice finds its own way for a line that joins two shapes.
            box=None if is_line and has(shape, ".//a:stCxn") else box,
            inherited_box=_box_on_page(find_first(inherited, "p:spPr/a:xfrm")),
            angle=0 if is_line else find_number(transform, "@rot"),
            preset="" if is_line else find_first(shape, "p:spPr/a:prstGeom/@prst", ""),
            line_width=0 if line_colour is None else find_number(shape, "p:spPr/a:ln/@w"),
            colours=[self._tint(colour) for colour in colours],
        )

    def _pictures(self, shape: Element) -> Iterator[ShownPicture]:
        for picture in find_all(shape, ".//a:blip"):
            crop = tuple(parse_percentage(find_first(picture, f"../a:srcRect/@{side}", "0")) for side in "ltrb")
            for part in self._parts(picture, "@r:embed"):
                yield ShownPicture(part.blob, crop)

    def _parts(self, shape: Element, path: str) -> list[Any]:
        links = [self.part.rels.get(link_id) for link_id in find_all(shape, path)]
        return [link.target_part for link in links if link and not link.is_external]

    def _layout_placeholder(self, shape: Element) -> Element | None:
        for holder in find_all(shape, "*/p:nvPr/p:ph"):
            for candidate in find_all(self.part.slide_layout.element, ".//p:ph"):
                if candidate.get("idx", "0") == holder.get("idx", "0"):
                    return find_first(candidate, "../../..")
        return None

    def _letters(self, run: Element, inherited: Element | None) -> Letters:
        """LibreOffice underlines a link, and colours it as it likes."""
        style = find_first(run, "a:rPr")
        is_link = has(style, "a:hlinkClick")
        styles = (
            is_true(find_first(style, "@b")),
            is_true(find_first(style, "@i")),
            not is_link and has(style, "@u[.!='none']"),
            has(style, "@strike[.!='noStrike']|a:highlight"),
            has(run, "../a:pPr[@algn='ctr']"),
            has(run, "../a:pPr[@algn='r'][not(@rtl='1')]"),
        )
        inherited_colour = find_first(inherited, "p:txBody/a:lstStyle/a:lvl1pPr/a:defRPr/a:solidFill/*")
        colour = None if is_link else self._tint(find_first(style, "a:solidFill/*", inherited_colour))
        typeface = find_first(style, "a:latin/@typeface")
        typefaces = [typeface, self._scheme.font("minor", typeface, None).latin] if typeface else []
        return Letters(styles, find_number(style, "@sz") or None, colour, frozenset(typefaces))

    def _tint(self, colour: Element | None) -> Tint | None:
        if colour is None:
            return None
        written = tuple(value.lower() for value in find_all(colour, "descendant-or-self::*/@val"))
        return Tint(written, self._scheme.paint(colour).rgb)


def _hash(picture: Any) -> str:
    return hashlib.sha256(picture.blob).hexdigest()


def _chart_data(chart: Element | None) -> tuple[object, ...]:
    numbers = find_all(chart, _CHART_VALUES)
    return (
        {tag_of(form) for form in find_all(chart, _CHART_FORMS)},
        sorted(filter(None, (_rounded(number) for number in numbers))),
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
