"""What each route does."""

import io
import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import sqlalchemy as sa
from PIL import Image
from pptx import Presentation
from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.oxml.ns import qn

from pptgraph import limits
from pptgraph.api import keeping, streams
from pptgraph.rendering.pdf import pages_as_pictures
from tests.api.clients import SMALL, bearer, events_in, made, result_of, upload
from tests.decks import Gate, opened, pictures_in, titles
from tests.documents import SALES, saved, workbook
from tests.flow.imported import colleagues_deck, png
from tests.looks.made import RED, logo_bytes, master_logos, theme_colour
from tests.programs import require_program, wait_for
from tests.templates.made import starter

OUTLINE = "# Tea\n\n## Green\n\n![A leaf](leaf.png)"


def test_a_deck_is_made_edited_and_downloaded_in_each_form(client):
    thread = made(client)
    edit = {"type": "edit", "version": 1, "operations": [{"op": "set_text", "slide": 2, "part": "title", "text": "茶"}]}
    result = result_of(client, client.post(f"{thread}/commands", json=edit))
    assert result["path"] == f"{thread}/deck.pptx?version=2"
    assert titles(client.get(result["path"]).content)[1] == "茶"
    assert titles(client.get(f"{thread}/deck.pptx?version=1").content)[1] != "茶"
    assert client.get(f"{thread}/deck.json").json()["slides"][1]["title"] == "茶"
    assert "茶" in client.get(f"{thread}/slides/2.svg").text
    assert client.post(f"{thread}/commands", json=edit).status_code == 409
    assert [client.get(f"{thread}/{end}").status_code for end in ("slides/9.svg", "deck.pptx?version=3")] == [404, 404]

    details = client.get(thread).json()
    assert [version["number"] for version in details["versions"]] == [1, 2] and "sha256" not in json.dumps(details)
    events = events_in(client.get(f"{thread}/events").text)
    assert [event["seq"] for event in events] == list(range(1, details["seq"] + 1))
    assert events_in(client.get(f"{thread}/events", headers={"Last-Event-ID": "3"}).text) == events[3:]

    used = client.get("/v1/usage").json()
    assert used["calls"] == details["versions"][0]["usage"]["calls"]
    assert client.delete(thread).status_code == 204 and client.get(thread).status_code == 404
    assert client.get("/v1/usage").json() == used | {"requests": used["requests"] + 3}


def test_a_question_a_review_a_refresh_and_an_import_are_commands(client):
    sales = upload(client, "sales.xlsx", workbook(SALES))
    assert "Sum of" in client.get(f"/v1/files/{sales}").json()["text"]
    body = {"message": "4 slides on sales", "options": SMALL["options"] | {"files": [sales], "review": True}}
    thread = f"/v1/threads/{result_of(client, client.post('/v1/threads', json=body))['thread_id']}"
    assert "audience" in client.get(thread).json()["question"]["suggestions"]
    colleagues = upload(client, "ferries.pptx", colleagues_deck())
    commands = [
        {"type": "answer"},
        {"type": "approve"},
        {"type": "refresh", "files": [upload(client, "sales.xlsx", workbook(SALES[:-1]))]},
        {"type": "import", "file": colleagues},
        {"type": "restore"},
    ]
    results = [result_of(client, client.post(f"{thread}/commands", json=command)) for command in commands]
    assert [result["version"] for result in results] == [None, 1, 2, 3, 4]
    made(client, {"import_file": colleagues})

    first_page = client.get("/v1/threads?limit=1").json()
    second_page = client.get("/v1/threads", params={"limit": 1, "cursor": first_page["next"]}).json()
    assert first_page["threads"][0]["title"] == "Harbour ferries"
    assert (thread.endswith(second_page["threads"][0]["thread_id"]), second_page["next"]) == (True, None)


def test_a_post_that_is_repeated_with_its_key_is_done_once(client, standin):
    def twice(address, body):
        first, second = [client.post(address, json=body, headers={"Idempotency-Key": address}) for _ in range(2)]
        assert first.is_success and first.json() == second.json()
        return first

    result_of(client, twice("/v1/threads", SMALL))
    assert len(client.get("/v1/threads").json()["threads"]) == 1
    memo = upload(client, "memo.md", b"Sales rose 12%.", headers={"Idempotency-Key": "memo"})
    deck = upload(client, "deck.md", b"# Sales\n\n## Sales rose 21%")
    calls = client.get("/v1/usage").json()["calls"]
    assert twice("/v1/check", {"deck": deck, "files": [memo]}).json()["has_faults"]
    assert not standin.repeated() and client.get("/v1/usage").json()["calls"] > calls

    other_file = client.post("/v1/files", files={"file": ("b.md", b"b")}, headers={"Idempotency-Key": "memo"})
    other_deck = client.post("/v1/threads", json={"message": "b"}, headers={"Idempotency-Key": "/v1/threads"})
    assert (other_file.status_code, other_deck.status_code) == (422, 422)


