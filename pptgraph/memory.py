"""Making very many objects quickly."""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module


@contextmanager
def cycle_collection_paused() -> Iterator[None]:
    """A large table is a million lists with no cycle among them. Searching them for one doubles the time to make it."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def import_quickly(name: str) -> None:
    """Import a large module without searching its objects for garbage: they last as long as the process."""
    is_new = name not in sys.modules
    with cycle_collection_paused():
        import_module(name)
        if is_new and not gc.get_freeze_count():
            # This moves them to the oldest generation, which is seldom searched.
            gc.freeze()
            gc.unfreeze()
