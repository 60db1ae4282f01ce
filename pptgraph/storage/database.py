"""What SQLite and PostgreSQL both provide: transactions, a checkpointer, and locks that die with their process."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import sqlalchemy as sa
import tenacity

from pptgraph.errors import InputError, StorageError
from pptgraph.i18n import Phrase
from pptgraph.storage.damage import damaged_database

if TYPE_CHECKING:
    from langgraph.checkpoint.base import BaseCheckpointSaver

T = TypeVar("T")
Release = Callable[[], None]
REVISION = "0005"
# Long enough for a database to restart, so that a paid reply that arrives meanwhile is still kept.
_PATIENCE = 30.0
_RETRY_EVERY = 0.25
_OUTAGES = (sa.exc.OperationalError, sa.exc.TimeoutError)
_SETUP_PATIENCE = 120.0


class Database(ABC):
    """One open database. Its methods can be called from any thread."""

    engine: sa.Engine
    # What the checkpointer raises when the database is away.
    outages: tuple[type[Exception], ...]

    @abstractmethod
    def open_checkpoints(self) -> None:
        """Make or upgrade LangGraph's tables. This is a step apart, because `stop` must not wait for its import."""

    @abstractmethod
    def checkpointer(self) -> "BaseCheckpointSaver[Any]":
        """LangGraph's saver on this database. Call `open_checkpoints` first."""

    @abstractmethod
    def keep_last_checkpoint(self, thread_id: str) -> None:
        """Delete the thread's earlier checkpoints."""

    @abstractmethod
    def erase_deleted(self) -> None:
        """Clear what has been deleted out of the database's files, where they are ours to rewrite."""

    @abstractmethod
    def is_damage(self, error: BaseException | None) -> bool:
        """Whether this error of the driver means that the database is damaged."""

    @abstractmethod
    def lock(self, name: str, wait: float = 0) -> Release | None:
        """Take the lock and return its release, or None if it stays held for `wait` seconds."""

    @abstractmethod
    def is_locked(self, name: str) -> bool:
        """Whether any process holds the lock."""

    @abstractmethod
    def insert_new(self, table: sa.Table) -> sa.Insert:
        """An insert that leaves an existing row as it is."""

    @abstractmethod
    def close(self) -> None:
        """Close every connection."""

    def transact(self, work: Callable[[sa.Connection], T]) -> T:
        """Run `work` in one transaction, again if the database is away.

        Raises StorageError if it stays away, and DamageError if it is damaged.
        """

        def attempt() -> T:
            with self.reporting_damage(), self.engine.begin() as connection:
                return work(connection)

        patiently = tenacity.Retrying(
            retry=tenacity.retry_if_exception_type(_OUTAGES),
            wait=tenacity.wait_fixed(_RETRY_EVERY),
            stop=tenacity.stop_after_delay(_PATIENCE),
            reraise=True,
        )
        try:
            return patiently(attempt)
        except _OUTAGES as error:
            raise outage_error(str(error)) from error

    def execute(self, statement: sa.Executable, **parameters: object) -> list[sa.Row[Any]]:
        """Run one statement in its own transaction, and return its rows, if it has any.

        Building a statement takes longer than running it, so a frequent one is built once and given `parameters`.
        """

        def work(connection: sa.Connection) -> list[sa.Row[Any]]:
            result = connection.execute(statement, parameters)
            return list(result) if result.returns_rows else []

        return self.transact(work)

    @contextmanager
    def reporting_damage(self) -> Iterator[None]:
        """Turn the driver's errors for a damaged database into DamageError."""
        try:
            yield
        except Exception as error:
            driver_error = error.orig if isinstance(error, sa.exc.DBAPIError) else error
            if self.is_damage(driver_error):
                raise damaged_database(str(driver_error)) from error
            raise

    @contextmanager
    def setting_up(self) -> Iterator[None]:
        """Processes that start together take turns."""
        release = self.lock("set-up", wait=_SETUP_PATIENCE)
        if release is None:
            raise StorageError(Phrase("Another process has been setting up the database for two minutes."))
        try:
            yield
        finally:
            release()

    def migrate(self) -> None:
        """Make or upgrade our own tables, while `setting_up`."""
        self.transact(_migrate)


def outage_error(driver_message: str) -> StorageError:
    """The error for a database that cannot be reached, with the first line of what its driver said."""
    return StorageError(Phrase("The database does not answer: {detail}", detail=driver_message.partition("\n")[0]))


def _migrate(connection: sa.Connection) -> None:
    current = None
    if sa.inspect(connection).has_table("pptgraph_version"):
        current = connection.scalar(sa.text("SELECT version_num FROM pptgraph_version"))
    if current is not None and not re.fullmatch("[0-9]{4}", str(current)):
        raise damaged_database(f"pptgraph_version = {current!r}")
    if current and current > REVISION:
        raise InputError(Phrase("The database was written by a newer pptgraph: upgrade pptgraph."))
    if current != REVISION:
        # Alembic is slow to import and seldom needed.
        from alembic import command
        from alembic.config import Config

        config = Config(attributes={"connection": connection})
        migrations = Path(__file__).with_name("migrations")
        config.set_main_option("script_location", str(migrations).replace("%", "%%"))
        command.upgrade(config, REVISION)
