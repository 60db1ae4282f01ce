"""The web page. It sends messages and reads a thread's view; the runs go on without it."""

import hashlib
from pathlib import Path

import streamlit as st

from pptgraph.ui import conversation, setup, sidebar, start
from pptgraph.ui.server import has_sign_in, shared_previews, shared_runs
from pptgraph.ui.visit import Visit, errors_shown, show_thread
from pptgraph.ui.words import word

_HERE = Path(__file__).parent


def _owner() -> str | None:
    """None for a visitor who has yet to sign in."""
    if not has_sign_in():
        return ""
    if not st.user.get("is_logged_in") or not st.user.get("sub"):
        return None
    return hashlib.sha256(f"{st.user.get('iss')} {st.user['sub']}".encode()).hexdigest()


def _show(visit: Visit) -> None:
    arriving, st.session_state["arrived"] = "arrived" not in st.session_state, True
    if arriving and not st.query_params and (unfinished := sidebar.work_in_progress(visit)):
        show_thread(unfinished)
    sidebar.show(visit)
    thread_id = st.query_params.get("thread")
    if thread_id and visit.owns(thread_id):
        conversation.show(visit, thread_id)
        return
    with st.container(key="narrow"):
        if thread_id:
            st.info(word("missing"))
        if "settings" in st.query_params and not visit.owner:
            setup.show(visit)
        else:
            start.show(visit)


def main() -> None:
    st.set_page_config(page_title="pptgraph", page_icon=str(_HERE / "icon.svg"), layout="wide")
    st.html(_HERE / "page.css")
    if (owner := _owner()) is None:
        with st.container(key="narrow"):
            start.heading()
            st.button(word("sign_in"), type="primary", on_click=st.login)
        return
    with errors_shown():
        _show(Visit(shared_runs(), shared_previews(), owner))


if __name__ == "__main__":
    main()
