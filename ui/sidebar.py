"""The sidebar: the visitor's decks, the latest first."""

import time
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import streamlit as st

from pptgraph.events import Status
from pptgraph.i18n import Phrase
from pptgraph.storage.threads import Thread
from pptgraph.ui.text import escape_markdown, localize
from pptgraph.ui.visit import Visit, open_settings, open_start, open_thread, showing_errors, thread_in_address

_SCRIPT = Path(__file__).with_name("sidebar.js").read_text(encoding="utf-8")
_THREADS_AT_A_TIME = 20
_SUMMARIES_CACHED = 1000
# A deck that was finished this recently was most likely finished while its user was away.
_RECENT_SECONDS = 30 * 60
_STATUS_LABELS = {
    "success": Phrase("finished"),
    "failed": Phrase("failed"),
    "waiting": Phrase("waiting for you"),
    "running": Phrase("in progress"),
    "stopped": Phrase("stopped"),
}
_STATUS_COLOURS = {"success": "gray", "failed": "red", "waiting": "orange", "running": "blue", "stopped": "orange"}


class _Summary(NamedTuple):
    title: str
    """Empty for a thread that cannot be read."""
    status: Status


def show(visit: Visit) -> None:
    """Draw the sidebar."""
    with st.sidebar:
        st.header("pptgraph", anchor=False)
        st.button(
            localize(Phrase("New deck")), key="new-deck", icon=":material/add:", width="stretch", on_click=open_start
        )
        _show_threads(visit)
        st.space("small")
        if visit.is_signed_in:
            st.button(localize(Phrase("Sign out")), icon=":material/logout:", type="tertiary", on_click=st.logout)
        else:
            st.button(
                localize(Phrase("Settings")),
                key="open-settings",
                icon=":material/settings:",
                type="tertiary",
                on_click=open_settings,
            )
    closing_after_choice = st.components.v2.component("sidebar", js=_SCRIPT)
    closing_after_choice(key="sidebar-script")


def find_current_work(visit: Visit) -> str | None:
    """Return the id of the thread that the visitor most likely came back for, if there is one.

    That is the latest running thread. If none is running, it is the latest thread, unless that was finished long ago.
    """
    threads = visit.runs.threads(visit.owner)
    if not threads:
        return None
    running = [thread for thread in threads if thread.phase != "idle"]
    latest = running[0] if running else threads[0]
    is_recent = time.time() - latest.updated < _RECENT_SECONDS
    if is_recent or _summarize(visit, latest).status != "success":
        return latest.id
    return None


def _show_threads(visit: Visit) -> None:
    threads = visit.runs.threads(visit.owner)
    shown_count = st.session_state.get("threads-shown", _THREADS_AT_A_TIME)
    if threads:
        st.caption(localize(Phrase("Your decks")))
    for thread in threads[:shown_count]:
        with showing_errors():
            _show_row(visit, thread)
    if len(threads) > shown_count:
        show_more = {"threads-shown": shown_count + _THREADS_AT_A_TIME}
        st.button(localize(Phrase("Show more")), width="stretch", on_click=st.session_state.update, args=[show_more])


def _show_row(visit: Visit, thread: Thread) -> None:
    summary = _summarize(visit, thread)
    delete_label = localize(Phrase("Delete"))
    with st.container(horizontal=True, wrap=False, vertical_alignment="center", gap=None):
        st.button(
            _row_label(summary, is_open=thread.id == thread_in_address()),
            key=f"deck-{thread.id}",
            type="tertiary",
            width="stretch",
            wrap=True,
            on_click=open_thread,
            args=[thread.id],
        )
        if st.button(delete_label, key=f"delete-{thread.id}", icon=":material/delete:", type="tertiary"):
            show_dialog = st.dialog(delete_label)(_confirm_deletion)
            show_dialog(visit, thread.id, summary.title)


def _row_label(summary: _Summary, is_open: bool) -> str:
    """Return the title over the status, in Markdown."""
    title = escape_markdown(summary.title or localize(Phrase("Untitled")))
    if is_open:
        title = f"**{title}**"
    status = localize(_STATUS_LABELS[summary.status])
    return f"{title}  \n:small[:{_STATUS_COLOURS[summary.status]}[{status}]]"


def _confirm_deletion(visit: Visit, thread_id: str, title: str) -> None:
    question = localize(Phrase("Delete this deck with all its versions and files?"))
    st.text(f"{title}\n\n{question}")
    if st.button(localize(Phrase("Delete for good")), type="primary"):
        with showing_errors():
            visit.runs.delete(visit.owner, thread_id)
            if thread_id == thread_in_address():
                open_start()
            st.rerun()


def _summarize(visit: Visit, thread: Thread) -> _Summary:
    """Reading a checkpoint is slow, so a thread at rest is read only once."""
    if thread.phase == "idle":
        return _cached_summary(visit, thread.id, thread.updated)
    return _read_summary(visit, thread.id)


@lru_cache(maxsize=_SUMMARIES_CACHED)
def _cached_summary(visit: Visit, thread_id: str, _updated: float) -> _Summary:
    return _read_summary(visit, thread_id)


def _read_summary(visit: Visit, thread_id: str) -> _Summary:
    listed = visit.runs.listed(visit.owner, thread_id)
    return _Summary(listed.title, listed.result["status"])
