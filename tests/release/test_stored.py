"""Threads that earlier releases stored. Every release must open and finish them. Never regenerate a dump.

scripts/store_threads.py wrote `threads-1.*` and `threads-2.*`. In the latter, inbox-command has a finished deck, and a
typed `Edit` that deletes slide 2 in its inbox and in no checkpoint.

scripts/store_tables.py wrote `tables-0005.*`. The owner ada has the token pptg_stored, a finished thread of 4 slides,
and an unsent message with a file. The token pptg_revoked was bo's.

Release 90e5ed8 wrote the other dumps against the stand-in, with pictures off, in an empty database and a temporary data
folder. To kill a run, the stand-in held a call until the run's other results were saved, and the `pptgraph` process
then got SIGKILL. The dumps come from sqlite3's `iterdump` and from `pg_dump --inserts`. Their only edit is that the
data folder's path was replaced by /data/pptgraph-1.

Unless another request is named, each thread began with "6 slides on tea for nurses, minimal style".

threads-1-making: no deck is finished.
    reading-request  killed in the first call, which reads the request
    searching        "6 slides on profit by region ..." with a spreadsheet; killed in SEARCH with two of the three
                     searches done, and the third and the questions to the table in flight
    outlining        8 slides; killed in OUTLINE with one of two chapters done
    judging-answer   a vague request in Chinese; killed in REQUIREMENT while the answer, 7 slides, was being read
    failed-judging   the same, but that call got a 401
    reviewing        killed in REVIEW while "delete slide 4" was being read
    stopped          stopped by `pptgraph stop` with two slides written
    inbox-request    the request is in the inbox and in no checkpoint

threads-1-changing: version 1 is finished.
    reading-change   killed in EDIT while "delete slide 3" was being read
    rewriting        "shorten slide 2; shorten slide 3"; killed with one slide written and the other in flight
    postponed        "shorten slide 2" got a 401; resumed with "continue, and delete slide 4", and killed while slide 2
                     was being written again
    unclear          waiting on the question that "something is off" led to
    inbox-change     "delete slide 3" is in the inbox and in no checkpoint

threads-1-keeping: finished threads, and a 4:3 template saved as "acme".
    user-outline     "A case for night trains" with three titles from the user
    signed-in        it has an owner, as on a page with sign-in, who has saved that template as "ward"

On PostgreSQL an inbox thread was sent with --detach and no worker. On SQLite the process was killed after it accepted
the message and before it started the run.
"""

import json
import lzma
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import psycopg
import pytest
from starlette.testclient import TestClient

from pptgraph.api.app import make_app
from pptgraph.files import File
from pptgraph.ui.drafts.stored_files import StoredFiles
from tests.api.clients import bearer
from tests.decks import ANSWER_ZH, SHORT_EN, assert_whole, charts_in, opened, titles
from tests.release import STORED
from tests.runs.driving import other_runs

pytestmark = pytest.mark.slow

TEA_TITLES = [
    "Tea: what comes next",
    "Demand is moving faster than most plans assume",
    "Demand rewards those who commit early",
    "Economics differs sharply from region to region",
    "Economics depends on a few choices made this year",
    "Start small now, and scale what the evidence supports",
]
USER_TITLES = ["Sleep while you travel", "City centre to city centre", "What it would take"]

# Parallel calls finished in another order for each database. No two slides of the tea deck have the same kind.
TITLE_ALREADY_OUTLINED = {"sqlite": TEA_TITLES[4], "postgresql": TEA_TITLES[1]}
WRITTEN_BEFORE_THE_STOP = {
    "sqlite": ["Slide_process", "Slide_matrix"],
    "postgresql": ["Slide_process", "Slide_bullets"],
}
LEFT_TO_REWRITE = {"sqlite": "Slide_bullets", "postgresql": "Slide_process"}
INBOX_STATUS = {"sqlite": "stopped", "postgresql": "running"}


class Stored:
    """A database restored from a dump, and what a user can do with its threads."""

    def __init__(self, cli, standin, database_url, home):
        self.cli = cli
        self.standin = standin
        self.engine = "postgresql" if database_url else "sqlite"
        self._database_url = database_url
        self._home = home

    def restore(self, name):
        dump = lzma.decompress((STORED / f"{name}.{self.engine}.sql.xz").read_bytes()).decode()
        self._home.mkdir()
        if self._database_url:
            with psycopg.connect(self._database_url, autocommit=True) as connection:
                connection.execute(dump)
        else:
            with closing(sqlite3.connect(self._home / "pptgraph.sqlite")) as connection:
                connection.executescript(dump)

    def statuses(self):
        return {thread["thread_id"]: thread["status"] for thread in self.cli("list", "--json").events}

    def assert_listed(self, statuses):
        """For a few seconds after PostgreSQL starts, a killed run is rightly taken to be still running."""
        deadline = time.monotonic() + 10
        while self.statuses() != statuses and time.monotonic() < deadline:
            time.sleep(0.2)
        assert self.statuses() == statuses

    def finish(self, *command, slides):
        """Run a command that must end in a whole deck, and return the deck's path."""
        result = self.cli(*command, "--json").result
        assert result["status"] == "success", result["message"]
        assert_whole(result["path"], slides)
        return result["path"]

    def first_version(self, thread_id):
        path = f"{thread_id}-1.pptx"
        assert self.cli("export", thread_id, "--version", 1, "-o", path).code == 0
        return path

    def slides(self, thread_id, version):
        """The version's slides as deck JSON has them, since each release draws them in its own way."""
        path = Path(f"{thread_id}-{version}.json")
        assert self.cli("export", thread_id, "--version", version, "-o", path.name).code == 0
        return json.loads(path.read_bytes())["slides"]

    def deck_calls(self):
        """The names of the calls that research, plan or write. How a message is read is free to change."""
        prefixes = ("search", "Storyline", "ChapterOutline", "Slide_")
        return [call.name for call in self.standin.named(prefixes)]

    def assert_only_slides_were_written(self):
        assert all(name.startswith("Slide_") for name in self.deck_calls())


