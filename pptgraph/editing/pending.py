"""A change to a finished deck, from the message that asks for it to the version that it makes."""

from typing import Literal

from pptgraph.editing.operations import AnyOperation
from pptgraph.models import StoredModel
from pptgraph.planning.options import Options


class PendingEdit(StoredModel):
    """The change, as the state holds it."""

    former_names = {"earlier": "earlier_text"}
    dropped_names = ("summary",)

    id: str
    """That of the message that asked for it."""
    kind: Literal["edit", "refresh", "import", "check"] = "edit"
    text: str
    earlier_text: str = ""
    """If `text` answers a question about an unclear change, the message that led to the question."""
    options: Options = Options()
    """The files and the template that came with it."""
    language: str = ""
    """The language that it was asked for in, if that is known."""
    operations: list[AnyOperation] | None = None
    """None for a postponed change, which is read only once the deck that it is about is finished."""
    seen_version: int | None = None
    """The version that its slide numbers refer to, if that is not the latest."""
    is_direct: bool = False
    """The user gave the operations themselves, and no model read them from a message."""
    left_out: str = ""
    """The part of the message that the model said no operation can do."""
