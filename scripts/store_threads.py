"""Store threads in every situation, as fixtures that later releases must open. Run it once for each new format."""

import lzma
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

from benchmarks.rig import DATABASES, Rig, open_rig
from pptgraph.commands import Make
from pptgraph.planning.options import Options
from pptgraph.runtime.state import FORMAT
from tests.decks import SHORT_EN, VAGUE_ZH, Gate
from tests.documents import SALES, saved, workbook
from tests.programs import process, wait_for
from tests.runs.driving import DELETE_SLIDE_2, run, submit_and_crash
from tests.standin.server import Refusal
from tests.templates.made import starter

STORED = Path(__file__).parent.parent / "tests" / "stored"
_NO_PICTURES = Options(images=False)
# The dumps name this folder in place of the temporary one.
_DATA_FOLDER = f"/data/pptgraph-{FORMAT}"


def store_threads(database: str) -> None:
    """Make the threads in an empty database of this kind, and write its dump. Exits if that dump exists."""
    path = STORED / f"threads-{FORMAT}.{database.lower()}.sql.xz"
    if path.exists():
        sys.exit(f"{path.name} exists, and a stored dump is never made again.")
    with open_rig(database) as rig:
        _make_finished(rig)
        run(rig.runs, Make(text=VAGUE_ZH, options=_NO_PICTURES), "waiting")
        run(rig.runs, Make(text=SHORT_EN, options=_NO_PICTURES.copy_with(review=True)), "review")
        _make_with_command_in_inbox(rig)
        _make_failed(rig)
        _make_half_written(rig)
        write_dump(rig, path)


def write_dump(rig: Rig, path: Path) -> None:
    dump = _dump(rig).replace(str(rig.runs.settings.home), _DATA_FOLDER)
    path.write_bytes(lzma.compress(dump.encode()))


def _make_finished(rig: Rig) -> None:
    """A deck from a spreadsheet on a template, and a second version of it."""
    Path("sales.xlsx").write_bytes(workbook(SALES))
    Path("acme.pptx").write_bytes(saved(starter()))
    options = _NO_PICTURES.copy_with(files=["sales.xlsx"], template="acme.pptx")
    run(rig.runs, Make(text=SHORT_EN, options=options), "finished")
    run(rig.runs, DELETE_SLIDE_2, "finished")


def _make_with_command_in_inbox(rig: Rig) -> None:
    run(rig.runs, Make(text=SHORT_EN, options=_NO_PICTURES), "inbox-command")
    submit_and_crash(rig.runs, DELETE_SLIDE_2, "inbox-command", key="delete-slide-2")


def _make_failed(rig: Rig) -> None:
    rig.standin.intercept = lambda call: Refusal(401) if call.name == "Slide_closing" else None
    run(rig.runs, Make(text=SHORT_EN, options=_NO_PICTURES), "failed")


def _make_half_written(rig: Rig) -> None:
    """The process is killed with every slide written but the last."""
    gate = Gate(rig.standin, "Slide_closing")
    with process("make", SHORT_EN, "--no-images", "--thread", "half-written"):
        wait_for(lambda: gate.held and len(rig.view("half-written").state["written"]) == 5)
    gate.open()


def _dump(rig: Rig) -> str:
    if rig.cluster:
        return rig.cluster.dump(rig.runs.settings.require_postgres("A dump"))
    with closing(sqlite3.connect("pptgraph.sqlite")) as connection:
        # A migration leaves SQLite's table of counters behind, empty, and a new database has none to restore.
        return "\n".join(line for line in connection.iterdump() if line != 'DELETE FROM "sqlite_sequence";')


if __name__ == "__main__":
    for database_name in DATABASES:
        store_threads(database_name)
