"""Operations that a page or a program gives directly. They say exactly what to change, so none needs a model."""

from typing import Annotated, Literal

from pydantic import Field

from pptgraph.blocks.base import Block
from pptgraph.blocks.charts.chart import ChartBlock, ChartSeries
from pptgraph.blocks.tables.table import TableBlock
from pptgraph.blocks.words.bullets import BulletsBlock
from pptgraph.deck.base_slide import BaseSlide
from pptgraph.deck.conversion import blocks_of
from pptgraph.deck.imported import ImportedSlide
from pptgraph.deck.rearranging import with_block_replaced, with_blocks
from pptgraph.deck.slide_pictures import map_picture_places, picture_places
from pptgraph.deck.slide_text import DAGGER, visible_texts, without_unverified_marks
from pptgraph.deck.slides import Section
from pptgraph.editing.editor import Editor
from pptgraph.editing.fields import with_entry_after, with_field
from pptgraph.editing.grids import with_grid
from pptgraph.editing.operations.base import Operation
from pptgraph.editing.slide_changes import with_changed_slide, with_title
from pptgraph.errors import UnclearChange
from pptgraph.i18n import Phrase
from pptgraph.parts import Bullet, Picture
from pptgraph.planning.plan import PlannedSlide, place_for
from pptgraph.roles import TextPath
from pptgraph.text import Line, Prose

_MAX_TEXT_LENGTH = 5000
_MAX_ROWS = 200
_MAX_COLUMNS = 50
Typed = Annotated[Prose, Field(max_length=_MAX_TEXT_LENGTH)]
Path = Annotated[list[str | int], Field(min_length=1, description="the fields and indexes that lead to the text")]


class _OnOneSlide(Operation):
    op: str
    slide: int

    def _find(self, editor: Editor) -> tuple[PlannedSlide, BaseSlide]:
        planned = editor.planned_slide(self.slide)
        if planned.slide is None:
            raise UnclearChange(Phrase("Slide {number} is not written yet.", number=self.slide))
        return planned, planned.slide


class SetField(_OnOneSlide):
    """Set one text of a slide, as rich text. An entry of a list that is left with no words goes."""

    op: Literal["set_field"] = "set_field"
    path: Path
    text: Typed = ""

    def apply(self, editor: Editor) -> None:
        planned, slide = self._find(editor)
        path = tuple(self.path)
        text = self.text.replace(DAGGER, "") if slide.unverified else self.text
        slide = without_unverified_marks(slide)
        if path == ("title",) and not text and not planned.is_imported:
            raise UnclearChange(Phrase("A slide needs a title. What should it be?"))
        if slide.kind == "sources" and path[0] == "items":
            raise UnclearChange(Phrase("The list of sources follows what the slides cite."))
        if chapter := _chapter_at(slide, path):
            _rename_chapter(editor, chapter, text)
            if path == ("chapter",):
                return
        changed = with_changed_slide(editor.planned_slide(self.slide), with_field(slide, path, text))
        editor.update(with_title(changed, text) if path == ("title",) else changed)


class AddEntry(_OnOneSlide):
    """Add a point, a card or a paragraph after the one that holds the text at this path."""

    op: Literal["add_entry"] = "add_entry"
    path: Path
    text: Typed = Field(min_length=1)

    def apply(self, editor: Editor) -> None:
        planned, slide = self._find(editor)
        if slide.kind in ("agenda", "sources"):
            raise UnclearChange(Phrase("That list cannot take another entry."))
        changed = with_entry_after(without_unverified_marks(slide), tuple(self.path), self.text)
        editor.update(with_changed_slide(planned, changed))


class SetGrid(_OnOneSlide):
    """Set all the cells of a chart or a table, from its header down."""

    op: Literal["set_grid"] = "set_grid"
    grid: int = Field(0, description="which of the slide's charts and tables, from 0")
    rows: list[Annotated[list[Typed], Field(min_length=1, max_length=_MAX_COLUMNS)]] = Field(
        min_length=1, max_length=_MAX_ROWS
    )

    @property
    def typed_texts(self) -> list[str]:
        return [" ; ".join(row) for row in self.rows]

    def apply(self, editor: Editor) -> None:
        planned, slide = self._find(editor)
        editor.update(with_changed_slide(planned, with_grid(slide, self.grid, self.rows)))


