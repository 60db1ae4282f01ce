"""The embedded database: one file in the data folder, with nothing to start."""

import hashlib
import sqlite3
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import sqlalchemy as sa
from filelock import FileLock, Timeout
from sqlalchemy.dialects.sqlite import insert

from pptgraph.errors import InputError
from pptgraph.storage.database import Database, Release

if TYPE_CHECKING:
    from langgraph.checkpoint.sqlite import SqliteSaver


class Sqlite(Database):
    outages = (sqlite3.OperationalError,)

    def __init__(self, home: Path) -> None:
        self._file, self._locks = home / "pptgraph.sqlite", home / "locks"
        self.engine = sa.create_engine("sqlite://", creator=self._connect, poolclass=sa.QueuePool, max_overflow=3)
        try:
            self._locks.mkdir(exist_ok=True)
            self._connection = self._connect()
            with self.setting_up():
                self._connection.execute("PRAGMA journal_mode = WAL").close()
                self.migrate()
        except (OSError, sqlite3.DatabaseError) as error:
            raise InputError(f"Cannot open the database {self._file} (PPTGRAPH_HOME): {error}.") from None

    def _connect(self) -> sqlite3.Connection:
        return sqlite3.connect(self._file, timeout=30, check_same_thread=False)

    @cached_property
    def _saver(self) -> "SqliteSaver":
        from langgraph.checkpoint.sqlite import SqliteSaver

        return SqliteSaver(self._connection)

    def open_checkpoints(self) -> None:
        with self.setting_up():
            self._saver.setup()

    def checkpointer(self) -> "SqliteSaver":
        return self._saver

    def keep_last_checkpoint(self, thread_id: str) -> None:
        last = "SELECT max(checkpoint_id) FROM checkpoints WHERE thread_id = :id AND checkpoint_ns = ''"
        for table in ("writes", "checkpoints"):
            older = f"DELETE FROM {table} WHERE thread_id = :id AND (checkpoint_ns != '' OR checkpoint_id < ({last}))"
            self.execute(sa.text(older).bindparams(id=thread_id))

    def lock(self, name: str, wait: float = 0) -> Release | None:
        # Hashed, because thread ids differ by case and some file systems do not.
        lock = FileLock(self._locks / hashlib.sha256(name.encode()).hexdigest()[:32], thread_local=False)
        try:
            lock.acquire(timeout=wait)
        except Timeout:
            return None
        return lock.release

    def is_locked(self, name: str) -> bool:
        """A file lock can only be tested by taking it, so this waits out another process that is doing the same."""
        release = self.lock(name, wait=0.06)
        if release:
            release()
        return release is None

    def insert_new(self, table: sa.Table) -> sa.Insert:
        return insert(table).on_conflict_do_nothing()

    def close(self) -> None:
        self._connection.close()
        self.engine.dispose()
