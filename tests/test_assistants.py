"""The MCP server, driven by the official client."""

import asyncio
import base64
import io
import json
import os
import re
import sys
from contextlib import closing
from pathlib import Path

import pytest
from mcp import Client, StdioServerParameters
from PIL import Image

from pptgraph.assistants import previews
from pptgraph.assistants.server import GUIDE_ADDRESS, example_outline, guide, make_server, more_blocks_outline
from pptgraph.assistants.threads import ThreadTools
from pptgraph.blocks.catalogue import CHOICES
from tests.decks import Gate, assert_whole, charts_in, titles
from tests.flow.imported import TITLES, colleagues_deck
from tests.programs import require_program
from tests.runs.driving import MAKE_SMALL, SMALL_REQUEST, on_sqlite_only, submit_and_crash
from tests.samples import ROOT


def talk_to(server, conversation):
    """Run `conversation(client)`, which is a coroutine function."""

    async def connected():
        async with Client(server) as client:
            await conversation(client)

    asyncio.run(connected())


@pytest.fixture
def server():
    with closing(ThreadTools()) as threads:
        yield make_server(threads)


async def called(client, tool, progress_callback=None, **arguments):
    result = await client.call_tool(tool, arguments, progress_callback=progress_callback)
    assert not result.is_error, result.content
    return result.structured_content or result.content[0]


async def refusal(client, tool, **arguments):
    result = await client.call_tool(tool, arguments)
    assert result.is_error
    return result.content[0].text


def width_of(picture):
    return Image.open(io.BytesIO(base64.b64decode(picture.data))).width


@pytest.mark.slow
def test_with_no_key_the_docs_command_lays_out_the_guides_example_shows_and_checks_it():
    require_program("soffice")
    (configuration,) = re.findall(r"(?ms)^```jsonc\n(.*?)^```", (ROOT / "docs/mcp.md").read_text(encoding="utf-8"))
    command = json.loads(configuration)["mcpServers"]["pptgraph"]
    arguments = ["-m", command["command"], *command["args"]]
    Path("log.md").write_text("Repairs take 4.2 days.")

    async def conversation(client):
        text = (await client.read_resource(GUIDE_ADDRESS)).contents[0].text
        assert example_outline() in text and all(f"`{name}`" in text for name in CHOICES)
        deck = await called(client, "render_deck", markdown=example_outline(), output="a.pptx")
        assert [slide["shows"][0] for slide in deck["slides"]] == ["cover", "numbers", "bar", "flow", "actions"]
        assert deck["warnings"] == [] and charts_in("a.pptx")
        assert width_of(await called(client, "preview_slide", file=deck["path"], slide=3)) == 1280
        checked = await called(client, "check_deck", deck="a.pptx", sources=["log.md"])
        assert checked["supported"] and any("38%" in fault["text"] for fault in checked["faults"])
        assert "PPTGRAPH_MODEL" in await refusal(client, "make_deck", request=SMALL_REQUEST)

    talk_to(StdioServerParameters(command=sys.executable, args=arguments, env=dict(os.environ)), conversation)


def test_the_guides_short_examples_become_their_blocks(server):
    outline = more_blocks_outline()

    async def conversation(client):
        deck = await called(client, "render_deck", markdown=outline, output="a.json")
        assert [slide["shows"][0] for slide in deck["slides"]] == re.findall(r"kind: (\w+)", outline)
        assert deck["warnings"] == []

    talk_to(server, conversation)
    assert outline in guide()


def test_with_no_model_a_charts_percentages_are_supported_and_own_sums_are_explained(server, caplog):
    Path("log.md").write_text("Failed deliveries fell from 9% to 3%. A locker costs $4,200.")
    outline = "## Fewer fail\n| Period | Failed, % |\n|-|-|\n| Before | 9 |\n| Now | 3 |\n## Pay $33,600\n- Buy"

    async def conversation(client):
        await called(client, "render_deck", markdown=outline, output="a.pptx")
        checked = await called(client, "check_deck", deck="a.pptx", sources=["log.md"])
        assert [fault["slide"] for fault in checked["faults"]] == [2] and checked["supported"] == 2
        assert "calculated yourself" in checked["warnings"][-1]

    talk_to(server, conversation)
    assert server.instructions.startswith("No model is configured")
    assert not [record for record in caplog.records if record.name == "bm25s"]


def test_the_instructions_say_that_there_is_a_model(standin):
    assert make_server(ThreadTools()).instructions.startswith("A model is configured")


def test_with_no_slide_given_the_whole_deck_is_one_sheet(server, monkeypatch):
    monkeypatch.setattr(previews, "find_libreoffice", lambda: None)

    async def conversation(client):
        await called(client, "render_deck", markdown="# Tea\n## Green\n- Mild", output="a.pptx")
        picture = await called(client, "preview_slide", file="a.pptx")
        sheet = Image.open(io.BytesIO(base64.b64decode(picture.data)))
        assert (picture.mime_type, sheet.format) == ("image/png", "PNG")
        assert sheet.width > 3 * sheet.height

    talk_to(server, conversation)


def test_a_file_is_replaced_only_when_that_is_asked_for(server):
    Path("a.pptx").write_bytes(b"mine")

    async def conversation(client):
        assert "exists" in await refusal(client, "render_deck", markdown="# Tea", output="a.pptx")
        assert "exists" in await refusal(client, "export_deck", thread_id="t1", output="a.pptx")
        assert Path("a.pptx").read_bytes() == b"mine"
        await called(client, "render_deck", markdown="# Tea", output="a.pptx", overwrite=True)

    talk_to(server, conversation)
    assert titles("a.pptx") == ["Tea"]


def test_long_work_reports_progress_and_is_picked_up_by_its_thread(server, standin, monkeypatch):
    monkeypatch.setattr(previews, "find_libreoffice", lambda: None)
    gate = Gate(standin, "Storyline")
    reports = []

    async def note(progress, _total, message):
        reports.append((progress, message))

    async def conversation(client):
        begun = await called(client, "make_deck", request=SMALL_REQUEST, wait_seconds=0)
        thread_id = begun["thread_id"]
        assert begun["status"] == "running" and "in progress" in await refusal(
            client, "say", thread_id=thread_id, message="faster"
        )
        gate.open()
        done = await called(client, "deck_status", note, thread_id=thread_id)
        assert (done["status"], len(done["titles"])) == ("success", 4)
        assert (await called(client, "say", thread_id=thread_id, message="delete slide 2"))["version"] == 2
        assert width_of(await called(client, "preview_slide", thread_id=thread_id, slide=3)) > 1000
        assert "no slide 4" in await refusal(client, "preview_slide", thread_id=thread_id, slide=4)
        await called(client, "export_deck", thread_id=thread_id, output="tea.pptx")
        Path("ferries.pptx").write_bytes(colleagues_deck())
        assert (await called(client, "import_deck", file="ferries.pptx"))["titles"] == TITLES

    talk_to(server, conversation)
    assert_whole("tea.pptx", 3)
    assert reports == sorted(set(reports)) and any("Writing the slides" in message for _, message in reports)


@on_sqlite_only
def test_work_that_was_cut_off_goes_on(server, runs):
    submit_and_crash(runs, MAKE_SMALL)

    async def conversation(client):
        assert (await called(client, "deck_status", thread_id="t1"))["status"] == "success"

    talk_to(server, conversation)
