"""The script that Streamlit runs: it finds out who is visiting, and which screen the address asks for."""

from contextlib import suppress
from pathlib import Path

import streamlit as st

from pptgraph.errors import InputError, PptgraphError
from pptgraph.i18n import Phrase
from pptgraph.ui import setup, sidebar, start, thread
from pptgraph.ui.shared import shared_previews, shared_runs, shared_settings_watch
from pptgraph.ui.sign_in import owner_of
from pptgraph.ui.text import escape_markdown, localize
from pptgraph.ui.visit import Visit, open_thread, showing_errors, thread_in_address

_FOLDER = Path(__file__).parent
_SIDEBAR_WIDTH = 230
_IDLE_REFRESH_SECONDS = 2.0


def main() -> None:
    """Draw the whole page."""
    st.set_page_config(
        page_title="pptgraph", page_icon=str(_FOLDER / "icon.svg"), layout="wide", initial_sidebar_state=_SIDEBAR_WIDTH
    )
    st.html(_FOLDER / "page.css")
    owner = owner_of(st.user)
    if owner is None:
        _show_sign_in()
        return
    visit = Visit(shared_runs(), shared_previews(), owner)
    drawn_states = None
    with showing_errors():
        drawn_states = _thread_states(visit)
        _return_to_current_work(visit)
        sidebar.show(visit)
        _apply_changed_settings(visit)
        _show_screen(visit)
    _redraw_on_change(visit, drawn_states)


def _thread_states(visit: Visit) -> dict[str, float | None]:
    """Return when each of the visitor's threads came to rest, with None for one that is running."""
    threads = visit.runs.threads(visit.owner)
    return {thread.id: thread.updated if thread.phase == "idle" else None for thread in threads}


@st.fragment(run_every=_IDLE_REFRESH_SECONDS)
def _redraw_on_change(visit: Visit, drawn_states: dict[str, float | None] | None) -> None:
    """Another tab, the command line or a worker may move a thread on, or delete it."""
    with suppress(PptgraphError):  # What is drawn stays until the database is back.
        if _thread_states(visit) != drawn_states:
            st.rerun()


def _apply_changed_settings(visit: Visit) -> None:
    """Only someone who can mend the settings is told that they are bad."""
    notice = st.empty()
    try:
        shared_settings_watch().apply_changes()
    except InputError as error:
        if not visit.is_signed_in:
            problem = Phrase("{error} The earlier settings stay in use.", error=error)
            notice.warning(escape_markdown(localize(problem)))


def _show_sign_in() -> None:
    with st.container(key="sign-in", border=True):
        st.markdown("**pptgraph**")
        start.show_heading()
        st.button(localize(Phrase("Sign in")), type="primary", width="stretch", on_click=st.login)


def _return_to_current_work(visit: Visit) -> None:
    """A visitor who arrives with a bare address is taken to the thread that they were working on."""
    if "has-arrived" in st.session_state:
        return
    st.session_state["has-arrived"] = True
    if st.query_params:
        return
    if thread_id := sidebar.find_current_work(visit):
        open_thread(thread_id)


def _show_screen(visit: Visit) -> None:
    thread_id = thread_in_address()
    if thread_id and _thread_exists(visit, thread_id):
        thread.show(visit, thread_id)
        return
    with st.container(key="narrow"):
        if thread_id:
            st.info(localize(Phrase("There is no such deck.")))
        if "settings" in st.query_params and not visit.is_signed_in:
            setup.show(visit)
        else:
            start.show(visit)


def _thread_exists(visit: Visit, thread_id: str) -> bool:
    try:
        return visit.runs.exists(visit.owner, thread_id)
    except InputError:  # The address holds something that cannot be a thread's id.
        return False


if __name__ == "__main__":
    main()
