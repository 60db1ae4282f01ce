"""SmartArt's words. They stand both in its data, and in the drawing that was last made from that."""

from copy import deepcopy
from dataclasses import replace

from pptgraph.imported.elements import PartXml, every, first, number, related, xml_of
from pptgraph.imported.inheritance import TextFrame, frame_of
from pptgraph.imported.lettering import Letterer
from pptgraph.imported.marks import Marks, plain_text
from pptgraph.imported.paragraphs import Writer
from pptgraph.imported.shapes import Shape, Sheet
from pptgraph.templates.artwork import Group, read_placement
from pptgraph.templates.markup import Element
from pptgraph.text import storable

_UNITS_PER_DEGREE = 60_000


class SmartArt:
    """Either of its parts may be missing."""

    def __init__(self, sheet: Sheet, shape: Shape) -> None:
        self._sheet = sheet
        self._shape = shape
        self._data = xml_of(related(sheet.slide.part, first(shape.element, ".//dgm:relIds/@r:dm")))
        self._root = self._data.root if self._data else None
        self.drawing = xml_of(related(sheet.slide.part, first(self._root, ".//dsp:dataModelExt/@relId")))
        paragraphs = every(self._root, "dgm:ptLst/dgm:pt[not(@type = 'pres')]/dgm:t/a:p")
        self._paragraphs = [paragraph for paragraph in paragraphs if storable(plain_text(paragraph))]

    def words(self) -> list[str]:
        return [storable(Marks([paragraph], self._data.part).texts[0]) for paragraph in self._paragraphs if self._data]

    def shapes(self) -> list[Shape]:
        """The shapes of its drawing, placed on the slide."""
        space = self._shape.placement.box._replace(x=0, y=0)
        tree = first(self.drawing.root, "dsp:spTree") if self.drawing else None
        return self._sheet.shapes_in(tree, Group(self._shape.placement, space))

    def frame(self, shape: Shape) -> TextFrame:
        """The text of one of its shapes, which has a box and a turn of its own."""
        frame = frame_of(self._sheet, shape)
        transform = first(shape.element, "dsp:txXfrm")
        if transform is None:
            return frame
        placed = Shape("", shape.element, read_placement(transform, shape.placement.group, self._sheet.scale))
        turn = number(transform.get("rot")) / _UNITS_PER_DEGREE + shape.turn
        return replace(frame, outer=placed.upright, turn=turn % 360)

    def write(self, words: list[str], writer: Writer) -> None:
        """Each of the words replaces the one at its index."""
        drawn = {shape.address: shape for shape in self.shapes() if shape.body is not None}
        unmatched = [
            (shape, paragraph, plain_text(paragraph))
            for shape in drawn.values()
            for paragraph in every(shape.body, "a:p")
        ]
        for paragraph, old, new in zip(self._paragraphs, self.words(), words, strict=True):
            shown_by = self._shapes_showing(paragraph)
            alike = [entry for entry in unmatched if entry[2].strip() == plain_text(paragraph).strip()]
            alike.sort(key=lambda entry: entry[0].address not in shown_by)
            # A point may be shown by several shapes, and a shape may show several points that have the same words.
            matches = {entry[0].address: entry for entry in reversed(alike) if entry[0].address in shown_by}
            for entry in list(matches.values()) or alike[:1]:
                unmatched.remove(entry)
                if new != old and self.drawing:
                    _rewrite(self.frame(entry[0]), self.drawing, entry[1], new, Writer(writer.language))
            if new != old and self._data:
                _rewrite(
                    TextFrame(self._sheet, paragraph.getparent(), self._sheet.page), self._data, paragraph, new, writer
                )

    def save(self) -> None:
        for xml in filter(None, (self._data, self.drawing)):
            xml.save()

    def _shapes_showing(self, paragraph: Element) -> set[str]:
        point_id = first(paragraph, "ancestor::dgm:pt/@modelId")
        links = every(self._root, "dgm:cxnLst/dgm:cxn[@type = 'presOf']")
        return {link.get("destId") for link in links if link.get("srcId") == point_id}


def _rewrite(frame: TextFrame, xml: PartXml, paragraph: Element, text: str, writer: Writer) -> None:
    marks = Marks([deepcopy(paragraph)], xml.part)
    Letterer(frame, marks, writer.language, writer.warnings).rewrite(paragraph, text, origin=0)
