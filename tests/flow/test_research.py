"""SEARCH: reading long material whole, questioning tables in rounds, addresses, and looking at pictures."""

import json
import re
from pathlib import Path

import pytest

from pptgraph.evidence.retrieval.research import Research
from pptgraph.runs.owners import OPERATOR
from pptgraph.runs.progress import Progress
from pptgraph.settings import load_settings
from pptgraph.storage.store import Store
from pptgraph.text import estimate_tokens
from tests.decks import Gate, charts_in, notes_of, opened, pictures_in, text_of
from tests.documents import pdf
from tests.evidence.test_queries import ORDERS
from tests.flow.talk import Talk, answering, reply_with, usual_answer
from tests.programs import process, wait_for
from tests.standin.prompt import Prompt
from tests.standin.server import Refusal, Text
from tests.standin.web import picture

REQUEST = "6 slides on the year for the board, minimal style: sales, risks"
OFFLINE = {"search": False, "images": False}
PAGES = 40
RISK = "A customer who owes 4.7 million has stopped paying"


def write_report():
    """Each page has a word of its own. Page 31 has a risk, in words that the request does not use."""
    pages = [
        "\n".join([f"Mark{number}x sales were steady in this unit, as was the routine of its staff."] * 20)
        for number in range(PAGES)
    ]
    pages[30] += f"\n{RISK}."
    Path("report.pdf").write_bytes(pdf(*pages))
    return ["report.pdf"]


def write_orders():
    Path("orders.csv").write_text(ORDERS)
    return ["orders.csv"]


def pages_in(calls):
    return {int(number) + 1 for call in calls for number in re.findall(r"Mark(\d+)x", call.asked)}


def queries(*sqls, **fields):
    return Text(json.dumps({"queries": [{"title": "Asked", "sql": sql} for sql in sqls], **fields}))


def research_of(talk):
    store = Store(load_settings())
    research = Research.model_validate_json(store.blobs("t1").load(talk.state["versions"][-1]["research"]))
    store.database.close()
    return research


@pytest.mark.slow
@pytest.mark.parametrize("budget", [6000, 2000])
def test_every_page_is_read_and_a_finding_reaches_the_storyline_and_a_writer(standin, monkeypatch, budget):
    monkeypatch.setenv("PPTGRAPH_PROMPT_TOKENS", str(budget))
    talk = Talk(standin)

    def note_the_risk(call):
        real = {"source": 1, "quote": RISK, "statement": "Bad debt of 4.7 million", "importance": 3, "ask": 2}
        invented = real | {"quote": "The chief executive has resigned", "statement": "The chief has left"}
        return reply_with(call, findings=[real, invented] if RISK in call.asked else [invented])

    with answering(standin, "Findings", note_the_risk):
        assert talk.say(REQUEST, files=write_report(), **OFFLINE)["status"] == "success"
    assert pages_in(standin.named("Findings")) == set(range(1, PAGES + 1))
    assert "p. 31: Bad debt of 4.7 million" in standin.named("Storyline")[0].asked
    assert any(RISK in call.asked for call in standin.named("Slide"))
    assert not any("The chief has left" in call.asked for call in standin.calls)
    assert [call.name for call in standin.calls if estimate_tokens(call.asked) > budget] == []


@pytest.mark.slow
def test_progress_is_shown_and_a_kill_while_reading_repeats_no_finished_call(cli, runs, standin):
    gate = Gate(standin, "Findings", free=2)
    with process("make", REQUEST, "--from", *write_report(), "--no-search", "--thread", "t1", PPTGRAPH_CONCURRENCY=1):
        wait_for(lambda: gate.held)
    finished = [call.asked for call in standin.named("Findings") if call.end]
    gate.open()
    wait_for(lambda: runs.view(OPERATOR, "t1").status == "stopped")

    resumed = cli("resume", "t1", "--json")
    assert resumed.result["status"] == "success"
    assert len(finished) == 2
    assert all([call.asked for call in standin.calls].count(asked) == 1 for asked in finished)
    assert re.search(r"Read part \d of \d: report.pdf, p. \d+–40", resumed.out)
    progress = Progress()
    for event in map(json.loads, resumed.out.splitlines()):
        progress.update(event)
        assert (progress.detail == event.get("message")) == event.get("message", "").startswith("Read part")


