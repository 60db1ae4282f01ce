"""Checking a deck file against source files, with the configured model if there is one."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from pptgraph import limits
from pptgraph.errors import InputError
from pptgraph.evidence.audit.lines import Line, Ruling, lines_of_deck
from pptgraph.evidence.readers import read_document
from pptgraph.files import load_file, naming_file_in_errors, reporting_damage
from pptgraph.i18n import Phrase
from pptgraph.outline.files import read_deck
from pptgraph.runs.direct import DirectAsker
from pptgraph.runtime.auditing import Auditor, lines_of_pptx
from pptgraph.settings import Settings

_DECK_SUFFIXES = (".pptx", ".md", ".markdown", ".txt", ".json")


class Audit(NamedTuple):
    rulings: list[Ruling]
    """One for each statement, in the deck's order."""
    warnings: list[str]


def audit_deck(deck_path: Path, source_paths: Sequence[Path], settings: Settings, language: str) -> Audit:
    """Raises InputError for a file that cannot be read. Where the model fails, code alone rules, with a warning."""
    if not 1 <= len(source_paths) <= limits.FILES:
        raise InputError(Phrase("Give 1 to {limit} sources, each with --from.", limit=limits.FILES))
    lines = _lines_of(deck_path, language)
    documents = [read_document(load_file(path), language) for path in source_paths]
    auditor = Auditor(settings, language, DirectAsker(settings) if settings.has_model else None)
    rulings = auditor.rule_on(lines, documents)
    return Audit(rulings, list(dict.fromkeys(warning.in_language(language) for warning in auditor.warnings)))


def _lines_of(path: Path, language: str) -> list[Line]:
    suffix = path.suffix.lower()
    if suffix not in _DECK_SUFFIXES:
        raise InputError(Phrase("{name}: give a .pptx, a Markdown outline (.md) or deck JSON (.json).", name=path.name))
    if suffix != ".pptx":
        deck, _warnings = read_deck(path, language)
        return lines_of_deck(deck)
    file = load_file(path)
    with naming_file_in_errors(file.name), reporting_damage(suffix):
        return lines_of_pptx(file.data)
