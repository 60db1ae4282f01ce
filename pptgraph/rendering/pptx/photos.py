"""A placed photo as a picture that is cropped or fitted to its box, and never stretched."""

import io
from xml.sax.saxutils import quoteattr

from pptgraph.layout.placed import Insets, Photo
from pptgraph.pictures import from_data_uri
from pptgraph.rendering.conventions import is_shown_whole, relative_aspect
from pptgraph.rendering.pptx.drawing import NAMESPACES, Drawing, percentage
from pptgraph.rendering.pptx.geometry import geometry_xml
from pptgraph.rendering.pptx.shapes import placeholder_xml
from pptgraph.themes.geometry import Box
from pptgraph.themes.model import Slot


def photo_xml(drawing: Drawing, shape_id: int, photo: Photo, slot: Slot | None, slide_title: str) -> str:
    """Add the photo's image to the package, and return the shape that shows it.

    With a slot the shape is that placeholder. A picture that has no alternative text gets the slide's title.
    """
    image_file = io.BytesIO(from_data_uri(photo.picture.file))
    image_part, relationship_id = drawing.part.get_or_add_image_part(image_file)
    image_size = image_part.image.size

    aspect = relative_aspect(photo, image_size)
    if is_shown_whole(photo, image_size):
        box = _fitted_box(photo.box, aspect)
        crop = Insets()
    else:
        box = photo.box
        crop = _centred_crop(aspect)

    left, top, right, bottom = map(percentage, crop)
    description = photo.picture.alt or slide_title
    return f"""
        <p:pic {NAMESPACES}>
          <p:nvPicPr>
            <p:cNvPr id="{shape_id}" name="Picture" descr={quoteattr(description)}/>
            <p:cNvPicPr><a:picLocks noChangeAspect="1"/></p:cNvPicPr>
            <p:nvPr>{placeholder_xml(slot)}</p:nvPr>
          </p:nvPicPr>
          <p:blipFill>
            <a:blip r:embed="{relationship_id}"/>
            <a:srcRect l="{left}" t="{top}" r="{right}" b="{bottom}"/>
            <a:stretch><a:fillRect/></a:stretch>
          </p:blipFill>
          <p:spPr>{drawing.transform_xml(box)}{geometry_xml(photo.look, box)}</p:spPr>
        </p:pic>"""


def _centred_crop(aspect: float) -> Insets:
    """Return the share to cut from each edge of an image with this relative aspect, so that the rest fills its box."""
    if aspect > 1:
        share = (1 - 1 / aspect) / 2
        return Insets(left=share, right=share)
    share = (1 - aspect) / 2
    return Insets(top=share, bottom=share)


def _fitted_box(box: Box, aspect: float) -> Box:
    """Return the largest centred part of the box that has the proportions of an image with this relative aspect."""
    if aspect > 1:
        margin = (1 - 1 / aspect) / 2 * box.h
        return box.inset(top=margin, bottom=margin)
    margin = (1 - aspect) / 2 * box.w
    return box.inset(left=margin, right=margin)
