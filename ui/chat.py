"""A thread's messages, and the box in which the next one is typed."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import streamlit as st

from pptgraph.commands import Say
from pptgraph.errors import PptgraphError
from pptgraph.files import File
from pptgraph.i18n import Phrase, available_languages
from pptgraph.planning.brief import BriefChoices
from pptgraph.planning.options import Options
from pptgraph.runs.view import ThreadView, TranscriptLine
from pptgraph.ui import outline
from pptgraph.ui.controls import control_key, send
from pptgraph.ui.text import escape_markdown, in_page_words, localize
from pptgraph.ui.visit import Visit, as_file

# Earlier messages are folded away.
_MESSAGES_SHOWN = 6
_AVATARS = {"user": ":material/person:", "assistant": ":material/co_present:"}
_TEMPLATE_WORD = re.compile("template|模板", re.IGNORECASE)
# The words with which a review's message begins to list the slides.
_OUTLINE_INTRO = Phrase("Here is the outline:")


class _RefusedMessage(NamedTuple):
    text: str
    reason: str


def show_transcript(view: ThreadView) -> None:
    """Draw the conversation so far."""
    lines = view.transcript
    if len(lines) > _MESSAGES_SHOWN:
        with st.expander("…"):
            for line in lines[:-_MESSAGES_SHOWN]:
                _show_line(line, view.language)
    for line in lines[-_MESSAGES_SHOWN:]:
        _show_line(line, view.language)


def show_message_box(visit: Visit, view: ThreadView, choices: BriefChoices | None) -> None:
    """Draw the box, and send what is typed in it, along with the picked `choices` and any edits to the outline.

    A message that is refused goes back into the box.
    """
    refused: _RefusedMessage | None = st.session_state.pop("refused-message", None)
    if refused:
        st.session_state["message"] = refused.text
        st.error(escape_markdown(refused.reason))

    hint = Phrase("Your answer") if view.question else Phrase("Ask for a change, or ask a question")
    # Outside a container, Streamlit would pin the box to the bottom of the window.
    with st.container():
        message = st.chat_input(localize(hint), key="message", accept_file="multiple")
    if not message:
        return
    try:
        files = [as_file(upload) for upload in message.files]
        command = _say_command(visit, view, message.text, files, choices)
        send(visit, view, command, control_key(view, "message"))
    except PptgraphError as error:
        st.session_state["refused-message"] = _RefusedMessage(message.text, localize(error))
        st.rerun()


def _show_line(line: TranscriptLine, language: str) -> None:
    text = line.text if line.role == "user" else in_page_words(_without_outline(line.text, language))
    st.chat_message(line.role, avatar=_AVATARS[line.role]).text(text)


def _without_outline(reply: str, language: str) -> str:
    """The editor beside the conversation shows the outline, so a reply that lists it points there instead."""
    pointer = Phrase("Here is the outline. Edit it in place, or tell me what to change.")
    for reply_language in available_languages():
        opening, intro, _slides = reply.partition(_OUTLINE_INTRO.in_language(reply_language))
        if intro:
            return opening + pointer.in_language(language)
    return reply


def _say_command(visit: Visit, view: ThreadView, text: str, files: list[File], choices: BriefChoices | None) -> Say:
    """Return the command for a typed message. A template among its files is saved in the visitor's library."""
    edited_rows = outline.edited_rows(view)
    template = _find_template(text, files)
    return Say(
        text=text,
        options=Options(template=visit.templates.add_file(template) if template else None),
        uploads=[file for file in files if file is not template],
        choices=choices,
        outline=edited_rows,
    )


def _find_template(text: str, files: Sequence[File]) -> File | None:
    """A presentation is material for the deck, unless the message calls it a template."""
    suffixes = (".potx", ".pptx") if _TEMPLATE_WORD.search(text) else (".potx",)
    return next((file for file in files if file.name.lower().endswith(suffixes)), None)