def test_saved_and_uploaded_looks_are_used(client):
    template = upload(client, "acme.potx", saved(starter()))
    assert client.put("/v1/templates/acme", json={"file": template}).json()["chosen"]["cover"] == 1
    assert client.put("/v1/brands/red", json={"logo": upload(client, "logo.png", logo_bytes())}).json()["has_logo"]
    branded = client.post("/v1/render", json={"markdown": "# Tea", "options": {"brand": "red"}}).content
    assert theme_colour(branded) == RED and master_logos(branded)
    thread = made(client, SMALL | {"options": SMALL["options"] | {"template": template}})
    on_saved = client.post("/v1/render", json={"markdown": "# Tea", "options": {"template": "acme"}}).content
    assert theme_colour(client.get(f"{thread}/deck.pptx").content) == theme_colour(on_saved) != RED
    assert client.delete("/v1/templates/acme").status_code == 204 and client.get("/v1/templates").json() == []


def test_no_route_reads_a_path_of_the_server(client):
    for name, data in (("leaf.png", png("green")), ("acme", saved(starter())), ("ours.toml", b'base = "tech"')):
        Path(name).write_bytes(data)
    picture = str(Path("leaf.png").absolute())
    slide = {"kind": "full_picture", "title": "Green", "picture": {"file": picture}}
    for source in (
        {"markdown": OUTLINE},
        {"markdown": OUTLINE.replace("leaf.png", picture)},
        {"deck": {"slides": [slide]}},
    ):
        response = client.post("/v1/render", json=source)
        assert not pictures_in(response.content) and "left out" in response.headers["Pptgraph-Warnings"]
    uploaded = client.post(
        "/v1/render", json={"markdown": OUTLINE, "pictures": [upload(client, "leaf.png", png("red"))]}
    )
    assert pictures_in(uploaded.content) and len(opened(uploaded.content).slides) == 2

    for options in ({"files": [picture]}, {"logo": picture}, {"template": "acme"}, {"theme": "ours.toml"}):
        assert client.post("/v1/threads", json=SMALL | {"options": options}).status_code in (404, 422)
    assert client.post("/v1/render", json={"deck": {"theme": "ours.toml", "slides": [slide]}}).status_code == 422
    assert client.get("/v1/threads").json()["threads"] == []

    thread = made(client)
    for template in ("acme", str(Path("acme").absolute())):
        asked = client.post(f"{thread}/messages", json={"message": f'use the "{template}" template'})
        assert result_of(client, asked)["version"] in (1, None)
    assert len(client.get(thread).json()["versions"]) == 1


@pytest.mark.slow
def test_a_pdf_has_no_picture_of_the_server_that_a_deck_links_to(client):
    require_program("soffice")
    Path("leaf.png").write_bytes(png("green"))
    deck = Presentation()
    slide = deck.slides.add_slide(deck.slide_layouts[6])
    picture = slide.shapes.add_picture(io.BytesIO(png("red")), 0, 0, deck.slide_width, deck.slide_height)
    link_id = slide.part.relate_to(Path("leaf.png").absolute().as_uri(), RELATIONSHIP_TYPE.IMAGE, is_external=True)
    image = picture.element.find(f".//{qn('a:blip')}")
    image.attrib.clear()
    image.set(qn("r:link"), link_id)
    words = slide.shapes.add_textbox(0, 0, deck.slide_width, 500_000).text_frame.paragraphs[0].add_run()
    words.text = "Leaves"
    words.hyperlink.address = "https://example.com/leaves"

    thread = made(client, {"import_file": upload(client, "linked.pptx", saved(deck))})
    pdf = client.get(f"{thread}/deck.pdf").content
    (page,) = pages_as_pictures(pdf, 100)
    assert min(Image.open(io.BytesIO(page)).getpixel((80, 60))) > 200
    assert b"https://example.com/leaves" in pdf


def test_a_command_that_does_not_fit_says_why_and_one_with_nothing_to_do_gives_the_result(client, service):
    thread = made(client)
    assert client.post(f"{thread}/commands", json={"type": "approve"}).status_code == 409
    for command in ("stop", "resume"):
        assert result_of(client, client.post(f"{thread}/commands", json={"type": command}))["status"] == "success"
    deck = upload(client, "ferries.pptx", colleagues_deck())
    assert client.post("/v1/threads", json={"import_file": deck, "options": {"theme": "tech"}}).status_code == 422
    service.services.configure(service.settings.model_copy(update={"model": ""}))
    assert client.post("/v1/threads", json=SMALL).status_code == 503


