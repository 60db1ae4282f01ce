"""Where a thread's work stands: its bar and its steps, or the way to go on with it."""

import time
from datetime import datetime

import streamlit as st

from pptgraph.commands import Resume, Stop
from pptgraph.graph.flow import FLOW
from pptgraph.i18n import Phrase
from pptgraph.runs.view import STOPPING_NOTICE, ThreadView
from pptgraph.storage.threads import Thread
from pptgraph.text import join_nonempty
from pptgraph.ui.controls import command_button
from pptgraph.ui.downloads import show_version_download
from pptgraph.ui.rewording import label_of_state, translate_detail
from pptgraph.ui.text import browser_language, browser_time, escape_markdown, in_page_words, localize
from pptgraph.ui.visit import Visit, showing_errors

_PATIENCE_SECONDS = 2.0


def show(visit: Visit, view: ThreadView, offers_download: bool = True) -> None:
    """Draw a running thread's bar. During a change, the last version can still be downloaded."""
    with st.container(key="bar", border=True, horizontal=True, vertical_alignment="center"):
        st.progress(view.progress.share, _bar_label(view))
        st.button(
            localize(Phrase("Stop")),
            icon=":material/stop:",
            disabled=view.thread.phase == "stopping",
            on_click=_stop,
            args=[visit, view.thread],
        )
        if offers_download and view.state.get("version"):
            show_version_download(visit, view.thread.id, view.versions[-1], "secondary")


def show_interruption(visit: Visit, view: ThreadView) -> None:
    """Draw the way to go on with work that has stopped or failed. The conversation says why it failed."""
    if view.status not in ("stopped", "failed"):
        return
    has_failed = view.status == "failed"
    notice = localize(Phrase("The work has failed.")) if has_failed else in_page_words(view.result["message"])
    with st.container(key="interruption", border=True, horizontal=True, vertical_alignment="center"):
        st.text(notice, width="stretch")
        label = Phrase("Retry") if has_failed else Phrase("Continue")
        command_button(visit, view, label, Resume(), type="primary", icon=":material/play_arrow:")


def is_slow(thread: Thread) -> bool:
    """Return whether the run has lasted so long, since this tab first saw it, that its user would wonder."""
    run = (thread.id, thread.turn_start)
    if st.session_state.get("awaited-run") != run:
        st.session_state.update({"awaited-run": run, "awaited-since": time.monotonic()})
    since: float = st.session_state["awaited-since"]
    return time.monotonic() - since > _PATIENCE_SECONDS


def show_steps(view: ThreadView) -> None:
    """Draw the steps of the current work: those that are done, under way and still to come."""
    st.markdown(" ".join(_step_badges(view)))


def show_trail(view: ThreadView) -> None:
    """Draw the steps that the thread has been through, with their technical errors, folded away."""
    lines = []
    for step in view.state.get("trail", []):
        moment = browser_time(datetime.fromisoformat(step["at"]))
        label = localize(label_of_state(step["state"]))
        error = translate_detail(in_page_words(step["error"] or ""), browser_language())
        lines.append(f"{moment:%H:%M:%S}  {label}  {error}")
    if lines:
        st.expander(localize(Phrase("Steps"))).text("\n".join(lines))


def _stop(visit: Visit, thread: Thread) -> None:
    """Every run has a runner of its own, so the key is the same for all clicks during one run."""
    with showing_errors():
        visit.runs.submit(visit.owner, thread.id, Stop(), key=f"stop-{thread.id}-{thread.runner}")


def _bar_label(view: ThreadView) -> str:
    progress = view.progress
    label = localize(_current_activity(view))
    if progress.is_writing and progress.total_slides:
        count = Phrase("{done} of {total} slides", done=len(progress.written_numbers), total=progress.total_slides)
        label = f"{label} · {localize(count)}"
    return join_nonempty(label, escape_markdown(in_page_words(progress.detail)), by=" · ")


def _current_activity(view: ThreadView) -> Phrase:
    if view.thread.phase == "stopping":
        return STOPPING_NOTICE
    if view.thread.phase == "queued":
        return Phrase("Waiting for a worker.")
    return FLOW.label_of(view.progress.state)


def _step_badges(view: ThreadView) -> list[str]:
    """Return a Markdown badge for each step, which shows whether it is done, under way or still to come."""
    names = [step.name for step in view.steps]
    current_index = names.index(view.progress.state) if view.progress.state in names else 0
    badges = []
    for index, step in enumerate(view.steps):
        label = localize(step.label)
        if index < current_index:
            badges.append(f":green-badge[:material/check: {label}]")
        elif index == current_index:
            badges.append(f":blue-badge[:material/arrow_forward: {label}]")
        else:
            badges.append(f":gray-badge[:material/more_horiz: {label}]")
    return badges