def test_past_the_limit_the_model_chooses_and_the_unread_pages_are_named(standin, monkeypatch):
    monkeypatch.setenv("PPTGRAPH_READ_TOKENS", "5000")
    out = Talk(standin).say(REQUEST, files=write_report(), **OFFLINE)
    first_read = min(pages_in(standin.named("Findings")))
    assert first_read > PAGES / 2  # The stand-in chooses the last parts.
    assert any(
        re.search(rf"READ_TOKENS: report.pdf, p. 1–({first_read}|{first_read - 1})$", one) for one in out["warnings"]
    )


def test_a_part_that_is_refused_is_named_and_a_refused_key_stops_the_deck(talk, standin):
    def refuse_the_risk(status):
        return answering(standin, "Findings", lambda call: Refusal(status, "No") if RISK in call.asked else None)

    with refuse_the_risk(401):
        assert talk.say(REQUEST, files=write_report(), **OFFLINE)["status"] == "failed"
    with refuse_the_risk(400):
        out = talk.say("retry")
    assert talk.call_names.count("Findings") == 1
    assert any(re.match(r"Searched but not read \(.*\): report.pdf, p. \d+–\d+", one) for one in out["warnings"])


def test_material_that_fits_one_prompt_is_not_read_in_calls(talk, standin):
    Path("memo.pdf").write_bytes(pdf(f"{RISK}.", "Sales were steady."))
    talk.say(REQUEST, files=["memo.pdf"], **OFFLINE)
    assert not standin.named("Findings")
    assert RISK in standin.named("Storyline")[0].asked


def test_quick_makes_no_reading_call_one_round_of_queries_and_no_check(cli, standin):
    sources = ["--from", *write_report(), "--from", *write_orders()]
    with answering(standin, "DataQueries", lambda call: reply_with(call, asks_again=True)):
        assert cli("make", REQUEST, *sources, "--quick").code == 0
    assert not standin.named(("Findings", "Verdicts", "DeckReview", "PictureSeen", "TableDescription"))
    assert len(standin.named("DataQueries")) == 1
    assert not any(call.body.get("include_raw_content") for call in standin.named("search"))


def test_the_best_web_pages_and_the_short_ones_are_read_whole(talk, standin):
    def with_long_pages(call):
        pages = [f"From page{rank}x of {call.asked}. " for rank in range(5)]
        results = [
            {"url": f"https://example.com/{call.number}/{rank}", "title": "Tea", "content": f"Snippet {rank}"}
            | {"raw_content": "\n".join(f"{page} Line {line}" for line in range(3 if rank == 4 else 120))}
            for rank, page in enumerate(pages)
        ]
        return {"results": results}

    with answering(standin, "search", with_long_pages):
        talk.say(REQUEST, images=False)
    read = " ".join(call.asked for call in standin.named("Findings"))
    assert set(re.findall(r"page(\d)x", read)) == {"0", "1", "4"}
    assert "Line 119" in read


def test_an_address_in_the_request_is_a_source_and_a_private_one_is_refused(talk, standin):
    standin.pages["/news"] = ("text/html", f"<title>Trade news</title><p>{RISK}.</p>")
    standin.pages["/orders.csv"] = ("application/octet-stream", ORDERS)
    private = standin.url.replace("127.0.0.1", "localhost") + "/news"
    out = talk.say(f"{REQUEST}\nUse {standin.url}/news, {standin.url}/orders.csv and {private}.", **OFFLINE)
    assert RISK in standin.named("Storyline")[0].asked
    assert f"{private} could not be read (it leads to a private address)." in out["warnings"]
    assert {source.url for source in research_of(talk).sources} == {f"{standin.url}/news", f"{standin.url}/orders.csv"}
    assert sum(charts_in(out["path"])[0].plots[0].series[0].values) == 1050


