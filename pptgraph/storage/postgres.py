"""The database on PostgreSQL, which any number of machines can share."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import psycopg
import sqlalchemy as sa
from psycopg.errors import DataCorrupted, IndexCorrupted, UndefinedColumn, UndefinedFile, UndefinedTable
from psycopg.rows import dict_row
from psycopg_pool import ConnectionPool
from sqlalchemy.dialects.postgresql import insert

from pptgraph.errors import InputError
from pptgraph.i18n import Phrase
from pptgraph.storage.advisory_lock import AdvisoryLock, select_if_held
from pptgraph.storage.database import Database, Release
from pptgraph.storage.pools import CONNECTION_OPTIONS, OUTAGES, pool_options

if TYPE_CHECKING:
    from langgraph.checkpoint.postgres import PostgresSaver

# A process has two pools of this size: one for our own tables, and one for LangGraph's checkpoints.
_POOL_SIZE = 5
_DAMAGE = (DataCorrupted, IndexCorrupted, UndefinedTable, UndefinedColumn, UndefinedFile)


class Postgres(Database):
    """The PostgreSQL database at `url`, with our own tables made or upgraded.

    Raises InputError if the database cannot be used. That error quotes the driver, which may quote the password, so it
    must pass through `Settings.redacted` before it is shown.
    """

    outages = OUTAGES

    def __init__(self, url: str) -> None:
        self._url = url
        self.engine = sa.create_engine(
            "postgresql+psycopg://",
            creator=lambda: psycopg.connect(url, **CONNECTION_OPTIONS),
            pool_size=_POOL_SIZE,
            max_overflow=0,
            pool_pre_ping=True,
        )
        self._checkpoint_pool: ConnectionPool[psycopg.Connection[dict[str, Any]]] = ConnectionPool(
            url,
            max_size=_POOL_SIZE,
            check=self._check_connection,
            open=False,
            **pool_options(autocommit=True, row_factory=dict_row),
        )
        try:
            with _as_input_errors(), self.setting_up():
                self.migrate()
        except InputError:
            self.close()
            raise

    def _check_connection(self, connection: psycopg.Connection[dict[str, Any]]) -> None:
        """A restart breaks all of the pool's connections, and the pool would pause ever longer after each."""
        try:
            ConnectionPool.check_connection(connection)
        except OUTAGES:
            self._checkpoint_pool.check()
            raise

    def open_checkpoints(self) -> None:
        """Make or upgrade LangGraph's tables. Raises InputError if the database does not allow it."""
        self._checkpoint_pool.open()
        with _as_input_errors(), self.setting_up():
            self.checkpointer().setup()

    def checkpointer(self) -> "PostgresSaver":
        """Return a new saver. A saver does one thing at a time, so runs that shared one would wait for each other."""
        from langgraph.checkpoint.postgres import PostgresSaver  # slow to import

        return PostgresSaver(self._checkpoint_pool)

    def keep_last_checkpoint(self, thread_id: str) -> None:
        """Delete the thread's earlier checkpoints."""
        self.checkpointer().prune([thread_id], strategy="keep_latest")

    def erase_deleted(self) -> None:
        """The files are the server's, which reuses the room of deleted rows when it vacuums."""

    def is_damage(self, error: BaseException | None) -> bool:
        return isinstance(error, _DAMAGE)

    def lock(self, name: str, wait: float = 0) -> Release | None:
        """Take an advisory lock and return its release, or None if it stays held for `wait` seconds."""
        lock = AdvisoryLock(name, connect=lambda: psycopg.connect(self._url, autocommit=True, **CONNECTION_OPTIONS))
        if not lock.acquire(wait):
            return None
        return lock.release

    def is_locked(self, name: str) -> bool:
        """Return whether any process, on any machine, holds the lock."""
        return bool(self.execute(select_if_held(name)))

    def insert_new(self, table: sa.Table) -> sa.Insert:
        """Return an insert that leaves an existing row as it is."""
        return insert(table).on_conflict_do_nothing()

    def close(self) -> None:
        """Close both pools. A lock keeps its own connection until it is released."""
        self._checkpoint_pool.close()
        self.engine.dispose()


@contextmanager
def _as_input_errors() -> Iterator[None]:
    """Turn a database error inside the block into an InputError that names the setting to check."""
    try:
        yield
    except (psycopg.Error, sa.exc.DBAPIError) as error:
        driver_error = error.orig if isinstance(error, sa.exc.DBAPIError) else error
        reason = str(driver_error).splitlines()[0]
        raise InputError(Phrase("Cannot use the database of PPTGRAPH_DATABASE_URL: {reason}", reason=reason)) from None
