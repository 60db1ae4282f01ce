"""The browser's side of the drafts: one component, which is a text box, a file box or the outline."""

import hashlib
from functools import cache
from importlib.resources import files
from typing import Any, Literal

import streamlit as st
from streamlit.components.v2.types import ComponentRenderer
from streamlit.delta_generator import DeltaGenerator

from pptgraph.storage.drafts import Drafts

Control = Literal["text", "files", "outline"]

# Streamlit takes a component's script as one module, so the files are joined in this order.
_SCRIPTS = ("dom", "waiting", "synced", "text", "uploads", "files", "dragging", "outline", "main")


def key_for(drafts: Drafts, name: str) -> str:
    """Return the key of a draft's control. The browser keeps unsent edits under it, so it differs for each owner."""
    place = hashlib.sha256(f"{drafts.owner} {drafts.thread_id} {name}".encode()).hexdigest()
    return f"draft-{place[:16]}"


def mount(control: Control, key: str, **data: object) -> Any:
    """Draw the control, and return what it has sent: its latest `edit`, and any `request` of this run."""
    return _component()(
        key=key,
        data={"control": control, "key": key, **data},
        on_edit_change=lambda: None,
        on_request_change=lambda: None,
    )


def sent_by(key: str, name: Literal["edit", "request"]) -> Any:
    """Return what a control has sent, before it is drawn. On a session's first run that is not known yet."""
    return st.session_state.get(key, {}).get(name)


def after_drafts(name: str) -> DeltaGenerator:
    """Return a container for one button. A click on it waits until every draft on the screen has been stored."""
    return st.container(key=f"after-drafts-{name}", width="content")


@cache
def _component() -> ComponentRenderer:
    folder = files("pptgraph.ui.drafts")
    script = "\n".join((folder / f"{name}.js").read_text(encoding="utf-8") for name in _SCRIPTS)
    style = (folder / "drafts.css").read_text(encoding="utf-8")
    # In a shadow root, Streamlit would take typed letters for its keyboard shortcuts.
    return st.components.v2.component("pptgraph.drafts", js=script, css=style, isolate_styles=False)
