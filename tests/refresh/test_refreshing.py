"""A refresh from the message to the version."""

import io
import json
import re
import signal
import zipfile
from pathlib import Path

import pytest

from pptgraph.commands import Edit, Make, Refresh, Resume
from pptgraph.editing.operations.direct import Lock
from pptgraph.evidence.refreshing.changes import Changes, FigureChange
from pptgraph.evidence.retrieval.research import Research
from pptgraph.planning.options import Options
from pptgraph.settings import load_settings
from pptgraph.storage.store import Store
from tests.decks import Gate, charts_in, opened, parts, text_of, titles
from tests.documents import saved
from tests.flow.imported import send_import
from tests.flow.talk import READING, answering, reading_of, reply_with, usual_answer
from tests.programs import process, wait_for
from tests.refresh.carrying import sales
from tests.runs.driving import on_sqlite_only, run, stored_replies, view_of
from tests.standin.server import Refusal, Text

Q1 = ("2025-Q1", {"North": 120_400, "South": 85_300, "West": 40_700})
Q2 = ("2025-Q2", {"North": 131_900, "South": 97_600, "West": 52_200})
STEADY = ("2025-Q3", {"North": 150_800, "South": 99_100, "West": 60_500})
TURNED = ("2025-Q3", {"North": 90_800, "South": 299_100, "West": 60_500})
MEMO = "We have 1,250 members. Our app has 873 reviews."
OLD_FIGURES = ("252300", "252,300", "252.3", "182900", "182,900", "92900", "92,900", "528,100", "47.8%")
QUERIES = [
    {"title": "By region", "sql": 'SELECT "Region", sum("Sales") AS "Sales" FROM sales GROUP BY 1 ORDER BY 2 DESC'},
    {"title": "By quarter", "sql": 'SELECT "Quarter", sum("Sales") AS "Sales" FROM sales GROUP BY 1'},
]
# Each content slide's title, its kind, and words of the source that it shows.
SLIDES = [
    ("North leads with $252.3K, 47.8% of sales", "column", "By region"),
    ("Q2 sales rose 14.3% to 281,700", "line", "By quarter"),
    ("We have 1,250 members", "cards", "memo.md"),
]
RANKING, TREND, MEMBERS = 2, 3, 4
DELETE_MEMBERS = {"op": "delete", "slide": MEMBERS}


def script(call):
    """A model that writes the slides above, each with a figure in its notes."""
    sources = re.findall(r"(?m)^\[(\d+)\] (.*)", call.asked)

    def source_with(words):
        return [int(number) for number, text in sources if words in text][:1]

    if call.name == "DataQueries":
        return Text(json.dumps({"queries": QUERIES}))
    if call.name == "Storyline":
        return reply_with(call, chapters=[usual_answer(call)["chapters"][0] | {"slides": 3, "sources": []}])
    if call.name == "ChapterOutline":
        usual = usual_answer(call)["slides"][0] | {"beside": [], "arrangement": "single", "picture": ""}
        slides = [
            usual | {"title": title, "kind": kind, "sources": source_with(words)} for title, kind, words in SLIDES
        ]
        return reply_with(call, slides=slides)
    for title, _kind, words in SLIDES:
        if call.name.startswith("Slide") and f"Your slide: {title}" in call.asked and "As it stands" not in call.asked:
            notes = "Members matter." if words == "memo.md" else "In all we sold 528,100."
            return reply_with(call, results=source_with(words), cites=source_with(words), notes=notes, highlight="")
    return None


def written(text, name="sales.csv"):
    Path(name).write_text(text)
    return name


def with_sales(talk):
    talk.standin.intercept = script
    files = [written(sales(Q1, Q2)), written(MEMO, "memo.md")]
    talk.say("5 slides on sales for the board, minimal style", files=files, images=False, search=False)


def make_with_sales(runs, standin):
    standin.intercept = script
    options = Options(files=[written(sales(Q1, Q2)), written(MEMO, "memo.md")], images=False, search=False)
    return run(runs, Make(text="5 slides on sales for the board, minimal style", options=options))


@pytest.fixture
def talk(talk_from):
    return talk_from(with_sales)


def refresh(talk, text, name="sales.csv"):
    return talk.say("refresh", files=[written(text, name)])


