"""What is sent to a thread, and the command that each body stands for."""

from typing import Annotated, Literal, Self

from fastapi import Body
from pydantic import Field, StrictInt, model_validator

from pptgraph import commands, limits
from pptgraph.api.gate import Caller
from pptgraph.api.options import FileId, FileIds, RequestBody, RequestOptions, uploaded, with_one_of
from pptgraph.editing.operations import AnyOperation
from pptgraph.models import FrozenModel

Words = Annotated[str, Field(min_length=1, max_length=limits.REQUEST_CHARACTERS)]
_MAX_OPERATIONS = 200


class NewThread(RequestBody):
    """Either a request for a deck, or a presentation to import as it is, which takes no options."""

    model_config = with_one_of("message", "import_file")

    message: Words | None = None
    options: RequestOptions = RequestOptions()
    import_file: FileId | None = None

    @model_validator(mode="after")
    def _check_is_one_or_the_other(self) -> Self:
        if (self.message is None) == (self.import_file is None):
            raise ValueError("give either message or import_file")
        if self.import_file and self.options != RequestOptions():
            raise ValueError("an import takes no options: send a message afterwards to change the deck")
        return self

    def as_command(self, caller: Caller) -> commands.Command:
        if self.import_file:
            return Import(file=self.import_file).as_command(caller)
        return commands.Make(text=self.message or "", **self.options.as_material(caller))


class Message(RequestBody):
    """An answer, a change, a question or a new request, in words."""

    message: Words
    options: RequestOptions = RequestOptions()
    slide: StrictInt | None = Field(None, ge=1, description="the slide that it is about")

    def as_command(self, caller: Caller) -> commands.Command:
        return commands.Say(text=self.message, slide=self.slide, **self.options.as_material(caller))


class Edit(FrozenModel):
    """Apply operations to the finished deck, or to the outline under review."""

    type: Literal["edit"] = "edit"
    operations: list[AnyOperation] = Field(min_length=1, max_length=_MAX_OPERATIONS)
    version: StrictInt | None = Field(None, ge=1, description="if this is no longer the latest, the edit is refused")
    files: FileIds = []

    def as_command(self, caller: Caller) -> commands.Command:
        return commands.Edit(operations=self.operations, version=self.version, uploads=uploaded(caller, self.files))


class Refresh(FrozenModel):
    """Bring the finished deck up to date with new versions of its files."""

    type: Literal["refresh"] = "refresh"
    files: FileIds = Field(min_length=1)

    def as_command(self, caller: Caller) -> commands.Command:
        return commands.Refresh(uploads=uploaded(caller, self.files))


class Import(FrozenModel):
    """Make a presentation, exactly as it is, the thread's next version."""

    type: Literal["import"] = "import"
    file: FileId

    def as_command(self, caller: Caller) -> commands.Command:
        return commands.Import(uploads=uploaded(caller, [self.file]))


_WithUploads = Edit | Refresh | Import
_AsTheyAre = (
    commands.Answer
    | commands.Approve
    | commands.Redo
    | commands.Restore
    | commands.Resume
    | commands.Cancel
    | commands.Stop
)
TypedCommand = Annotated[
    _WithUploads | _AsTheyAre, Body(discriminator="type", json_schema_extra={"required": ["type"]})
]


def command_for(body: TypedCommand, caller: Caller) -> commands.Command:
    return body.as_command(caller) if isinstance(body, _WithUploads) else body
