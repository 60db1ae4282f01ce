"""Every route that the OpenAPI description lists: who may use it, and that it keeps to what it says."""

import re

import pytest
import schemathesis
import typer
from hypothesis import given, settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from pptgraph.api.options import RequestOptions
from pptgraph.cli.main import app
from pptgraph.planning.options import Options
from tests.api.clients import SMALL, bearer, made, upload
from tests.documents import saved
from tests.samples import ROOT
from tests.templates.made import starter

CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_headers_conformance,
    checks.response_schema_conformance,
]


@pytest.fixture
def belongings(client):
    """One of each thing that the owner ada can have, by the name of its place in a path."""
    file_id = upload(client, "acme.potx", saved(starter()))
    assert client.put("/v1/templates/acme", json={"file": file_id}).is_success
    assert client.put("/v1/brands/acme", json={"font": "Georgia"}).is_success
    return {"thread_id": made(client).rpartition("/")[2], "file_id": file_id, "name": "acme", "number": 1}


def test_every_route_refuses_no_token_a_revoked_one_and_another_owners(client, service, belongings):
    file_id = belongings["file_id"]
    # Each names something of ada's, or else lists what the caller has.
    bodies = {
        "create_thread": SMALL | {"options": {"files": [file_id]}},
        "send_message": {"message": "undo"},
        "send_command": {"type": "stop"},
        "render": {"markdown": "# Tea", "options": {"template": "acme"}},
        "check": {"deck": file_id, "files": [file_id]},
        "save_template": {"file": file_id},
        "save_brand": {"logo": file_id},
    }
    others_token = service.store.tokens.add("bo")
    revoked_token = service.store.tokens.add("cy")
    service.store.tokens.remove("cy")
    before = client.get(f"/v1/threads/{belongings['thread_id']}").json()
    paths = client.get("/openapi.json", headers={"Authorization": ""}).json()["paths"]
    assert client.get("/healthz", headers={"Authorization": ""}).json() == {"has_model": True}
    del paths["/healthz"]

    for path, operations in paths.items():
        for method, operation in operations.items():
            name = operation["operationId"]
            request = {"method": method, "url": path.format(**belongings), "json": bodies.get(name)}
            for headers in ({"Authorization": ""}, bearer(revoked_token), bearer("pptg_guess")):
                refused = client.request(**request, headers=headers)
                assert (refused.status_code, refused.headers["Content-Type"]) == (401, "application/problem+json"), name
            response = client.request(**request, headers=bearer(others_token))
            if "{" in path or name in bodies:
                assert response.status_code == 404, name
            else:
                assert not re.search(f"ada|acme|{belongings['thread_id']}", response.text), name
    assert client.get(f"/v1/threads/{belongings['thread_id']}").json() == before
    assert client.get("/v1/templates").json() and client.get("/v1/brands").json()


def test_every_command_of_the_command_line_has_a_route_or_is_said_to_have_none(client):
    operations_of_commands = {
        "make": "create_thread",
        "say": "send_message",
        "refresh": "send_command",
        "import": "send_command",
        "resume": "send_command",
        "stop": "send_command",
        "status": "read_thread",
        "list": "list_threads",
        "export": "download_pptx",
        "delete": "delete_thread",
        "render": "render",
        "read": "read_file",
        "check": "check",
        "template": "save_template",
        "brand": "save_brand",
    }
    paths = client.get("/openapi.json").json()["paths"]
    described = {operation["operationId"] for operations in paths.values() for operation in operations.values()}
    assert set(operations_of_commands.values()) <= described
    docs = (ROOT / "docs/http.md").read_text(encoding="utf-8")
    (sentence,) = re.findall(r"[^.]*have no route", docs)
    without_a_route = typer.main.get_command(app).commands.keys() - operations_of_commands.keys()
    assert without_a_route == set(re.findall(r"`(\w+)`", sentence))


def test_a_request_takes_every_option_but_the_one_that_a_new_thread_implies():
    assert Options.model_fields.keys() - RequestOptions.model_fields.keys() == {"new"}


@pytest.mark.slow
# schemathesis draws on `random`, and the warning of that prints the whole description.
@pytest.mark.filterwarnings("ignore:Do not use the `random` module")
def test_generated_requests_meet_no_server_error_and_no_breach_of_the_description(client, belongings):
    schema = schemathesis.openapi.from_dict(client.get("/openapi.json").json())
    operations = [result.ok() for result in schema.get_all_operations()]
    # Deleting would leave the others nothing to work on, and a PDF starts LibreOffice.
    tried = [one for one in operations if one.method != "delete" and not one.path.endswith(".pdf")]

    @settings(max_examples=settings().max_examples * 2)
    @given(st.one_of([operation.as_strategy() for operation in tried]), st.booleans())
    def keeps_to_the_description(case, is_about_what_exists):
        if is_about_what_exists:
            case.path_parameters = {name: belongings[name] for name in case.path_parameters or {}}
        request = case.as_transport_kwargs(base_url="http://testserver")
        request["headers"] = dict(request["headers"]) | {"Authorization": client.headers["Authorization"]}
        if request.get("files"):  # Further fields may be of any type, and this client sends only text and bytes.
            request |= {"files": {"file": ("a.md", repr(case.body).encode())}, "data": None}
        response = client.request(**{name: value for name, value in request.items() if value not in (None, {})})
        response.request.read()  # An upload is a stream, and schemathesis wants its bytes.
        case.validate_response(schemathesis.Response.from_httpx(response, verify=False), checks=CHECKS)

    keeps_to_the_description()
