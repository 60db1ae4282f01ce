"""The configured database and data folder, opened."""

import re
import shutil
from pathlib import Path
from typing import NotRequired

from typing_extensions import TypedDict

from pptgraph.deck.model import Deck, deck_from_json
from pptgraph.errors import InputError, StorageError
from pptgraph.events import Usage
from pptgraph.files import write_file
from pptgraph.i18n import Phrase
from pptgraph.pictures import as_data_uri
from pptgraph.settings import Settings
from pptgraph.storage.blobs import Blobs
from pptgraph.storage.damage import DamageError
from pptgraph.storage.database import Database
from pptgraph.storage.drafts import Drafts
from pptgraph.storage.journal import Journal
from pptgraph.storage.key_value import KeyValueStore
from pptgraph.storage.threads import Threads
from pptgraph.storage.tokens import Tokens

_MAX_NAME_LENGTH = 50
_HASH_IN_A_PATH = 8


class Version(TypedDict):
    """A finished deck. `undo` is the version that undoing it goes back to."""

    number: int
    undo: int | None
    summary: str
    title: str
    slides: int
    usage: Usage
    # The keys of its files.
    deck: str
    pptx: str
    brief: str
    research: str
    user_slides: NotRequired[str]
    findings: NotRequired[str]
    changes: NotRequired[str]
    """For a version that a refresh made, its `Changes`."""


def file_name(title: str, number: int) -> str:
    """The title, less whatever a file system or a header would take for something else."""
    stem = re.sub(r"\W+", "-", title)[:_MAX_NAME_LENGTH].strip("-")
    return f"{stem or 'deck'}-v{number}.pptx"


def _open_database(settings: Settings) -> Database:
    """Each driver is imported only if it is used."""
    if not settings.database_url:
        from pptgraph.storage.sqlite import Sqlite

        return Sqlite(settings.home)
    from pptgraph.storage.postgres import Postgres

    try:
        return Postgres(settings.database_url.get_secret_value())
    except InputError as error:
        raise InputError(settings.redacted(error)) from None


class Store:
    """All that is kept between runs: threads, their events, files and versions, and saved templates."""

    def __init__(self, settings: Settings) -> None:
        self._decks_folder = settings.home / "decks"
        try:
            settings.home.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(
                Phrase(
                    "Cannot make the data folder {folder} (PPTGRAPH_HOME): {reason}.",
                    folder=settings.home,
                    reason=error.strerror,
                )
            ) from None
        self.database = _open_database(settings)
        self.threads = Threads(self.database)
        self.journal = Journal(self.database)
        self.tokens = Tokens(self.database)
        self.service_facts = KeyValueStore(self.database, "service")

    def blobs(self, thread_id: str) -> Blobs:
        return Blobs(self.database, thread_id)

    def drafts(self, owner: str, thread_id: str = "") -> Drafts:
        return Drafts(self.database, owner, thread_id)

    def templates(self, owner: str) -> KeyValueStore:
        return KeyValueStore(self.database, "template", owner)

    def brands(self, owner: str) -> KeyValueStore:
        return KeyValueStore(self.database, "brand", owner)

    def recent_designs(self, owner: str) -> KeyValueStore:
        return KeyValueStore(self.database, "design", owner)

    def prune(self, thread_id: str) -> None:
        """Drop what only resuming needs. The conversation and every version stay."""
        self.database.keep_last_checkpoint(thread_id)
        self.blobs(thread_id).forget_replies()
        self.journal.keep_only_results(thread_id)

    def delete(self, thread_id: str) -> None:
        """Delete the thread, and leave nothing of it readable in the data folder. Raises if some of it stays.

        The thread's own row goes last, so that a delete that was cut short can be repeated.
        """
        self._delete_local_copies(thread_id)
        self.database.checkpointer().delete_thread(thread_id)
        self.threads.delete(thread_id)
        try:
            self.database.erase_deleted()
        except (StorageError, DamageError) as error:
            raise StorageError(
                Phrase(
                    "Thread {thread_id} is deleted, but may be readable in the database's files until the next "
                    "delete. {reason}",
                    thread_id=thread_id,
                    reason=error,
                )
            ) from error

    def _delete_local_copies(self, thread_id: str) -> None:
        folder = self._folder(thread_id)
        try:
            if folder.exists():
                shutil.rmtree(folder)
        except OSError as error:
            raise InputError(
                Phrase(
                    "Cannot delete {folder} ({reason}): close its decks, and delete the thread again.",
                    folder=folder,
                    reason=error.strerror or str(error),
                )
            ) from None

    def _folder(self, thread_id: str) -> Path:
        """Thread ids differ by case and some file systems do not, so capitals are marked."""
        return self._decks_folder / re.sub("([A-Z])", r"+\1", thread_id)

    def with_pictures(self, thread_id: str, deck: Deck) -> Deck:
        """The deck with its stored pictures inside it."""
        blobs = self.blobs(thread_id)
        return deck.with_pictures(lambda picture: picture.copy_with(file=as_data_uri(blobs.load(picture.file))))

    def deck(self, thread_id: str, version: Version) -> Deck:
        return deck_from_json(self.blobs(thread_id).load(version["deck"]).decode())

    def local_copy(self, thread_id: str, version: Version) -> Path:
        """The version's file on this machine. One that is already there may hold the user's edits, and is left."""
        path = (
            self._folder(thread_id)
            / version["pptx"][-_HASH_IN_A_PATH:]
            / file_name(version["title"], version["number"])
        )
        if not path.exists():
            write_file(path, self.blobs(thread_id).load(version["pptx"]))
        return path
