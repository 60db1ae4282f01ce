"""The edit operations. The model turns a message into a list of them, and a button or a program gives them directly."""

from typing import Annotated, get_args

from pydantic import Field

from pptgraph.editing.operations.arranging import Delete, Insert, MoveAfter, MoveTo, SetAppendix, Swap
from pptgraph.editing.operations.blocks import AddBlock, Arrange, Merge, RemoveBlock
from pptgraph.editing.operations.data import KeepData, RemoveData, SetValue, Sort
from pptgraph.editing.operations.direct import (
    AddEntry,
    Duplicate,
    InsertBlank,
    Lock,
    SetField,
    SetForm,
    SetGrid,
    UsePicture,
)
from pptgraph.editing.operations.exact_text import Replace, SetText
from pptgraph.editing.operations.form import ChangeKind, Redesign, SetPicture
from pptgraph.editing.operations.rewriting import Rewrite, RewriteNotes, Translate
from pptgraph.editing.operations.whole_deck import RestoreVersion, Restyle, SetBrand, SetLook

# Those that the model may give, in the order in which the prompt lists them.
_ByMessage = (
    Rewrite
    | RewriteNotes
    | ChangeKind
    | Redesign
    | AddBlock
    | RemoveBlock
    | Arrange
    | Merge
    | SetText
    | Replace
    | SetValue
    | RemoveData
    | KeepData
    | Sort
    | Insert
    | Delete
    | Swap
    | MoveAfter
    | MoveTo
    | SetAppendix
    | SetPicture
    | SetLook
    | SetBrand
    | Restyle
    | Translate
    | RestoreVersion
)
_Direct = SetField | AddEntry | SetGrid | SetForm | UsePicture | Duplicate | InsertBlank | Lock

AnyOperation = Annotated[_ByMessage | _Direct, Field(discriminator="op")]
DIRECT_OPERATIONS = tuple(operation.model_fields["op"].default for operation in get_args(_Direct))
