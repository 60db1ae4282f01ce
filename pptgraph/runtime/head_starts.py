"""Work that begins before its task does, from a part of a reply that is still arriving."""

import threading
from collections.abc import Callable
from concurrent import futures
from contextvars import copy_context
from typing import Any, TypeVar, cast

T = TypeVar("T")


class HeadStarts:
    """Each thread's work by name. Its calls are stored as any others are, so a crash loses only the lead."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._by_thread: dict[str, dict[str, futures.Future[Any]]] = {}

    def begin(self, thread_id: str, name: str, work: Callable[[], object]) -> None:
        """Do the work in the background, unless it has been begun."""
        with self._lock:
            begun = self._by_thread.setdefault(thread_id, {})
            if name not in begun:
                pool = futures.ThreadPoolExecutor(1)
                begun[name] = pool.submit(copy_context().run, work)
                pool.shutdown(wait=False)

    def result(self, thread_id: str, name: str, work: Callable[[], T]) -> T:
        """What the work returns or raises. It is done here if it has had no head start."""
        with self._lock:
            begun = self._by_thread.get(thread_id, {}).pop(name, None)
        return cast(T, begun.result()) if begun else work()

    def finish(self, thread_id: str) -> None:
        """Wait for the work that no task has taken up, so that what it has paid for is stored, and forget it."""
        with self._lock:
            begun = self._by_thread.pop(thread_id, {})
        futures.wait(begun.values())
