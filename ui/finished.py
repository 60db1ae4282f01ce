"""A finished deck: the bar that chooses, changes and downloads a version, over that version's slides."""

from functools import partial

import streamlit as st

from pptgraph.commands import Edit, Restore
from pptgraph.editing.operations.whole_deck import SetLook
from pptgraph.events import describe_usage
from pptgraph.i18n import Phrase
from pptgraph.runs.previews import ExactPreview
from pptgraph.runs.view import ThreadView
from pptgraph.storage.store import Version
from pptgraph.ui import looks, slides, updating
from pptgraph.ui.controls import command_button, control_key, send
from pptgraph.ui.downloads import show_pdf_download, show_version_download
from pptgraph.ui.text import browser_language, escape_markdown, localize
from pptgraph.ui.tiles import exact_when_ready
from pptgraph.ui.visit import Visit, showing_errors


def show(visit: Visit, view: ThreadView) -> None:
    """Draw the version that the visitor has chosen, which at first is the latest. The thread must have one."""
    with st.container(horizontal=True, vertical_alignment="center"):
        version = _choose_version(view)
        is_editable = _is_editable(view, version)
        if is_editable:
            command_button(visit, view, Phrase("Undo"), Restore(), icon=":material/undo:", disabled=not version["undo"])
            _show_look_menu(visit, view)
            if view.brief and view.brief.options.attachments:
                updating.show_refresh_menu(visit, view)
            updating.show_import_menu(visit, view)
        elif view.status in ("success", "waiting") and view.state.get("version"):
            restore = Restore(version=version["number"])
            command_button(visit, view, Phrase("Restore this version"), restore, icon=":material/history:")
        exact = _exact_preview(visit, view.thread.id, version)
        if exact and exact.pdf:
            show_pdf_download(exact.pdf, version)
        show_version_download(visit, view.thread.id, version)
    slides.show(visit, view, version, exact, is_editable)
    st.caption(localize(describe_usage(version["usage"])))


def _choose_version(view: ThreadView) -> Version:
    labels = {version["number"]: f"v{version['number']} · {version['summary']}" for version in reversed(view.versions)}
    number = st.selectbox(
        localize(Phrase("Version")),
        list(labels),
        format_func=labels.__getitem__,
        # A new version gives a new widget, which starts at that version.
        key=f"version-{view.thread.id}-{len(labels)}",
        label_visibility="collapsed",
    )
    return view.versions[number - 1]


def _is_editable(view: ThreadView, version: Version) -> bool:
    """Only the current deck can be changed, and only while no other work on it is unfinished."""
    is_current = version["number"] == len(view.versions) == view.state.get("version")
    return is_current and not view.is_interrupted and view.status != "failed"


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


def _exact_preview(visit: Visit, thread_id: str, version: Version) -> ExactPreview | None:
    load_pptx = partial(visit.runs.services.file, thread_id, version["pptx"])
    return exact_when_ready(visit.previews, version["pptx"].encode(), load_pptx)
