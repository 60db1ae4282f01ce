"""A thread's paid replies and files. They are in the database, so that every machine has them."""

import hashlib

import sqlalchemy as sa

from pptgraph.errors import PptgraphError
from pptgraph.events import Spent, Usage
from pptgraph.storage.database import Database
from pptgraph.storage.tables import blobs, calls, threads

FILE_PREFIX = "sha256:"
# A longer pause between two calls was spent waiting for the user or a restart.
_OWN_PAUSE = 2.0


class Blobs:
    def __init__(self, database: Database, thread_id: str) -> None:
        self._database, self._thread_id = database, thread_id

    def recall(self, key: str) -> bytes | None:
        rows = self._database.execute(
            sa.select(blobs.c.data).where(blobs.c.thread_id == self._thread_id, blobs.c.key == key)
        )
        return bytes(rows[0].data) if rows else None

    def keep(self, key: str, data: bytes) -> None:
        self._database.execute(self._database.insert_new(blobs).values(thread_id=self._thread_id, key=key, data=data))

    def keep_reply(self, key: str, reply: bytes, work: str, spent: Spent) -> None:
        """A paid reply with what it used. It counts as the thread's progress."""

        def write(connection: sa.Connection) -> None:
            own = {"thread_id": self._thread_id}
            connection.execute(self._database.insert_new(blobs).values(key=key, data=reply, **own))
            connection.execute(sa.insert(calls).values(work=work, **own, **spent._asdict()))
            connection.execute(sa.update(threads).where(threads.c.id == self._thread_id).values(updated=spent.ended))

        self._database.transact(write)

    def usage(self, work: str) -> Usage:
        made = sa.select(calls).where(calls.c.thread_id == self._thread_id, calls.c.work == work)
        rows, seconds, reached = self._database.execute(made.order_by(calls.c.started)), 0.0, 0.0
        for row in rows:
            seconds += max(0, row.ended - (reached if row.started < reached + _OWN_PAUSE else row.started))
            reached = max(reached, row.ended)
        services = [row.service for row in rows]
        return Usage(
            calls=services.count("chat"),
            searches=services.count("search"),
            pictures=services.count("image"),
            tokens_in=sum(row.tokens_in for row in rows),
            tokens_out=sum(row.tokens_out for row in rows),
            seconds=round(seconds, 1),
        )

    def forget_replies(self) -> None:
        replies = (blobs.c.thread_id == self._thread_id) & ~blobs.c.key.startswith(FILE_PREFIX)
        self._database.execute(sa.delete(blobs).where(replies))

    def save(self, data: bytes) -> str:
        """Store a file, and return the key that a checkpoint holds in its place."""
        key = FILE_PREFIX + hashlib.sha256(data).hexdigest()
        self.keep(key, data)
        return key

    def load(self, key: str) -> bytes:
        if (data := self.recall(key)) is None:
            raise PptgraphError(f"A file of thread {self._thread_id} is not in this database.")
        return data
