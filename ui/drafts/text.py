"""A text box whose text is stored as it is typed."""

from collections.abc import Mapping
from typing import Annotated

from pydantic import AfterValidator, TypeAdapter

from pptgraph.i18n import Phrase
from pptgraph.ui.drafts.synced import SyncedValue
from pptgraph.ui.text import localize
from pptgraph.ui.visit import Visit


class TextBox(SyncedValue[str]):
    """A key that is pasted into it is not stored."""

    def __init__(self, visit: Visit, name: str, thread_id: str = "") -> None:
        shape = TypeAdapter[str](Annotated[str, AfterValidator(visit.runs.settings.redacted)])
        super().__init__(visit.runs.store.drafts(visit.owner.name, thread_id), name, shape, initial="")

    def show_box(
        self,
        label: Phrase,
        lines: int,
        hint: Phrase | None = None,
        examples: Mapping[str, str] | None = None,
        enter_presses: str = "",
    ) -> None:
        """Draw the box. `examples` are texts by their buttons' labels, and are offered only while nothing is typed.

        With `enter_presses`, the name of an `after_drafts` button, it is a message box, whose label is not shown.
        """
        self.show(
            "text",
            label=localize(label),
            lines=lines,
            hint=localize(hint) if hint else "",
            examples=examples or {},
            enterPresses=enter_presses,
        )
