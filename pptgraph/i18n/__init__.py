"""Fixed texts in the user's language.

A text is written in English where it is used, as a `Phrase`, and translated when it is shown. The translations are
in the catalogues in `locales/`, which `make catalogues` keeps in step with the source. Those in `locales/slides/` hold
only the words that go into a deck.
"""

import os
import re
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Protocol, runtime_checkable

from pptgraph.i18n.writing import writing_of

SOURCE_LANGUAGE = "en"
_LOCALES = "pptgraph.i18n.locales"

Translations = dict[tuple[str | None, str], str]
"""Each translation, by its context and its English text."""


@runtime_checkable
class Translatable(Protocol):
    def in_language(self, language: str) -> str: ...


@dataclass(init=False)
class Phrase:
    """An English text with `{placeholders}`, and their values. `str()` gives it in English.

    The text must be a literal, so that Babel finds it. A value that is a phrase or one of our errors is translated too.
    """

    text: str
    values: dict[str, object]
    context: str | None

    def __init__(self, text: str, /, **values: object) -> None:
        self.text = text
        self.values = values
        self.context = None

    def in_language(self, language: str) -> str:
        """The text with its values filled in; in English if the language has no catalogue or no entry for it."""
        values = {
            name: value.in_language(language) if isinstance(value, Translatable) else value
            for name, value in self.values.items()
        }
        return self.template(language).format(**values)

    def template(self, language: str) -> str:
        """The text in this language, with its placeholders still in it."""
        return _catalogue(primary_language(language)).get((self.context, self.text), self.text)

    def on_slide(self, language: str) -> str:
        """The text for a deck in this language. More languages have these words than have the assistant's."""
        template = slide_catalogue(language).get((self.context, self.text), self.text)
        values = {
            name: value.on_slide(language) if isinstance(value, Phrase) else value
            for name, value in self.values.items()
        }
        return template.format(**values)

    def __str__(self) -> str:
        return self.in_language(SOURCE_LANGUAGE)


def phrase_in_context(context: str, text: str, /, **values: object) -> Phrase:
    """A phrase whose English words are translated differently elsewhere, such as "Sources" as a slide and as a tab."""
    phrase = Phrase(text, **values)
    phrase.context = context
    return phrase


def primary_language(code: str) -> str:
    """The code without its region: zh for zh-CN or zh_TW.UTF-8."""
    return code.replace("_", "-").partition("-")[0].lower()


@cache
def available_languages() -> list[str]:
    """English, and every language that has a catalogue."""
    catalogues = [file.name.removesuffix(".po") for file in files(_LOCALES).iterdir() if file.name.endswith(".po")]
    return [SOURCE_LANGUAGE, *sorted(catalogues)]


def system_language() -> str:
    """The language that the environment asks programs to speak, by gettext's own variables."""
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if value := os.environ.get(variable):
            language = primary_language(re.split("[:.@]", value)[0])
            return SOURCE_LANGUAGE if language in ("c", "posix") else language
    return SOURCE_LANGUAGE


@cache
def slide_catalogue(language: str) -> Translations:
    """The words for a deck. A language's script counts: Traditional Chinese never gets Simplified words."""
    name, script, _region = writing_of(language)
    if script != writing_of(name).script:
        name = f"{name}_{script}"
    path = files(_LOCALES).joinpath("slides", f"{name}.po")
    return _read_catalogue(path) if path.is_file() else _catalogue(name)


@cache
def _catalogue(language: str) -> Translations:
    if language == SOURCE_LANGUAGE or language not in available_languages():
        return {}
    return _read_catalogue(files(_LOCALES).joinpath(f"{language}.po"))


def _read_catalogue(path: Traversable) -> Translations:
    from babel.messages.pofile import read_po  # slow to import, and English does not need it

    with path.open("rb") as file:
        entries = read_po(file)
    return {(entry.context, str(entry.id)): str(entry.string) for entry in entries if entry.id and entry.string}
