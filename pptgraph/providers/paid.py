"""Every paid call passes here: kept as it arrives, limited in number, and retried in this one place."""

import random
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple, Protocol, TypeVar

from pptgraph.errors import ServiceError

T = TypeVar("T")
ATTEMPTS = 4
_FIRST_PAUSE, _LONGEST_PAUSE = 0.5, 30.0
_LOOK_UP_EVERY = 1.0


class Ledger(Protocol):
    def recall(self, key: str) -> bytes | None: ...

    def keep(self, key: str, reply: bytes) -> None: ...

    def check(self) -> None:
        """Raise if the run may start no further call."""


class Rejected(NamedTuple):
    reply: bytes
    reason: str


@dataclass(frozen=True)
class Purse:
    """Pays for one task. `name` says which, so that the task finds its replies again after a crash."""

    ledger: Ledger
    slots: threading.Semaphore
    name: str

    def buy(
        self, send: Callable[[Rejected | None], bytes], accept: Callable[[bytes], T], attempts: int = ATTEMPTS
    ) -> T:
        """The first reply that `accept` takes. After its ValueError, `send` is told what was wrong."""
        rejected, received = None, 0
        for attempt in range(attempts):
            try:
                reply = self._reply(f"{self.name}#{received}", send, rejected)
            except ServiceError as error:
                if not error.passing or attempt == attempts - 1:
                    raise
                self._pause(max(error.retry_after, _FIRST_PAUSE * 2**attempt * random.uniform(0.7, 1.3)))
                continue
            try:
                return accept(reply)
            except ValueError as error:
                rejected, received = Rejected(reply, str(error)), received + 1
        raise ServiceError("reply", rejected.reason if rejected else "no reply")

    def _reply(self, key: str, send: Callable[[Rejected | None], bytes], rejected: Rejected | None) -> bytes:
        if (reply := self.ledger.recall(key)) is not None:
            return reply
        while not self.slots.acquire(timeout=5 * _LOOK_UP_EVERY):
            self.ledger.check()
        try:
            self.ledger.check()
            reply = send(rejected)
            self.ledger.keep(key, reply)
        finally:
            self.slots.release()
        return reply

    def _pause(self, seconds: float) -> None:
        end = time.monotonic() + min(seconds, _LONGEST_PAUSE)
        while (left := end - time.monotonic()) > 0:
            time.sleep(min(left, _LOOK_UP_EVERY))
            self.ledger.check()
