"""Two servers on one database share uploads, keys and limits, even when requests race."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
from starlette.testclient import TestClient

from pptgraph.api.app import make_app
from tests.api.clients import SMALL, bearer, events_in, result_of, upload
from tests.decks import Gate
from tests.runs.driving import other_runs

_RACERS = 6


@pytest.fixture
def clients(standin, database, monkeypatch):
    """One for each server, with the same token."""
    monkeypatch.setenv("PPTGRAPH_API_DECKS_AT_ONCE", "1")
    with ExitStack() as stack:
        services = [stack.enter_context(other_runs()) for _ in range(2)]
        headers = bearer(services[0].store.tokens.add("ada"))
        yield [stack.enter_context(TestClient(make_app(service), headers=headers)) for service in services]


def race(clients, address, body, key=""):
    def post(number):
        return clients[number % 2].post(address, json=body, headers={"Idempotency-Key": key})

    with ThreadPoolExecutor(_RACERS) as pool:
        return list(pool.map(post, range(_RACERS)))


def the_one_answer(responses):
    assert len({(response.status_code, response.text) for response in responses}) == 1
    return responses[0]


def test_requests_that_race_with_one_key_are_done_once(clients, standin):
    first, second = clients
    made = result_of(second, the_one_answer(race(clients, "/v1/threads", SMALL, "make")))
    thread = f"/v1/threads/{made['thread_id']}"
    edit = {"type": "edit", "operations": [{"op": "delete", "slide": 2}]}
    edited = result_of(first, the_one_answer(race(clients, f"{thread}/commands", edit, "edit")))
    assert (edited["version"], edited["slides"], len(first.get("/v1/threads").json()["threads"])) == (2, 3, 1)
    assert events_in(first.get(f"{thread}/events").text) == events_in(second.get(f"{thread}/events").text)

    deck = upload(first, "deck.md", b"# Sales\n\n## Sales rose 21%")
    body = {"deck": deck, "files": [upload(second, "memo.md", b"Sales rose 12%.")]}
    assert the_one_answer(race(clients, "/v1/check", body, "check")).json()["has_faults"]
    assert not standin.repeated()


def test_requests_that_race_keep_to_the_limit_on_decks(clients, standin):
    gate = Gate(standin, "Storyline")
    accepted, *refused = sorted(race(clients, "/v1/threads", SMALL), key=lambda response: response.status_code)
    gate.open()
    assert result_of(clients[0], accepted)["status"] == "success"
    assert {(response.status_code, response.headers.get("Retry-After")) for response in refused} == {(429, "10")}
    assert len(clients[1].get("/v1/threads").json()["threads"]) == 1
