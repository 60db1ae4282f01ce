"""Applying to a slide's original XML what differs between it and the slide's data, and nothing else."""

from collections.abc import Callable, Sequence
from copy import deepcopy
from typing import NamedTuple, TypeVar

from pptx.slide import Slide

from pptgraph.deck.imported import (
    ImportedChart,
    ImportedOther,
    ImportedPicture,
    ImportedSlide,
    ImportedTable,
    ImportedText,
)
from pptgraph.deck.slide_text import visible_texts
from pptgraph.i18n import Phrase
from pptgraph.imported import animations
from pptgraph.imported.chart_reading import chart_xml
from pptgraph.imported.chart_writing import write_chart
from pptgraph.imported.elements import every, first, made, remove
from pptgraph.imported.grounds import keep_off_artwork
from pptgraph.imported.inheritance import frame_of
from pptgraph.imported.marks import pieces_of
from pptgraph.imported.notes import write_notes
from pptgraph.imported.paragraphs import Writer
from pptgraph.imported.pictures import replace_picture
from pptgraph.imported.reading import read_slide, title_shape
from pptgraph.imported.shapes import Shape, Sheet, body_of, placeholder_shape
from pptgraph.imported.shrinking import Surroundings, TableRoom, TextRoom, fit_together
from pptgraph.imported.smartart import SmartArt
from pptgraph.imported.tables import write_table
from pptgraph.richtext import plain
from pptgraph.roles import TextPath
from pptgraph.templates.placeholders import DECLARED_TITLES
from pptgraph.text import join_nonempty, one_line, truncate

EntryT = TypeVar("EntryT", ImportedText, ImportedTable, ImportedChart, ImportedPicture, ImportedOther)
_SHOWN_FIELDS = ("title", "notes", "hidden", "texts", "tables", "charts", "pictures", "others")
_QUOTED_LENGTH = 30


class TooLong(NamedTuple):
    """A title, text, table or SmartArt that does not fit even when shrunk: its characters, and about how many fit."""

    path: TextPath
    length: int
    most: int


class Applied(NamedTuple):
    warnings: list[Phrase]
    too_long: list[TooLong]


def is_changed(original: Slide, slide: ImportedSlide) -> bool:
    return _shown(read_slide(original, slide.file)) != _shown(slide)


def apply_changes(original: Slide, slide: ImportedSlide, language: str) -> list[Phrase]:
    """Make the still unchanged original show the slide's data. Returns a warning for each thing that falls short."""
    return apply(original, slide, language).warnings


def apply(original: Slide, slide: ImportedSlide, language: str) -> Applied:
    applied = Applied([], [])
    if unplaced := join_nonempty(slide.subtitle, slide.takeaway, slide.footnote, by=" · "):
        applied.warnings.append(_no_place_for(unplaced))
    old = read_slide(original, slide.file)
    if _shown(old) != _shown(slide):
        _Changer(Sheet(original), slide, Writer(language, applied.warnings), applied.too_long).change(old)
    return applied._replace(warnings=list({str(warning): warning for warning in applied.warnings}.values()))


def _shown(slide: ImportedSlide) -> dict[str, object]:
    """What a box holds is measured with the fonts at hand, and so may differ from one machine to the next."""
    fields = {name: getattr(slide, name) for name in _SHOWN_FIELDS}
    return fields | {"texts": [(text.address, text.paragraphs) for text in slide.texts]}


def _no_place_for(text: str) -> Phrase:
    return Phrase("The imported slide has no place for “{text}”.", text=truncate(plain(text), _QUOTED_LENGTH))


