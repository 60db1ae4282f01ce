"""The slide layouts that every built-in theme has, for a page of any width."""

from collections.abc import Callable

from pptgraph.themes.art import Art
from pptgraph.themes.geometry import Box, Look
from pptgraph.themes.model import Frame, Inks, Ornament, Role, Slot, SlotName

MARGIN = 56
Slots = dict[SlotName, Slot]


def build_frames(
    page: Box, plain: Inks, display: Inks, motif: Callable[[Box], Art], trim: Callable[[Box], Art], bold: bool
) -> dict[Role, Frame]:
    """`plain` inks are for content slides; `display` inks for the cover, sections and closing."""
    inner = page.less(left=MARGIN, right=MARGIN)
    area = inner.less(top=126, bottom=50)
    zone = page.last(w=page.w * 0.32)
    words = Box(MARGIN + 8, 0, zone.x - MARGIN - 44, page.h)
    picture = area.last(w=area.w * 0.47)
    side = page.first(w=page.w * 0.3)
    listing = page.less(side.w + 48, 56, MARGIN, 56)

    def title(box: Box, size: float, inks: Inks, **more: object) -> Slot:
        return Slot("title", 0, box, size, inks.ink, bold, **more)  # type: ignore[arg-type]

    def kicker(box: Box, size: float, inks: Inks) -> Slot:
        return Slot("body", 13, box, size, inks.accent, bold=True, anchor="b")

    def source(box: Box, inks: Inks) -> Slot:
        return Slot("body", 14, Box(box.x, 497, box.w, 26), 10, inks.muted, anchor="ctr")

    def strip(top: float, height: float, of: Box = words) -> Box:
        return Box(of.x, top, of.w, height)

    number = Slot("sldNum", 12, Box(inner.right - 44, 497, 44, 26), 10, plain.muted, align="r", anchor="ctr")
    head: Slots = {
        "title": title(strip(50, 70, inner), 28, plain),
        "kicker": kicker(strip(28, 20, inner), 12, plain),
        "source": source(inner.less(right=56), plain),
        "number": number,
    }
    cover: Slots = {
        "title": Slot("ctrTitle", 0, strip(130, 180), 46, display.ink, bold, anchor="b"),
        "kicker": kicker(strip(96, 26), 16, display),
        "subtitle": Slot("subTitle", 1, strip(326, 120), 20, display.muted),
        "source": source(words, display),
    }
    section: Slots = {
        "title": title(strip(230, 100), 40, display),
        "kicker": kicker(strip(130, 92), 64, display),
        "subtitle": Slot("body", 1, strip(340, 110), 20, display.muted),
        "source": source(words, display),
    }
    closing: Slots = {
        "title": title(strip(76, 88), 34, display),
        "kicker": kicker(strip(48, 22), 14, display),
        "source": source(words, display),
    }
    agenda: Slots = {
        "title": title(side.less(MARGIN - 8, 150, 24, 150), 40, display, anchor="ctr"),
        "source": source(listing.less(right=56), plain),
        "number": number,
    }
    full: Slots = {
        "picture": Slot("pic", 15, page.first(h=372)),
        "title": title(strip(390, 42, inner), 30, display),
        "subtitle": Slot("body", 1, strip(436, 58, inner), 18, display.muted),
        "source": source(inner, display),
    }
    beside: Slots = {
        "body": Slot("body", 1, area.less(right=picture.w + 32), anchor="ctr"),
        "picture": Slot("pic", 15, picture),
    }
    art, edge = tuple(motif(zone)), tuple(trim(page))
    panel = (Ornament(side, Look(display.ground)), Ornament(Box(side.right - 4, 0, 4, page.h), Look(display.accent)))
    return {
        "cover": Frame("Title Slide", display, cover, words.less(top=56, bottom=56), art),
        "text": Frame("Title and Content", plain, {**head, "body": Slot("body", 1, area)}, area, edge),
        "content": Frame("Title Only", plain, head, area, edge),
        "agenda": Frame("Agenda", plain, agenda, listing, panel),
        "section": Frame("Section Header", display, section, words.less(top=56, bottom=56), art),
        "picture": Frame("Picture with Text", plain, {**head, **beside}, area, edge),
        "full_picture": Frame("Full Picture", display, full, strip(380, 116, inner)),
        "closing": Frame("Closing", display, closing, strip(176, 314), art),
    }
