"""A template's layout as a frame: room that is clear of its artwork, and colours that read there."""

import io
from dataclasses import replace
from typing import NamedTuple

from pptgraph.templates.choosing import Layout
from pptgraph.templates.placeholders import FOOTERS, TITLES, Placeholder
from pptgraph.templates.scheme import find
from pptgraph.themes.colour import (
    INK,
    LARGE_CONTRAST,
    PAPER,
    TEXT_CONTRAST,
    Colour,
    Rgb,
    contrast,
    hex_of,
    luminance,
    readable,
)
from pptgraph.themes.geometry import Box, Look
from pptgraph.themes.model import TITLE_FLOOR, Frame, Inks, Ornament, Slot, SlotName

_MARGIN, _SOURCE_HEIGHT, _TITLE_HEIGHT = 40, 16, 56
_LEAST_AREA, _LEAST_TITLE = (440, 220), (260, 24)
# The titles of content slides are sentences, whatever size the template gives to a word or two.
_LARGEST_TITLE, _LARGEST_DISPLAY = 30, 54
_VEIL_OPACITY = 0.88
_EASY_CONTRAST = 6
_LINES_HEIGHT = 84


class _Panel(NamedTuple):
    look: Look
    grounds: list[Rgb]


class Framer:
    """Builds one frame. `palette` is that of the content layout, which the theme's colours refer to."""

    def __init__(self, layout: Layout, palette: dict[str, str], accent: Colour) -> None:
        self._accent = accent
        self._layout, self._page, self._space = layout, layout.page, layout.space
        self._own, self._shared = layout.scheme.palette, layout.scheme.palette == palette
        self._veils = [
            Ornament(box, Look(self._portable(layout.scheme.nearest(fill[:3]).faded(fill[3]))))
            for box, fill in layout.panels
        ]
        self._shared_panel: _Panel | None = None
        self._footers = [own.box for own in layout.placeholders if own.type in FOOTERS and self._shows(own)]

    def _shows(self, footer: Placeholder) -> bool:
        return footer.type == "sldNum" or (
            footer.type == "ftr" and bool(find(footer.chain[0], "p:txBody[normalize-space()]"))
        )

    def _portable(self, colour: Colour) -> Colour:
        """Under another master or colour map, a slot's name would mean another colour."""
        return colour if self._shared else Colour(f"#{hex_of(colour.rgb(self._own))}", opacity=colour.opacity)

    def _colour_of(self, placeholder: Placeholder | None, grounds: list[Rgb], ratio: float) -> Colour:
        """Its own colour, or a shade of that; for a grey that cannot be read, the theme's lightest or darkest."""
        element = placeholder.level("a:defRPr/a:solidFill/*") if placeholder else None
        own = INK if element is None else self._layout.scheme.nearest(self._layout.scheme.rgba(element)[:3])
        rgb = own.rgb(self._own)
        least, is_grey = min(contrast(rgb, ground) for ground in grounds), max(rgb) - min(rgb) < 0.1
        # Black on a middle blue has the contrast by the numbers, and is still harder to read than white.
        if is_grey and least < _EASY_CONTRAST and min(contrast((1, 1, 1), ground) for ground in grounds) >= ratio:
            own = own if luminance(rgb) > 0.5 else max((PAPER, INK), key=lambda text: luminance(text.rgb(self._own)))
        elif is_grey and least < ratio:
            own = max((PAPER, INK), key=lambda text: contrast(text.rgb(self._own), grounds[0]))
        return readable(own, self._own, grounds, ratio)

    def _panel_for(self, box: Box, ratio: float) -> _Panel | None:
        """None where one text colour reads on all that is under the box."""
        grounds = self._space.grounds(box)
        if (
            any(min(contrast((own, own, own), ground) for ground in grounds) >= ratio for own in (0.08, 1))
            and contrast(*grounds[1:]) < 2.5
        ):
            return None
        is_light = luminance(grounds[0]) > 0.25
        panel = sorted((PAPER, INK), key=lambda own: luminance(own.rgb(self._own)))[is_light]
        panel = readable(panel, self._own, [(0, 0, 0) if is_light else (1, 1, 1)], 12)
        red, green, blue = (
            part * _VEIL_OPACITY + (1 - _VEIL_OPACITY) * (not is_light) for part in panel.rgb(self._own)
        )
        return _Panel(Look(self._portable(panel.faded(_VEIL_OPACITY))), [panel.rgb(self._own), (red, green, blue)])

    def _grounds(self, box: Box, ratio: float) -> list[Rgb]:
        """The colours under the box, or those of the panel that it needs."""
        if self._shared_panel:
            return list(self._shared_panel.grounds)
        if panel := self._panel_for(box, ratio):
            self._veils.append(Ornament(box.less(-10, -4, -10, -4).within(self._page), panel.look))
        return panel.grounds if panel else self._space.grounds(box)

    def _inks(self, box: Box, text: Placeholder | None) -> Inks:
        grounds = self._grounds(box, TEXT_CONTRAST)
        # A faint pattern counts as the paper that it is printed on.
        patterned = contrast(grounds[1], grounds[-1]) > 1.1 and contrast(PAPER.rgb(self._own), grounds[0]) < 1.35
        ground = PAPER if patterned else self._layout.scheme.nearest(grounds[0], 0.04)
        grounds += [card_fill(ground, self._own).rgb(self._own)]
        ink, away = self._colour_of(text, grounds, TEXT_CONTRAST), 1 if luminance(grounds[0]) > 0.25 else -1
        muted = (
            readable(ink.shaded(0.3 if away > 0 else -0.15), self._own, grounds, TEXT_CONTRAST)
            if not ink.brightness
            else ink
        )
        accent = readable(self._accent, self._own, grounds, LARGE_CONTRAST)
        return Inks(*map(self._portable, (ground, ink, muted, accent, ground.shaded(ground.brightness - 0.2 * away))))

    def _title(self, styled: Placeholder | None, box: Box, size: float) -> Slot:
        own = self._layout.title
        colour = self._portable(self._colour_of(styled, self._grounds(box, LARGE_CONTRAST), LARGE_CONTRAST))
        slot = Slot(
            own.type if own else "title", own.index if own else 0, box, round(size), colour, not styled, inherited=False
        )
        if styled:
            bold, capitals = (
                styled.level("a:defRPr/@b") in ("1", "true"),
                styled.level("a:defRPr/@cap") in ("all", "small"),
            )
            slot = replace(slot, bold=bold, capitals=capitals, align=styled.align, anchor=styled.anchor)
        cramped = slot.capitals or box.h < _TITLE_HEIGHT or box.w < 700
        return replace(slot, floor=18 if cramped else TITLE_FLOOR, lines=6 if self._layout.has_side_title else 2)

    def _clear(self, box: Box, least: tuple[float, float], margin: float, *also: Box) -> Box | None:
        inside = box.within(self._page.less(12, 6, 12, 6))
        found = self._space.clear(inside, margin, [*self._footers, *also], least[1])
        return (
            found if found and found.w >= min(least[0], inside.w - 6) and found.h >= min(least[1], inside.h) else None
        )

    def _frame(self, inks: Inks, slots: dict[SlotName, Slot], area: Box) -> Frame:
        self._layout.painting.picture.save(file := io.BytesIO(), "JPEG", quality=80)
        return Frame(self._layout.name, inks, slots, area, (), self._layout.number, file.getvalue(), tuple(self._veils))

    def content(self) -> Frame:
        layout, page, title = self._layout, self._page, self._layout.title
        usual = Box(_MARGIN, 28, page.w - 2 * _MARGIN, 72)
        title = title if title and (title.box.y < 0.4 * page.h or layout.has_side_title) else None
        head = title.box.first(h=max(title.box.h, _TITLE_HEIGHT)) if title else usual
        head = (
            self._clear(head, _LEAST_TITLE, 2)
            or self._clear(page.less(_MARGIN, 12, _MARGIN, 0.7 * page.h), _LEAST_TITLE, 6)
            or usual
        )
        body = layout.body.box if layout.body and layout.has_large_body else head
        if title and title.anchor == "t" and not layout.has_side_title:
            head = head.first(h=min(head.h, 76))
        left, top = max(24, min(body.x, 0.3 * page.w)), max(head.bottom + 12, min(body.y - 16, head.bottom + 40))
        right = page.w - max(24, min(page.w - body.right, left, 0.1 * page.w))
        wanted = Box(left, top, right - left, page.h - 26 - top)
        if layout.has_side_title:
            wanted = body.within(page.less(24, 24, 24, 26))
        if wanted.w < _LEAST_AREA[0] or wanted.h < _LEAST_AREA[1]:
            head, wanted = usual, Box(_MARGIN, usual.bottom + 12, usual.w, page.h - usual.bottom - 38)
        room = self._clear(wanted, _LEAST_AREA, 10) or wanted
        inks = self._inks(room, layout.body)
        slots: dict[SlotName, Slot] = {
            "title": self._title(title, head, min(_LARGEST_TITLE, max(TITLE_FLOOR, title.size if title else 28))),
            "source": Slot("", 0, room.last(h=_SOURCE_HEIGHT), 10, inks.muted, anchor="b", inherited=False),
        }
        if layout.body and layout.has_large_body:
            slots["body"] = Slot(layout.body.type, layout.body.index, layout.body.box, colour=inks.ink, inherited=False)
        if number := next((own for own in layout.placeholders if own.type == "sldNum"), None):
            slots["number"] = Slot(number.type, number.index, number.box, number.size, align=number.align)
        elif not any(
            find(own.element, ".//a:fld[@type='slidenum'][not(ancestor::p:sp[.//p:ph])]")
            for own in (layout.source, layout.source.slide_master)
        ):
            slots["source"] = replace(slots["source"], box=slots["source"].box.less(right=44))
            slots["number"] = replace(slots["source"], box=room.last(w=40, h=_SOURCE_HEIGHT))
        return self._frame(inks, slots, room.less(bottom=_SOURCE_HEIGHT + 4))

    def _room_for_a_title(self) -> Box:
        """The content's area; or, if there is artwork in it, a smaller place that has none."""
        area = Framer(self._layout, self._own, self._accent).content().area
        if self._space.calm_share(area) > 0.9:
            return area
        small = self._space.clear(self._page.less(*[_MARGIN] * 4), 10, self._footers, _LEAST_AREA[1] * 0.8, enough=0.16)
        return small if small and small.w > _LEAST_TITLE[0] else area

    def display(self) -> Frame:
        """A cover or section. On a layout that is made for content, the title moves to the middle."""
        layout, page, styled, under = self._layout, self._page, self._layout.title, self._layout.body
        if (
            styled
            and under
            and under.box.bottom <= styled.box.y + 4
            and (under.size >= styled.size or layout.panels)
            and styled.type in TITLES
        ):
            # A band or larger text above the title's placeholder is what the designer meant as the title.
            styled, under = under, styled
        head = (
            self._clear(styled.box, _LEAST_TITLE, 2)
            if styled and (layout.is_display or layout.type == "secHead")
            else None
        )
        if styled and head:
            size, anchor = min(_LARGEST_DISPLAY, max(32, styled.size)), styled.anchor
            below = Box(head.x, head.bottom + 10, head.w, min(110, page.h - 30 - head.bottom - 10))
            wanted = under.box.first(h=max(under.box.h, _LINES_HEIGHT)) if under else below
            lines = self._clear(wanted, (200, 36), 2, head) or self._clear(below, (200, 36), 2, head)
            lines = lines or (below if below.h >= 36 else Box(head.x, head.y - 70, head.w, 60).within(page))
        else:
            room = self._room_for_a_title()
            head, lines = room.first(h=room.h * 0.5), room.last(h=room.h * 0.46)
            size, anchor, under = 44, "b", None
        if self._panel_for(lines, TEXT_CONTRAST):
            lines = lines.first(h=min(lines.h, _LINES_HEIGHT))
        self._shared_panel = self._panel_for(head, LARGE_CONTRAST) or self._panel_for(lines, TEXT_CONTRAST)
        title = replace(self._title(styled, head, size), anchor=anchor)
        inks, own = self._inks(lines, under), layout.body
        subtitle = Slot(
            own.type if own else "", own.index if own else 0, lines, 20, inks.muted, align=title.align, inherited=False
        )
        slots: dict[SlotName, Slot] = {
            "title": title,
            "subtitle": replace(subtitle, align=under.align) if under else subtitle,
        }
        return replace(self._frame(inks, slots, lines), panel=self._shared_panel.look if self._shared_panel else None)


def card_fill(ground: Colour, palette: dict[str, str]) -> Colour:
    return ground.shaded(
        max(-1, min(1, ground.brightness + (-0.05 if luminance(ground.rgb(palette)) > 0.25 else 0.08)))
    )
