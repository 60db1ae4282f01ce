"""What SQLite and PostgreSQL both provide: transactions, a checkpointer, and locks that die with their process."""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import sqlalchemy as sa

from pptgraph.errors import InputError, StorageError

if TYPE_CHECKING:
    from langgraph.checkpoint.base import BaseCheckpointSaver

T = TypeVar("T")
Release = Callable[[], None]
REVISION = "0001"
# Long enough for a database to restart, so that a paid reply that arrives meanwhile is still kept.
_PATIENCE = 30.0
_SETUP_PATIENCE = 120.0


class Database(ABC):
    engine: sa.Engine
    # What the checkpointer raises when the database is away.
    outages: tuple[type[Exception], ...]

    @abstractmethod
    def open_checkpoints(self) -> None:
        """Make or upgrade LangGraph's tables. This is a step apart, because `stop` must not wait for its import."""

    @abstractmethod
    def checkpointer(self) -> "BaseCheckpointSaver[Any]":
        """Only after `open_checkpoints`."""

    @abstractmethod
    def keep_last_checkpoint(self, thread_id: str) -> None: ...

    @abstractmethod
    def lock(self, name: str, wait: float = 0) -> Release | None:
        """Take the lock and return its release, or None if it stays held for `wait` seconds."""

    @abstractmethod
    def is_locked(self, name: str) -> bool: ...

    @abstractmethod
    def insert_new(self, table: sa.Table) -> sa.Insert:
        """An insert that leaves an existing row as it is."""

    @abstractmethod
    def close(self) -> None: ...

    def transact(self, work: Callable[[sa.Connection], T]) -> T:
        deadline = time.monotonic() + _PATIENCE
        while True:
            try:
                with self.engine.begin() as connection:
                    return work(connection)
            except (sa.exc.OperationalError, sa.exc.TimeoutError) as error:
                if time.monotonic() > deadline:
                    raise StorageError(f"The database does not answer: {str(error).splitlines()[0]}") from error
                time.sleep(0.25)

    def execute(self, statement: sa.Executable) -> list[sa.Row[Any]]:
        def work(connection: sa.Connection) -> list[sa.Row[Any]]:
            result = connection.execute(statement)
            return list(result) if result.returns_rows else []

        return self.transact(work)

    @contextmanager
    def setting_up(self) -> Iterator[None]:
        """Processes that start together take turns."""
        release = self.lock("set-up", wait=_SETUP_PATIENCE)
        if release is None:
            raise StorageError("Another process has been setting up the database for two minutes.")
        try:
            yield
        finally:
            release()

    def migrate(self) -> None:
        """Make or upgrade our own tables, while `setting_up`."""
        self.transact(_migrate)


def _migrate(connection: sa.Connection) -> None:
    current = None
    if sa.inspect(connection).has_table("pptgraph_version"):
        current = connection.scalar(sa.text("SELECT version_num FROM pptgraph_version"))
    if current and current > REVISION:
        raise InputError("The database was written by a newer pptgraph: upgrade pptgraph.")
    if current != REVISION:
        # Alembic is slow to import and seldom needed.
        from alembic import command
        from alembic.config import Config

        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(Path(__file__).with_name("migrations")).replace("%", "%%"))
        command.upgrade(config, REVISION)
