"""A thread's inbox: the commands that were accepted, kept in its row until a checkpoint holds them."""

import uuid
from typing import Any

from langchain_core.messages import HumanMessage

from pptgraph.commands import MessageCommand, Say, WithFiles, transcript_line
from pptgraph.editing.review import EditedRow
from pptgraph.models import FrozenModel
from pptgraph.planning.options import Options
from pptgraph.runtime.conversation import message_for
from pptgraph.runtime.state import Input


class InboxEntry(FrozenModel):
    """One accepted command, as the message that it will be."""

    id: str
    text: str
    options: Options = Options()
    command: MessageCommand | None = None
    """None in an entry of the first release, which had only the text and perhaps the outline."""
    outline: list[EditedRow] | None = None

    @classmethod
    def for_command(cls, command: MessageCommand, language: str) -> "InboxEntry":
        """The command's options, whose files must be stored by now, travel beside it as they do in `graph.invoke`."""
        options = Options()
        text = transcript_line(command, language)
        if isinstance(command, WithFiles):
            options = command.options
            command = command.copy_with(options=Options(), uploads=[], template=None)
        return cls(id=uuid.uuid4().hex, text=text, options=options, command=command)

    def to_json(self) -> dict[str, Any]:
        return self.model_dump()

    def to_message(self) -> HumanMessage:
        command = self.command or Say(text=self.text, outline=self.outline)
        return message_for(command, self.text, self.id)


def graph_input(entries: list[InboxEntry]) -> Input | None:
    """The input that delivers these entries. None, for no entry, goes on from the checkpoint and its finished tasks."""
    if not entries:
        return None
    delivery = Input(messages=[entry.to_message() for entry in entries])
    options: dict[str, object] = {}
    for entry in entries:
        options |= entry.options.to_json()
    if options:
        delivery["options"] = options
    return delivery
