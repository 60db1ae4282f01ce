"""The menus that bring files to a deck: new data to refresh it from, and a presentation to import."""

import streamlit as st

from pptgraph.commands import Import, Refresh
from pptgraph.files import File
from pptgraph.i18n import Phrase
from pptgraph.imported.checking import check_importable
from pptgraph.runs.view import ThreadView
from pptgraph.ui import material
from pptgraph.ui.controls import control_key, send
from pptgraph.ui.drafts.component import after_drafts
from pptgraph.ui.drafts.files import FileBox
from pptgraph.ui.text import localize
from pptgraph.ui.visit import Visit, showing_errors


def show_refresh_menu(visit: Visit, view: ThreadView) -> None:
    files = FileBox(visit, "refresh", material.tokens_to_read, view.thread.id)
    with st.popover(localize(Phrase("Refresh")), icon=":material/sync:"):
        files.show(Phrase("The new version of a table or document"))
        _show_button(visit, view, Phrase("Refresh the deck"), Refresh, files)


def show_import_menu(visit: Visit, view: ThreadView) -> None:
    presentation = FileBox(visit, "import", _check_presentation, view.thread.id, single=True)
    with st.popover(localize(Phrase("Import")), icon=":material/upload:"):
        presentation.show(Phrase("This deck, as you have changed it in PowerPoint"))
        _show_button(visit, view, Phrase("Import the deck"), Import, presentation)


def _show_button(visit: Visit, view: ThreadView, label: Phrase, kind: type[Refresh | Import], files: FileBox) -> None:
    name = kind.__name__.lower()
    with after_drafts(f"update-{name}"):
        is_pressed = st.button(localize(label), f"update-{name}", type="primary")
    if is_pressed:
        with showing_errors():
            send(visit, view, kind(uploads=files.confirmed()), control_key(view, name), files.clear)


def _check_presentation(file: File) -> None:
    check_importable(file)
