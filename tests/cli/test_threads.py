import json
import os
import pty
import subprocess
from pathlib import Path

import pytest

from tests.decks import ANSWER_ZH, FULL_EN, SHORT_EN, VAGUE_ZH, assert_whole, titles
from tests.programs import PPTGRAPH, finished, free_port, process
from tests.standin.server import Refusal


def test_a_new_process_finishes_the_deck_from_the_answer(cli, standin, database):
    asked = cli("make", VAGUE_ZH, "--thread", "t1", "--json")
    assert (asked.code, asked.result["status"]) == (3, "waiting")
    repeated = cli("resume", "t1", "--json")
    assert repeated.code == 3 and repeated.events == asked.events[-2:] and len(standin.calls) == 1
    with process("say", "t1", ANSWER_ZH, "--json", "-o", "out/答.pptx") as answering:
        ran = finished(answering)
    assert (ran.code, ran.err) == (0, "")
    expected = {"type": "result", "thread_id": "t1", "status": "success", "state": "SUCCESS", "path": "out/答.pptx"}
    assert ran.result.items() >= (expected | {"version": 1, "slides": 10, "warnings": []}).items()
    assert {event["type"] for event in ran.events} == {"progress", "slide", "text", "result"}
    assert_whole("out/答.pptx", 10)


def test_the_same_request_again_returns_the_stored_deck_and_a_changed_one_makes_another(cli, standin, home):
    first, calls = cli("make", FULL_EN, "--thread", "t1", "--json").result, len(standin.calls)
    assert home in Path(first["path"]).parents
    Path(first["path"]).unlink()
    assert cli("make", FULL_EN, "--thread", "t1", "--json").result == first == cli("status", "t1", "--json").result
    assert_whole(first["path"], 12)
    assert len(standin.calls) == calls
    assert cli("make", FULL_EN, "--thread", "t1", "--slides", 4, "--json").result["version"] == 2
    assert cli("export", "t1", "--version", 1, "-o", "first.pptx").code == 0 and titles("first.pptx") == titles(
        first["path"]
    )


def test_yes_answers_a_waiting_request(cli, standin):
    cli("make", VAGUE_ZH, "--thread", "t1")
    assert cli("make", VAGUE_ZH, "--thread", "t1", "--yes").code == 0 and len(standin.named("Understanding")) == 1


def test_exported_json_renders_to_the_same_deck(cli, standin):
    cli("make", FULL_EN, "--thread", "t1", "-o", "made.pptx")
    cli("export", "t1", "-o", "deck.json")
    assert cli("render", "deck.json", "-o", "again.pptx") == (0, "again.pptx\n", "")
    assert titles("again.pptx") == titles("made.pptx") and json.loads(Path("deck.json").read_bytes())["format"] == 1


def test_a_failure_exits_with_1_and_its_trail_costs_no_call(cli, standin, database):
    standin.intercept = lambda call: Refusal(401) if call.service == "chat" and call.number >= 8 else None
    failed, calls = cli("make", FULL_EN, "--thread", "t1"), len(standin.calls)
    assert failed.code == 1 and "OPENAI_API_KEY" in failed.out and "pptgraph resume t1" in failed.out
    assert "CONTENT  HTTP 401" in cli("status", "t1", "--trail").out and len(standin.calls) == calls
    standin.intercept = lambda call: None
    assert cli("resume", "t1").code == 0 and standin.repeated() == []


def test_list_and_delete(cli, standin, database, home):
    cli("make", SHORT_EN, "--thread", "done")
    cli("make", VAGUE_ZH, "--thread", "asking")
    listed = [(own["thread_id"], own["status"], own["title"]) for own in cli("list", "--json").events]
    assert listed == [("asking", "waiting", "人工智能"), ("done", "success", "Tea: what comes next")]
    assert cli("delete", "done").code == 0 and cli("status", "done").code == 2
    assert not list(home.rglob("*.pptx")) and len(cli("list").out.splitlines()) == 1
    assert cli("make", SHORT_EN, "--thread", "done", "--json").result["version"] == 1


