"""What is picked with switches and buttons, kept until it is used."""

from typing import Any

import streamlit as st

from pptgraph.ui.drafts.component import key_for
from pptgraph.ui.visit import Visit

_PREFIX = "choice/"


class Choices:
    """A tab begins with the stored choices, and then goes by its own: what it sends is always what it shows."""

    def __init__(self, visit: Visit, thread_id: str = "") -> None:
        self._drafts = visit.runs.store.drafts(visit.owner.name, thread_id)
        key = key_for(self._drafts, _PREFIX)
        if key not in st.session_state:
            st.session_state[key] = self._drafts.values(_PREFIX)
        self._values: dict[str, Any] = st.session_state[key]

    def get(self, name: str, default: Any = None) -> Any:
        return self._values.get(name, default)

    def set(self, name: str, value: object) -> None:
        self._drafts.put(_PREFIX + name, value)
        self._values[name] = value

    def toggle(self, name: str, value: object) -> None:
        """Choose the value, or nothing if it is the chosen one."""
        self.set(name, None if self.get(name) == value else value)

    def binding(self, name: str) -> dict[str, Any]:
        """Return the arguments that make a Streamlit widget store its value under this name."""
        key = f"choice-{self._drafts.thread_id}-{name}"
        return {"key": key, "on_change": lambda: self.set(name, st.session_state[key])}

    def clear(self) -> None:
        if self._values:
            self._drafts.erase(_PREFIX)
            self._values.clear()