@pytest.fixture
def stored(cli, standin, database, home):
    return Stored(cli, standin, database, home)


@pytest.fixture
def check_each(stored, subtests):
    """Run checks on one restored database. Each sees only its own calls, and fails by itself."""

    def run(*checks):
        for check in checks:
            stored.standin.calls.clear()
            with subtests.test(check.__name__):
                check(stored)

    return run


def without_slide(slides, number):
    return slides[: number - 1] + slides[number:]


def changed_slides(before, after):
    pairs = zip(before, after, strict=True)
    return [number for number, (old, new) in enumerate(pairs, 1) if old != new]


def has_the_saved_template(path):
    """The saved template's layouts are named L1, L2 and so on."""
    return opened(path).slides[0].slide_layout.name == "L1"


def finish_the_threads_of_every_format(stored):
    stored.finish("resume", "half-written", slides=6)
    stored.finish("resume", "failed", slides=6)
    assert stored.deck_calls() == ["Slide_closing", "Slide_closing"]
    stored.finish("say", "finished", "undo", slides=6)
    stored.finish("say", "finished", "shorten slide 2", slides=6)
    stored.finish("say", "waiting", ANSWER_ZH, slides=10)
    stored.finish("say", "review", "ok", slides=6)


def test_threads_of_format_1_open_and_finish(stored):
    stored.restore("threads-1")
    stored.assert_listed(
        {
            "finished": "success",
            "waiting": "waiting",
            "review": "waiting",
            "failed": "failed",
            "half-written": "stopped",
        }
    )
    stored.finish("status", "finished", slides=5)
    finish_the_threads_of_every_format(stored)


def test_threads_of_format_2_open_and_finish(stored):
    stored.restore("threads-2")
    stored.assert_listed(
        {
            "finished": "success",
            "waiting": "waiting",
            "review": "waiting",
            "inbox-command": "stopped",
            "failed": "failed",
            "half-written": "stopped",
        }
    )
    stored.finish("status", "finished", slides=5)
    stored.finish("resume", "inbox-command", slides=5)
    assert stored.slides("inbox-command", 2) == without_slide(stored.slides("inbox-command", 1), 2)
    assert not stored.standin.calls
    finish_the_threads_of_every_format(stored)


def test_tables_of_revision_5_keep_their_tokens_usage_and_drafts(stored):
    stored.restore("tables-0005")
    with other_runs() as runs, TestClient(make_app(runs), headers=bearer("pptg_stored")) as client:
        assert client.get("/v1/usage", headers=bearer("pptg_revoked")).status_code == 401
        usage = client.get("/v1/usage").json()
        (version,) = client.get("/v1/threads/finished").json()["versions"]
        assert (usage["owner"], usage["requests"], usage["calls"]) == ("ada", 2, version["usage"]["calls"])

        drafts = runs.store.drafts("ada", "finished")
        assert drafts.get("message/value").value == "shorten 第2页"
        files = StoredFiles(drafts, "message")
        assert [files.load(*entry) for entry in files.all().items()] == [File("memo.md", b"Tea sales rose 12%.")]
    stored.finish("say", "finished", "delete slide 2", slides=3)


def test_unfinished_decks_are_finished(stored, check_each):
    stored.restore("threads-1-making")
    stored.assert_listed(
        {
            "reading-request": "stopped",
            "searching": "stopped",
            "outlining": "stopped",
            "judging-answer": "stopped",
            "failed-judging": "failed",
            "reviewing": "stopped",
            "stopped": "stopped",
            "inbox-request": INBOX_STATUS[stored.engine],
        }
    )
    check_each(
        check_reading_request,
        check_searching,
        check_outlining,
        check_judging_answer,
        check_failed_judging,
        check_reviewing,
        check_stopped,
        check_inbox_request,
    )


def check_reading_request(stored):
    deck = stored.finish("resume", "reading-request", slides=6)
    assert "tea" in titles(deck)[0].lower()
    assert not stored.standin.named("images")


