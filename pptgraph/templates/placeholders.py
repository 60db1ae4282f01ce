"""A layout's placeholders, with all that they inherit from its master."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, cast

from pptgraph.templates.scheme import find, first
from pptgraph.themes.geometry import Box
from pptgraph.themes.model import Align, Anchor

TITLES = ("title", "ctrTitle")
TEXTS = (*TITLES, "subTitle", "body", "obj")
FOOTERS = ("dt", "ftr", "sldNum")
_EMU_PER_POINT = 12700
_INSETS = {"lIns": 91440, "tIns": 45720, "rIns": 91440, "bIns": 45720}


@dataclass(frozen=True)
class Placeholder:
    """Boxes are in design points. `chain` holds its shape and then its master's."""

    type: str
    index: int
    outer: Box
    chain: list[Any]
    style: Any
    scale: float

    def level(self, path: str) -> Any:
        """A property of its first level of text."""
        own = (first(shape, f"p:txBody/a:lstStyle/a:lvl1pPr/{path}") for shape in self.chain)
        return next((value for value in (*own, first(self.style, f"a:lvl1pPr/{path}")) if value is not None), None)

    def body(self, name: str) -> str | None:
        return next((str(value) for shape in self.chain for value in find(shape, f"p:txBody/a:bodyPr/@{name}")), None)

    @cached_property
    def box(self) -> Box:
        """The room for its text."""
        return self.outer.less(*(int(self.body(name) or usual) * self.scale for name, usual in _INSETS.items()))

    @property
    def fill(self) -> Any:
        return next(
            (own for shape in self.chain for own in find(shape, "p:spPr/*[contains(local-name(), 'Fill')]")), None
        )

    @property
    def size(self) -> float:
        return int(self.level("a:defRPr/@sz") or 1800) / 100 * _EMU_PER_POINT * self.scale

    @property
    def align(self) -> Align:
        return cast(Align, own if (own := self.level("@algn")) in ("ctr", "r") else "l")

    @property
    def anchor(self) -> Anchor:
        return cast(Anchor, own if (own := self.body("anchor")) in ("ctr", "b") else "t")

    @property
    def is_upright(self) -> bool:
        turned = any(int(own) for shape in self.chain[:1] for own in find(shape, "p:spPr/a:xfrm/@rot"))
        return self.body("vert") in (None, "horz") and not turned


def box_of(transform: Any, scale: float) -> Box:
    values = (first(transform, path) for path in ("a:off/@x", "a:off/@y", "a:ext/@cx", "a:ext/@cy"))
    return Box(*(int(own or 0) * scale for own in values))


def _type_of(shape: Any) -> str:
    return str(first(shape, "*/p:nvPr/p:ph/@type") or "obj")


def placeholders_of(layout: Any, scale: float) -> list[Placeholder]:
    """`scale` is design points in one EMU. Not python-pptx's own, which is misled where placeholders have no index."""
    master, found = layout.slide_master.element, []
    for shape in find(layout.element, "p:cSld/p:spTree/p:sp[p:nvSpPr/p:nvPr/p:ph]"):
        kind = _type_of(shape)
        base = "title" if kind in TITLES else kind if kind in FOOTERS else "body"
        chain = [shape, *(own for own in find(master, "p:cSld/p:spTree/p:sp[.//p:ph]") if _type_of(own) == base)][:2]
        if transforms := [own for link in chain for own in find(link, "p:spPr/a:xfrm")]:
            style = first(master, f"p:txStyles/p:{'other' if kind in FOOTERS else base}Style")
            index = int(first(shape, "*/p:nvPr/p:ph/@idx") or 0)
            found.append(Placeholder(kind, index, box_of(transforms[0], scale), chain, style, scale))
    return found