class SetForm(_OnOneSlide):
    """Draw one block in another form of its own kind, such as a column chart as a line."""

    op: Literal["set_form"] = "set_form"
    block: int = Field(0, ge=0, description="which of the slide's blocks, from 0")
    form: Line

    def apply(self, editor: Editor) -> None:
        planned, slide = self._find(editor)
        for block in blocks_of(slide)[self.block : self.block + 1]:
            for choice in block.choices:
                if choice.name == self.form:
                    changed = with_block_replaced(slide, self.block, block.copy_with(**choice.preset))
                    editor.update(planned.with_slide(changed))
                    return
        raise UnclearChange(Phrase("Slide {number} has no block that can take that form.", number=self.slide))


class UsePicture(_OnOneSlide):
    """Put the picture that comes with the command in one of a slide's places for one."""

    op: Literal["use_picture"] = "use_picture"
    place: int = Field(0, ge=0, description="which of its places for a picture, in reading order from 0")

    def apply(self, editor: Editor) -> None:
        planned, slide = self._find(editor)
        if not editor.attached_pictures:
            raise UnclearChange(Phrase("That file is not a picture."))
        place_count = len(slide.pictures if isinstance(slide, ImportedSlide) else picture_places(slide))
        if self.place >= place_count:
            raise UnclearChange(Phrase("Slide {number} has no such picture.", number=self.slide))
        editor.update(planned.copy_with(slide=self._with_picture(slide, editor.attached_pictures.pop(0))))

    def _with_picture(self, slide: BaseSlide, picture: Picture) -> BaseSlide:
        if isinstance(slide, ImportedSlide):
            places = list(slide.pictures)
            places[self.place] = places[self.place].copy_with(picture=picture)
            return slide.copy_with(pictures=places)
        pictures = picture_places(slide)
        pictures[self.place] = picture
        return map_picture_places(slide, lambda _old: pictures.pop(0))


class Duplicate(_OnOneSlide):
    """Put a copy of a slide after it."""

    op: Literal["duplicate"] = "duplicate"

    def apply(self, editor: Editor) -> None:
        planned, _slide = self._find(editor)
        editor.insert(planned, self.slide)


class InsertBlank(Operation):
    """Add a slide to be filled in by hand."""

    op: Literal["insert_blank"] = "insert_blank"
    after: int = Field(description="the slide that it follows; 0 for the start")
    kind: Literal["bullets", "table", "column", "section"] = "bullets"
    title: Line = Field(min_length=1, max_length=_MAX_TEXT_LENGTH)
    text: Line = Field("…", min_length=1, max_length=_MAX_TEXT_LENGTH, description="what stands in each place")

    @property
    def typed_texts(self) -> list[str]:
        return [self.title, self.text, "1 ; 2 ; 3"] if self.kind == "column" else [self.title, self.text]

    def apply(self, editor: Editor) -> None:
        section = Section(title=self.title)
        slide = section if self.kind == "section" else with_blocks(section, [self._block()])
        editor.insert(place_for(slide).copy_with(user_edited=True), self.after)

    def _block(self) -> Block:
        if self.kind == "column":
            return ChartBlock(categories=["A", "B", "C"], series=[ChartSeries(name=self.text, values=[1, 2, 3])])
        if self.kind == "table":
            return TableBlock(columns=["A", "B"], rows=[[self.text] * 2] * 2)
        return BulletsBlock(items=[Bullet(text=self.text)])


class Lock(_OnOneSlide):
    """Keep a slide from being rewritten by a message or a refresh, or allow that again."""

    op: Literal["lock"] = "lock"
    locked: bool = True

    def apply(self, editor: Editor) -> None:
        editor.lock_changes[editor.planned_slide(self.slide).id] = self.locked


def _chapter_at(slide: BaseSlide, path: TextPath) -> str:
    """The chapter whose name stands at this path, if one does. The agenda and the labels are made from those."""
    match slide.kind, path:
        case _, ("chapter",):
            return slide.chapter
        case "agenda", ("items", _, "heading"):
            return visible_texts(slide).get(path, "")
    return ""


def _rename_chapter(editor: Editor, old_name: str, new_name: str) -> None:
    if not new_name:
        raise UnclearChange(Phrase("That text cannot be empty."))
    for planned in editor.all_slides():
        if planned.kind == "section" and planned.title == old_name:
            editor.update(with_title(planned, new_name))
        elif planned.chapter == old_name:
            editor.update(planned.copy_with(chapter=new_name))
        elif planned.kind == "agenda" and planned.slide:
            entries = planned.slide.entries
            items = [item.copy_with(heading=new_name) if item.heading == old_name else item for item in entries]
            editor.update(planned.copy_with(slide=planned.slide.with_entries(items)))
