"""A thread's paid replies and files. They are in the database, so that every machine has them."""

import hashlib

import sqlalchemy as sa

from pptgraph.errors import PptgraphError
from pptgraph.storage.database import Database
from pptgraph.storage.tables import blobs

FILE_PREFIX = "sha256:"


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
