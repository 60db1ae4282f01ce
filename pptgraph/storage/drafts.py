"""Drafts: what a user has typed, picked or attached on the page, and has not sent yet."""

import json
import time
from typing import Any, NamedTuple

import sqlalchemy as sa

from pptgraph import limits
from pptgraph.errors import InputError
from pptgraph.i18n import Phrase
from pptgraph.storage.damage import digest_of, is_intact
from pptgraph.storage.database import Database
from pptgraph.storage.tables import drafts, threads


class Draft(NamedTuple):
    value: Any
    """Plain JSON."""
    revision: str
    """Whatever its writer calls this value. The next writer names it, to show that they have seen it."""


class Drafts:
    """One owner's drafts for one thread, or with an empty `thread_id` for a deck that is not begun."""

    def __init__(self, database: Database, owner: str, thread_id: str = "") -> None:
        self._database = database
        self.owner = owner
        self.thread_id = thread_id
        self._in_this_place = (drafts.c.owner == owner) & (drafts.c.thread_id == thread_id)

    def get(self, name: str) -> Draft | None:
        rows = self._database.execute(sa.select(drafts.c.value, drafts.c.revision).where(self._has_name(name)))
        return Draft(rows[0].value, rows[0].revision) if rows else None

    def values(self, prefix: str) -> dict[str, Any]:
        """The value of each draft whose name begins so, by the rest of its name, the oldest first."""
        query = sa.select(drafts.c.name, drafts.c.value).where(self._has_prefix(prefix)).order_by(drafts.c.created)
        return {row.name.removeprefix(prefix): row.value for row in self._database.execute(query)}

    def data(self, name: str) -> bytes | None:
        """The bytes that were added with the draft. None if they are gone or damaged."""
        rows = self._database.execute(sa.select(drafts.c.data, drafts.c.digest).where(self._has_name(name)))
        return bytes(rows[0].data) if rows and is_intact(rows[0].data, rows[0].digest) else None

    def add(self, name: str, draft: Draft, data: bytes = b"") -> bool:
        """Store a new draft. False if there is one of this name, or if its thread has been deleted.

        Raises InputError if it is too large, or if the owner's drafts would be with it.
        """
        _check_size(draft)
        if data:
            self._check_room_for(data)
        if self.thread_id and not self._database.execute(sa.select(threads.c.id).where(threads.c.id == self.thread_id)):
            return False
        insert = self._database.insert_new(drafts).values(
            owner=self.owner,
            thread_id=self.thread_id,
            name=name,
            data=data,
            digest=digest_of(data),
            created=time.time(),
            **draft._asdict(),
        )
        return bool(self._database.execute(insert.returning(drafts.c.name)))

    def replace(self, name: str, draft: Draft, seen_revision: str = "") -> bool:
        """Change a draft's value, but only if it still has the revision that was seen. Returns whether it had."""
        _check_size(draft)
        update = sa.update(drafts).where(self._has_name(name), drafts.c.revision == seen_revision)
        return bool(self._database.execute(update.values(**draft._asdict()).returning(drafts.c.name)))

    def put(self, name: str, value: object) -> None:
        """Store a value that has no revisions, such as a switch's, in place of any before it."""
        draft = Draft(value, revision="")
        if not self.add(name, draft):
            self.replace(name, draft)

    def erase(self, prefix: str) -> None:
        """Erase every draft whose name begins so."""
        self._database.execute(sa.delete(drafts).where(self._has_prefix(prefix)))

    def _check_room_for(self, data: bytes) -> None:
        query = sa.select(sa.func.sum(sa.func.length(drafts.c.data))).where(drafts.c.owner == self.owner)
        stored_bytes = self._database.execute(query)[0][0] or 0
        if stored_bytes + len(data) > limits.UNSENT_FILES_MEGABYTES * limits.BYTES_PER_MEGABYTE:
            raise InputError(
                Phrase(
                    "Your unsent files would come to more than {limit:,} MB: send or remove some.",
                    limit=limits.UNSENT_FILES_MEGABYTES,
                )
            )

    def _has_name(self, name: str) -> sa.ColumnElement[bool]:
        return self._in_this_place & (drafts.c.name == name)

    def _has_prefix(self, prefix: str) -> sa.ColumnElement[bool]:
        return self._in_this_place & drafts.c.name.startswith(prefix, autoescape=True)


def _check_size(draft: Draft) -> None:
    if len(json.dumps(draft.value, ensure_ascii=False)) > limits.DRAFT_CHARACTERS:
        raise InputError(
            Phrase("This is too long to be kept: the limit is {limit:,} characters.", limit=limits.DRAFT_CHARACTERS)
        )
