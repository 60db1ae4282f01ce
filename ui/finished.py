"""A finished deck: the toolbar over the editor."""

import streamlit as st

from pptgraph.commands import Edit
from pptgraph.editing.operations.whole_deck import SetLook
from pptgraph.i18n import Phrase
from pptgraph.runs.view import ThreadView
from pptgraph.ui import looks, updating
from pptgraph.ui.controls import control_key, send
from pptgraph.ui.editor.component import show_part, show_styles
from pptgraph.ui.text import browser_language, escape_markdown, localize
from pptgraph.ui.visit import Visit, showing_errors


def show(visit: Visit, view: ThreadView) -> None:
    """Draw the editor on the thread's versions, of which there must be one. It is also drawn while an edit is saved."""
    has_deck = bool(view.state.get("version"))
    is_open = has_deck and not _is_held_up(visit, view)
    is_current = is_open and view.state.get("version") == len(view.versions)

    show_styles()
    with st.container(key="deck-toolbar", horizontal=True, vertical_alignment="center", gap="xsmall"):
        show_part("history", view, is_open, is_current)
        with st.container(horizontal=True, width="content", gap="xsmall"):
            if is_current:
                _show_menus(visit, view)
        show_part("output", view, is_open, is_current)
    show_part("workspace", view, is_open, is_current)


def _is_held_up(visit: Visit, view: ThreadView) -> bool:
    """An edit that began while the view was being read makes it look stopped, but has changed the thread's row."""
    return view.status in ("stopped", "failed") and visit.runs.thread(visit.owner, view.thread.id) == view.thread


def _show_menus(visit: Visit, view: ThreadView) -> None:
    _show_look_menu(visit, view)
    if view.brief and view.brief.options.attachments:
        updating.show_refresh_menu(visit, view)
    updating.show_import_menu(visit, view)


def _show_look_menu(visit: Visit, view: ThreadView) -> None:
    labels = looks.look_labels(visit, browser_language()) | {name: name for name in visit.brands.names()}
    with st.popover(localize(Phrase("Look")), icon=":material/palette:"):
        for index, (name, label) in enumerate(labels.items()):
            key = control_key(view, f"look-{index}")
            if st.button(escape_markdown(label), key, type="tertiary"):
                with showing_errors():
                    send(visit, view, _look_command(name, view.language), key)


def _look_command(name: str, language: str) -> Edit:
    summary = Phrase('Use the theme "{name}"', name=looks.look_label(name, language))
    return Edit(operations=[SetLook(name=name)], summary=summary.in_language(language))
