"""The limit on paid calls in flight. It halves when a service says "too many", and creeps back."""

import threading
import time

# Calls that were sent together are refused together, and count as one refusal.
_ONE_BURST = 1.0
_REGAINED = 0.25


class Slots:
    def __init__(self, most: int) -> None:
        self._most, self._limit, self._taken, self._lowered = most, float(most), 0, 0.0
        self._changed = threading.Condition()

    def acquire(self, timeout: float) -> bool:
        with self._changed:
            free = self._changed.wait_for(lambda: self._taken < int(self._limit), timeout)
            self._taken += free
            return free

    def release(self, limited: bool) -> None:
        with self._changed:
            if not limited:
                self._limit = min(self._most, self._limit + _REGAINED)
            elif time.monotonic() - self._lowered > _ONE_BURST:
                self._limit, self._lowered = (
                    max(1, self._limit / 2 if self._taken < 2 else self._taken / 2),
                    time.monotonic(),
                )
            self._taken -= 1
            self._changed.notify(2)
