"""A thread's files, each under the hash of its content, against which it is checked whenever it is read."""

from contextlib import suppress
from functools import cache
from typing import Any

import sqlalchemy as sa

from pptgraph.i18n import Phrase
from pptgraph.storage.damage import DamageError, damaged_file, digest_of
from pptgraph.storage.database import Database
from pptgraph.storage.deltas import decode_delta, encode_delta
from pptgraph.storage.tables import blobs

FILE_KEY_PREFIX = "sha256:"
# One file in so many of a series is stored whole. That bounds the time to read one, and how far damage reaches.
_MAX_CHAIN_LENGTH = 100
_IN_NO_SERIES = {"series": None, "position": None, "base": None}


class Files:
    """The files of one thread. They are in the database, so that every machine has them."""

    def __init__(self, database: Database, thread_id: str) -> None:
        self._database = database
        self._thread_id = thread_id
        self._in_thread = blobs.c.thread_id == thread_id

    def save(self, data: bytes, series: str | None = None) -> str:
        """Store a file, and return the key that a checkpoint holds in its place.

        Files of one `series` are much alike, and each is stored as its differences from the one before. Saving a file
        again costs nothing, and mends its stored copy if that is damaged.
        """
        key = _key_of(data)
        chain = self._chain(key)
        if not chain:
            row = self._next_of_series(series, data) if series else {"data": data}
            self._database.execute(self._database.insert_new(blobs).values(thread_id=self._thread_id, key=key, **row))
        elif _content(chain) != data:
            mend = sa.update(blobs).where(self._in_thread, blobs.c.key == key)
            self._database.execute(mend.values(data=data, **_IN_NO_SERIES))
        return key

    def load(self, key: str) -> bytes:
        """The file with this key. Raises DamageError if it is not there, or is not what was saved."""
        chain = self._chain(key)
        if not chain:
            raise DamageError(
                Phrase("A file of thread {thread_id} is not in this database.", thread_id=self._thread_id)
            )
        data = _content(chain)
        if _key_of(data) != key:
            raise damaged_file(self._thread_id)
        return data

    def _next_of_series(self, series: str, data: bytes) -> dict[str, object]:
        """The row for a new file. It rests on the latest of its series, unless that is damaged or the chain is full."""
        in_series = sa.select(blobs.c.key, blobs.c.position).where(self._in_thread, blobs.c.series == series)
        latest = self._database.execute(in_series.order_by(blobs.c.position.desc()).limit(1))
        position = latest[0].position + 1 if latest else 0
        row = {"series": series, "position": position}
        if position % _MAX_CHAIN_LENGTH:
            base_key = latest[0].key
            with suppress(DamageError):
                return row | {"base": base_key, "data": encode_delta(data, self.load(base_key))}
        return row | {"data": encode_delta(data, b"")}

    def _chain(self, key: str) -> list[sa.Row[Any]]:
        """The file's row and those that it rests on, the earliest first. Empty if there is no such file."""
        found = self._database.execute(_chain_query(), thread_id=self._thread_id, key=key)
        rows_by_key = {row.key: row for row in found}

        rows = []
        while key in rows_by_key:
            rows.append(rows_by_key.pop(key))
            key = rows[-1].base
        return rows[::-1]


@cache
def _chain_query() -> sa.Executable:
    in_thread = blobs.c.thread_id == sa.bindparam("thread_id")
    links = sa.select(blobs.c.key, blobs.c.base).where(in_thread)
    chain = links.where(blobs.c.key == sa.bindparam("key")).cte(recursive=True)
    chain = chain.union(links.where(blobs.c.key == chain.c.base))
    return sa.select(blobs).where(in_thread, blobs.c.key.in_(sa.select(chain.c.key)))


def _key_of(data: bytes) -> str:
    return FILE_KEY_PREFIX + digest_of(data)


def _content(chain: list[sa.Row[Any]]) -> bytes:
    data = b""
    for row in chain:
        data = decode_delta(row.data, base=data) if row.series else row.data
    return data
