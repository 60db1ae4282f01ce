"""The few messages that are exactly a command, and so need no model. Their forms are in each language's catalogue."""

import re
import unicodedata
from enum import Enum
from functools import cache
from typing import NamedTuple

from pptgraph.i18n import available_languages, phrase_in_context

_FORM_SEPARATOR = "|"
_NUMBER_SLOT = "#"
_NUMBER = re.compile(r"\d{1,6}")
# For a longer message, no catalogue has to be read.
_MAX_COMMAND_LENGTH = 40


class Keyword(Enum):
    """A command, with its usual forms. In a form, # stands for a number."""

    CONTINUE = phrase_in_context("forms of a command", "continue|go on|carry on|keep going|resume|please continue")
    RETRY = phrase_in_context("forms of a command", "retry|try again|please try again")
    UNDO = phrase_in_context("forms of a command", "undo|undo that|undo it|revert")
    CANCEL = phrase_in_context("forms of a command", "cancel|cancel it|cancel that|stop|never mind|forget it")
    RESTORE = phrase_in_context("forms of a command", "restore version #|go back to version #|revert to version #")
    OK = phrase_in_context("forms of a command", "ok|okay|yes|go ahead|looks good|sounds good|approve|approved")
    YOU_DECIDE = phrase_in_context("forms of a command", "you decide|up to you|your call|as suggested")
    THANKS = phrase_in_context("forms of a command", "thanks|thank you|thanks a lot|thank you so much")


class ExactCommand(NamedTuple):
    keyword: Keyword
    language: str
    number: int | None = None


def exact_command(text: str) -> ExactCommand | None:
    """The command that the message is, whatever its case, spacing and punctuation. None if it says anything more."""
    if len(text) > _MAX_COMMAND_LENGTH or _NUMBER_SLOT in _letters_of(text):
        return None
    # Numbers are found while the punctuation is still there, or "1.2" would be 12.
    narrow = unicodedata.normalize("NFKC", text)
    command = _commands_by_form().get(_letters_of(_NUMBER.sub(_NUMBER_SLOT, narrow)))
    number = _NUMBER.search(narrow)
    if command and number:
        return command._replace(number=int(number[0]))
    return command


@cache
def _commands_by_form() -> dict[str, ExactCommand]:
    """A user may use the forms of any language, whichever one the thread is in."""
    commands: dict[str, ExactCommand] = {}
    for language in available_languages():
        for keyword in Keyword:
            for form in keyword.value.in_language(language).split(_FORM_SEPARATOR):
                commands.setdefault(_letters_of(form), ExactCommand(keyword, language))
    return commands


def _letters_of(text: str) -> str:
    narrow = unicodedata.normalize("NFKC", text).casefold()
    return "".join(character for character in narrow if character.isalnum() or character == _NUMBER_SLOT)
