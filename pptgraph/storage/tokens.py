"""The tokens of the HTTP API, of which only hashes are kept, and what their owners have used."""

import hashlib
import re
import secrets
import time
from typing import NamedTuple

import sqlalchemy as sa

from pptgraph.errors import InputError
from pptgraph.events import Spent
from pptgraph.i18n import Phrase
from pptgraph.storage.database import Database
from pptgraph.storage.tables import calls, threads, tokens
from pptgraph.storage.threads import account_of

# It is shorter than the name of anyone who has signed in to the page, and so is never one of those.
_NAME = re.compile(r"\w[\w.@-]{0,59}")
_PREFIX = "pptg_"
_RANDOM_BYTES = 32
_SECONDS_IN_A_MINUTE = 60


class Visit(NamedTuple):
    """One counted request."""

    owner: str
    number: int
    """Its place among the owner's requests of this minute."""
    seconds_left: int


class Totals(NamedTuple):
    requests: int
    calls: int
    searches: int
    pictures: int
    tokens_in: int
    tokens_out: int


class Tokens:
    """Each token's name is an owner."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, name: str) -> str:
        """Return the new token, which cannot be had again. Raises InputError for a bad name, or one that has one."""
        if not _NAME.fullmatch(name):
            raise InputError(Phrase("Bad token name: use up to 60 letters, digits and . @ - _"))
        token = _PREFIX + secrets.token_urlsafe(_RANDOM_BYTES)
        self._database.execute(self._database.insert_new(tokens).values(owner=name, minute=0, in_minute=0, requests=0))
        grant = sa.update(tokens).where(tokens.c.owner == name, tokens.c.digest.is_(None)).values(digest=_digest(token))
        if not self._database.execute(grant.returning(tokens.c.owner)):
            raise InputError(Phrase("{name} has a token already: remove it first.", name=name))
        return token

    def remove(self, name: str) -> None:
        """The owner's threads stay, for a later token of that name. Raises InputError if there is no such token."""
        revoke = sa.update(tokens).where(tokens.c.owner == name, tokens.c.digest.is_not(None)).values(digest=None)
        if not _NAME.fullmatch(name) or not self._database.execute(revoke.returning(tokens.c.owner)):
            raise InputError(Phrase("There is no such token. `pptgraph token list` shows those there are."))

    def names(self) -> list[str]:
        query = sa.select(tokens.c.owner).where(tokens.c.digest.is_not(None)).order_by(tokens.c.owner)
        return [row.owner for row in self._database.execute(query)]

    def is_valid(self, token: str) -> bool:
        return bool(self._database.execute(sa.select(tokens.c.owner).where(tokens.c.digest == _digest(token))))

    def count_request(self, token: str) -> Visit | None:
        """None for a token that is not valid. The count is the same for every server."""
        minute, second = divmod(int(time.time()), _SECONDS_IN_A_MINUTE)
        # A server whose clock is behind goes on counting in the minute that another has begun.
        is_new_minute = tokens.c.minute < minute
        counting = sa.update(tokens).where(tokens.c.digest == _digest(token))
        counting = counting.values(
            minute=sa.case((is_new_minute, minute), else_=tokens.c.minute),
            in_minute=sa.case((is_new_minute, 1), else_=tokens.c.in_minute + 1),
            requests=tokens.c.requests + 1,
        )
        rows = self._database.execute(counting.returning(tokens.c.owner, tokens.c.in_minute))
        return Visit(rows[0].owner, rows[0].in_minute, _SECONDS_IN_A_MINUTE - second) if rows else None

    def bill(self, owner: str, spent: Spent) -> None:
        """Record a paid call that belongs to no thread."""
        self._database.execute(sa.insert(calls).values(thread_id=account_of(owner), work="", **spent._asdict()))

    def totals(self, owner: str) -> Totals:
        """All that the owner has used, in threads that have since been deleted too."""
        own_threads = sa.select(threads.c.id).where(threads.c.owner == owner)
        is_own = calls.c.thread_id.in_(own_threads) | (calls.c.thread_id == account_of(owner))
        sums = sa.select(
            calls.c.service,
            sa.func.count().label("number"),
            sa.func.sum(calls.c.tokens_in).label("tokens_in"),
            sa.func.sum(calls.c.tokens_out).label("tokens_out"),
        )
        rows = self._database.execute(sums.where(is_own).group_by(calls.c.service))
        counts = {row.service: row.number for row in rows}
        requests = self._database.execute(sa.select(tokens.c.requests).where(tokens.c.owner == owner))
        return Totals(
            requests=sum(row.requests for row in requests),
            calls=counts.get("chat", 0),
            searches=counts.get("search", 0),
            pictures=counts.get("image", 0),
            tokens_in=sum(row.tokens_in for row in rows),
            tokens_out=sum(row.tokens_out for row in rows),
        )


def _digest(token: str) -> str:
    """A token is random and long, so a plain hash cannot be turned back into it."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