def test_the_analyst_sees_its_results_and_errors_and_asks_again(talk, standin):
    rounds = {
        "1": queries("SELECT sum(Sales) FROM orders", "SELECT 42", "SELECT * FROM 'orders.csv'", asks_again=True),
        "2": queries("SELECT Region, sum(Cost) AS Cost FROM orders GROUP BY 1", withdrawn=[1], asks_again=True),
        "3": queries("SELECT nonsense", asks_again=True),
    }
    with answering(standin, "DataQueries", lambda call: rounds[Prompt(call.body["messages"]).line("Round")[0]]):
        out = talk.say(REQUEST, files=write_orders(), **OFFLINE)
    _first, second, _third = standin.named("DataQueries")
    assert "$1050" in second.asked
    assert re.search(r"Failed: SELECT 42\n  Because it reads none of the tables", second.asked)
    assert "$1050" not in standin.named("Storyline")[0].asked
    assert set(charts_in(out["path"])[0].plots[0].series[0].values) == {300, 315}


@pytest.mark.parametrize("reply", [queries("SELECT nonsense"), Text("I would rather not."), Refusal(400)])
def test_a_deck_is_made_although_no_query_works(talk, standin, reply):
    with answering(standin, "DataQueries", reply):
        out = talk.say(REQUEST, files=write_orders(), **OFFLINE)
    assert out["status"] == "success"
    assert any(warning.startswith("A table could not be analysed") for warning in out["warnings"])


def test_a_charts_values_are_traced_to_their_query_and_the_notes_give_the_working(talk, standin):
    out = talk.say(REQUEST, files=write_orders(), **OFFLINE)
    research = research_of(talk)
    north = next(origin for origins in research.lineage.values() for origin in origins if origin.figure == "720")
    result = research.by_id[north.passage].result
    assert (north.fact.series, north.fact.category) == ("Sales", "North")
    assert 'sum("Sales")' in result.query.sql
    assert result.tables[0].version == talk.state["brief"]["options"]["files"][0]["key"]
    span = "The column “Date” runs from 2024-11 to 2025-06"
    assert any(span in notes_of(slide) for slide in opened(out["path"]).slides)


def test_a_question_and_a_change_each_ask_the_tables_once_more(talk, standin):
    talk.say(REQUEST, files=write_orders(), **OFFLINE)
    units = queries("SELECT Region, sum(Units) AS Units FROM orders GROUP BY 1")
    with answering(standin, "DataQueries", units):
        talk.say("how many units did the South sell?")
        assert "South = 24" in talk.chat_calls[-1].asked
        out = talk.change("add units by region", {"op": "insert", "after": 2, "kind": "bar", "title": "Units"})
    assert "Wanted now: Units" in talk.chat_calls[1].asked
    assert re.search(r"Known already: .*\n.*North = \$720.*\n  Its SQL: SELECT", talk.chat_calls[1].asked)
    assert set(charts_in(out["path"])[1].plots[0].series[0].values) == {67, 24}


def test_a_table_that_is_not_plain_is_read_as_the_model_describes_it(talk, standin):
    Path("lines.csv").write_text("Our brands\nBrand,Sales\nAlder,40\nBirch,25\nYoung birch,10\nCedar,35\n")
    as_a_part = [{"row": 5, "role": "part", "formula": ""}]
    with answering(standin, "TableDescription", lambda call: reply_with(call, rows=as_a_part)):
        talk.say(REQUEST, files=["lines.csv"], **OFFLINE)
    assert "'Alder', 'Birch', 'Cedar'" in standin.named("DataQueries")[0].asked


