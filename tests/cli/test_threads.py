import json
import os
import pty
import subprocess
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path

import pytest

from pptgraph.cli.following import show_progress
from tests.decks import ANSWER_ZH, FULL_EN, SHORT_EN, VAGUE_ZH, assert_whole, titles
from tests.programs import PPTGRAPH, free_port, process, wait_for_exit
from tests.standin.server import Refusal


class Terminal:
    """The user's end of a pseudo-terminal."""

    def __init__(self, descriptor):
        self._descriptor = descriptor
        self.screen = b""

    def type(self, line):
        os.write(self._descriptor, f"{line}\n".encode())

    def wait_for(self, text):
        while text.encode() not in self.screen:
            self.screen += os.read(self._descriptor, 4096)


@contextmanager
def on_a_terminal(*arguments):
    """Run pptgraph on a terminal, and check that it succeeds."""
    user_end, program_end = pty.openpty()
    streams = {"stdin": program_end, "stdout": program_end, "stderr": program_end}
    with subprocess.Popen([*PPTGRAPH, *arguments], env=os.environ | {"TERM": "xterm"}, **streams) as program:
        os.close(program_end)
        yield Terminal(user_end)
    os.close(user_end)
    assert program.returncode == 0


@pytest.mark.slow
def test_a_new_process_finishes_the_deck_from_the_answer(cli, standin, database):
    asked = cli("make", VAGUE_ZH, "--thread", "t1", "--json")
    assert asked.code == 3
    assert asked.result["status"] == "waiting"

    repeated = cli("resume", "t1", "--json")
    assert repeated.code == 3
    assert repeated.events == asked.events[-2:]
    assert len(standin.calls) == 1

    with process("say", "t1", ANSWER_ZH, "--json", "-o", "out/答.pptx") as answering:
        ran = wait_for_exit(answering)
    assert (ran.code, ran.err) == (0, "")
    expected = {"type": "result", "thread_id": "t1", "status": "success", "state": "SUCCESS", "path": "out/答.pptx"}
    assert ran.result.items() >= (expected | {"version": 1, "slides": 10, "warnings": []}).items()
    event_types = [event["type"] for event in ran.events]
    assert set(event_types) == {"progress", "slide", "text", "result"}
    assert event_types.count("result") == 1
    assert_whole("out/答.pptx", 10)


@pytest.mark.slow
def test_the_same_request_again_returns_the_stored_deck_and_a_changed_one_makes_another(cli, standin, home):
    first = cli("make", SHORT_EN, "--thread", "t1", "--json").result
    assert home in Path(first["path"]).parents
    Path(first["path"]).unlink()
    standin.calls.clear()

    assert cli("make", SHORT_EN, "--thread", "t1", "--json").result == first
    assert cli("status", "t1", "--json").result == first
    assert_whole(first["path"], 6)
    assert standin.calls == []

    assert cli("make", SHORT_EN, "--thread", "t1", "--slides", 4, "--json").result["version"] == 2
    assert cli("export", "t1", "--version", 1, "-o", "first.pptx").code == 0
    assert titles("first.pptx") == titles(first["path"])


@pytest.mark.slow
def test_yes_answers_a_waiting_request(cli, standin):
    cli("make", VAGUE_ZH, "--thread", "t1")
    assert cli("make", VAGUE_ZH, "--thread", "t1", "--yes").code == 0
    assert len(standin.named("MessageReading")) == 1


@pytest.mark.slow
def test_exported_json_renders_to_the_same_deck(cli, standin):
    cli("make", FULL_EN, "--thread", "t1", "-o", "made.pptx")
    cli("export", "t1", "-o", "deck.json")
    assert json.loads(Path("deck.json").read_bytes())["format"] == 2
    assert cli("render", "deck.json", "-o", "again.pptx") == (0, "again.pptx\n", "")
    assert titles("again.pptx") == titles("made.pptx")


@pytest.mark.slow
def test_a_failure_exits_with_1_and_its_trail_costs_no_call(cli, standin, database):
    standin.intercept = lambda call: Refusal(401) if call.name == "Slide_closing" else None
    failed = cli("make", SHORT_EN, "--thread", "t1")
    assert failed.code == 1
    assert "OPENAI_API_KEY" in failed.out
    assert "pptgraph resume t1" in failed.out

    call_count = len(standin.calls)
    assert "CONTENT  HTTP 401" in cli("status", "t1", "--trail").out
    assert len(standin.calls) == call_count

    standin.intercept = lambda call: None
    assert cli("resume", "t1").code == 0
    assert standin.repeated() == []


@pytest.mark.slow
def test_list_and_delete(cli, standin, database, home):
    cli("make", SHORT_EN, "--thread", "done")
    cli("make", VAGUE_ZH, "--thread", "asking")
    listed = [(thread["thread_id"], thread["status"], thread["title"]) for thread in cli("list", "--json").events]
    assert listed == [("asking", "waiting", "人工智能"), ("done", "success", "Tea: what comes next")]

    assert cli("delete", "done").code == 0
    assert cli("status", "done").code == 2
    assert not list(home.rglob("*.pptx"))
    assert len(cli("list").out.splitlines()) == 1
    assert cli("make", SHORT_EN, "--thread", "done", "--json").result["version"] == 1


