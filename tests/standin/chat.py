"""The stand-in's reply to a chat request."""

import re

from tests.standin import (
    checking,
    importing,
    layouts,
    looks,
    meanings,
    planning,
    reading,
    refreshing,
    rewriting,
    tables,
    writing,
)
from tests.standin.prompt import Prompt, compact_json

_WRITERS = {
    "MessageReading": meanings.reading,
    "ArtDirection": looks.art_direction,
    "Storyline": planning.storyline,
    "ChapterOutline": planning.outline,
    "DataQueries": tables.queries,
    "TableDescription": layouts.description,
    "Findings": reading.findings,
    "PartsToRead": reading.parts_to_read,
    "PictureSeen": reading.picture_seen,
    "Verdicts": checking.verdicts,
    "DeckReview": checking.review,
    "SearchTerms": checking.search_terms,
    "Texts": rewriting.texts,
    **refreshing.WRITERS,
    **importing.WRITERS,
}
# A reply with no word in the script of the deck's language would be refused.
_THANKS = {
    "Japanese": "ありがとう。",
    "Korean": "감사합니다.",
    "Russian": "Спасибо.",
    "Arabic": "شكرًا.",
    "Hebrew": "תודה.",
    "Thai": "ขอบคุณ",
    "Hindi": "धन्यवाद।",
}


def reply_name(asked):
    """The name of the typed reply that the prompt asks for, or else "text"."""
    match = re.search(r"Reply with one JSON object \((\w+)\)", asked)
    return match[1] if match else "text"


def answer(messages):
    """The usual reply to a typed request, as data that a test can change."""
    prompt = Prompt(messages)
    data = _answer_in_english_or_chinese(prompt)
    thanks = _THANKS.get(prompt.line("Language").partition(".")[0])
    for field in ("notes", "conclusion"):
        if thanks and isinstance(data.get(field), str):
            data[field] += f" {thanks}"
    return data


def _answer_in_english_or_chinese(prompt):
    name = reply_name(prompt.system)
    if name in _WRITERS:
        return _WRITERS[name](prompt)
    kind = name.removeprefix("Slide_")
    return rewriting.rewritten(prompt, kind) if prompt.line("As it stands") else writing.slide(prompt, kind)


def reply(messages):
    """The usual reply to any request, as the text that is sent."""
    prompt = Prompt(messages)
    if reply_name(prompt.system) != "text":
        return compact_json(prompt.fields_asked_for(answer(messages)))
    if "【开始生成PPT】" in prompt.system:
        return "【开始生成PPT】"
    if prompt.line("Question"):
        return prompt.line("It cites") or prompt.words["no_source"]
    return prompt.words["explanation" if prompt.line("Failed in") else "hello"]
