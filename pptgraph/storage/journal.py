"""The events since a thread's latest message, stored so that any process can replay and follow a run."""

import time

import sqlalchemy as sa

from pptgraph.events import Event
from pptgraph.storage.database import Database
from pptgraph.storage.tables import events, threads


class Journal:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, thread_id: str, event: Event) -> None:
        def work(connection: sa.Connection) -> None:
            # The update comes first and locks the thread's row, so that events commit in the order of their ids.
            connection.execute(sa.update(threads).where(threads.c.id == thread_id).values(updated=time.time()))
            connection.execute(sa.insert(events).values(thread_id=thread_id, body=event))

        self._database.transact(work)

    def after(self, thread_id: str, position: int) -> list[tuple[int, Event]]:
        newer = (events.c.thread_id == thread_id) & (events.c.id > position)
        rows = self._database.execute(sa.select(events.c.id, events.c.body).where(newer).order_by(events.c.id))
        return [(row.id, row.body) for row in rows]

    def clear(self, thread_id: str) -> None:
        self._database.execute(sa.delete(events).where(events.c.thread_id == thread_id))
