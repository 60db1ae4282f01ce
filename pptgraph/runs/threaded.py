"""A blocking iterator as an asynchronous one."""

import asyncio
from collections.abc import AsyncGenerator, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from contextvars import copy_context
from typing import TypeVar

from langgraph.errors import GraphDrained

T = TypeVar("T")


async def in_a_thread(iterate: Callable[[], Iterator[T]], ask_to_stop: Callable[[], None]) -> AsyncGenerator[T, None]:
    """Its items, from a thread of its own: the event loop's few threads would limit how many decks run at once.

    If the caller leaves early, the iterator is asked to stop, and is waited for.
    """
    loop = asyncio.get_running_loop()
    items: asyncio.Queue[tuple[T] | None] = asyncio.Queue()

    def produce() -> None:
        try:
            for item in iterate():
                loop.call_soon_threadsafe(items.put_nowait, (item,))
        finally:
            loop.call_soon_threadsafe(items.put_nowait, None)

    executor = ThreadPoolExecutor(max_workers=1)
    producing = loop.run_in_executor(executor, copy_context().run, produce)
    executor.shutdown(wait=False)
    try:
        while entry := await items.get():
            yield entry[0]
    except BaseException:
        ask_to_stop()
        with suppress(GraphDrained):
            await producing
        raise
    await producing
