"""The queue on PostgreSQL. A job only says "look at this thread", so a lost or doubled one does no harm."""

import asyncio
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from procrastinate import App, PsycopgConnector, SyncPsycopgConnector
from procrastinate.exceptions import ConnectorException
from procrastinate.jobs import Status

from pptgraph.errors import StorageError
from pptgraph.settings import Settings
from pptgraph.storage.database import Database

# Each running deck holds one connection, for its lock.
DECKS_AT_ONCE = 8
_QUEUE, _TASK = "pptgraph", "pptgraph.run"
_DEAD_AFTER = 30.0


class Queue:
    def __init__(self, settings: Settings, database: Database) -> None:
        self._pool: dict[str, Any] = {
            "conninfo": settings.require_postgres("The queue"),
            "kwargs": {"application_name": "pptgraph"},
            "min_size": 1,
        }
        self._app = App(connector=SyncPsycopgConnector(**self._pool, max_size=1)).open()
        with database.setting_up():
            if not self._app.check_connection():
                self._app.schema_manager.apply_schema()

    def close(self) -> None:
        self._app.close()

    def add(self, thread_id: str) -> None:
        """If this fails, the thread is still marked, and a worker's upkeep adds it."""
        with suppress(ConnectorException):
            self._app.configure_task(_TASK, queue=_QUEUE).defer(thread_id=thread_id)

    def waiting(self) -> set[str]:
        try:
            jobs = self._app.job_manager.list_jobs(queue=_QUEUE, status="todo")
        except ConnectorException as error:
            raise StorageError("The queue's database does not answer.") from error
        return {str(job.task_kwargs["thread_id"]) for job in jobs}

    def work(self, start: Callable[[str], threading.Thread | None], stopping: threading.Event) -> None:
        """Take jobs until `stopping` is set. Runs have their own threads, and outlive a lost connection."""
        while not stopping.is_set():
            with suppress(ConnectorException):
                asyncio.run(self._work(start, stopping))
            stopping.wait(1)

    async def _work(self, start: Callable[[str], threading.Thread | None], stopping: threading.Event) -> None:
        app = App(connector=PsycopgConnector(**self._pool, max_size=2))

        @app.task(name=_TASK, queue=_QUEUE)
        async def run(thread_id: str) -> None:
            running = await asyncio.to_thread(start, thread_id)
            while running and running.is_alive():
                await asyncio.sleep(0.1)

        async with app.open_async():
            for job in await app.job_manager.get_stalled_jobs(queue=_QUEUE, seconds_since_heartbeat=_DEAD_AFTER):
                await app.job_manager.finish_job(job, Status.ABORTED, delete_job=True)
            worker = asyncio.create_task(
                app.run_worker_async(
                    queues=[_QUEUE],
                    concurrency=DECKS_AT_ONCE,
                    fetch_job_polling_interval=0.5,
                    delete_jobs="always",
                    shutdown_graceful_timeout=0,
                    install_signal_handlers=False,
                )
            )
            while not worker.done() and not stopping.is_set():
                await asyncio.sleep(0.1)
            worker.cancel()
            with suppress(asyncio.CancelledError):
                await worker
