"""What the editor sends, and the command that each action stands for.

An action names its slide by id and a cell by position, so that one which waited for an earlier one still fits.
"""

from typing import Annotated, Literal

from pydantic import Base64Bytes, Field, NonNegativeInt, ValidationError

from pptgraph.commands import Edit, MessageCommand, Restore, Say
from pptgraph.editing.alternatives import alternatives_for
from pptgraph.editing.grids import DataGrid, Rows, grids_of
from pptgraph.editing.operations import AnyOperation
from pptgraph.editing.operations.arranging import Delete, MoveTo
from pptgraph.editing.operations.direct import AddEntry, Duplicate, InsertBlank, Lock, SetField, SetGrid, UsePicture
from pptgraph.editing.operations.exact_text import SetText
from pptgraph.errors import InputError
from pptgraph.files import File
from pptgraph.i18n import Phrase
from pptgraph.models import FrozenModel
from pptgraph.ui.editor.shown import ShownVersion

Axis = Literal["row", "column"]
Position = Annotated[int, Field(ge=0, le=1000)]


class _Action(FrozenModel):
    def command(self, shown: ShownVersion, slide_id: str) -> MessageCommand:
        """Raises InputError if the action does not fit that slide of the version."""
        number = shown.number_of(slide_id)
        try:
            operation = self.operation(shown, number)
        except ValidationError:
            raise InputError(Phrase("That is more than a slide can hold.")) from None
        summary = Phrase("Slide {number}: changed by hand", number=number).in_language(shown.brief.reply_language)
        return Edit(operations=[operation], version=shown.version["number"], summary=summary, uploads=self.uploads())

    def operation(self, shown: ShownVersion, number: int) -> AnyOperation:
        raise NotImplementedError

    def uploads(self) -> list[File]:
        return []


class _TypeText(_Action):
    type: Literal["text"]
    path: list[str | int]
    text: str

    def operation(self, shown: ShownVersion, number: int) -> AnyOperation:
        return SetField(slide=number, path=self.path, text=self.text)


class _AddEntry(_Action):
    type: Literal["add_entry"]
    path: list[str | int]

    def operation(self, shown: ShownVersion, number: int) -> AnyOperation:
        return AddEntry(slide=number, path=self.path, text=Phrase("Your text").in_language(shown.deck.language))


class _TypeNotes(_Action):
    type: Literal["notes"]
    text: str

    def operation(self, shown: ShownVersion, number: int) -> AnyOperation:
        return SetText(slide=number, part="notes", text=self.text)


class _OnGrid(_Action):
    grid: NonNegativeInt

    def operation(self, shown: ShownVersion, number: int) -> AnyOperation:
        grids = grids_of(shown.slide(number))
        if self.grid >= len(grids):
            raise InputError(Phrase("That slide has no such chart or table."))
        return SetGrid(slide=number, grid=self.grid, rows=self.changed(grids[self.grid], shown.deck.language))

    def changed(self, grid: DataGrid, language: str) -> Rows:
        raise NotImplementedError


class _TypeCells(_OnGrid):
    """The grid grows to take cells that are pasted past its edge."""

    type: Literal["cells"]
    row: Position
    column: Position
    cells: Rows = Field(min_length=1, max_length=1000)

    def changed(self, grid: DataGrid, language: str) -> Rows:
        rows = [list(row) for row in grid.rows]
        rows += [[] for _ in range(len(rows), self.row + len(self.cells))]
        for row, cells in zip(rows[self.row :], self.cells, strict=False):
            row += [""] * (self.column - len(row))
            row[self.column : self.column + len(cells)] = cells
        return rows


class _AddLine(_OnGrid):
    type: Literal["add_line"]
    axis: Axis

    def changed(self, grid: DataGrid, language: str) -> Rows:
        header, *body = grid.rows
        value = "0" if grid.kind == "chart" else ""
        if self.axis == "row":
            name = Phrase("Row {number}", number=len(grid.rows) + 1).in_language(language)
            return [*grid.rows, [name, *[value] * (len(header) - 1)]]
        name = Phrase("Column {number}", number=len(header) + 1).in_language(language)
        return [[*header, name], *([*row, value] for row in body)]


class _RemoveLine(_OnGrid):
    type: Literal["remove_line"]
    axis: Axis
    index: NonNegativeInt

    def changed(self, grid: DataGrid, language: str) -> Rows:
        if self.axis == "row":
            return grid.rows[: self.index] + grid.rows[self.index + 1 :]
        return [row[: self.index] + row[self.index + 1 :] for row in grid.rows]


class _PickAlternative(_Action):
    type: Literal["alternative"]
    operation_json: str

    def operation(self, shown: ShownVersion, number: int) -> AnyOperation:
        for alternative in alternatives_for(shown.slide(number), number):
            if alternative.operation.model_dump_json(exclude={"slide"}) == self.operation_json:
                return alternative.operation
        raise InputError(Phrase("The slide can no longer take that form."))


class _ReplacePicture(_Action):
    type: Literal["picture"]
    place: NonNegativeInt
    name: str
    data: Base64Bytes

    def operation(self, shown: ShownVersion, number: int) -> AnyOperation:
        return UsePicture(slide=number, place=self.place)

    def uploads(self) -> list[File]:
        return [File(self.name, self.data)]


class _Move(_Action):
    type: Literal["move"]
    by: int

    def operation(self, shown: ShownVersion, number: int) -> AnyOperation:
        return MoveTo(slide=number, number=max(1, min(number + self.by, len(shown.deck.slides))))


class _Insert(_Action):
    type: Literal["insert"]
    kind: Literal["bullets", "table", "column", "section"] = "bullets"

    def operation(self, shown: ShownVersion, number: int) -> AnyOperation:
        title = Phrase("New slide").in_language(shown.deck.language)
        text = Phrase("Your text").in_language(shown.deck.language)
        return InsertBlank(after=number, kind=self.kind, title=title, text=text)


class _DuplicateOrDelete(_Action):
    type: Literal["duplicate", "delete"]

    def operation(self, shown: ShownVersion, number: int) -> AnyOperation:
        return Duplicate(slide=number) if self.type == "duplicate" else Delete(slide=number)


class _Lock(_Action):
    type: Literal["lock"]
    is_locked: bool

    def operation(self, shown: ShownVersion, number: int) -> AnyOperation:
        return Lock(slide=number, locked=self.is_locked)


class _Restore(FrozenModel):
    type: Literal["restore"]
    number: int | None = Field(ge=1)

    def command(self, shown: ShownVersion, slide_id: str) -> MessageCommand:
        return Restore(version=self.number, latest=shown.version["number"])


class _Ask(FrozenModel):
    """The one action that the model reads."""

    type: Literal["ask"]
    text: str

    def command(self, shown: ShownVersion, slide_id: str) -> MessageCommand:
        return Say(text=self.text, slide=shown.number_of(slide_id))


_OnText = _TypeText | _AddEntry | _TypeNotes
_OnData = _TypeCells | _AddLine | _RemoveLine
_OnSlide = _PickAlternative | _ReplacePicture | _Move | _Insert | _DuplicateOrDelete | _Lock


class Change(FrozenModel):
    """An action on one slide of the version that the user had. The same key is never carried out twice."""

    key: str
    version: int
    slide: str
    action: _OnText | _OnData | _OnSlide | _Restore | _Ask = Field(discriminator="type")
