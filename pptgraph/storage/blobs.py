"""A thread's files and paid replies. They are in the database, so that every machine has them."""

from collections import Counter
from collections.abc import Collection, Sequence

import sqlalchemy as sa

from pptgraph.events import Spent, Usage
from pptgraph.storage.damage import digest_of, is_intact
from pptgraph.storage.files import FILE_KEY_PREFIX, Files
from pptgraph.storage.tables import blobs, calls, threads

# A longer pause between two calls was spent waiting for the user or for a restart.
_MAX_WORKING_PAUSE = 2.0
_REPLY_WITH_KEY = sa.select(blobs.c.data, blobs.c.digest).where(
    blobs.c.thread_id == sa.bindparam("thread_id"), blobs.c.key == sa.bindparam("key")
)


class Blobs(Files):
    """What one thread stores as bytes: files under their hash, and paid replies under the name of their call."""

    def find(self, key: str) -> bytes | None:
        """The reply with this key, if there is one. A damaged one is dropped, so that its call is made again."""
        rows = self._database.execute(_REPLY_WITH_KEY, thread_id=self._thread_id, key=key)
        if rows and is_intact(rows[0].data, rows[0].digest):
            return bytes(rows[0].data)
        if rows:
            self._database.execute(sa.delete(blobs).where(self._in_thread, blobs.c.key == key))
        return None

    def save_reply(self, key: str, reply: bytes, work_id: str, spent: Spent) -> None:
        """Store a paid reply, and bill it to a deck or an edit. It counts as the thread's progress."""
        row = {"thread_id": self._thread_id, "key": key, "data": reply, "digest": digest_of(reply)}

        def write(connection: sa.Connection) -> None:
            connection.execute(self._database.insert_new(blobs), row)
            connection.execute(sa.insert(calls), {"thread_id": self._thread_id, "work": work_id, **spent._asdict()})
            connection.execute(sa.update(threads).where(threads.c.id == self._thread_id).values(updated=spent.ended))

        self._database.transact(write)

    def forget_replies(self) -> None:
        is_reply = ~blobs.c.key.startswith(FILE_KEY_PREFIX)
        self._database.execute(sa.delete(blobs).where(self._in_thread, is_reply))

    def usage(self, work_ids: Collection[str]) -> Usage:
        """The sum of the calls that were billed to these."""
        query = sa.select(calls).where(calls.c.thread_id == self._thread_id, calls.c.work.in_(work_ids))
        rows = self._database.execute(query.order_by(calls.c.started))
        spendings = [Spent(row.service, row.tokens_in, row.tokens_out, row.started, row.ended) for row in rows]
        calls_by_service = Counter(spent.service for spent in spendings)
        return Usage(
            calls=calls_by_service["chat"],
            searches=calls_by_service["search"],
            pictures=calls_by_service["image"],
            tokens_in=sum(spent.tokens_in for spent in spendings),
            tokens_out=sum(spent.tokens_out for spent in spendings),
            seconds=round(_working_seconds(spendings), 1),
        )


def _working_seconds(spendings: Sequence[Spent]) -> float:
    """The time from the first call's start to the last one's end, less the long pauses. The calls are in order."""
    seconds = 0.0
    counted_until = 0.0
    for spent in spendings:
        follows_closely = spent.started < counted_until + _MAX_WORKING_PAUSE
        start = counted_until if follows_closely else spent.started
        seconds += max(0, spent.ended - start)
        counted_until = max(counted_until, spent.ended)
    return seconds
