"""Named entries that belong to no thread, such as saved templates. Every machine finds them in the database."""

from typing import Any, NamedTuple

import sqlalchemy as sa

from pptgraph.i18n import Phrase
from pptgraph.storage.damage import DamageError, digest_of, is_intact
from pptgraph.storage.database import Database
from pptgraph.storage.tables import shelf


class Entry(NamedTuple):
    """What is stored under one name: a small JSON object, and a file's bytes, which may be empty."""

    facts: dict[str, Any]
    data: bytes


class KeyValueStore:
    """The entries of one kind, such as "template", that belong to one owner. Without sign-in the owner is empty."""

    def __init__(self, database: Database, kind: str, owner: str = "") -> None:
        self._database = database
        self._kind = kind
        self._owner = owner
        self._in_this_store = (shelf.c.kind == kind) & (shelf.c.owner == owner)

    def put(self, name: str, facts: dict[str, Any], data: bytes = b"") -> None:
        """Store an entry, in place of any that has this name."""
        delete_old = sa.delete(shelf).where(self._has_name(name))
        insert_new = self._database.insert_new(shelf).values(
            kind=self._kind, owner=self._owner, name=name, facts=facts, data=data, digest=digest_of(data)
        )

        def replace(connection: sa.Connection) -> None:
            connection.execute(delete_old)
            connection.execute(insert_new)

        self._database.transact(replace)

    def get(self, name: str) -> Entry | None:
        """Return the entry that has this name, or None. Raises DamageError if its data is not what was put."""
        query = sa.select(shelf.c.facts, shelf.c.data, shelf.c.digest).where(self._has_name(name))
        rows = self._database.execute(query)
        if not rows or rows[0].facts is None:
            return None
        if not is_intact(rows[0].data, rows[0].digest):
            raise DamageError(Phrase("The saved copy of {name} is damaged: add it again.", name=name))
        return Entry(rows[0].facts, bytes(rows[0].data))

    def all(self) -> dict[str, dict[str, Any]]:
        """Return the facts of every entry, by name and in the order of the names. No entry's data is loaded."""
        query = sa.select(shelf.c.name, shelf.c.facts).where(self._in_this_store).order_by(shelf.c.name)
        return {row.name: row.facts for row in self._database.execute(query) if row.facts is not None}

    def remove(self, name: str) -> bool:
        """Delete the entry that has this name, and return whether there was one."""
        statement = sa.delete(shelf).where(self._has_name(name)).returning(shelf.c.name)
        deleted_rows = self._database.execute(statement)
        return bool(deleted_rows)

    def _has_name(self, name: str) -> sa.ColumnElement[bool]:
        return self._in_this_store & (shelf.c.name == name)


def owners_with(database: Database, kind: str) -> list[str]:
    """Those who have an entry of this kind."""
    return [row.owner for row in database.execute(sa.select(shelf.c.owner).where(shelf.c.kind == kind).distinct())]