class _Changer:
    def __init__(self, sheet: Sheet, slide: ImportedSlide, writer: Writer, too_long: list[TooLong]) -> None:
        self._sheet = sheet
        self._slide = slide
        self._writer = writer
        self._too_long = too_long
        self._shapes = {shape.address: shape for shape in sheet.shapes()}
        self._surroundings = Surroundings(sheet)

    def change(self, old: ImportedSlide) -> None:
        new, element = self._slide, self._sheet.slide.element
        if new.title != old.title:
            self._change_title()
        self._change_each("pictures", old.pictures, new.pictures, self._change_picture)
        self._change_each("charts", old.charts, new.charts, self._change_chart)
        self._change_each("others", old.others, new.others, self._change_smartart)
        self._change_each("texts", old.texts, new.texts, self._change_text)
        self._change_each("tables", old.tables, new.tables, self._change_table)
        if new.notes != old.notes:
            write_notes(self._sheet.slide, new.notes, self._writer.language)
        if new.hidden != old.hidden:
            element.set("show", "0" if new.hidden else "1")

    def _change_each(
        self,
        field: str,
        old: Sequence[EntryT],
        new: Sequence[EntryT],
        change: Callable[[Shape, EntryT, EntryT], float],
    ) -> None:
        """`change` returns the share of the new text that fits."""
        old_entries = {entry.address: entry for entry in old if entry.address}
        for address in sorted(old_entries.keys() - {entry.address for entry in new}):
            self._delete(self._shapes[address])
        for index, entry in enumerate(new):
            if entry.address in old_entries and entry != old_entries[entry.address]:
                shape = self._shapes[entry.address]
                self._finish(shape, (field, index), change(shape, old_entries[entry.address], entry))
            elif entry.address not in old_entries and (text := self._text_at((field, index))):
                self._writer.warnings.append(_no_place_for(text))

    def _change_title(self) -> None:
        sheet = self._sheet
        shape = title_shape(sheet, list(self._shapes.values()))
        if shape is None and (title_type := first(sheet.layout.element, f"{DECLARED_TITLES}//p:ph/@type")):
            element = placeholder_shape(sheet.slide.element, "Title", type=title_type)
            body_of(element)
            shape = next(shape for shape in sheet.shapes() if shape.element is element)
        if shape is None:
            self._writer.warnings.append(_no_place_for(self._slide.title))
            return
        room = TextRoom.of(frame_of(sheet, shape), self._surroundings.around(shape))
        places = self._writer.write_title(room.frame, sheet.slide.part, self._slide.title)
        self._finish(shape, ("title",), self._settle(shape, room, places))

    def _change_text(self, shape: Shape, old: ImportedText, new: ImportedText) -> float:
        if new.paragraphs == old.paragraphs:
            return 1
        room = TextRoom.of(frame_of(self._sheet, shape), self._surroundings.around(shape))
        return self._settle(shape, room, self._writer.write(room.frame, self._sheet.slide.part, new.paragraphs))

    def _settle(self, shape: Shape, room: TextRoom, places: dict[int, range]) -> float:
        animations.move_paragraphs(self._sheet.slide.element, shape.address, places)
        room = room.moved_onto_page(shape)
        keep_off_artwork(shape, room.frame, room.old.inked)
        kept = room.fit()
        room.resize(shape)
        return kept

    def _change_table(self, shape: Shape, old: ImportedTable, new: ImportedTable) -> float:
        room = TableRoom(self._sheet, shape, self._surroundings.around(shape))
        write_table(self._sheet, shape, old, new, self._writer)
        return room.fit()

    def _change_chart(self, shape: Shape, old: ImportedChart, new: ImportedChart) -> float:
        if xml := chart_xml(self._sheet, shape):
            write_chart(self._sheet, xml, old, new, self._writer)
        return 1

    def _change_picture(self, shape: Shape, old: ImportedPicture, new: ImportedPicture) -> float:
        alt = new.alt
        if new.picture and new.picture.file:
            replace_picture(self._sheet, shape, new.picture)
            alt = new.picture.alt if new.alt == old.alt else new.alt
        if alt != old.alt:
            first(shape.element, "*/p:cNvPr").set("descr", alt)
        return 1

    def _change_smartart(self, shape: Shape, old: ImportedOther, new: ImportedOther) -> float:
        if len(new.words) != len(old.words):
            self._writer.warnings.append(Phrase("SmartArt can be reworded, but no part can be added or removed."))
            return 1
        smartart = SmartArt(self._sheet, shape)
        rooms = [TextRoom.of(smartart.frame(drawn), []) for drawn in smartart.shapes() if drawn.has_text]
        smartart.write(new.words, self._writer)
        kept = fit_together(rooms)
        smartart.save()
        return kept

    def _delete(self, shape: Shape) -> None:
        element = first(shape.element, "parent::mc:Choice/..", shape.element)
        if element.getparent() is None:
            return
        link_ids = set(every(element, ".//@r:*"))
        element.getparent().remove(element)
        slide = self._sheet.slide
        animations.forget_shape(slide.element, shape.address)
        for link_id in link_ids - set(every(slide.element, ".//@r:*")):
            if link_id in slide.part.rels:
                slide.part.rels.pop(link_id)
        self._surroundings.update(shape.address)

    def _finish(self, shape: Shape, path: TextPath, kept: float) -> None:
        _renew_fallback(shape)
        self._surroundings.update(shape.address)
        if kept < 1:
            text = self._text_at(path)
            self._too_long.append(TooLong(path, len(text), max(1, int(len(text) * kept))))
            quoted = truncate(text, _QUOTED_LENGTH)
            self._writer.warnings.append(
                Phrase("“{text}” is too long for its place, even in smaller type.", text=quoted)
            )

    def _text_at(self, path: TextPath) -> str:
        texts = [text for place, text in visible_texts(self._slide).items() if place[: len(path)] == path]
        return one_line(" ".join(map(plain, texts)))


def _renew_fallback(shape: Shape) -> None:
    """A shape with equations is stored twice. The form for other programs gets the new text, with them spelled out."""
    fallback = first(shape.element, "parent::mc:Choice[count(*) = 1]/../mc:Fallback")
    if fallback is None or not every(shape.element, ".//a:p"):
        return
    copy = deepcopy(shape.element)
    for paragraph in every(copy, ".//a:p"):
        for piece in pieces_of(paragraph):
            if piece.kind == "m":
                style = deepcopy(every(piece.element, "(.//a:rPr)[1]"))
                paragraph.replace(piece.element, made("a:r", *style, made("a:t", text=piece.text)))
    remove(copy, ".//a14:m")
    fallback[:] = [copy]
