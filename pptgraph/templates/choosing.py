"""Which layout serves which role, judged by placeholders, geometry and artwork. Names count for nothing."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

from pptgraph.templates.painting import Painting
from pptgraph.templates.placeholders import FOOTERS, TEXTS, TITLES, Placeholder, box_of, placeholders_of
from pptgraph.templates.scheme import Rgba, Scheme, find, first
from pptgraph.templates.space import Space
from pptgraph.themes.geometry import Box

_NEAR, _MOST_COMPARED = 0.45, 12


class Layout:
    def __init__(self, source: Any, number: int, page: Box, scale: float) -> None:
        self.source, self.number, self.page, self.scale = source, number, page, scale
        self.name, self.type = str(source.name), str(source.element.get("type"))
        self.placeholders = [own for own in placeholders_of(source, scale) if min(own.box.within(page)[2:]) > 0]
        self.texts = sorted(
            (own for own in self.placeholders if own.type in TEXTS and own.is_upright), key=lambda own: own.box.y
        )

    @cached_property
    def scheme(self) -> Scheme:
        return Scheme(self.source)

    @cached_property
    def painting(self) -> Painting:
        painting = Painting(self.source, self.scheme, self.page, self.scale)
        for box, colour in self.panels:
            painting.cover(box, colour)
        return painting

    @cached_property
    def panels(self) -> list[tuple[Box, Rgba]]:
        """A placeholder's own fill, such as a band behind the title, is part of the artwork."""
        fills = ((own, first(own.fill, "self::a:solidFill/*|.//a:gs/*")) for own in (self.title, self.body) if own)
        return [(own.outer, self.scheme.rgba(colour)) for own, colour in fills if colour is not None]

    @cached_property
    def space(self) -> Space:
        return Space(self.painting)

    @cached_property
    def art(self) -> object:
        """Equal for layouts that look alike."""
        element = self.source.element
        own = find(
            element,
            "p:cSld/p:bg//@*|p:clrMapOvr/*/@*|p:cSld/p:spTree/*[not(.//p:ph)]//a:xfrm/*/@*",
        )
        return (
            id(self.master),
            element.get("showMasterSp") in ("0", "false"),
            [str(value) for value in own if value != "0"],
        )

    def share(self, placeholder: Placeholder) -> float:
        return placeholder.box.w * placeholder.box.h / (self.page.w * self.page.h)

    @cached_property
    def title(self) -> Placeholder | None:
        """Where there is no title placeholder, the topmost line of text stands in."""
        lines = [own for own in self.texts if own.box.h < 0.27 * self.page.h and own.box.w > 0.3 * self.page.w]
        return next(iter([own for own in self.texts if own.type in TITLES] or lines), None)

    @cached_property
    def body(self) -> Placeholder | None:
        return max((own for own in self.texts if own is not self.title), key=self.share, default=None)

    @property
    def others(self) -> int:
        return sum(
            own.type not in FOOTERS and own is not self.title and own is not self.body for own in self.placeholders
        )

    @property
    def is_display(self) -> bool:
        """Whether its title stands in the page's middle rather than over content."""
        return bool(self.title and self.title.box.middle > 0.28 * self.page.h and not self.has_side_title)

    @property
    def has_side_title(self) -> bool:
        """Whether its title has a column of its own, beside the content."""
        if not (self.title and self.body and self.has_large_body):
            return False
        title, body = self.title.box, self.body.box
        return (title.right <= body.x or body.right <= title.x) and body.y < title.middle < body.bottom

    @property
    def master(self) -> object:
        return self.source.slide_master.part

    @property
    def has_large_body(self) -> bool:
        return bool(self.body and self.body.type != "subTitle" and self.share(self.body) > 0.28)


def _for_content(layout: Layout, used: float) -> float:
    title, body = layout.title, layout.body
    masters = first(layout.source.slide_master.element, ".//p:sp[.//p:ph/@type='title']/p:spPr/a:xfrm")
    as_its_master = bool(title and masters is not None and abs(box_of(masters, layout.scale).y - title.box.y) < 12)
    score = 2 * bool(title and not layout.is_display) + 0.3 * as_its_master + 0.6 * used + 0.5 * (layout.type == "obj")
    if body:
        score += 1 + layout.share(body) if layout.has_large_body else -0.5
    return score - 0.6 * layout.others - 2 * layout.is_display


def _roomiest(layouts: Sequence[Layout], scores: list[float], opening: Layout | None) -> list[float]:
    """Some files have a master for each design, all with the same placeholders. Content needs the calmest."""
    near = sorted(
        (own for own in layouts if scores[own.number] > max(scores) - _NEAR), key=lambda own: scores[own.number]
    )
    if len(best := list({own.master: own for own in near}.values())[-_MOST_COMPARED:]) < 2:
        return scores
    scores = list(scores)
    for own in best:
        calm = own.space.calm_share(own.page.less(40, 0.22 * own.page.h, 40, 50))
        scores[own.number] += 1 + 2 * calm - 0.6 * bool(opening and own.master is opening.master)
    return scores


def _for_display(layout: Layout, content: Layout) -> float:
    score = 3 * layout.is_display + 1.5 * (layout.art != content.art) + bool(layout.title) + 0.5 * bool(layout.body)
    return score - 3 * layout.has_large_body - 1.2 * layout.others


def _for_cover(layout: Layout, content: Layout, opening: Layout | None) -> float:
    types = {own.type for own in layout.texts}
    score = _for_display(layout, content) + 3 * ("ctrTitle" in types) + 1.5 * ("subTitle" in types)
    score += (layout is opening) + 2 * bool(opening and layout.master is opening.master is not content.master)
    return score + 2 * (layout.type == "title") - 2 * (layout.type == "secHead") + 1 / (layout.number + 1)


def chosen(layouts: Sequence[Layout], used: Sequence[int], wishes: Mapping[str, int]) -> dict[str, int]:
    """The layouts' numbers by role. `used` holds the layout of each sample slide, in order."""

    def pick(role: str, scores: Sequence[float]) -> Layout:
        return layouts[wishes.get(role, scores.index(max(scores)))]

    opening = layouts[used[0]] if used else None
    suited = [_for_content(own, used.count(own.number) / max(1, len(used))) for own in layouts]
    content = pick("content", _roomiest(layouts, suited, opening))
    cover = pick("cover", [_for_cover(own, content, opening) for own in layouts])
    spare = [
        own is not cover and (own.is_display or own.type == "secHead") and own.others < 2 and not own.has_large_body
        for own in layouts
    ]
    section = pick(
        "section",
        [
            _for_display(own, content) + 7 * (own.type == "secHead") - 2 * (own.art == cover.art)
            if free
            else 2
            if own is cover
            else -99
            for own, free in zip(layouts, spare, strict=True)
        ],
    )
    # The closing slide has rows of text, so a layout of its own must leave room under the title.
    endings = [
        own.number
        for own in layouts[max(cover.number, section.number, content.number) + 1 :]
        if own.title
        and own.title.box.bottom < 0.3 * own.page.h
        and not own.others
        and own.art == cover.art != content.art
    ]
    closing = wishes.get("closing", endings[-1] if endings else content.number)
    return {"cover": cover.number, "section": section.number, "content": content.number, "closing": closing}
