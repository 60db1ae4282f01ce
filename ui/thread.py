"""The screen of one thread: where its work stands, over the conversation and the deck. `page.css` lays them out."""

from typing import NamedTuple

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from pptgraph.commands import Cancel, Edit, Restore
from pptgraph.i18n import Phrase
from pptgraph.runs.view import ThreadView
from pptgraph.runtime.conversation import command_in
from pptgraph.ui import chat, finished, outline, progress, suggestions
from pptgraph.ui.controls import command_button
from pptgraph.ui.text import localize
from pptgraph.ui.tiles import show_grid
from pptgraph.ui.visit import Visit, showing_errors

_RUNNING_REFRESH_SECONDS = 0.7
_DIRECT_EDIT_REFRESH_SECONDS = 0.3
_IS_FOLDED = "conversation-is-folded"


class _Areas(NamedTuple):
    status: DeltaGenerator
    deck: DeltaGenerator
    conversation: DeltaGenerator


def show(visit: Visit, thread_id: str) -> None:
    """Draw the thread. During a direct edit the deck stays as it is drawn, so that its editor keeps its state."""
    view = _steady_view(visit, thread_id)
    if view.is_active and not _is_direct_edit(view):
        _show_running(visit, thread_id)
        return
    # A fragment has a container of its own. With one here too, each of the two screens replaces the other in place.
    with st.container():
        areas = _make_areas(view)
    with areas.conversation:
        _show_conversation(visit, view)
    with areas.deck:
        _show_deck(visit, view)
    with areas.status:
        if view.is_active:
            _await_direct_edit(visit, thread_id)
        else:
            progress.show_interruption(visit, view)


def _steady_view(visit: Visit, thread_id: str) -> ThreadView:
    """A run that begins while the view is being read makes it look stopped, but has changed the thread's row."""
    view = visit.runs.view(visit.owner, thread_id)
    if view.status == "stopped" and visit.runs.thread(visit.owner, thread_id) != view.thread:
        return visit.runs.view(visit.owner, thread_id)
    return view


def _is_direct_edit(view: ThreadView) -> bool:
    if not view.state.get("version"):
        return False
    if view.undelivered:
        return isinstance(view.undelivered[-1].command, Edit | Restore)
    user_messages = [message for message in view.state["messages"] if message.type == "human"]
    return isinstance(command_in(user_messages[-1]), Edit | Restore)


def _make_areas(view: ThreadView) -> _Areas:
    """A conversation that has no deck yet stands alone."""
    status = st.container(key="status")
    if not (view.is_active or view.versions or view.state.get("plan")):
        return _Areas(status, st.container(), st.container(key="narrow"))
    with st.container(key="thread", horizontal=True, wrap=False):
        deck = st.container(key="deck")
        with st.container(key="aside", gap="xsmall"):
            _show_fold_button(view)
            return _Areas(status, deck, st.container(key="conversation"))


def _show_fold_button(view: ThreadView) -> None:
    """`page.css` hides the conversation by this button's key. A question or a failure is never hidden."""
    must_be_seen = view.status in ("waiting", "failed")
    is_folded = st.session_state.get(_IS_FOLDED, False) and not must_be_seen
    st.button(
        localize(Phrase("Show the conversation") if is_folded else Phrase("Hide the conversation")),
        key="unfold" if is_folded else "fold",
        type="tertiary",
        icon=":material/forum:" if is_folded else ":material/right_panel_close:",
        disabled=must_be_seen,
        on_click=st.session_state.update,
        args=[{_IS_FOLDED: not is_folded}],
    )


@st.fragment(run_every=_RUNNING_REFRESH_SECONDS)
def _show_running(visit: Visit, thread_id: str) -> None:
    with showing_errors():
        view = visit.runs.view(visit.owner, thread_id)
        if not view.is_active:
            st.rerun()
        areas = _make_areas(view)
        with areas.status:
            progress.show(visit, view)
        with areas.deck:
            progress.show_steps(view)
            show_grid(visit.previews.drafts(view))
        with areas.conversation:
            chat.show_transcript(view)
            progress.show_trail(view)


@st.fragment(run_every=_DIRECT_EDIT_REFRESH_SECONDS)
def _await_direct_edit(visit: Visit, thread_id: str) -> None:
    """Most are over at once. One that needs the model, or waits for a worker, shows its progress and can be stopped."""
    with showing_errors():
        thread = visit.runs.thread(visit.owner, thread_id)
        if thread.phase == "idle":
            st.rerun()
        if progress.is_slow(thread):
            view = visit.runs.view(visit.owner, thread_id)
            progress.show(visit, view, offers_download=False)


def _show_conversation(visit: Visit, view: ThreadView) -> None:
    chat.show_transcript(view)
    choices = suggestions.show_choices(visit, view)
    if view.question:
        with st.container(key="question", horizontal=True, vertical_alignment="center"):
            suggestions.show_accept_button(visit, view, choices)
            command_button(visit, view, Phrase("Cancel"), Cancel(), type="tertiary", icon=":material/close:")
    chat.show_message_box(visit, view, choices)
    progress.show_trail(view)


def _show_deck(visit: Visit, view: ThreadView) -> None:
    if view.question and "outline" in view.question:
        outline.show_editor(visit, view, view.question["outline"])
        if view.versions:
            with st.expander(localize(Phrase("Earlier decks"))):
                finished.show(visit, view)
        return
    # While a change is unfinished, the deck is still its last version. A new deck has only its drafts.
    drafts = [] if view.state.get("version") else visit.previews.drafts(view)
    if drafts:
        show_grid(drafts)
    elif view.versions:
        finished.show(visit, view)
