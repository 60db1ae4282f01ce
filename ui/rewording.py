"""The page's words for messages that were written for the command line.

Those name variables, commands, states and thread ids, which the page does not show. A thread stores them as finished
text, so they are recognised by their own templates, in every language that has a catalogue.
"""

import re
from functools import cache, lru_cache
from string import Formatter

from pptgraph.graph.flow import FLOW
from pptgraph.i18n import Phrase, available_languages
from pptgraph.ui.page_words import DETAILS, ERRORS, NOTICES

_PLACEHOLDER_PATTERNS = {"state": "[A-Z_]+", "thread_id": "[A-Za-z0-9_-]+"}
_TEXTS_CACHED = 2000


@lru_cache(maxsize=_TEXTS_CACHED)
def reword(text: str, language: str, is_server: bool) -> str:
    """Return the text in the page's words. `is_server`, its visitors have no screen for the settings.

    An error comes out in this language. A notice is part of a reply, and stays in the language of that.
    """
    settings = Phrase("the server's settings") if is_server else Phrase("Settings")
    for found_language in available_languages():
        for original, reworded in ERRORS:
            text = _replace(text, original.template(found_language), reworded or original, language, settings)
        for original, reworded in NOTICES:
            text = _replace(text, original.template(found_language), reworded, found_language, settings)
    return text


def translate_detail(detail: str, language: str) -> str:
    """Return the detail of a service's error with our part of it in this language. The service's words stay."""
    for phrase in DETAILS:
        detail = detail.replace(phrase.text, phrase.in_language(language))
    return detail


def label_of_state(name: str) -> Phrase:
    """A thread of another release may have been in a state that this one lacks."""
    return FLOW.label_of(name) if name in FLOW.states else Phrase("An earlier step")


def _replace(text: str, template: str, reworded: Phrase, language: str, settings: Phrase) -> str:
    def in_page_words(match: re.Match[str]) -> str:
        values = match.groupdict() | {"settings": settings.in_language(language)}
        if "state" in values:
            values["step"] = label_of_state(values["state"]).in_language(language)
        if "detail" in values:
            values["detail"] = translate_detail(values["detail"], language)
        return reworded.template(language).format_map(values)

    fixed_parts, pattern = _compile(template)
    return pattern.sub(in_page_words, text) if all(part in text for part in fixed_parts) else text


@cache
def _compile(template: str) -> tuple[list[str], re.Pattern[str]]:
    """Return the template's fixed parts, and its pattern. A value at either end reaches to that end of its line."""
    parts = list(Formatter().parse(template))
    pattern = "" if parts[0][0] else "^"
    for fixed_part, name, _format, _conversion in parts:
        pattern += re.escape(fixed_part)
        if name:
            pattern += f"(?P<{name}>{_PLACEHOLDER_PATTERNS.get(name, '.*?')})"
    if template.endswith("}"):
        pattern += "$"
    return [fixed_part for fixed_part, *_ in parts], re.compile(pattern, re.MULTILINE)
