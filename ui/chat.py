"""A thread's messages, and the box in which the next one is typed."""

import streamlit as st

from pptgraph.commands import Say
from pptgraph.editing.review import REMARK_FIELD
from pptgraph.i18n import Phrase
from pptgraph.planning.brief import BriefChoices
from pptgraph.runs.view import ThreadView, TranscriptLine
from pptgraph.text import join_nonempty
from pptgraph.ui import material, outline
from pptgraph.ui.controls import control_key, send
from pptgraph.ui.drafts.choices import Choices
from pptgraph.ui.drafts.component import after_drafts
from pptgraph.ui.drafts.files import FileBox
from pptgraph.ui.drafts.text import TextBox
from pptgraph.ui.text import escape_markdown, in_page_words, localize
from pptgraph.ui.visit import Visit, showing_errors

# Earlier messages are folded away.
_MESSAGES_SHOWN = 6
_AVATARS = {"user": ":material/person:", "assistant": ":material/co_present:"}


def show_transcript(view: ThreadView) -> None:
    """Draw the conversation so far."""
    lines = _without_outlines(view)
    if len(lines) > _MESSAGES_SHOWN:
        with st.expander("…"):
            for line in lines[:-_MESSAGES_SHOWN]:
                _show_line(line)
    for line in lines[-_MESSAGES_SHOWN:]:
        _show_line(line)
    # A result lists its own warnings, but that may be several answers away.
    if view.question:
        for event in view.events:
            if event["type"] == "warning":
                st.warning(escape_markdown(in_page_words(event["message"])))


def show_message_box(visit: Visit, view: ThreadView, choices: BriefChoices | None) -> None:
    """Draw the box, and send what is typed in it, along with the picked `choices` and any edits to the outline.

    The text and the files stay in the box until the message is accepted. The model reads what each file is for.
    """
    outline.forget_if_used(visit, view)
    if view.situation != "question":
        Choices(visit, view.thread.id).clear()
    text = TextBox(visit, "message", view.thread.id)
    files = FileBox(visit, "message", material.tokens_to_read, view.thread.id)
    label = Phrase("Your answer") if view.question else Phrase("Ask for a change, or ask a question")
    with st.container(key="message", gap="xsmall"):
        st.fragment(text.show_box)(label, lines=2, enter_presses="send")
        with st.container(horizontal=True, wrap=False, gap="xsmall"):
            files.show(Phrase("Attach files"))
            with after_drafts("send"):
                is_pressed = st.button(localize(Phrase("Send")), "send", icon=":material/send:")
        _show_what_files_will_do(visit, view, files)
    if not is_pressed:
        return

    def clear() -> None:
        text.clear()
        files.clear()
        outline.mark_as_sent(visit, view)

    with showing_errors():
        rows = outline.edited_rows(visit, view)
        command = Say(text=text.confirmed(), uploads=files.confirmed(), choices=choices, outline=rows)
        send(visit, view, command, control_key(view, "message"), on_accepted=clear)


def _show_what_files_will_do(visit: Visit, view: ThreadView, files: FileBox) -> None:
    if view.situation != "review":
        material.show_reading_cost(visit, files, is_quick=bool(view.brief and view.brief.options.quick))
    elif files.attached:
        st.caption(localize(Phrase("The research is done, so a file that is sent now can only be a template or logo.")))


def _show_line(line: TranscriptLine) -> None:
    text = line.text if line.role == "user" else in_page_words(line.text)
    st.chat_message(line.role, avatar=_AVATARS[line.role]).text(text)


def _without_outlines(view: ThreadView) -> list[TranscriptLine]:
    """The editor beside the conversation shows the outline, so a reply that lists it points there instead."""
    pointer = Phrase("Here is the outline. Edit it in place, or tell me what to change.").in_language(view.language)
    shortened = {}
    for message in view.state.get("messages", []):
        if REMARK_FIELD in message.additional_kwargs:
            text = join_nonempty(message.additional_kwargs[REMARK_FIELD], pointer, by="\n")
            shortened[TranscriptLine("assistant", str(message.text))] = TranscriptLine("assistant", text)
    return [shortened.get(line, line) for line in view.transcript]
