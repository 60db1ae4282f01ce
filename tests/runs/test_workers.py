"""Workers: handing runs on, failing those that stall, and pruning."""

import json
import logging
import signal
import threading
import time
from contextlib import ExitStack, closing
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest

from pptgraph.commands import Resume, Say, Stop
from pptgraph.runs.owners import OPERATOR
from pptgraph.runs.service import Runs
from pptgraph.runs.worker import prune, recover_runs, working
from pptgraph.settings import load_settings
from tests.decks import FULL_EN, Gate, assert_whole, thread
from tests.programs import process, wait_for, wait_for_exit
from tests.runs.driving import (
    MAKE_SMALL,
    MAKE_VAGUE,
    PLAIN,
    phase_of,
    result_after,
    run,
    start_and_hold,
    stored_replies,
    view_of,
)
from tests.standin.server import Refusal

pytestmark = pytest.mark.slow
CALLS_AT_ONCE = 4


@pytest.fixture
def detached(standin, postgres):
    """A service that leaves its runs to the workers."""
    with closing(Runs(load_settings(), detach=True)) as runs:
        yield runs


@pytest.fixture
def alerts(monkeypatch):
    """The JSON bodies that are posted to PPTGRAPH_ALERT_URL."""
    received = []

    class Hook(BaseHTTPRequestHandler):
        def do_POST(self):
            body = self.rfile.read(int(self.headers["Content-Length"]))
            received.append(json.loads(body))
            self.send_response(204)
            self.end_headers()

    with HTTPServer(("127.0.0.1", 0), Hook) as server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        monkeypatch.setenv("PPTGRAPH_ALERT_URL", f"http://127.0.0.1:{server.server_port}/hook")
        yield received
        server.shutdown()


def start_worker(stack, home):
    worker = stack.enter_context(process("worker", PPTGRAPH_HOME=home, PPTGRAPH_CONCURRENCY=CALLS_AT_ONCE))
    assert "ready" in worker.stdout.readline()
    return worker


def hold_later_slides(standin, gate):
    """Let the calls in flight and three more return, and return the gate that holds the next ones."""
    next_gate = Gate(standin, "Slide", free=3)
    gate.open()
    wait_for(lambda: len(next_gate.held) == CALLS_AT_ONCE)
    return next_gate


def test_workers_hand_a_deck_on_through_kill_9_sigterm_and_a_database_restart(detached, standin, cluster, cli):
    gate = Gate(standin, "Slide", free=3)
    queued = cli("make", FULL_EN, "--slides", 40, "--no-images", "--thread", "t1", "--detach", "--json")
    assert (queued.code, queued.result["status"]) == (0, "running")
    assert standin.calls == []
    with ExitStack() as stack:
        first = start_worker(stack, "first")
        wait_for(lambda: len(gate.held) == CALLS_AT_ONCE)
        second = start_worker(stack, "second")
        lost_calls = {call.asked for call in gate.held}
        first.kill()
        gate = hold_later_slides(standin, gate)

        second.send_signal(signal.SIGTERM)
        third = start_worker(stack, "third")
        gate = hold_later_slides(standin, gate)
        assert wait_for_exit(second) == (0, "The worker has stopped.\n", "")
        assert set(standin.repeated()) <= lost_calls

        cluster.control("restart")
        gate.open()
        wait_for(lambda: phase_of(detached) == "idle")
        assert set(standin.repeated()) <= lost_calls

        assert run(detached, MAKE_SMALL, "t2")["status"] == "success"
        third.send_signal(signal.SIGTERM)
        assert "Traceback" not in wait_for_exit(third).err
    assert_whole(cli("status", "t1", "--json").result["path"], 40)
    assert cli("status", "t2", "--json").result["slides"] == 4


def test_a_queued_deck_that_is_stopped_stays_stopped(detached, standin):
    detached.submit(OPERATOR, "stopped", MAKE_SMALL)
    detached.submit(OPERATOR, "other", MAKE_VAGUE)
    detached.submit(OPERATOR, "stopped", Stop())
    with working(detached):
        wait_for(lambda: not detached.store.threads.unfinished())
    assert [event["status"] for event in detached.events(OPERATOR, "stopped")] == ["stopped"]
    assert view_of(detached, "stopped").status == "stopped"
    assert view_of(detached, "other").status == "waiting"
    assert len(standin.calls) == 1


def test_a_retry_uses_the_corrected_key_and_bad_settings_leave_the_earlier_ones(standin, postgres, monkeypatch, caplog):
    monkeypatch.delenv("OPENAI_API_KEY")
    Path(".env").write_text("OPENAI_API_KEY=sk-mistyped\n")
    standin.intercept = lambda call: None if call.authorization == "Bearer sk-corrected" else Refusal(401)
    with closing(Runs(load_settings(), detach=True)) as runs, working(runs):
        Path(".env").write_text("OPENAI_API_KEY=sk-corrected\nPPTGRAPH_CONCURRENCY=many\n")
        assert run(runs, MAKE_VAGUE)["status"] == "failed"
        assert "PPTGRAPH_CONCURRENCY" in caplog.text

        Path(".env").write_text("OPENAI_API_KEY=sk-corrected\n")
        assert run(runs, Resume())["status"] == "waiting"


def test_a_hung_run_fails_and_alerts_while_a_waiting_thread_is_left_alone(alerts, runs, standin, caplog):
    run(runs, MAKE_VAGUE, "waiting")
    gate = start_and_hold(runs, standin, "Slide_closing")
    wait_for(lambda: len(view_of(runs).progress.written_numbers) == 3)
    wait_for(lambda: stored_replies(runs) == len(standin.calls) - 1)
    recover_runs(runs)
    assert view_of(runs).status == "running"

    runs.settings.stall_seconds = 0.01
    with caplog.at_level(logging.ERROR):
        wait_for(lambda: recover_runs(runs) or alerts)
    assert [(alert["thread_id"], alert["state"]) for alert in alerts] == [("t1", "CONTENT")]
    assert "ALERT" in caplog.text
    # A follower is let go although the call still hangs.
    *_, result = runs.events(OPERATOR, "t1", on_wait=lambda _: pytest.fail("It waits for the hung call."))
    assert "PPTGRAPH_STALL_SECONDS" in result["message"]

    gate.open()
    wait_for(lambda: not runs.runner.is_running("t1"))
    assert view_of(runs).status == "failed"
    assert view_of(runs, "waiting").status == "waiting"
    assert run(runs, Resume())["slides"] == 4
    assert standin.repeated() == []


def test_pruning_keeps_a_finished_thread_whole_and_leaves_the_others(runs):
    def checkpoint_count(thread_id):
        return len(list(runs.store.database.checkpointer().list(thread(thread_id))))

    result = run(runs, MAKE_SMALL)
    run(runs, MAKE_VAGUE, "waiting")
    state_before = view_of(runs).state
    prune(runs, idle_since=time.time() - 3600)
    assert checkpoint_count("t1") > 10

    prune(runs, idle_since=time.time())
    assert checkpoint_count("t1") == 1
    assert checkpoint_count("waiting") > 1
    assert stored_replies(runs) == 1
    assert view_of(runs).state == state_before
    assert result_after(runs)["status"] == "success"
    assert list(runs.events(OPERATOR, "t1")) == [result]

    next_result = run(runs, Say(text="start over with 3 slides on rivers for pupils, warm style", options=PLAIN))
    assert next_result["version"] == 2
    assert next_result["seq"] > result["seq"]