def check_searching(stored):
    deck = stored.finish("resume", "searching", slides=6)
    searches = [call.asked for call in stored.standin.named("search")]
    assert "profit by region outlook 2026" in searches
    assert "profit by region market 2026" not in searches
    assert "profit by region costs 2026" not in searches
    # Only the spreadsheet names this region.
    assert any("Köln" in chart.plots[0].categories for chart in charts_in(deck))


def check_outlining(stored):
    deck = stored.finish("resume", "outlining", slides=8)
    assert TITLE_ALREADY_OUTLINED[stored.engine] in titles(deck)
    assert [name for name in stored.deck_calls() if not name.startswith("Slide_")] == ["ChapterOutline"]


def check_judging_answer(stored):
    deck = stored.finish("resume", "judging-answer", slides=7)
    assert "人工智能" in titles(deck)[0]


def check_failed_judging(stored):
    deck = stored.finish("resume", "failed-judging", slides=7)
    assert "人工智能" in titles(deck)[0]


def check_reviewing(stored):
    asked = stored.cli("resume", "reviewing", "--json")
    assert asked.result["status"] == "waiting"
    assert stored.deck_calls() == []
    deck = stored.finish("say", "reviewing", "ok", slides=5)
    assert titles(deck) == without_slide(TEA_TITLES, 4)
    stored.assert_only_slides_were_written()


def check_stopped(stored):
    deck = stored.finish("say", "stopped", "continue", slides=6)
    assert titles(deck) == TEA_TITLES
    stored.assert_only_slides_were_written()
    assert set(stored.deck_calls()).isdisjoint(WRITTEN_BEFORE_THE_STOP[stored.engine])


def check_inbox_request(stored):
    deck = stored.finish("resume", "inbox-request", slides=6)
    assert "tea" in titles(deck)[0].lower()
    assert not stored.standin.named("images")


def test_unfinished_changes_are_finished(stored, check_each):
    stored.restore("threads-1-changing")
    stored.assert_listed(
        {
            "reading-change": "stopped",
            "rewriting": "stopped",
            "postponed": "stopped",
            "unclear": "waiting",
            "inbox-change": INBOX_STATUS[stored.engine],
        }
    )
    check_each(check_reading_change, check_rewriting, check_postponed, check_unclear, check_inbox_change)


def assert_only_slide_3_was_deleted(stored, thread_id, deck):
    assert stored.slides(thread_id, 2) == without_slide(stored.slides(thread_id, 1), 3)
    assert titles(deck) == without_slide(titles(stored.first_version(thread_id)), 3)
    assert stored.deck_calls() == []


def check_reading_change(stored):
    deck = stored.finish("resume", "reading-change", slides=5)
    assert_only_slide_3_was_deleted(stored, "reading-change", deck)


def check_rewriting(stored):
    stored.finish("resume", "rewriting", slides=6)
    assert changed_slides(stored.slides("rewriting", 1), stored.slides("rewriting", 2)) == [2, 3]
    assert set(stored.deck_calls()) == {LEFT_TO_REWRITE[stored.engine]}


def check_postponed(stored):
    stored.finish("resume", "postponed", slides=5)
    kept = without_slide(stored.slides("postponed", 1), 4)
    assert changed_slides(kept, stored.slides("postponed", 3)) == [2]
    assert set(stored.deck_calls()) == {"Slide_process"}


def check_unclear(stored):
    deck = stored.finish("say", "unclear", "delete slide 3", slides=5)
    assert_only_slide_3_was_deleted(stored, "unclear", deck)


def check_inbox_change(stored):
    deck = stored.finish("resume", "inbox-change", slides=5)
    assert_only_slide_3_was_deleted(stored, "inbox-change", deck)


def test_outlines_templates_and_owners_are_kept(stored, check_each):
    stored.restore("threads-1-keeping")
    stored.assert_listed({"user-outline": "success", "signed-in": "success"})
    check_each(check_user_outline, check_saved_template, check_signed_in)


def check_user_outline(stored):
    assert titles(stored.finish("resume", "user-outline", slides=5))[1:4] == USER_TITLES
    assert not stored.standin.calls
    deck = stored.finish("say", "user-outline", "shorten slide 2", slides=5)
    assert titles(deck)[1:4] == USER_TITLES
    assert len(set(stored.deck_calls())) == 1
    stored.assert_only_slides_were_written()


def check_saved_template(stored):
    assert stored.cli("template", "list").out.startswith("acme ")
    deck = stored.finish("make", SHORT_EN, "--template", "acme", "--no-images", slides=6)
    assert has_the_saved_template(deck)


def check_signed_in(stored):
    """Only the owner has this template, so the change works only if the thread is still theirs."""
    assert "ward" not in stored.cli("template", "list").out
    assert not has_the_saved_template(stored.first_version("signed-in"))
    deck = stored.finish("say", "signed-in", 'use the "ward" template', slides=6)
    assert has_the_saved_template(deck)
    assert titles(deck) == TEA_TITLES
    assert stored.deck_calls() == []
