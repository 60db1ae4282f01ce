"""Answering the assistant's question with clicks: each suggested value is shown beside a few others."""

import streamlit as st

from pptgraph.commands import Answer
from pptgraph.i18n import Phrase
from pptgraph.planning.brief import BriefChoices
from pptgraph.runs.view import ThreadView
from pptgraph.ui.controls import command_button
from pptgraph.ui.drafts.choices import Choices
from pptgraph.ui.text import escape_markdown, localize
from pptgraph.ui.visit import Visit

_FIELD_LABELS = {
    "topic": Phrase("Topic"),
    "slides": Phrase("Slides"),
    "style": Phrase("Style"),
    "audience": Phrase("Audience"),
}
_SLIDE_COUNTS = (6, 12, 20)
_STYLE_OF_THEME = {"business": Phrase("business"), "tech": Phrase("dark tech"), "minimal": Phrase("minimal")}
_AUDIENCES = (Phrase("managers"), Phrase("customers"), Phrase("students"))


def show_choices(visit: Visit, view: ThreadView) -> BriefChoices | None:
    """Draw a row of values for each suggestion of the open question, if there is one.

    Returns the values that were picked in place of the suggested ones, or None if none was.
    """
    if view.question is None:
        return None
    stored = Choices(visit, view.thread.id)
    picked: dict[str, str | int] = {}
    for field, suggested in view.question["suggestions"].items():
        value = _pick_value(stored, field, suggested, view.language)
        if value != suggested:
            picked[field] = value
    if not picked:
        return None
    st.caption(localize(Phrase("If you also type an answer, your words count over what is picked.")))
    theme = _themes_by_style(view.language).get(str(picked.get("style")))
    return BriefChoices.model_validate({**picked, "theme": theme})


def show_accept_button(visit: Visit, view: ThreadView, choices: BriefChoices | None) -> None:
    """Draw the button that answers with these choices. A deck with no topic yet has none, since that must be typed."""
    has_topic = view.brief is not None and bool(view.brief.topic)
    if view.situation == "question" and has_topic:
        answer = Answer(choices=choices) if choices else Answer()
        command_button(visit, view, Phrase("Go on with these"), answer, type="primary")


def _pick_value(stored: Choices, field: str, suggested: str | int, language: str) -> str | int:
    others = [value for value in _usual_values(field, language) if value != suggested]
    earlier = stored.get(field)
    value: str | int = st.pills(
        localize(_FIELD_LABELS[field]),
        [suggested, *others],
        default=earlier if earlier in others else suggested,
        required=True,
        format_func=lambda value: escape_markdown(str(value)),
        **stored.binding(field),
    )
    return value


def _usual_values(field: str, language: str) -> list[str | int]:
    """They go into the brief, so they are in the conversation's language and not the browser's."""
    if field == "slides":
        return list(_SLIDE_COUNTS)
    if field == "style":
        return list(_themes_by_style(language))
    if field == "audience":
        return [audience.in_language(language) for audience in _AUDIENCES]
    return []


def _themes_by_style(language: str) -> dict[str, str]:
    return {style.in_language(language): theme for theme, style in _STYLE_OF_THEME.items()}