def stored(talk, model, part):
    store = Store(load_settings())
    try:
        return model.model_validate_json(store.blobs("t1").load(talk.state["versions"][-1][part]))
    finally:
        store.database.close()


def all_text(file):
    """That of the slides, the notes, the charts and their workbooks."""
    pieces = list(parts(file, r"ppt/(slides|notesSlides|charts)/[^/]*\.xml").values())
    for workbook in parts(file, r".*\.xlsx").values():
        with zipfile.ZipFile(io.BytesIO(workbook)) as package:
            pieces += [package.read(name) for name in package.namelist() if "sheet" in name or "Strings" in name]
    return re.sub(r"<[^>]*>", " ", b" ".join(pieces).decode())


def test_data_that_changes_no_claim_costs_no_writing_and_leaves_no_old_figure(talk):
    assert all(figure in all_text(talk.file) for figure in ("252300", "528,100", "47.8%"))
    out = refresh(talk, sales(Q1, Q2, STEADY))
    assert talk.titles[1:4] == [
        "North leads with $403.1K, 48.1% of sales",
        "Q3 sales rose 10.2% to 310,400",
        SLIDES[2][0],
    ]
    assert list(charts_in(talk.file)[1].plots[0].categories) == ["2025-Q1", "2025-Q2", "2025-Q3"]
    assert [figure for figure in OLD_FIGURES if figure in all_text(talk.file)] == []
    assert set(talk.call_names) == {"MessageReading", "Recheck"}
    assert out["usage"]["calls"] < talk.first["usage"]["calls"] / 2
    assert "$252.3K → $403.1K (Sales, North)" in out["message"]
    assert out["warnings"] == []
    assert (
        FigureChange(label="Sales, West", old="92,900", new="153,400")
        in stored(talk, Changes, "changes").slides[0].figures
    )

    refresh(talk, sales(Q1, Q2, STEADY, ("2025-Q4", dict.fromkeys(Q1[1], 110_000))), "export.csv")
    assert talk.titles[TREND - 1] == "Q4 sales rose 6.3% to 330,000"
    assert [file["name"] for file in talk.state["brief"]["options"]["files"]] == ["memo.md", "export.csv"]
    assert "sales.csv" not in all_text(talk.file) + stored(talk, Research, "research").model_dump_json()
    assert talk.say("shorten slide 2")["status"] == "success"
    assert "†" not in talk.titles[RANKING - 1]

    talk.say("go back to version 1")
    assert talk.now == talk.before
    assert [file.name for file in stored(talk, Research, "research").tables] == ["sales.csv"]


def test_a_claim_that_turns_round_has_its_slide_written_again_and_checked(talk):
    out = refresh(talk, sales(Q1, Q2, TURNED))
    assert [name for name in talk.call_names if name.startswith(("Slide", "Verdicts"))] == ["Slide_column", "Verdicts"]
    assert "highest for South, not North" in talk.standin.named("Slide_column")[0].asked
    assert list(charts_in(talk.file)[0].plots[0].categories) == ["South", "North", "West"]
    assert "Slide 2 was written again" in out["message"]


def test_a_change_that_comes_with_the_file_follows_and_both_are_reported(talk):
    readings = iter([reading_of("refresh", then="delete slide 4"), reading_of("modify", operations=[DELETE_MEMBERS])])
    with answering(talk.standin, READING, lambda _call: next(readings)):
        out = talk.say("refresh, and delete slide 4", files=[written(sales(Q1, Q2, STEADY))])
    assert (out["version"], len(talk.titles)) == (3, len(talk.before) - 1)
    assert "$252.3K → $403.1K" in out["message"]


def test_a_title_that_the_user_typed_stays_and_is_flagged(talk):
    title = "North wins with 252,300"
    talk.change(f'Call slide 2 "{title}"', {"op": "set_text", "slide": RANKING, "part": "title", "text": title})
    out = refresh(talk, sales(Q1, Q2, TURNED))
    assert talk.titles[RANKING - 1] == f"{title}†"
    assert charts_in(talk.file)[0].plots[0].series[0].values[0] == 482_000
    assert not talk.standin.named("Slide")
    assert "252,300 (Sales, North) is now 343,100" in out["warnings"][0]


