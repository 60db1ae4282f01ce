"""Talking to the HTTP API, in this process or in one of its own."""

import json
from contextlib import contextmanager

from tests.programs import free_port, is_serving, process, wait_for

SMALL = {"message": "4 slides on tea for nurses, minimal style", "options": {"images": False, "search": False}}


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


def events_in(text):
    """The events of a stream's text. Each message's id and name must be those of its event."""
    events = []
    for message in text.split("\n\n")[:-1]:
        fields = dict(line.split(": ", 1) for line in message.splitlines())
        if "data" in fields:
            event = json.loads(fields["data"])
            assert (fields["id"], fields["event"]) == (str(event["seq"]), event["type"])
            events.append(event)
    return events


def upload(client, name, data, **request):
    response = client.post("/v1/files", files={"file": (name, data)}, **request)
    assert response.status_code == 201, response.text
    return response.json()["id"]


def result_of(client, response):
    """Follow a request that must have been accepted to its result."""
    assert response.status_code == 202, response.text
    accepted = response.json()
    stream = client.get(
        f"/v1/threads/{accepted['thread_id']}/events", headers={"Last-Event-ID": str(accepted["after"])}
    )
    return events_in(stream.text)[-1]


def made(client, body=SMALL):
    """The address of a thread whose deck is finished."""
    result = result_of(client, client.post("/v1/threads", json=body))
    assert result["status"] == "success", result
    return f"/v1/threads/{result['thread_id']}"


@contextmanager
def serving(*arguments, port=None, **variables):
    """`pptgraph serve` as a process, which has the attribute `url`."""
    port = port or free_port()
    with process("serve", "--port", port, *arguments, **variables) as server:
        server.url = f"http://127.0.0.1:{port}"
        wait_for(lambda: is_serving(f"{server.url}/healthz"))
        yield server
