"""Threads that scripts/store_threads.py stored. Every release must open and finish those of each earlier format."""

import lzma
import sqlite3
from contextlib import closing

import psycopg
import pytest

from tests.decks import ANSWER_ZH, assert_whole
from tests.samples import ROOT


@pytest.mark.parametrize("version", [1])
def test_stored_threads_open_and_finish(cli, standin, database, home, version):
    name = f"threads-{version}.{'postgresql' if database else 'sqlite'}.sql.xz"
    dump = lzma.decompress((ROOT / "tests" / "stored" / name).read_bytes()).decode()
    home.mkdir()
    with closing(
        psycopg.connect(database, autocommit=True) if database else sqlite3.connect(home / "pptgraph.sqlite")
    ) as own:
        (own.execute if database else own.executescript)(dump)
    statuses = {own["thread_id"]: own["status"] for own in cli("list", "--json").events}
    assert statuses == {
        "finished": "success",
        "waiting": "waiting",
        "review": "waiting",
        "failed": "failed",
        "half-written": "stopped",
    }
    assert_whole(cli("status", "finished", "--json").result["path"], 5)
    for thread_id in ("half-written", "failed"):
        assert_whole(cli("resume", thread_id, "--json").result["path"], 6)
    assert [call.name for call in standin.calls] == ["Slide_closing"] * 2
    steps = [
        ("finished", "undo", 6),
        ("finished", "shorten slide 2", 6),
        ("waiting", ANSWER_ZH, 10),
        ("review", "ok", 6),
    ]
    for thread_id, text, slides in steps:
        assert_whole(cli("say", thread_id, text, "--json").result["path"], slides)
