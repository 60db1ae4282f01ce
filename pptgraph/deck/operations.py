"""What a message asks to change, as the model types it."""

from typing import Literal

from pydantic import BaseModel, Field

from pptgraph.deck.text import Line, Prose

Name = Literal[
    "rewrite",
    "rewrite_notes",
    "set_title",
    "set_subtitle",
    "set_takeaway",
    "set_notes",
    "replace",
    "set_value",
    "insert",
    "delete",
    "move_to",
    "move_after",
    "swap",
    "picture",
    "theme",
    "translate",
    "restore",
]


class Operation(BaseModel):
    op: Name
    slide: int = 0
    to: int = 0
    text: Prose = ""
    old: Line = ""
    title: Line = ""
    kind: Line = ""
    search: Line = ""


class Change(BaseModel):
    intent: Literal["modify", "question", "chat", "create", "approve", "unclear"]
    operations: list[Operation] = Field([], max_length=40)
    reply: Prose = Field("", description="in the user's language: for modify, what changes, in one short line")


class Unclear(Exception):
    """The change cannot be made as asked. `key` names the phrase that asks the user."""

    def __init__(self, key: str, **values: object) -> None:
        super().__init__(key)
        self.key, self.values = key, values
