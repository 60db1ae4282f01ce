"""The API's page of the docs, run with curl against real servers: as it is, and with the server killed on the way."""

import json
import re
import signal
import subprocess
from pathlib import Path

import pytest

from tests.api.clients import events_in, serving
from tests.decks import Gate, assert_whole
from tests.documents import SALES, workbook
from tests.programs import process, require_program, wait_for, wait_for_exit
from tests.runs.driving import stored_replies
from tests.samples import ROOT

pytestmark = pytest.mark.slow


@pytest.fixture
def token(runs):
    require_program("curl")
    Path("sales.xlsx").write_bytes(workbook(SALES))
    return runs.store.tokens.add("ada")


@pytest.mark.parametrize("database", ["sqlite"], indirect=True)
def test_the_example_in_the_docs_runs(token):
    (script,) = re.findall(r"(?ms)^```bash\n(.*?)^```", (ROOT / "docs/http.md").read_text(encoding="utf-8"))
    with serving() as server:
        with process("-euc", script, program=["bash"], API=server.url, TOKEN=token) as shell:
            ran = wait_for_exit(shell)
        server.send_signal(signal.SIGTERM)
        assert wait_for_exit(server).code == 0
    assert ran.code == 0, ran.err
    assert [event["status"] for event in events_in(ran.out) if event["type"] == "result"] == [
        "waiting",
        "success",
        "success",
    ]
    assert_whole("review.pptx", 8)


def test_a_lost_stream_and_a_killed_server_lose_no_event_and_repeat_no_call(token, runs, standin):
    def curl_arguments(server, path, *more):
        return ["-sSfN", "--noproxy", "*", "-H", f"Authorization: Bearer {token}", *more, f"{server.url}/v1/{path}"]

    def curl(server, path, *more):
        command = ["curl", *curl_arguments(server, path, *more)]
        return subprocess.run(command, capture_output=True, check=True, encoding="utf-8", timeout=120).stdout

    def post(server, path, body):
        return json.loads(curl(server, path, "--json", json.dumps(body)))

    def follow(server):
        events.extend(events_in(curl(server, f"{thread}/events", "-H", f"Last-Event-ID: {len(events)}")))
        return events[-1]["status"]

    events = []
    gate = Gate(standin, "Slide", free=2)
    with serving() as server:
        sales = json.loads(curl(server, "files", "-F", "file=@sales.xlsx"))["id"]
        body = {"message": "8 slides on sales", "options": {"files": [sales], "images": False}}
        thread = f"threads/{post(server, 'threads', body)['thread_id']}"
        assert follow(server) == "waiting"
        post(server, f"{thread}/messages", {"message": "for the board, minimal style"})
        arguments = curl_arguments(server, f"{thread}/events", "-H", f"Last-Event-ID: {len(events)}")
        with process(*arguments, program=["curl"]) as lost:
            events.extend(events_in("".join(lost.stdout.readline() for _ in range(10))))
        wait_for(lambda: gate.held and stored_replies(runs) == len(standin.calls) - len(gate.held))
        answered = {call.asked for call in standin.calls if call.status}
    gate.open()

    with serving() as server:
        assert follow(server) == "success"
        post(server, f"{thread}/commands", {"type": "edit", "operations": [{"op": "delete", "slide": 3}]})
        assert follow(server) == "success"
        curl(server, f"{thread}/deck.pptx", "-o", "deck.pptx")
    assert [event["seq"] for event in events] == list(range(1, len(events) + 1))
    assert answered.isdisjoint(standin.repeated())
    assert_whole("deck.pptx", 7)
