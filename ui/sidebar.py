"""The list of past decks."""

import time
from functools import lru_cache

import streamlit as st

from pptgraph.runs.service import Runs
from pptgraph.storage.threads import Thread
from pptgraph.ui.visit import Visit, errors_shown, show_thread
from pptgraph.ui.words import literal, word

_AT_FIRST = 20
# A deck that was finished this recently was most likely finished while its user was away.
_RECENT = 30 * 60
_COLOURS = {"success": "gray", "failed": "red", "waiting": "orange", "running": "blue", "stopped": "orange"}


@lru_cache(maxsize=1000)
def _summary(runs: Runs, thread_id: str, changed: object) -> tuple[str, str]:
    view = runs.view(thread_id)
    return view.title, view.status


def _described(visit: Visit, thread: Thread) -> tuple[str, str]:
    """Its title and status. One at rest is read only once."""
    return _summary(visit.runs, thread.id, thread.updated if thread.phase == "idle" else time.time())


def _threads(visit: Visit) -> list[Thread]:
    return [own for own in visit.runs.store.threads.all() if own.owner == visit.owner]


def work_in_progress(visit: Visit) -> str | None:
    threads = _threads(visit)
    latest = [own for own in threads if own.phase != "idle"][:1] or threads[:1]
    return next(
        (own.id for own in latest if _described(visit, own)[1] != "success" or time.time() - own.updated < _RECENT),
        None,
    )


def show(visit: Visit) -> None:
    with st.sidebar:
        st.header("pptgraph", anchor=False)
        st.button(word("new"), icon=":material/add:", width="stretch", on_click=show_thread, args=[None])
        threads, most = _threads(visit), st.session_state.get("listed", _AT_FIRST)
        if threads:
            st.caption(word("decks"))
        for thread in threads[:most]:
            with errors_shown():
                _row(visit, thread)
        if threads[most:]:
            st.button("…", width="stretch", on_click=st.session_state.update, kwargs={"listed": most + _AT_FIRST})
        st.space("small")
        if visit.owner:
            st.button(word("sign_out"), icon=":material/logout:", type="tertiary", on_click=st.logout)
        else:
            st.button(
                word("settings"),
                icon=":material/settings:",
                type="tertiary",
                on_click=st.query_params.from_dict,
                args=[{"settings": "1"}],
            )


def _row(visit: Visit, thread: Thread) -> None:
    title, status = _described(visit, thread)
    shown = st.query_params.get("thread") == thread.id
    name = f"**{literal(title)}**" if shown and title else literal(title)
    label = f"{name}  \n:small[:{_COLOURS[status]}[{word(f'status.{status}')}]]"
    with st.container(horizontal=True, wrap=False, vertical_alignment="center", gap=None):
        st.button(
            label,
            f"deck-{thread.id}",
            type="tertiary",
            width="stretch",
            on_click=show_thread,
            args=[thread.id],
            wrap=True,
        )
        if st.button("", f"delete-{thread.id}", word("delete"), icon=":material/delete:", type="tertiary"):
            st.dialog(word("delete"))(_confirm)(visit, thread.id, title)


def _confirm(visit: Visit, thread_id: str, title: str) -> None:
    st.text(f"{title}\n\n{word('delete.sure')}")
    if st.button(word("delete.yes"), type="primary"):
        with errors_shown():
            visit.runs.delete(thread_id)
            if st.query_params.get("thread") == thread_id:
                show_thread(None)
            st.rerun()