@on_sqlite_only
def test_a_locked_slide_gets_its_new_figures_and_is_flagged_but_not_written_again(runs, standin):
    make_with_sales(runs, standin)
    run(runs, Edit(operations=[Lock(slide=RANKING)]))
    standin.calls.clear()
    result = run(runs, Refresh(options=Options(files=[written(sales(Q1, Q2, TURNED))])))
    assert titles(result["path"])[RANKING - 1] == "North leads with $343.1K, 35.1% of sales†"
    assert "highest for South, not North" in result["warnings"][0]
    assert not standin.named("Slide")


def test_a_renamed_column_is_matched_where_plain_and_asked_about_where_not(talk):
    out = refresh(talk, sales(Q1, Q2, STEADY, columns="Quarter,Area,Turnover,Cost"))
    assert 'The column "Sales" is now "Turnover".' in out["message"]
    assert talk.titles[RANKING - 1] == "North leads with $403.1K, 48.1% of sales"

    talk.rewind()
    refresh(talk, sales(STEADY, columns="Quarter,Region,Turnover,Cost"))
    assert 'Is it now "Turnover"?' in talk.question["message"]
    assert (len(talk.state["versions"]), talk.state["brief"]["options"]["files"][0]["name"]) == (1, "sales.csv")
    talk.say("It is called turnover now")
    assert talk.titles[RANKING - 1] == "North leads with $150.8K, 48.6% of sales"


def test_a_missing_column_is_asked_about_and_its_figures_do_not_stay_unmarked(talk):
    refresh(talk, "Quarter,Region,Cost\n2025-Q3,North,5\n2025-Q3,South,7")
    assert 'no column "Sales"' in talk.question["message"]
    out = talk.say("go on without it")
    assert "The new files do not have $252.3K" in out["message"]
    assert talk.titles[RANKING - 1] == "North leads with $252.3K†, 47.8%† of sales"  # as the stand-in copies a title
    assert "252300" not in all_text(talk.file)


def test_a_new_document_replaces_the_old_ones_findings(talk):
    out = refresh(talk, "We have 1,410 members. The app has closed.", "june.md")
    assert talk.changed == [MEMBERS]
    assert talk.titles[MEMBERS - 1] == "We have 1,410 members"
    assert "june.md replaces memo.md." in out["message"]
    assert "1,250" not in all_text(talk.file) + stored(talk, Research, "research").model_dump_json()
    assert not talk.standin.named("Slide")


def test_the_same_file_costs_nothing_and_a_judge_that_fails_is_reported(talk):
    assert refresh(talk, sales(Q1, Q2))["warnings"] == ["The deck came out the same as before."]
    assert talk.call_names == ["MessageReading"]
    with answering(talk.standin, "Recheck", Refusal(400, "Bad request")):
        out = refresh(talk, sales(Q1, Q2, TURNED))
    assert "could not judge" in out["warnings"][0]
    assert "Slide_column" in talk.call_names


@pytest.mark.slow
@on_sqlite_only
def test_a_kill_during_a_refresh_loses_nothing(runs, standin):
    first = make_with_sales(runs, standin)
    gate = Gate(standin, "Slide")
    with process("refresh", "t1", "--from", written(sales(Q1, Q2, TURNED))) as refreshing:
        wait_for(lambda: gate.held and stored_replies(runs))
        refreshing.send_signal(signal.SIGKILL)
    gate.open()
    Path("sales.csv").unlink()
    wait_for(lambda: view_of(runs).status == "stopped")
    assert titles(first["path"])[RANKING - 1] == SLIDES[0][0]

    judged = len(standin.named("Recheck"))
    result = run(runs, Resume())
    assert (result["version"], len(standin.named("Recheck"))) == (2, judged)
    assert list(charts_in(result["path"])[0].plots[0].categories) == ["South", "North", "West"]


def test_after_a_round_trip_untouched_slides_follow_the_data_and_a_hand_changed_one_is_flagged(talk):
    presentation = opened(talk.file)
    presentation.slides[TREND - 1].shapes.add_textbox(0, 0, 2_000_000, 400_000).text_frame.text = "Added by hand"
    send_import(talk, saved(presentation))
    out = refresh(talk, sales(Q1, Q2, STEADY))
    assert talk.titles[RANKING - 1] == "North leads with $403.1K, 48.1% of sales"
    assert "Added by hand" in text_of(talk.slide(TREND))
    assert any(f"Slide {TREND}" in warning for warning in out["warnings"])