def test_a_files_warning_is_shown_on_a_change_too(talk):
    talk.say(REQUEST, **OFFLINE)
    Path("more.csv").write_text("Region,Sales\nNorth,10\nSouth,20\nWest,5\nTotal,45\n")
    out = talk.change("use this", {"op": "rewrite", "slide": 3}, files=["more.csv"])
    assert any(re.match(r"more.csv: .*45.*35", warning) for warning in out["warnings"])


@pytest.mark.parametrize("refusal", [None, Refusal(400, "image_url is not supported"), Refusal(500)])
def test_the_model_sees_a_picture_before_placing_it_and_where_it_cannot_the_deck_goes_on(talk, standin, refusal):
    Path("IMG_01.jpg").write_bytes(picture("mine"))
    seen = {"shows": "The checkout page", "content": "Basket total: $18.50"}
    with answering(standin, "PictureSeen", lambda call: refusal or reply_with(call, **seen)):
        out = talk.say(REQUEST, files=["IMG_01.jpg"], **OFFLINE)
    _text, image = standin.named("PictureSeen")[0].body["messages"][-1]["content"]
    assert image["image_url"]["url"].startswith("data:image/jpeg;base64,")
    (shape,) = pictures_in(out["path"])
    alt = "IMG 01" if refusal else "The checkout page"
    assert shape.element.xpath(".//p:cNvPr/@descr") == [alt]
    assert f"P1: {alt}" in standin.named("ChapterOutline")[0].asked
    assert any(f"Its picture shows: {alt}" in call.asked for call in standin.named("Slide"))
    assert ("$18.50" in standin.named("Storyline")[0].asked) == (refusal is None)


def test_a_writers_calculation_is_evaluated_by_code_and_worked_in_the_notes(talk, standin):
    Path("memo.pdf").write_bytes(pdf("Sales were $4.2 million, after $3.5 million the year before."))
    growth = {"label": "Growth in sales", "expression": "100 * (4.2M / 3.5M - 1)", "unit": "%"}

    def calculate(call):
        return Text(
            json.dumps(usual_answer(call) | {"calculations": [growth], "title": "Sales grew [=1]", "cites": []})
        )

    with answering(standin, "Slide_closing", calculate):
        out = talk.say(REQUEST, files=["memo.pdf"], **OFFLINE)
    (closing,) = [slide for slide in opened(out["path"]).slides if slide.shapes.title.text == "Sales grew 20%"]
    assert "Growth in sales: 100 * (4.2M / 3.5M - 1) = 20%" in notes_of(closing)
    assert "memo.pdf, p. 1" in text_of(closing)
    assert any(passage.calculation for passage in research_of(talk).passages)


def test_the_covers_notes_are_checked_against_all_the_decks_evidence(talk, standin):
    pages = [f"The board reviewed tea sales and risks in the year, in part {number}. " * 25 for number in range(14)]
    Path("memo.pdf").write_bytes(pdf(*pages, "Kiosks lost $614,545.63."))
    notes = Text(json.dumps({"texts": ["Kiosks lost $615,000, and vans lost $987,000."]}))
    with answering(standin, "Texts", notes):
        out = talk.say(REQUEST.replace("6", "2"), files=["memo.pdf"], quick=True, **OFFLINE)
    assert "614,545" not in standin.named("Texts")[0].asked
    assert "Not found in the cited sources: $987,000" in notes_of(opened(out["path"]).slides[0])


def test_writing_the_covers_notes_casts_no_doubt_on_a_year_that_its_storyline_had_a_source_for(talk, standin):
    pages = [f"The board reviewed tea sales and risks in the year, in part {number}. " * 25 for number in range(14)]
    Path("memo.pdf").write_bytes(pdf(*pages, "Printed by Okonde (2011)."))
    with answering(standin, "Storyline", lambda call: reply_with(call, subtitle="A study by Okonde (2011)")):
        out = talk.say(REQUEST, files=["memo.pdf"], **OFFLINE)
    assert "A study by Okonde (2011)" in text_of(opened(out["path"]).slides[0])
