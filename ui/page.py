"""The web page. It sends messages and reads a thread's view; the runs go on without it."""

import re
from pathlib import Path

import streamlit as st

from pptgraph.errors import PptgraphError
from pptgraph.events import WORKING_STATES
from pptgraph.phrases import phrase
from pptgraph.runs.service import Runs, new_thread_id
from pptgraph.runs.view import View
from pptgraph.storage.store import file_name
from pptgraph.ui.server import shared_runs

_PPTX = "application/vnd.openxmlformats-officedocument.presentationml.presentation"
_REFRESH = 0.7


def _language() -> str:
    return "zh" if (st.context.locale or "").lower().startswith("zh") else "en"


def _say(key: str, **values: object) -> str:
    return phrase(_language(), key, **values)


def _literal(text: str) -> str:
    """For the places that only take Markdown."""
    return re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", text)


def _send(runs: Runs, text: str) -> None:
    thread_id = st.query_params.get("thread") or new_thread_id()
    runs.say(thread_id, text)
    st.query_params["thread"] = thread_id
    st.rerun()


def _transcript(view: View) -> None:
    for role, text in view.transcript:
        st.chat_message(role, avatar=":material/person:" if role == "user" else ":material/co_present:").text(text)


def _progress(runs: Runs, view: View) -> None:
    progress = view.progress
    reached = WORKING_STATES.index(progress.state)
    with st.container(border=True):
        label = _say("stopping" if view.thread.stop else "queued" if view.thread.is_queued else progress.state)
        if progress.state == "CONTENT" and progress.total:
            label += " · " + _say("page.slides", done=len(progress.slides), total=progress.total)
        st.progress(progress.share, label)
        steps = (
            [("green", "check")] * reached
            + [("blue", "arrow_forward")]
            + [("gray", "more_horiz")] * len(WORKING_STATES)
        )
        badges = zip(WORKING_STATES, steps, strict=False)
        st.markdown(" ".join(f":{colour}-badge[:material/{icon}: {_say(state)}]" for state, (colour, icon) in badges))
        if progress.slides:
            st.text("\n".join(f"{number}. {title}" for number, title in sorted(progress.slides.items())))
        if st.button(_say("page.stop"), icon=":material/stop:", disabled=view.thread.stop):
            runs.stop(view.thread.id)


@st.fragment(run_every=_REFRESH)
def _live(runs: Runs, thread_id: str) -> None:
    view = runs.view(thread_id)
    if not view.active:
        st.rerun()
    _transcript(view)
    _progress(runs, view)


def _at_rest(runs: Runs, view: View) -> None:
    _transcript(view)
    thread_id = view.thread.id
    if view.status == "stopped":
        st.info(_literal(view.result["message"]))
    if view.question and view.state["brief"]["topic"] and st.button(_say("page.accept"), type="primary"):
        _send(runs, phrase(view.language, "accept"))
    if view.status in ("stopped", "failed"):
        if st.button(_say("page.retry" if view.status == "failed" else "page.continue"), type="primary"):
            runs.resume(thread_id)
            st.rerun()
        if steps := view.state.get("trail"):
            st.expander(_say("page.trail")).text(
                "\n".join(f"{s['at']}  {s['state']}  {s['error'] or ''}" for s in steps)
            )
    for version in reversed(view.state.get("versions", [])):
        current = version["number"] == view.state.get("version")
        st.download_button(
            _say("page.download") if current else _literal(file_name(version)),
            runs.store.blobs(thread_id).load(version["pptx"]),
            file_name(version),
            _PPTX,
            type="primary" if current else "tertiary",
            icon=":material/download:",
            on_click="ignore",
        )


def _page(runs: Runs) -> None:
    thread_id = st.query_params.get("thread")
    view = runs.view(thread_id) if thread_id and runs.exists(thread_id) else None
    if view and view.active:
        _live(runs, view.thread.id)
    elif view:
        _at_rest(runs, view)
    runs.settings.require_model()
    if not view:
        for example in (_say("page.example.1"), _say("page.example.2")):
            if st.button(example, icon=":material/lightbulb:"):
                _send(runs, example)
    prompt = _say("page.answer" if view and view.question else "page.input")
    if text := st.chat_input(prompt, key="message", disabled=bool(view and view.active)):
        _send(runs, text)


def main() -> None:
    st.set_page_config(page_title="pptgraph", page_icon=str(Path(__file__).with_name("icon.svg")))
    with st.container(horizontal=True, vertical_alignment="center", horizontal_alignment="distribute"):
        st.title("pptgraph", anchor=False, width="content")
        if "thread" in st.query_params:
            st.button(_say("page.new"), icon=":material/add:", on_click=st.query_params.clear)
    st.caption(_say("page.tagline"))
    try:
        _page(shared_runs())
    except PptgraphError as error:
        st.error(_literal(str(error)))


if __name__ == "__main__":
    main()
