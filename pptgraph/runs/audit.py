"""Checking a deck file against source files, with the configured model if there is one."""

from collections.abc import Callable, Sequence
from pathlib import Path, PurePath
from typing import Literal, NamedTuple

from typing_extensions import TypedDict

from pptgraph import limits
from pptgraph.errors import InputError
from pptgraph.events import Spent
from pptgraph.evidence.audit.lines import Line, Outcome, Ruling, lines_of_deck
from pptgraph.evidence.readers import read_document
from pptgraph.files import File, decode_text, load_file, naming_file_in_errors, read_file, reporting_damage
from pptgraph.i18n import Phrase
from pptgraph.outline.files import deck_from_text
from pptgraph.runs.direct import DirectAsker
from pptgraph.runtime.auditing import Auditor, lines_of_pptx
from pptgraph.settings import Settings

_DECK_SUFFIXES = (".pptx", ".md", ".markdown", ".txt", ".json")


class Claim(TypedDict):
    """One statement of a deck, and what its sources say of it."""

    type: Literal["claim"]
    slide: int
    text: str
    verdict: Outcome
    place: str
    reason: str


class Audit(NamedTuple):
    rulings: list[Ruling]
    """One for each statement, in the deck's order."""
    warnings: list[str]

    @property
    def claims(self) -> list[Claim]:
        return [
            Claim(
                type="claim",
                slide=ruling.line.slide,
                text=ruling.line.text,
                verdict=ruling.outcome,
                place=ruling.place,
                reason=ruling.reason,
            )
            for ruling in self.rulings
        ]

    @property
    def has_faults(self) -> bool:
        return any(ruling.is_a_fault for ruling in self.rulings)


def audit_deck(deck_path: Path, source_paths: Sequence[Path], settings: Settings, language: str) -> Audit:
    """For files of this machine."""
    _check_source_count(len(source_paths))
    _check_suffix(deck_path.name)
    deck = File(deck_path.name, read_file(deck_path.expanduser(), limits.DECK_JSON_MEGABYTES))
    return audit_files(deck, list(map(load_file, source_paths)), settings, language)


def audit_files(
    deck: File, sources: Sequence[File], settings: Settings, language: str, bill: Callable[[Spent], None] | None = None
) -> Audit:
    """Raises InputError for a file that cannot be read. Where the model fails, code alone rules, with a warning."""
    _check_source_count(len(sources))
    lines = _lines_of(deck, language)
    documents = [read_document(source, language) for source in sources]
    auditor = Auditor(settings, language, DirectAsker(settings, bill) if settings.has_model else None)
    rulings = auditor.rule_on(lines, documents)
    return Audit(rulings, list(dict.fromkeys(warning.in_language(language) for warning in auditor.warnings)))


def _check_source_count(count: int) -> None:
    if not 1 <= count <= limits.FILES:
        raise InputError(Phrase("Give 1 to {limit} sources, each with --from.", limit=limits.FILES))


def _check_suffix(name: str) -> str:
    suffix = PurePath(name).suffix.lower()
    if suffix not in _DECK_SUFFIXES:
        raise InputError(Phrase("{name}: give a .pptx, a Markdown outline (.md) or deck JSON (.json).", name=name))
    return suffix


def _lines_of(file: File, language: str) -> list[Line]:
    suffix = _check_suffix(file.name)
    if suffix != ".json":
        limits.check_file_size(file.name, len(file.data))
    with naming_file_in_errors(file.name):
        if suffix != ".pptx":
            deck, _warnings = deck_from_text(decode_text(file.data), suffix == ".json", None, language)
            return lines_of_deck(deck)
        with reporting_damage(suffix):
            return lines_of_pptx(file.data)
