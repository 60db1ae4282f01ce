"""The stated limits. Past one comes a quick refusal that names it."""

import re

from pptgraph.errors import InputError

GENERATED_SLIDES = 100
RENDERED_SLIDES = 500
REQUEST_CHARACTERS = 20_000
FILES = 20
FILE_MEGABYTES = 50
UNPACKED_MEGABYTES = 500
PAGES = 1_000
ROWS = 500_000
CELLS = 50_000_000


def check_thread_id(thread_id: str) -> str:
    if not re.fullmatch(r"[A-Za-z0-9_-]{1,64}", thread_id):
        raise InputError(f"Bad thread id {thread_id[:80]!r}: use 1 to 64 letters, digits, '-' and '_'.")
    return thread_id


def check_message(text: str, what: str = "The request") -> None:
    if not text.strip():
        raise InputError("The request is empty: say what the deck should be about, or what to change.")
    if len(text) > REQUEST_CHARACTERS:
        raise InputError(f"{what} has {len(text):,} characters; the limit is {REQUEST_CHARACTERS:,}.")


def check_slide_count(count: int, limit: int) -> None:
    if not 1 <= count <= limit:
        raise InputError(f"A deck of {count} slides is outside the limit of 1 to {limit} slides.")


def check_file_size(name: str, size: int) -> None:
    if size > FILE_MEGABYTES * 2**20:
        raise InputError(f"{name} has {size / 2**20:,.1f} MB; the limit is {FILE_MEGABYTES} MB for one file.")


def check_count(count: int, limit: int, what: str) -> None:
    if count > limit:
        raise InputError(f"it has {count:,} {what}; the limit is {limit:,}")
