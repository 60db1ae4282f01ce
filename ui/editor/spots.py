"""What can be clicked on a drawn slide: its texts, its pictures, and its charts and tables."""

import math
from typing import NamedTuple

from pptgraph.composition.page import Page
from pptgraph.deck.base_slide import BaseSlide
from pptgraph.deck.imported import ImportedSlide
from pptgraph.deck.slide_pictures import picture_places
from pptgraph.deck.slide_text import visible_texts
from pptgraph.layout.grid import Grid
from pptgraph.layout.group import ungrouped
from pptgraph.layout.placed import Photo
from pptgraph.layout.plot import Plot
from pptgraph.layout.point_plot import PointPlot
from pptgraph.planning.plan import FRAME_KINDS
from pptgraph.rendering.svg.canvas import font_family
from pptgraph.richtext import plain
from pptgraph.roles import TextPath
from pptgraph.themes.colour import hex_of
from pptgraph.themes.geometry import Box
from pptgraph.themes.languages import theme_for_drawing
from pptgraph.themes.model import Theme
from pptgraph.ui.editor.places import TextPlace, text_places

_CSS_ALIGNS = {"l": "left", "ctr": "center", "r": "right"}
# A chart's names are changed in its grid, where what refers to them follows.
_CHART_NAMES = {"categories", "series"}
_AXIS_LABELS = ("axis_label", "x_label", "y_label", "size_label")
_USUAL_LINE_HEIGHT = 1.2
# A letter with its share of the space between lines, as a multiple of the type size squared.
_LETTER_AREA = 0.8
_LARGEST_GUESSED_TITLE = 30
_LARGEST_GUESSED_TEXT = 20


class Lettering(NamedTuple):
    """How a text looks, in the terms of CSS. Its size is in design points, and an empty colour is not known."""

    size: float
    colour: str = ""
    font: str = "sans-serif"
    is_bold: bool = False
    align: str = "start"
    line_height: float = _USUAL_LINE_HEIGHT


class TextSpot(NamedTuple):
    box: Box
    lettering: Lettering


class Spots(NamedTuple):
    page: Box
    texts: dict[TextPath, TextSpot]
    pictures: list[Box | None]
    """One for each place for a picture. None if the place is empty."""
    data: list[Box]


def editable_texts(slide: BaseSlide) -> dict[TextPath, str]:
    """The texts that can be typed, with those that the slide could have but does not."""
    optional = ["title"]
    if not isinstance(slide, ImportedSlide):
        optional += ["subtitle", "presenter", "date"] if slide.kind == "cover" else ["subtitle"]
        optional += [] if slide.kind in FRAME_KINDS else ["takeaway"]
        optional += ["chapter"] if slide.chapter else []
    texts: dict[TextPath, str] = {(name,): getattr(slide, name) for name in optional}
    for path, text in visible_texts(slide).items():
        is_a_source = slide.kind == "sources" and path[0] == "items"
        if not is_a_source and _CHART_NAMES.isdisjoint(path):
            texts[path] = text
    return texts


def spots_on_page(slide: BaseSlide, page: Page, theme: Theme) -> Spots:
    theme = theme_for_drawing(theme, page.language)
    shapes = list(ungrouped(page.shapes))
    photos = [shape for shape in shapes if isinstance(shape, Photo)]
    pictures = []
    for picture in picture_places(slide):
        photo = next((photo for photo in photos if picture and photo.picture.file == picture.file), None)
        pictures.append(photos.pop(photos.index(photo)).box if photo else None)
    texts = {path: text for path, text in editable_texts(slide).items() if not _is_in_a_plot(path)}
    if ("takeaway",) in texts:  # It stands last, under the body.
        texts["takeaway",] = texts.pop(("takeaway",))
    places = text_places(page, theme, texts)
    return Spots(
        theme.page,
        {path: TextSpot(place.box, _lettering(place, theme)) for path, place in places.items()},
        pictures,
        [shape.box for shape in shapes if isinstance(shape, Plot | PointPlot | Grid)],
    )


def spots_on_imported(slide: ImportedSlide, file: bytes, language: str) -> Spots:
    from pptgraph.imported.preview import text_boxes  # python-pptx is slow to import
    from pptgraph.imported.reading import original_of
    from pptgraph.imported.shapes import Sheet

    sheet = Sheet(original_of(file, slide))
    boxes = {shape.address: shape.placement.bounds for shape in sheet.shapes()}
    words = visible_texts(slide)
    texts = {
        path: TextSpot(box, _guessed_lettering(box, words[path], is_title=path == ("title",)))
        for path, box in text_boxes(file, slide, language).items()
        if path[0] != "charts" and box.area > 0
    }
    addresses = [chart.address for chart in slide.charts] + [table.address for table in slide.tables]
    data = [boxes[address] for address in addresses if address in boxes]
    return Spots(sheet.page, texts, [boxes.get(picture.address) for picture in slide.pictures], data)


def _is_in_a_plot(path: TextPath) -> bool:
    """The chart draws such a label itself, so the same words elsewhere on the slide are another text's."""
    return path[-1] in _AXIS_LABELS or (path[-1] == "label" and "points" in path)


def _lettering(place: TextPlace, theme: Theme) -> Lettering:
    run = place.run
    return Lettering(
        run.size,
        f"#{hex_of(run.colour.rgb(theme.palette))}",
        font_family(theme.heading_font if run.heading_font else theme.body_font, is_formula=False),
        run.bold,
        _CSS_ALIGNS[place.paragraph.align],
        place.paragraph.line_height / run.size,
    )


def _guessed_lettering(box: Box, text: str, is_title: bool) -> Lettering:
    """The largest type in which the text would fit its box."""
    filling = math.sqrt(box.area / (_LETTER_AREA * max(len(plain(text)), 1)))
    largest = _LARGEST_GUESSED_TITLE if is_title else _LARGEST_GUESSED_TEXT
    return Lettering(min(filling, box.h / _USUAL_LINE_HEIGHT, largest))
