"""Rules for text and photos that both writers follow, so that a preview looks like the file."""

from pptgraph.layout.placed import MIN_SHOWN, Photo
from pptgraph.themes.colour import TEXT_CONTRAST, Colour, contrast
from pptgraph.themes.model import Theme

# The share of a box's spare room that lies before its content, for each alignment and each vertical anchor.
SPARE_ROOM_BEFORE = {"l": 0, "t": 0, "ctr": 0.5, "r": 1, "b": 1}
# How far a run's baseline is raised, as a share of its type size, for each value of `Run.script`.
SCRIPT_RISE = {0: 0, 1: 0.3, -1: -0.25}
# Yellows for dark text and ambers for light text, the most striking of each first.
_HIGHLIGHTS = tuple(map(Colour, ("#FFE566", "#8A5A00", "#FFF3A8", "#5C3C00", "#FFFBD6", "#332100")))


def highlight_behind(text_colour: Colour, theme: Theme) -> Colour:
    """Return the highlight of a blank. It suits the text's own colour, which then stays right once it is filled in."""
    text = text_colour.rgb(theme.palette)
    return max(_HIGHLIGHTS, key=lambda highlight: min(TEXT_CONTRAST, contrast(text, highlight.rgb(theme.palette))))


def bullet_character(level: int) -> str:
    """Return the bullet of a list item. The outermost level is 1."""
    return "•" if level == 1 else "–"


def relative_aspect(photo: Photo, image_size: tuple[int, int]) -> float:
    """Return the image's aspect ratio divided by that of the photo's box: more than 1 if the image is the wider."""
    width, height = image_size
    return width / height / (photo.box.w / photo.box.h)


def is_shown_whole(photo: Photo, image_size: tuple[int, int]) -> bool:
    """Return whether the image is fitted inside the photo's box, instead of being cropped to fill it."""
    aspect = relative_aspect(photo, image_size)
    share_left_by_cropping = min(aspect, 1 / aspect)
    return photo.picture.whole or share_left_by_cropping < MIN_SHOWN
