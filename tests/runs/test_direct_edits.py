"""Edits by hand through `Runs`: no model, no lost update, locks, and what stands behind a version."""

import pytest

from pptgraph.commands import Edit, Make, Restore, Say
from pptgraph.editing.operations.direct import Duplicate, InsertBlank, Lock, SetField, SetGrid, UsePicture
from pptgraph.errors import InputError, StaleVersion
from pptgraph.files import File
from pptgraph.runs.inspection import Excerpt, Inspection, Working
from tests.decks import charts_in, opened, pictures_on, text_of, titles
from tests.documents import SALES, workbook
from tests.flow.imported import png
from tests.runs.driving import MAKE_SMALL, PLAIN, on_sqlite_only, result_after, run, view_of

pytestmark = on_sqlite_only
MEMO = b"Revenue rose 23% in the north, 12% in the south and 41% abroad."


def edit(runs, *operations, **fields):
    run(runs, Edit(operations=operations, version=len(view_of(runs).versions), **fields))
    return result_after(runs)


def inspection_of(runs):
    return Inspection(runs.services, "t1", view_of(runs).versions[-1])


def test_edits_by_hand_reach_the_file_with_no_call(runs, standin):
    run(runs, Make(text=MAKE_SMALL.text, options=PLAIN, uploads=[File("memo.md", MEMO)]))
    calls = len(standin.calls)
    edit(
        runs, SetField(slide=2, path=["title"], text="Up 77% by hand"), InsertBlank(after=2, kind="column", title="New")
    )
    edit(runs, SetGrid(slide=3, rows=[["", "Cups"], ["May", "31.5"], ["June", "48"]]), Duplicate(slide=2))
    result = edit(runs, UsePicture(slide=1), uploads=[File("a.png", png("red"))])
    assert (result["version"], result["warnings"], len(standin.calls)) == (4, [], calls)
    assert titles(result["path"])[1:4] == ["Up 77% by hand", "Up 77% by hand", "New"]
    assert (31.5, 48) in [chart.plots[0].series[0].values for chart in charts_in(result["path"])]
    assert pictures_on(opened(result["path"]).slides[0])
    assert [use.name for use in inspection_of(runs).files()] == ["memo.md"]


def test_a_stale_or_impossible_edit_is_refused_and_changes_nothing(runs):
    run(runs, MAKE_SMALL)
    edit(runs, Duplicate(slide=2))
    for command in (Edit(operations=[Duplicate(slide=2)], version=1), Restore(latest=1)):
        with pytest.raises(StaleVersion, match="version 2"):
            run(runs, command)
    with pytest.raises(InputError, match="no such text"):
        edit(runs, SetField(slide=2, path=["items", 99], text="x"))
    assert (view_of(runs).status, len(view_of(runs).versions)) == ("success", 2)


def test_a_locked_slide_is_changed_only_by_hand(runs):
    run(runs, MAKE_SMALL)
    locked = edit(runs, Lock(slide=2))
    assert locked["message"].endswith("slide 2 is locked")
    assert "Slide 2 is locked" in run(runs, Say(text="shorten slide 2"))["message"]
    run(runs, Say(text="make every slide shorter"))
    result = result_after(runs)
    assert result["warnings"] == ["Slide 2 is locked, and was left as it is."]
    assert text_of(opened(result["path"]).slides[1]) == text_of(opened(locked["path"]).slides[1])
    assert titles(edit(runs, SetField(slide=2, path=["title"], text="Mine"))["path"])[1] == "Mine"


@pytest.mark.parametrize("file", [File("memo.md", MEMO), File("sales.xlsx", workbook(SALES))], ids=lambda one: one.name)
def test_a_figure_leads_to_its_words_or_its_rows(runs, file):
    run(runs, Make(text="8 slides on revenue for the board, minimal style", options=PLAIN, uploads=[file]))
    inspection = inspection_of(runs)
    figures = [figure for number in range(1, 9) for figure in inspection.figures(number) if figure.evidence]
    assert figures and inspection.files()[0].slides
    for figure in figures:
        if isinstance(figure.evidence, Excerpt):
            assert figure.evidence.marked.rstrip("%") == figure.text.rstrip("%") or file.name == "sales.xlsx"
    workings = [figure.evidence for figure in figures if isinstance(figure.evidence, Working)]
    assert bool(workings) == (file.name == "sales.xlsx")
    assert all("SELECT" in working.sql and len(working.rows) > 1 for working in workings)