@pytest.mark.slow
def test_on_a_terminal_the_question_is_asked_in_place_and_an_early_enter_is_dropped(standin):
    with on_a_terminal("make", "a deck about tea", "-o", "tea.pptx") as terminal:
        terminal.type("")
        terminal.wait_for("suggestions.")
        terminal.type("4 slides for nurses, minimal style")
        terminal.wait_for("tea.pptx")
    assert "━".encode() in terminal.screen
    assert_whole("tea.pptx", 4)


@pytest.mark.slow
def test_on_a_terminal_an_empty_answer_accepts_with_no_call_to_read_it(standin):
    with on_a_terminal("make", "4 slides about tea", "--review", "-o", "tea.pptx") as terminal:
        terminal.wait_for("suggestions.")
        terminal.type("")
        terminal.wait_for("what to change.")
        terminal.type("")
        terminal.wait_for("tea.pptx")
    assert_whole("tea.pptx", 4)
    assert len(standin.named("MessageReading")) == 1


@pytest.mark.parametrize(
    ("arguments", "settings", "reason"),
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
        (["make", "tea", "--theme", "neon"], {}, "business, tech"),
        (["make", "tea", "--lang", "Chinese"], {}, "language code"),
        (["make", "tea", "-o", "file/deck.pptx"], {}, "Cannot write"),
        (["make", "tea", "-o", "deck.doc"], {}, ".pptx"),
        (["make", "tea", "--detach"], {}, "PostgreSQL"),
        (["make", "tea", "--from", "mine.pptx", "-o", "./mine.pptx"], {}, "made from that file"),
        (["render", "file", "--template", "mine.pptx", "-o", "mine.pptx"], {}, "made from that file"),
        (["make", "tea", "--outline", "mine.pptx"], {}, "text or Markdown"),
        (["worker"], {}, "PostgreSQL"),
        (["ui", "--host", "0.0.0.0"], {}, "loopback"),
        (["resume", "nobody"], {}, "no thread"),
        (["status", "nobody"], {}, "no thread"),
        (["stop", "nobody"], {}, "no thread"),
        (["delete", "nobody"], {}, "no thread"),
        (["make", VAGUE_ZH, "--outline", "mine.pptx"], {}, "大纲应为文本"),
        (["make", "tea", "--outline", "mine.pptx"], {"LANGUAGE": "zh_CN"}, "大纲应为文本"),
        (["worker"], {"LANGUAGE": "zh_CN"}, "工作进程"),
    ],
)
def test_bad_input_gets_one_line_and_no_call(cli, standin, monkeypatch, arguments, settings, reason):
    Path("file").touch()
    Path("mine.pptx").write_bytes(b"PK\x03\x04")
    for name, value in settings.items():
        monkeypatch.setenv(name, value.format(port=free_port()))
    ran = cli(*arguments)
    assert (ran.code, ran.out, standin.calls) == (2, "", [])
    [error_line] = ran.err.splitlines()
    assert reason in error_line
    assert "secret-word" not in error_line


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["make", "500 slides on tea", "--thread", "t1"], "100"),
        (["make", "make me a deck", "--yes", "--thread", "t1"], "no topic"),
        (["say", "t1", "shorten slide 4"], "deck"),
    ],
)
def test_a_message_that_is_refused_once_it_is_read_costs_one_call_and_leaves_no_thread(cli, standin, arguments, reason):
    ran = cli(*arguments)
    assert (ran.code, ran.out) == (2, "")
    assert reason in ran.err.splitlines()[-1]
    assert len(standin.calls) == 1
    assert "no thread" in cli("status", "t1").err


def test_a_refused_request_leaves_a_thread_that_was_there_and_gives_a_script_its_result(cli, standin):
    cli("make", VAGUE_ZH, "--thread", "t1")
    ran = cli("make", "500 slides on tea", "--thread", "t1", "--json")
    assert ran.code == 2
    assert ran.result["status"] == "failed"
    assert ran.err.splitlines() == [ran.result["message"]]
    assert cli("status", "t1").code == 0


def test_settings_come_from_the_environment_then_from_dot_env(cli, standin, monkeypatch):
    monkeypatch.delenv("PPTGRAPH_MODEL")
    Path(".env").write_text("PPTGRAPH_MODEL=from-file\nOPENAI_API_KEY=from-file\n")
    cli("make", VAGUE_ZH)
    [call] = standin.calls
    assert call.body["model"] == "from-file"
    assert call.authorization == "Bearer sk-test-chat-secret"


def test_a_change_says_that_a_saved_file_is_not_changed_unless_it_is_written(cli, standin):
    assert "not changed" not in cli("make", SHORT_EN, "--thread", "t1", "--quick", "-o", "a.pptx").err
    changed = cli("say", "t1", "delete slide 3")
    assert "pptgraph export t1 -o FILE" in changed.err
    assert changed.out.endswith("-v2.pptx\n")
    assert "not changed" not in cli("say", "t1", "delete slide 3", "-o", "a.pptx").err


def test_a_state_that_begins_again_at_once_has_one_line(capsys):
    show_progress([{"type": "progress", "state": "SEARCH", "message": "Researching"}] * 2)
    assert capsys.readouterr().err.count("Researching") == 1


def test_the_program_gives_its_version(cli):
    assert cli("--version") == (0, f"pptgraph {version('pptgraph')}\n", "")
