"""The pictures on a slide: describing one, getting its bytes, and putting another in its place."""

import io
from copy import deepcopy

from pptgraph.deck.imported import ImportedPicture
from pptgraph.imported.elements import every, first, inherited, made, number, qualified, related, remove
from pptgraph.imported.shapes import TRANSFORM, Shape, Sheet
from pptgraph.parts import Picture
from pptgraph.pictures import from_data_uri, normalize_picture, open_picture

FILL = "p:blipFill | p:spPr/a:blipFill"
_WHOLE = 100_000


def read_picture(sheet: Sheet, shape: Shape) -> ImportedPicture:
    return ImportedPicture(
        address=shape.address,
        alt=str(first(shape.element, "*/p:cNvPr/@descr", "")),
        width=round(shape.upright.w),
        height=round(shape.upright.h),
        share=round(shape.placement.bounds.intersection(sheet.page).area / sheet.page.area, 3),
    )


def stored_bytes(sheet: Sheet, shape: Shape) -> bytes:
    """The picture's file. It is empty if the slide only links to it."""
    part = related(sheet.slide.part, first(first(shape.element, FILL), "a:blip/@r:embed"))
    return part.blob if part else b""


def replace_picture(sheet: Sheet, shape: Shape, picture: Picture) -> None:
    """The new picture fills the old one's frame, or stands within it if it must be whole. It is a `data:` URI."""
    data = normalize_picture(from_data_uri(picture.file))
    width, height = open_picture(data).size
    fill = first(shape.element, FILL)
    old_ids = set(every(fill, ".//@r:embed | .//@r:link"))
    _, image_id = sheet.slide.part.get_or_add_image_part(io.BytesIO(data))
    blip = made("a:blip")
    blip.set(qualified("r:embed"), image_id)

    frame = shape.upright.with_thickness()
    widening = (width / height) / (frame.w / frame.h)
    shares = (min(1, 1 / widening), min(1, widening))
    side, top = (0, 0) if picture.whole else (round((1 - share) / 2 * _WHOLE) for share in shares)
    fill[:] = [blip, made("a:srcRect", l=side, t=top, r=side, b=top), made("a:stretch", made("a:fillRect"))]
    if picture.whole:
        _narrow_frame(shape, width_share=shares[1], height_share=shares[0])
    for old_id in old_ids - set(every(sheet.slide.element, ".//@r:*")):
        if old_id in sheet.slide.part.rels:
            sheet.slide.part.rels.pop(old_id)


def _narrow_frame(shape: Shape, width_share: float, height_share: float) -> None:
    transform = deepcopy(inherited(shape.lineage, TRANSFORM))
    offset, extent = first(transform, "a:off"), first(transform, "a:ext")
    if offset is None or extent is None:
        return
    for start, length, share in (("x", "cx", width_share), ("y", "cy", height_share)):
        old_length = number(extent.get(length))
        offset.set(start, str(round(number(offset.get(start)) + old_length * (1 - share) / 2)))
        extent.set(length, str(round(old_length * share)))
    properties = first(shape.element, "p:spPr")
    remove(properties, "a:xfrm")
    properties.insert(0, transform)
