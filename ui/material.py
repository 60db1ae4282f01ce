"""The files that a deck is made from: whether each can be read, and what reading them will cost."""

import streamlit as st

from pptgraph.errors import InputError
from pptgraph.evidence.readers import read_document
from pptgraph.evidence.retrieval.reading import reading_cost, tokens_of
from pptgraph.evidence.retrieval.research import Research
from pptgraph.files import File
from pptgraph.i18n import Phrase
from pptgraph.runtime.intake import can_only_be_a_template
from pptgraph.runtime.template_library import prepare_template
from pptgraph.ui.drafts.files import FileBox
from pptgraph.ui.text import localize
from pptgraph.ui.visit import Visit

_SIGNIFICANT_DIGITS = 2


def tokens_to_read(file: File) -> int:
    """Return the length of the file's passages. Raises InputError if it can be neither a source nor a template."""
    try:
        document = read_document(file)
    except InputError:
        if not can_only_be_a_template(file):
            raise
        prepare_template(file)
        return 0
    research = Research().extended([], [document])
    # A spreadsheet is queried instead.
    return 0 if document.sheets else tokens_of(research.passages)


def show_reading_cost(visit: Visit, files: FileBox, is_quick: bool) -> None:
    """Say roughly what the calls that read these files will use, if they are long enough to need any."""
    material_tokens = sum(file.tokens for file in files.attached.values())
    if not material_tokens:
        return
    read_tokens = visit.runs.settings.read_tokens
    cost = reading_cost(material_tokens, visit.runs.services.prompt_tokens, read_tokens)
    if cost is None:
        return
    fewest, most = (round(tokens, _SIGNIFICANT_DIGITS - len(str(tokens))) for tokens in cost)
    tokens = Phrase("{fewest:,} to {most:,} tokens", fewest=fewest, most=most)
    if is_quick:
        notes = [Phrase("Quick saves the {tokens} that reading these files would use.", tokens=tokens)]
    else:
        notes = [Phrase("Reading these files will use about {tokens}. Writing the deck comes on top.", tokens=tokens)]
    if material_tokens > read_tokens and not is_quick:
        percent = 100 * read_tokens // material_tokens
        notes.append(Phrase("The most useful {percent}% is read, and the rest is searched.", percent=percent))
    st.caption(" ".join(map(localize, notes)))