def test_one_owners_slow_requests_leave_room_for_another(client, service, standin, monkeypatch):
    monkeypatch.setattr(limits, "REQUESTS_AT_ONCE", 1)
    body = {
        "deck": upload(client, "a.md", b"# Sales\n\n## Sales rose 21%"),
        "files": [upload(client, "b.md", b"Up 12%.")],
    }
    gate = Gate(standin, "")
    with ThreadPoolExecutor() as pool:
        checking = pool.submit(client.post, "/v1/check", json=body)
        wait_for(lambda: gate.held)
        waiting = pool.submit(client.get, "/v1/usage")
        wait_for(lambda: service.store.tokens.totals("ada").requests == 4)
        assert client.get("/v1/usage", headers=bearer(service.store.tokens.add("bo"))).is_success
        assert not waiting.done()
        gate.open()
    assert checking.result().is_success and waiting.result().json()["calls"]


def test_a_token_is_held_to_its_limits(client, service, standin):
    service.services.configure(service.settings.model_copy(update={"api_decks_at_once": 1}))
    gate = Gate(standin, "Storyline")
    first = client.post("/v1/threads", json=SMALL, headers={"Idempotency-Key": "first"})
    thread = f"/v1/threads/{first.json()['thread_id']}"
    refused = client.post("/v1/threads", json=SMALL)
    assert (refused.status_code, refused.headers["Retry-After"]) == (429, "10")
    assert client.post("/v1/threads", json=SMALL, headers={"Idempotency-Key": "first"}).json() == first.json()
    assert [
        client.post(f"{thread}/messages", json={"message": "hurry"}).status_code,
        client.delete(thread).status_code,
    ] == [409, 409]
    wait_for(lambda: gate.held)
    stopping = client.post(f"{thread}/commands", json={"type": "stop"})
    gate.open()
    assert result_of(client, stopping)["status"] == "stopped"
    assert result_of(client, client.post(f"{thread}/commands", json={"type": "resume"}))["status"] == "success"

    service.services.configure(service.settings.model_copy(update={"api_requests_per_minute": 1}))
    # A minute may end between two of these.
    refused = max((client.get("/v1/usage") for _ in range(3)), key=lambda response: response.status_code)
    assert refused.status_code == 429 and 1 <= int(refused.headers["Retry-After"]) <= 60
    assert client.get("/v1/usage", headers=bearer(service.store.tokens.add("bo"))).status_code == 200


def test_bodies_and_uploads_have_limits(client, monkeypatch):
    too_long = json.dumps({"markdown": "x" * limits.BODY_MEGABYTES * 2**20}).encode()
    for content in (too_long, iter([too_long])):
        refused = client.post("/v1/render", content=content, headers={"Content-Type": "application/json"})
        assert (refused.status_code, refused.headers["Content-Type"]) == (413, "application/problem+json")
    monkeypatch.setattr(limits, "UPLOADS", 1)
    kept = upload(client, "../a.md", b"a")
    assert client.post("/v1/files", files={"file": ("b.md", b"b")}).status_code == 429
    monkeypatch.setattr(keeping, "KEPT_SECONDS", -1)
    assert client.get(f"/v1/files/{kept}").status_code == 404
    assert client.post("/v1/files", files={"file": ("../b.md", b"b")}).json()["name"] == "b.md"


def test_a_quiet_stream_is_kept_alive_until_its_token_is_revoked(client, service, standin, monkeypatch):
    gate = Gate(standin, "Storyline")
    accepted = client.post("/v1/threads", json=SMALL)
    answers = iter([True, True, False])
    with monkeypatch.context() as patch:
        patch.setattr(streams, "KEEP_ALIVE_SECONDS", 0.05)
        patch.setattr(service.store.tokens, "is_valid", lambda token: next(answers))
        text = client.get(f"/v1/threads/{accepted.json()['thread_id']}/events").text
    assert text.count(": keep-alive") == 2 and "event: result" not in text
    gate.open()
    assert result_of(client, accepted)["status"] == "success"


@pytest.mark.usefixtures("database")
def test_a_token_is_printed_once_stored_hashed_and_revoked(cli, runs):
    token = cli("token", "add", "ada").out.strip()
    assert runs.store.tokens.count_request(token).owner == "ada"
    assert token[5:] not in repr(runs.store.database.execute(sa.text("SELECT * FROM pptgraph_tokens")))
    assert cli("token", "add", "ada").code == cli("token", "add", "a b").code == 2
    assert cli("token", "list", "--json").result["requests"] == 1
    assert cli("token", "remove", "ada").code == 0 and runs.store.tokens.count_request(token) is None
