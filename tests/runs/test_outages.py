"""A worker outlasts its database's outages, and ends its process if it cannot work for any other reason."""

import asyncio
import threading
from contextlib import ExitStack, closing, contextmanager
from functools import partialmethod
from unittest.mock import Mock

import psycopg
import pytest
from psycopg_pool import AsyncConnectionPool, PoolTimeout

from pptgraph.errors import StorageError
from pptgraph.runs import worker
from pptgraph.runs.owners import OPERATOR
from pptgraph.runs.service import Runs
from pptgraph.runs.supervision import Supervisor, WorkerFailed
from pptgraph.runs.worker import working
from pptgraph.settings import load_settings
from pptgraph.storage import database as database_module
from pptgraph.storage import pools
from pptgraph.storage.postgres import Postgres
from tests.programs import free_port, is_serving, process, wait_for, wait_for_exit
from tests.runs.driving import MAKE_SMALL, MAKE_VAGUE, on_sqlite_only, phase_of, view_of


@pytest.fixture
def detached(standin, postgres, monkeypatch):
    """A service that leaves its runs to the workers, and soon gives up waiting for its database."""
    monkeypatch.setattr(database_module, "_PATIENCE", 0.2)
    monkeypatch.setattr(pools, "_WAIT_SECONDS", 2)
    monkeypatch.setattr(pools, "_RECONNECT_ROUND_SECONDS", 0.2)
    monkeypatch.setattr(worker, "_RECONNECT_EVERY", 0.05)
    monkeypatch.setattr(worker, "_UPKEEP_EVERY", 0.2)
    with closing(Runs(load_settings(), detach=True)) as runs:
        yield runs


@pytest.fixture
def failed_openings(monkeypatch):
    """The time-outs that the queue has met in opening its pool, each of which takes a moment only."""
    timeouts = []
    real_open = AsyncConnectionPool.open

    async def recording_open(pool, wait, timeout):
        try:
            await real_open(pool, wait, timeout)
        except PoolTimeout as error:
            timeouts.append(error)
            raise

    monkeypatch.setattr(AsyncConnectionPool, "open", partialmethod(recording_open, timeout=0.3))
    return timeouts


@contextmanager
def outage(cluster):
    cluster.control("stop")
    try:
        yield
    finally:
        cluster.control("start")


def status_after_a_worker_ran(runs, command, thread_id):
    assert runs.submit(OPERATOR, thread_id, command).accepted
    wait_for(lambda: phase_of(runs, thread_id) == "idle")
    return view_of(runs, thread_id).status


@pytest.mark.slow
def test_a_deck_is_made_after_an_outage_that_outlasts_every_time_out(detached, cluster, failed_openings):
    on_failure = Mock()
    with working(detached, on_failure):
        assert status_after_a_worker_ran(detached, MAKE_VAGUE, "before") == "waiting"
        with outage(cluster):
            failed_openings.clear()
            wait_for(lambda: len(failed_openings) > 7)
        assert status_after_a_worker_ran(detached, MAKE_SMALL, "after") == "success"
    on_failure.assert_not_called()


@pytest.mark.slow
def test_after_a_restart_only_one_broken_connection_is_waited_for(postgres, cluster, monkeypatch):
    pause = Mock()
    monkeypatch.setattr("psycopg_pool.pool.sleep", pause)
    with closing(Postgres(postgres)) as database:
        database.open_checkpoints()
        pool = database.checkpointer().conn
        with ExitStack() as stack:
            for _ in range(pool.max_size):
                stack.enter_context(pool.connection())
        cluster.control("stop")
        cluster.control("start")

        with pool.connection() as connection:
            connection.execute("SELECT 1")
        assert pause.call_count == 1


@pytest.mark.slow
def test_the_queue_does_not_use_the_default_event_loop(detached, monkeypatch):
    make_default_loop = Mock(side_effect=psycopg.InterfaceError("Psycopg cannot use the 'ProactorEventLoop'"))
    monkeypatch.setattr(asyncio.events, "new_event_loop", make_default_loop)
    with working(detached, on_failure=Mock()):
        assert status_after_a_worker_ran(detached, MAKE_VAGUE, "t1") == "waiting"
    make_default_loop.assert_not_called()


@pytest.mark.slow
@pytest.mark.parametrize("command", ["worker", "ui"])
def test_a_process_whose_queue_cannot_work_exits_with_an_error(standin, postgres, command):
    port = free_port()
    with process(command, *(["--port", port] if command == "ui" else [])) as server:
        if command == "ui":
            wait_for(lambda: is_serving(f"http://127.0.0.1:{port}"))
        else:
            assert "ready" in server.stdout.readline()
        with psycopg.connect(postgres, autocommit=True) as connection:
            connection.execute("DROP FUNCTION procrastinate_fetch_job_v2")
        ending = wait_for_exit(server)
    assert ending.code == 2
    assert ending.err.splitlines()[-1].startswith("The worker cannot go on: function procrastinate_fetch_job_v2")


def test_a_loop_goes_on_after_any_number_of_outages_and_a_rare_error():
    errors = [*[StorageError("away")] * 10, ValueError("odd"), StorageError("away")]
    has_worked = threading.Event()

    def work():
        if errors:
            raise errors.pop(0)
        has_worked.set()

    supervisor = Supervisor(load_settings(), on_failure=Mock())
    supervisor.repeat(work, pause_seconds=0.001)
    wait_for(has_worked.is_set)
    assert not supervisor.stopping.is_set()
    supervisor.stopping.set()
    supervisor.join()


@on_sqlite_only
def test_upkeep_that_keeps_failing_fails_the_worker(runs, monkeypatch):
    monkeypatch.setattr(worker, "_UPKEEP_EVERY", 0.001)
    monkeypatch.setattr(runs.store.threads, "unfinished", Mock(side_effect=ValueError("odd")))
    has_failed = threading.Event()
    with pytest.raises(WorkerFailed, match="cannot go on: odd"), working(runs, has_failed.set):
        wait_for(has_failed.is_set)


@on_sqlite_only
def test_a_claim_that_an_outage_cuts_short_does_not_keep_the_lock(runs, monkeypatch):
    database = runs.store.database
    real_lock = database.lock
    releases = []

    def lock_and_go_away(name, wait):
        # With a reference kept, collecting the lock cannot free it.
        releases.append(real_lock(name, wait))
        patch.setattr(database, "execute", Mock(side_effect=StorageError("away")))
        return releases[-1]

    with monkeypatch.context() as patch, pytest.raises(StorageError):
        patch.setattr(database, "lock", lock_and_go_away)
        runs.store.threads.claim("t1")
    assert not database.is_locked(runs.store.threads.get("t1").lock_name)
