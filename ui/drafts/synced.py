"""A value that is edited in the browser and stored as it changes. `synced.js` is the other side.

An edit holds the whole value and names the revision that it was made on. If another tab has stored a revision since,
the edit is refused, and its user chooses between the two.
"""

from typing import Any, Generic, TypeVar

import streamlit as st
from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from pptgraph.errors import InputError
from pptgraph.i18n import Phrase
from pptgraph.storage.drafts import Draft, Drafts
from pptgraph.ui.drafts.component import Control, key_for, mount, sent_by
from pptgraph.ui.text import localize

T = TypeVar("T")

CHANGED_ELSEWHERE = Phrase("Another tab has changed what was to be sent. Look it over, and press again.")


class _Edit(BaseModel):
    value: Any
    base: str
    revision: str = Field(pattern=r"^[0-9a-f]{16}\.[0-9]{8}$")
    """The tab that made it, and its number among that tab's edits."""
    is_leaving: bool = False
    """Whether it was sent because its user went on to another control."""

    def follows(self, revision: str) -> bool:
        """A tab goes on typing before its last edit is confirmed, so it may also replace its own earlier ones."""
        is_same_tab = revision.partition(".")[0] == self.revision.partition(".")[0]
        return revision == self.base or (is_same_tab and revision < self.revision)


class SyncedValue(Generic[T]):
    """One draft, for one run of the page. `initial` stands for it until it is edited."""

    def __init__(self, drafts: Drafts, name: str, shape: TypeAdapter[T], initial: T) -> None:
        self._drafts = drafts
        self._name = f"{name}/value"
        self._shape = shape
        self._initial = initial
        self._key = key_for(drafts, self._name)
        # What the tab has been shown, and what has come of its latest edit.
        self._tab: dict[str, str] = st.session_state.setdefault(f"{self._key}-tab", {})
        self._take(sent_by(self._key, "edit"))
        self._seen_revision = self._tab.get("seen")

    @property
    def value(self) -> T:
        return self._value_of(self._drafts.get(self._name))

    @property
    def is_edited(self) -> bool:
        return self._drafts.get(self._name) is not None

    def confirmed(self) -> T:
        """Return the value, to be sent. Raises InputError if it is not what this tab was showing."""
        draft = self._drafts.get(self._name)
        revision = draft.revision if draft else ""
        if self._seen_revision not in (None, revision) and self._tab.get("taken") != revision:
            self._tab["seen"] = revision
            raise InputError(CHANGED_ELSEWHERE)
        return self._value_of(draft)

    def clear(self) -> None:
        self._drafts.erase(self._name)
        self._tab["seen"] = ""

    def show(self, control: Control, **data: object) -> None:
        # In a full run the edit is taken already, so a new one means that only this control's fragment is running.
        new_edit = self._take(sent_by(self._key, "edit"))
        if new_edit and new_edit.is_leaving:
            # Streamlit puts a tap that came with the edit into the same run, where nothing else would be drawn.
            st.rerun()
        draft = self._drafts.get(self._name)
        revision = draft.revision if draft else ""
        sent = mount(
            control,
            self._key,
            value=self._value_of(draft),
            revision=revision,
            answer={name: self._tab.get(name, "") for name in ("taken", "outcome", "problem")},
            conflict={
                "notice": localize(Phrase("Another tab has changed this meanwhile.")),
                "keep": localize(Phrase("Keep this one")),
                "take": localize(Phrase("Take the other tab's")),
            },
            **data,
        )
        self._tab["seen"] = revision
        self._take(sent.get("edit"))

    def _value_of(self, draft: Draft | None) -> T:
        """A draft that is damaged counts as none."""
        try:
            return self._shape.validate_python(draft.value) if draft else self._initial
        except ValidationError:
            return self._initial

    def _take(self, sent: object) -> _Edit | None:
        """Act on the edit and return it, if it is new. The browser sends its latest one with every message."""
        try:
            edit = _Edit.model_validate(sent)
            draft = Draft(self._shape.validate_python(edit.value), edit.revision)
        except ValidationError:
            return None
        if edit.revision == self._tab.get("taken"):
            return None
        try:
            outcome = "stored" if self._store(draft, edit) else "conflict"
        except InputError as error:
            self._tab.update(taken=edit.revision, outcome="refused", problem=localize(error))
            return edit
        self._tab.update(taken=edit.revision, outcome=outcome, problem="")
        if outcome == "stored":
            self._tab["seen"] = edit.revision
        return edit

    def _store(self, draft: Draft, edit: _Edit) -> bool:
        """Two runs of one session can overlap, so a write that loses a race looks at what has won it."""
        if self._drafts.add(self._name, draft):
            return True
        while stored := self._drafts.get(self._name):
            if not edit.follows(stored.revision):
                return stored.revision == edit.revision
            if self._drafts.replace(self._name, draft, stored.revision):
                return True
        return self._drafts.add(self._name, draft)
