"""A finished deck: the toolbar over the editor."""

import streamlit as st

from pptgraph.runs.view import ThreadView
from pptgraph.ui import looks, updating
from pptgraph.ui.editor.component import show_part, show_styles
from pptgraph.ui.visit import Visit


def show(visit: Visit, view: ThreadView) -> None:
    """Draw the editor on the thread's versions, of which there must be one. It is also drawn while an edit is saved."""
    has_deck = bool(view.state.get("version"))
    is_open = has_deck and not _is_held_up(visit, view)
    is_current = is_open and view.state.get("version") == len(view.versions)

    show_styles()
    with st.container(key="deck-toolbar", horizontal=True, vertical_alignment="center", gap="xsmall"):
        show_part("history", view, is_open, is_current)
        with st.container(key="menus-of-deck", horizontal=True, width="content", gap="xsmall"):
            if is_current:
                _show_menus(visit, view)
        show_part("output", view, is_open, is_current)
    show_part("workspace", view, is_open, is_current)


def _is_held_up(visit: Visit, view: ThreadView) -> bool:
    """An edit that began while the view was being read makes it look stopped, but has changed the thread's row."""
    return view.status in ("stopped", "failed") and visit.runs.thread(visit.owner, view.thread.id) == view.thread


def _show_menus(visit: Visit, view: ThreadView) -> None:
    looks.show_deck_look(visit, view)
    if view.brief and view.brief.options.attachments:
        updating.show_refresh_menu(visit, view)
    updating.show_import_menu(visit, view)
