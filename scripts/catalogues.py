"""Bring the catalogues in step with the source: new phrases are added untranslated, and unused ones are removed.

The catalogues of the slides' words hold the phrases that any of them has. To add one, translate it in one of them.
"""

import ast
from collections.abc import Iterator
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po, write_po

ROOT = Path(__file__).parent.parent
LOCALES = ROOT / "pptgraph" / "i18n" / "locales"
SLIDE_LOCALES = LOCALES / "slides"
_SOURCE_FOLDERS = ("pptgraph", "graph", "nodes", "prompts", "ui")


def phrases_in_source() -> Catalog:
    """Every phrase of the product, untranslated, in the order of the files."""
    template = Catalog()
    for folder in _SOURCE_FOLDERS:
        for path in sorted((ROOT / folder).rglob("*.py")):
            for context, text in _phrases_in(path):
                template.add(text, context=context)
    return template


def _phrases_in(path: Path) -> Iterator[tuple[str | None, str]]:
    """Each one's context and text. Babel's own reader misses a phrase within an f-string."""
    calls = [node for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        match call.func, call.args:
            case ast.Name("Phrase"), [ast.Constant(str(text)), *_]:
                yield None, text
            case ast.Name("phrase_in_context"), [ast.Constant(str(context)), ast.Constant(str(text)), *_]:
                yield context, text


def phrases_on_slides(phrases: Catalog) -> Catalog:
    """Those of the phrases that some catalogue of the slides' words has."""
    listed = set()
    for path in SLIDE_LOCALES.glob("*.po"):
        with path.open("rb") as file:
            listed |= {(entry.context, entry.id) for entry in read_po(file)}
    template = Catalog()
    for phrase in phrases:
        if phrase.id and (phrase.context, phrase.id) in listed:
            template.add(phrase.id, context=phrase.context)
    return template


def update(path: Path, template: Catalog) -> list[str]:
    """Rewrite one catalogue, and return the English texts that it does not translate yet."""
    with path.open("rb") as file:
        catalogue = read_po(file)
    catalogue.update(template, no_fuzzy_matching=True, update_creation_date=False)
    with path.open("wb") as file:
        write_po(file, catalogue, width=120, ignore_obsolete=True)
    return [str(entry.id) for entry in catalogue if entry.id and not entry.string]


if __name__ == "__main__":
    phrases = phrases_in_source()
    for folder, folder_phrases in {LOCALES: phrases, SLIDE_LOCALES: phrases_on_slides(phrases)}.items():
        for catalogue_path in sorted(folder.glob("*.po")):
            for untranslated in update(catalogue_path, folder_phrases):
                print(f"{catalogue_path.relative_to(ROOT)}: not translated: {untranslated}")
