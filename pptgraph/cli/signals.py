"""Ctrl-C and SIGTERM as a request that a loop looks at."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def noting(*numbers: signal.Signals) -> Iterator[threading.Event]:
    """The first signal sets the event, and a second has its usual effect.

    KeyboardInterrupt strikes anywhere. Inside a database call it can be swallowed, or spoil a pooled connection.
    """
    noted, usual = threading.Event(), {number: signal.getsignal(number) for number in numbers}

    def restore() -> None:
        for number, handler in usual.items():
            signal.signal(number, handler)

    def note(*_: object) -> None:
        restore()
        noted.set()

    for number in numbers:
        signal.signal(number, note)
    try:
        yield noted
    finally:
        restore()
