"""The stated limits on requests, decks and files.

Each check raises an InputError that names the limit. Checks run before the work that they guard, so a refusal is quick.
"""

import re

from pptgraph.errors import InputError
from pptgraph.i18n import Phrase, phrase_in_context

BYTES_PER_MEGABYTE = 2**20

GENERATED_SLIDES = 100
RENDERED_SLIDES = 500
REQUEST_CHARACTERS = 20_000
FILES = 20
FILE_MEGABYTES = 50
FILE_BYTES = FILE_MEGABYTES * BYTES_PER_MEGABYTE
# What the page keeps of things that are not sent yet: for one text or outline, and for all of one owner's files.
DRAFT_CHARACTERS = 2_000_000
UNSENT_FILES_MEGABYTES = 1_000
# Deck JSON may hold an imported presentation and a template, in base64.
DECK_JSON_MEGABYTES = 150
UNPACKED_MEGABYTES = 500
# Those of the HTTP API: a body that is not an upload, and what one token may keep.
BODY_MEGABYTES = 2
UPLOADS = 200
UPLOADS_MEGABYTES = 1_000
# A server answers so many of one token's requests at once, and the others wait.
REQUESTS_AT_ONCE = 8
PRESENTATION_PARTS = 20_000
PRESENTATION_XML_MEGABYTES = 100
PAGES = 1_000
ROWS = 500_000
COLUMNS = 5_000
CELLS = 50_000_000
EMPTY_CELLS = 5_000_000
MERGED_CELLS = 200_000
TABLES = 1_000
TABLES_DESCRIBED = 24
PICTURES_SEEN = 12
ADDRESSES = 5
DIAGRAM_CHARACTERS = 10_000
QUERY_CHARACTERS = 4_000
QUERY_SECONDS = 10
QUERY_MEGABYTES = 512
RESULT_ROWS = 60

_THREAD_ID = re.compile(r"[A-Za-z0-9_-]{1,64}")
_MAX_QUOTED_ID_LENGTH = 80
_THE_REQUEST = Phrase("The request")


def check_thread_id(thread_id: str) -> str:
    """Return the id if it is safe to use in a file name or an address."""
    if not _THREAD_ID.fullmatch(thread_id):
        quoted_id = repr(thread_id[:_MAX_QUOTED_ID_LENGTH])
        raise InputError(Phrase("Bad thread id {id}: use 1 to 64 letters, digits, '-' and '_'.", id=quoted_id))
    return thread_id


def check_message(text: str, what: Phrase | str = _THE_REQUEST) -> None:
    """Refuse a text of the user's that is empty or too long. `what` names the text at the start of a sentence."""
    if not text.strip():
        raise InputError(Phrase("The request is empty: say what the deck should be about, or what to change."))
    if len(text) > REQUEST_CHARACTERS:
        raise InputError(
            Phrase(
                "{what} has {count:,} characters; the limit is {limit:,}.",
                what=what,
                count=len(text),
                limit=REQUEST_CHARACTERS,
            )
        )


def check_slide_count(count: int, limit: int) -> None:
    """Refuse a deck that has no slides, or more than `limit`."""
    if not 1 <= count <= limit:
        raise InputError(
            Phrase("A deck of {count} slides is outside the limit of 1 to {limit} slides.", count=count, limit=limit)
        )


def check_file_size(name: str, size: int, megabytes: int = FILE_MEGABYTES) -> None:
    """Refuse the file called `name` if its `size`, in bytes, is over the limit for one file."""
    if size > megabytes * BYTES_PER_MEGABYTE:
        raise InputError(
            Phrase(
                "{name} has {megabytes:,.1f} MB; the limit is {limit} MB for one file.",
                name=name,
                megabytes=size / BYTES_PER_MEGABYTE,
                limit=megabytes,
            )
        )


def check_count(count: int, limit: int, what: Phrase | str) -> None:
    """Refuse a file that holds more than `limit` of something. `what` is its name in the plural, such as "pages".

    The message calls the file "it", so call this inside `files.naming`.
    """
    if count > limit:
        raise InputError(Phrase("it has {count:,} {what}; the limit is {limit:,}", count=count, what=what, limit=limit))


def check_page_count(count: int) -> None:
    """Refuse a document that has too many pages or slides."""
    check_count(count, PAGES, phrase_in_context("after a number", "pages"))


def check_row_count(count: int) -> None:
    """Refuse a spreadsheet that has too many rows. `count` includes one header row, which the limit does not."""
    check_count(count - 1, ROWS, phrase_in_context("after a number", "rows"))


def check_column_count(count: int) -> None:
    """Refuse a sheet that has values in too many columns."""
    check_count(count, COLUMNS, phrase_in_context("after a number", "columns"))


def check_cell_count(count: int) -> None:
    """Refuse a sheet that has too many cells."""
    check_count(count, CELLS, phrase_in_context("after a number", "cells"))


def check_empty_cell_count(count: int) -> None:
    """Refuse a sheet whose values are so scattered that a small file would fill the memory."""
    check_count(count, EMPTY_CELLS, phrase_in_context("after a number", "empty cells among its values"))


def check_merged_cell_count(count: int) -> None:
    """Refuse a page whose tables' merged cells cover too many others."""
    check_count(count, MERGED_CELLS, phrase_in_context("after a number", "merged cells"))


def check_table_count(count: int) -> None:
    """Refuse a spreadsheet that has too many tables."""
    check_count(count, TABLES, phrase_in_context("after a number", "tables"))


def check_unpacked_size(size: int) -> None:
    """Refuse an archive whose contents come to too many bytes."""
    check_count(size // BYTES_PER_MEGABYTE, UNPACKED_MEGABYTES, phrase_in_context("after a number", "MB unpacked"))