def test_on_a_terminal_the_question_is_asked_in_place(standin):
    ours, theirs = pty.openpty()
    command = [*PPTGRAPH, "make", "a deck about tea", "-o", "tea.pptx"]
    with subprocess.Popen(
        command, stdin=theirs, stdout=theirs, stderr=theirs, env=os.environ | {"TERM": "xterm"}
    ) as making:
        os.close(theirs)
        screen = b""
        os.write(ours, b"\n")
        while b"suggestions." not in screen:
            screen += os.read(ours, 4096)
        os.write(ours, b"4 slides for nurses, minimal style\n")
        while b"tea.pptx" not in screen:
            screen += os.read(ours, 4096)
    os.close(ours)
    assert making.returncode == 0 and "━" in screen.decode(errors="ignore")
    assert_whole("tea.pptx", 4)


@pytest.mark.parametrize(
    ("arguments", "settings", "said"),
    [
        (["make", "tea"], {"PPTGRAPH_MODEL": ""}, "PPTGRAPH_MODEL"),
        (["make", "tea"], {"OPENAI_API_KEY": "", "OPENAI_BASE_URL": ""}, "OPENAI_API_KEY"),
        (["make", "tea"], {"PPTGRAPH_CONCURRENCY": "many"}, "PPTGRAPH_CONCURRENCY"),
        (
            ["make", "tea"],
            {"PPTGRAPH_DATABASE_URL": "postgresql://me:secret-word@127.0.0.1:{port}/x"},
            "PPTGRAPH_DATABASE_URL",
        ),
        (["make", "tea"], {"PPTGRAPH_DATABASE_URL": "mysql://x"}, "postgresql://"),
        (["make", "tea"], {"PPTGRAPH_HOME": "file/home"}, "PPTGRAPH_HOME"),
        (["make", " "], {}, "empty"),
        (["make", "x" * 20_001], {}, "20,000"),
        (["make", "tea", "--thread", "../up"], {}, "Bad thread id"),
        (["make", "tea", "--thread", ""], {}, "Bad thread id"),
        (["make", "tea", "--slides", "101"], {}, "100"),
        (["make", "500 slides on tea"], {}, "100"),
        (["make", "make me a deck", "--yes"], {}, "no topic"),
        (["make", "tea", "--theme", "neon"], {}, "business, tech"),
        (["make", "tea", "--lang", "Chinese"], {}, "language code"),
        (["make", "tea", "-o", "file/deck.pptx"], {}, "Cannot write"),
        (["make", "tea", "-o", "deck.doc"], {}, ".pptx"),
        (["make", "tea", "--detach"], {}, "PostgreSQL"),
        (["make", "tea", "--from", "mine.pptx", "-o", "./mine.pptx"], {}, "made from that file"),
        (["render", "file", "--template", "mine.pptx", "-o", "mine.pptx"], {}, "made from that file"),
        (["make", "tea", "--outline", "mine.pptx"], {}, "text or Markdown"),
        (["say", "nobody", "shorten slide 4"], {}, "no thread"),
        (["worker"], {}, "PostgreSQL"),
        (["ui", "--host", "0.0.0.0"], {}, "loopback"),
        *(([command, "nobody"], {}, "no thread") for command in ("resume", "status", "stop", "delete")),
    ],
)
def test_bad_input_gets_one_line_and_no_call(cli, standin, monkeypatch, arguments, settings, said):
    Path("file").touch()
    Path("mine.pptx").write_bytes(b"PK\x03\x04")
    for name, value in settings.items():
        monkeypatch.setenv(name, value.format(port=free_port()))
    ran = cli(*arguments)
    assert (ran.code, ran.out, standin.calls) == (2, "", [])
    assert said in ran.err and len(ran.err.splitlines()) == 1 and "secret-word" not in ran.err


def test_settings_come_from_the_environment_then_from_dot_env(cli, standin, monkeypatch):
    monkeypatch.delenv("PPTGRAPH_MODEL")
    Path(".env").write_text("PPTGRAPH_MODEL=from-file\nOPENAI_API_KEY=from-file\n")
    cli("make", VAGUE_ZH)
    assert (standin.calls[0].body["model"], standin.calls[0].authorization) == (
        "from-file",
        "Bearer sk-test-chat-secret",
    )
