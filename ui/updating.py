"""The controls that bring files to a deck: new data to refresh it from, and a presentation to import."""

import streamlit as st

from pptgraph.commands import Import, Refresh
from pptgraph.i18n import Phrase
from pptgraph.runs.view import ThreadView
from pptgraph.ui.controls import control_key, send
from pptgraph.ui.text import localize
from pptgraph.ui.visit import Visit, as_file, showing_errors


def show_refresh_menu(visit: Visit, view: ThreadView) -> None:
    with st.popover(localize(Phrase("Refresh")), icon=":material/sync:"):
        label = Phrase("The new version of a table or document")
        uploads = st.file_uploader(localize(label), accept_multiple_files=True, key=f"new-data-{view.thread.id}")
        key = control_key(view, "refresh")
        if st.button(localize(Phrase("Refresh the deck")), key, type="primary", disabled=not uploads):
            with showing_errors():
                send(visit, view, Refresh(uploads=list(map(as_file, uploads))), key)


def show_import_menu(visit: Visit, view: ThreadView) -> None:
    with st.popover(localize(Phrase("Import")), icon=":material/upload:"):
        key = control_key(view, "import")
        label = Phrase("This deck, as you have changed it in PowerPoint")
        if command := show_import_form(label, key, f"import-{view.thread.id}"):
            with showing_errors():
                send(visit, view, command, key)


def show_import_form(label: Phrase, key: str, file_key: str = "") -> Import | None:
    """Draw an uploader and its button, and return the command once that is pressed."""
    upload = st.file_uploader(localize(label), key=f"file-{file_key or key}")
    is_pressed = st.button(localize(Phrase("Import the deck")), key, type="primary", disabled=upload is None)
    return Import(uploads=[as_file(upload)]) if is_pressed and upload else None
