"""`pptgraph import`, and an import that is cut off."""

from pathlib import Path

import pytest

from pptgraph.commands import Import, Resume
from pptgraph.files import File
from pptgraph.runs.owners import OPERATOR
from tests.decks import parts
from tests.flow.imported import colleagues_deck
from tests.programs import process, wait_for
from tests.runs.driving import result_after, run, submit_and_crash, view_of


def test_it_needs_no_model_and_its_json_gives_the_file_back(cli):
    data = colleagues_deck()
    Path("ferries.pptx").write_bytes(data)
    assert cli("import", "ferries.pptx", "--thread", "t1").code == 0
    assert cli("export", "t1", "-o", "deck.json").code == 0
    assert cli("render", "deck.json", "-o", "again.pptx").code == 0
    assert parts(Path("again.pptx").read_bytes()) == parts(data)


def test_a_damaged_file_is_refused_and_begins_no_thread(cli):
    Path("cut.pptx").write_bytes(colleagues_deck()[:3000])
    refused = cli("import", "cut.pptx", "--thread", "t1")
    assert refused.code == 2 and "cut.pptx" in refused.err and "damaged" in refused.err
    assert "t1" not in cli("list").out


def test_an_import_that_was_only_accepted_is_finished_by_resume(runs):
    data = colleagues_deck()
    submit_and_crash(runs, Import(uploads=[File("ferries.pptx", data)]))
    assert Path(run(runs, Resume())["path"]).read_bytes() == data


@pytest.mark.slow
def test_a_kill_during_an_import_loses_nothing(runs):
    data = colleagues_deck()
    Path("ferries.pptx").write_bytes(data)
    with process("import", "ferries.pptx", "--thread", "t1") as importing:
        wait_for(lambda: any(event.get("state") == "IMPORT" for event in runs.store.journal.after("t1", 0)))
        importing.kill()
    Path("ferries.pptx").unlink()
    wait_for(lambda: not view_of(runs).is_active)
    runs.submit(OPERATOR, "t1", Resume())
    result = result_after(runs)
    assert (result["status"], result["version"]) == ("success", 1) and Path(result["path"]).read_bytes() == data
