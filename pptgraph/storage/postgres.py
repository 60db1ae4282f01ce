"""PostgreSQL, which any number of machines can share."""

import hashlib
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Any

import psycopg
import sqlalchemy as sa
from psycopg.rows import dict_row
from psycopg_pool import ConnectionPool
from sqlalchemy.dialects.postgresql import insert

from pptgraph.errors import InputError
from pptgraph.storage.database import Database, Release

if TYPE_CHECKING:
    from langgraph.checkpoint.postgres import PostgresSaver

POOL_SIZE = 5
_RENEW_EVERY = 0.5
_CONNECT: dict[str, Any] = {"connect_timeout": 5, "application_name": "pptgraph"}
# A machine that vanishes closes no connection. The server finds out in about 20 s, and frees its locks.
_KEEPALIVE = "SET tcp_keepalives_idle = 10; SET tcp_keepalives_interval = 3; SET tcp_keepalives_count = 3"
_HELD = sa.text(
    "SELECT 1 FROM pg_locks JOIN pg_database ON pg_database.oid = database WHERE datname = current_database() "
    "AND locktype = 'advisory' AND granted AND objsubid = 1 AND (classid::bigint << 32 | objid::bigint) = :key "
    # Just after a restart, a lock's holder has yet to take it again.
    "UNION SELECT 1 WHERE now() < pg_postmaster_start_time() + interval '3 seconds'"
)


def _key(name: str) -> int:
    return int.from_bytes(hashlib.sha256(f"pptgraph {name}".encode()).digest()[:7])


@contextmanager
def _naming_the_setting() -> Iterator[None]:
    try:
        yield
    except (psycopg.Error, sa.exc.DBAPIError) as error:
        cause = str(getattr(error, "orig", error)).splitlines()[0]
        raise InputError(f"Cannot use the database of PPTGRAPH_DATABASE_URL: {cause}") from None


class Postgres(Database):
    outages = (psycopg.OperationalError,)

    def __init__(self, url: str) -> None:
        self.url = url
        self.engine = sa.create_engine(
            "postgresql+psycopg://",
            creator=lambda: psycopg.connect(url, **_CONNECT),
            pool_size=POOL_SIZE,
            max_overflow=0,
            pool_pre_ping=True,
        )
        self._pool: ConnectionPool[psycopg.Connection[dict[str, Any]]] = ConnectionPool(
            url,
            kwargs={"autocommit": True, "row_factory": dict_row, **_CONNECT},
            min_size=1,
            max_size=POOL_SIZE,
            check=ConnectionPool.check_connection,
            open=False,
        )
        try:
            with _naming_the_setting(), self.setting_up():
                self.migrate()
        except InputError:
            self.close()
            raise

    def open_checkpoints(self) -> None:
        self._pool.open()
        with _naming_the_setting(), self.setting_up():
            self.checkpointer().setup()

    def checkpointer(self) -> "PostgresSaver":
        """A new one each time: a saver does one thing at a time, so runs that share one wait for each other."""
        from langgraph.checkpoint.postgres import PostgresSaver

        return PostgresSaver(self._pool)

    def keep_last_checkpoint(self, thread_id: str) -> None:
        self.checkpointer().prune([thread_id], strategy="keep_latest")

    def lock(self, name: str, wait: float = 0) -> Release | None:
        if (first := self._locked(name, wait)) is None:
            return None
        released, connection = threading.Event(), first

        def hold() -> None:
            """A restart of the server frees every lock, and its holder takes it again."""
            nonlocal connection
            while not released.wait(_RENEW_EVERY):
                try:
                    connection.execute("SELECT 1")
                except psycopg.OperationalError:
                    with suppress(psycopg.OperationalError):
                        connection = self._locked(name, 0) or connection

        def release() -> None:
            released.set()
            holder.join()
            # Closing frees the lock too, but only a moment later.
            with suppress(psycopg.OperationalError), connection:
                connection.execute("SELECT pg_advisory_unlock_all()")

        (holder := threading.Thread(target=hold, daemon=True)).start()
        return release

    def _locked(self, name: str, wait: float) -> psycopg.Connection[Any] | None:
        connection, deadline = psycopg.connect(self.url, autocommit=True, **_CONNECT), time.monotonic() + wait
        connection.execute(_KEEPALIVE)
        # Polled: a blocking lock deadlocks with the CREATE INDEX CONCURRENTLY of the checkpointer's set-up.
        while connection.execute("SELECT pg_try_advisory_lock(%s)", [_key(name)]).fetchone() != (True,):
            if time.monotonic() >= deadline:
                connection.close()
                return None
            time.sleep(0.05)
        return connection

    def is_locked(self, name: str) -> bool:
        return bool(self.execute(_HELD.bindparams(key=_key(name))))

    def insert_new(self, table: sa.Table) -> sa.Insert:
        return insert(table).on_conflict_do_nothing()

    def close(self) -> None:
        self._pool.close()
        self.engine.dispose()
