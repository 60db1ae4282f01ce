"""The script that Streamlit runs: it finds out who is visiting, and which screen the address asks for."""

from pathlib import Path

import streamlit as st

from pptgraph.errors import InputError
from pptgraph.i18n import Phrase
from pptgraph.ui import setup, sidebar, start, thread
from pptgraph.ui.shared import shared_previews, shared_runs
from pptgraph.ui.sign_in import owner_of
from pptgraph.ui.text import localize
from pptgraph.ui.visit import Visit, open_thread, showing_errors, thread_in_address

_FOLDER = Path(__file__).parent


def main() -> None:
    """Draw the whole page."""
    st.set_page_config(page_title="pptgraph", page_icon=str(_FOLDER / "icon.svg"), layout="wide")
    st.html(_FOLDER / "page.css")
    owner = owner_of(st.user)
    if owner is None:
        _show_sign_in()
        return
    with showing_errors():
        visit = Visit(shared_runs(), shared_previews(), owner)
        _return_to_current_work(visit)
        sidebar.show(visit)
        _show_screen(visit)


def _show_sign_in() -> None:
    with st.container(key="narrow"):
        start.show_heading()
        st.button(localize(Phrase("Sign in")), type="primary", on_click=st.login)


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
