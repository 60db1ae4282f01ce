"""What the API keeps for an owner for a day: uploaded files, and the answers to requests that came with a key."""

import hashlib
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from pydantic import BaseModel

from pptgraph import limits
from pptgraph.api.gate import Caller
from pptgraph.api.problems import too_many
from pptgraph.errors import BusyError, InputError, NotFound
from pptgraph.files import File
from pptgraph.i18n import Phrase
from pptgraph.storage.key_value import KeyValueStore, owners_with
from pptgraph.storage.store import Store

M = TypeVar("M", bound=BaseModel)
KEPT_SECONDS = 24 * 3600
ID_LENGTH = 32
# A request that repeats one that is still being answered waits so long for it.
_PATIENCE_SECONDS = 60.0


class Uploads:
    """A file's id follows from its name and content, so one that is sent twice is kept once."""

    def __init__(self, caller: Caller) -> None:
        self._caller = caller
        self._entries = KeyValueStore(caller.runs.store.database, "upload", caller.owner.name)

    def add(self, file: File) -> str:
        """Raises InputError for a file that is too large, and an error of 429 if the owner has no room for it."""
        limits.check_file_size(file.name, len(file.data))
        file_id = digest_of(file.name.encode(), file.data)
        others = [facts for name, facts in _unexpired(self._entries).items() if name != file_id]
        size = sum(facts["size"] for facts in others) + len(file.data)
        if len(others) >= limits.UPLOADS or size > limits.UPLOADS_MEGABYTES * limits.BYTES_PER_MEGABYTE:
            oldest = min(facts["at"] for facts in others)
            detail = f"A token may keep {limits.UPLOADS} files, of {limits.UPLOADS_MEGABYTES} MB in all. Delete some."
            raise too_many(detail, int(oldest + KEPT_SECONDS - time.time()) + 1)
        self._entries.put(file_id, {"name": file.name, "size": len(file.data), "at": time.time()}, file.data)
        return file_id

    def get(self, file_id: str) -> File:
        entry = self._entries.get(file_id)
        if entry is None or _has_expired(entry.facts["at"]):
            raise _no_such_file(file_id)
        return File(entry.facts["name"], entry.data)

    def remove(self, file_id: str) -> None:
        if not self._entries.remove(file_id):
            raise _no_such_file(file_id)


def once(caller: Caller, key: str, request: str, answer_type: type[M], answer: Callable[[], M]) -> M:
    """The answer that this key has had; or else a new one. Raises InputError if the key came with another request."""
    if not key:
        return answer()
    answers = KeyValueStore(caller.runs.store.database, "answer", caller.owner.name)
    name = digest_of(key.encode())
    fingerprint = digest_of(request.encode(errors="replace"))
    # There are few locks, since on SQLite each leaves a file.
    with holding(caller, f"answers {name[:1]}"):
        entry = answers.get(name) if name in _unexpired(answers) else None
        if entry is None:
            new_answer = answer()
            answers.put(name, {"request": fingerprint, "at": time.time()}, new_answer.model_dump_json().encode())
            return new_answer
    if entry.facts["request"] != fingerprint:
        raise InputError(Phrase("This key has been used for another command: give each command its own."))
    return answer_type.model_validate_json(entry.data)


@contextmanager
def holding(caller: Caller, purpose: str) -> Iterator[None]:
    """A lock of the owner's, which every server sees. Raises BusyError if it stays held."""
    release = caller.runs.store.database.lock(f"{purpose} {digest_of(caller.owner.name.encode())}", _PATIENCE_SECONDS)
    if release is None:
        raise BusyError(Phrase("An earlier request is still being answered. Try again."))
    try:
        yield
    finally:
        release()


def digest_of(*parts: bytes) -> str:
    return hashlib.sha256(b"\0".join(parts)).hexdigest()[:ID_LENGTH]


def drop_expired(store: Store) -> None:
    """For the owners who have sent nothing since."""
    for kind in ("upload", "answer"):
        for owner in owners_with(store.database, kind):
            _unexpired(KeyValueStore(store.database, kind, owner))


def _unexpired(entries: KeyValueStore) -> dict[str, dict[str, Any]]:
    """The facts of each entry that is still kept. The others are deleted."""
    kept = {}
    for name, facts in entries.all().items():
        if _has_expired(facts["at"]):
            entries.remove(name)
        else:
            kept[name] = facts
    return kept


def _has_expired(stored_at: float) -> bool:
    return time.time() > stored_at + KEPT_SECONDS


def _no_such_file(file_id: str) -> NotFound:
    return NotFound(Phrase("There is no file {file_id}. An upload is kept for a day.", file_id=file_id))
