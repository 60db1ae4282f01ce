"""One thread: the conversation beside the deck."""

import re

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from pptgraph.deck.brief import Options
from pptgraph.deck.text import joined
from pptgraph.events import QuestionEvent
from pptgraph.files import File
from pptgraph.phrases import phrase
from pptgraph.runs.view import View
from pptgraph.ui import finished, outline, progress
from pptgraph.ui.visit import Visit, errors_shown
from pptgraph.ui.words import literal, word

_BUSY_REFRESH, _IDLE_REFRESH = 0.7, 2.0
_SHOWN_MESSAGES = 6


def show(visit: Visit, thread_id: str) -> None:
    view = visit.runs.view(thread_id)
    if view.active:
        _live(visit, thread_id)
        return
    # A fragment has a container of its own. With one here too, each view replaces the other in place.
    with st.container():
        talk, deck = _columns(view)
    _watch(visit, thread_id, (view.thread.updated, view.thread.phase))
    with talk:
        _transcript(view)
        _next_step(visit, view)
        _input(visit, view)
        progress.trail(view)
    with deck:
        if view.question and "outline" in view.question:
            outline.editor(visit, view, view.question["outline"])
        elif (view.state.get("version") or not progress.drafts(visit, view)) and view.state.get("versions"):
            finished.show(visit, view)


def _columns(view: View) -> list[DeltaGenerator]:
    """A conversation that has no deck yet stands alone."""
    if view.active or view.state.get("versions") or view.state.get("plan"):
        return list(st.columns([1, 2.3], gap="large"))
    return [st.container(key="narrow"), st.container()]


@st.fragment(run_every=_BUSY_REFRESH)
def _live(visit: Visit, thread_id: str) -> None:
    with errors_shown():
        view = visit.runs.view(thread_id)
        if not view.active:
            st.rerun()
        talk, deck = _columns(view)
        with talk:
            _transcript(view)
            progress.trail(view)
        with deck:
            progress.show(visit, view)


@st.fragment(run_every=_IDLE_REFRESH)
def _watch(visit: Visit, thread_id: str, seen: tuple[float, str]) -> None:
    """Another tab, the command line or a worker may move the thread on."""
    with errors_shown():
        thread = visit.runs.store.threads.get(thread_id)
        if not thread or (thread.updated, thread.phase) != seen:
            st.rerun()


def _transcript(view: View) -> None:
    said, outlines = view.transcript, [phrase(own, "review.intro") for own in ("en", "zh")]
    older = st.expander("…") if said[:-_SHOWN_MESSAGES] else None
    for n, (role, text) in enumerate(said):
        for intro in (own for own in outlines if role != "user" and own in text):
            text = text.partition(intro)[0] + word("outline.said", view.language)
        place = older if older and n < len(said) - _SHOWN_MESSAGES else st
        place.chat_message(role, avatar=":material/person:" if role == "user" else ":material/co_present:").text(text)


def _next_step(visit: Visit, view: View) -> None:
    if view.question and view.question["suggestions"]:
        _suggestions(visit, view, view.question)
    if view.status == "stopped":
        st.info(literal(view.result["message"]))
    if view.status in ("stopped", "failed") and st.button(
        word("retry" if view.status == "failed" else "continue"), type="primary", icon=":material/play_arrow:"
    ):
        with errors_shown():
            visit.runs.resume(view.thread.id)
            st.rerun()


def _suggestions(visit: Visit, view: View, question: QuestionEvent) -> None:
    picked, language = {}, view.language
    for name, value in question["suggestions"].items():
        others = (
            ["6", "12", "20"]
            if name == "slides"
            else []
            if name == "topic"
            else word(f"choices.{name}", language).split("|")
        )
        choices = list(dict.fromkeys([str(value), *others]))
        picked[name] = st.pills(word(f"field.{name}"), choices, default=choices[0], required=True, format_func=literal)
    if view.state["brief"]["topic"] and st.button(word("go"), type="primary"):
        accepted = all(picked[name] == str(value) for name, value in question["suggestions"].items())
        answer = joined(
            *(word(f"said.{name}", language, value=value) for name, value in picked.items()),
            by="，" if language == "zh" else ", ",
        )
        visit.send(view.thread.id, phrase(language, "accept") if accepted else answer)


def _input(visit: Visit, view: View) -> None:
    with st.container():
        given = st.chat_input(word("answer" if view.question else "say"), key="message", accept_file="multiple")
    if not given:
        return
    # A presentation is material, unless it is called a template.
    suffixes = (".potx", ".pptx") if re.search("(?i)template|模板", given.text) else (".potx",)
    template = next((own for own in given.files if own.name.lower().endswith(suffixes)), None)
    with errors_shown():
        options = Options(template=visit.library.take(File(template.name, template.getvalue())) if template else None)
        visit.send(view.thread.id, given.text, options, [own for own in given.files if own is not template])
