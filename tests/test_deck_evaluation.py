"""`make eval`, against the stand-in and a scripted judge."""

import json
from pathlib import Path

import pytest

from evals.decks.__main__ import main
from evals.decks.briefs import OUR_BRIEFS, load_briefs
from pptgraph.errors import InputError
from pptgraph.evidence.readers import read_document
from pptgraph.files import load_file
from tests.programs import require_program
from tests.standin.server import Refusal, Text


def write_brief(name, request):
    folder = Path("briefs", name)
    folder.mkdir(parents=True)
    (folder / "brief.yaml").write_text(json.dumps({"request": request, "items": ["It is on tea.", "<b>A map.</b>"]}))
    (folder / "sales.csv").write_text("Region,Sales\nNorth,120\nSouth,80\n")


def scripted_judge(call):
    if "coffee" in call.asked:
        return Refusal(403, "No coffee")
    if call.name == "DeckVerdict":
        items = [{"item": 1, "reason": "slide 1", "holds": True}, {"item": 2, "reason": "none", "holds": False}]
        is_first_try = "cannot be used" not in call.asked
        return Text(json.dumps({"items": items[:1] if is_first_try else items, "wrong_figures": ["121 on slide 2"]}))
    if call.name == "SlideVerdict":
        return Text(json.dumps({"fault": "cut off", "needs_fixing": '<slide number="2">' in call.asked}))
    return None


@pytest.mark.slow
def test_the_report_has_the_judges_verdicts_and_counts_a_failed_deck_against_the_score(standin, capsys):
    require_program("soffice")
    write_brief("tea", "4 slides on tea for nurses, minimal style")
    write_brief("coffee", "4 slides on coffee for nurses, minimal style")
    standin.intercept = scripted_judge

    assert main(["--briefs", "briefs", "--output", "out", "--judge", "stern"]) == 1

    scores = json.loads(Path("out/scores.json").read_text())
    assert scores["total"] == {"items": 4, "items_that_hold": 1, "wrong_figures": 1, "slides": 4, "slides_to_fix": 1}
    assert "No coffee" in scores["briefs"]["coffee"]["failure"]
    assert "Model-judged" in capsys.readouterr().out
    page = Path("out/index.html").read_text(encoding="utf-8")
    assert "&lt;b&gt;A map." in page
    assert page.count("To fix: cut off") == 1
    assert len(list(Path("out/tea").glob("*.jpg"))) == 4
    assert "North | 120" in standin.named("DeckVerdict")[0].asked
    for call in standin.named("SlideVerdict"):
        assert call.body["model"] == "stern"
        assert call.body["messages"][0]["content"][1]["type"] == "image_url"


def test_our_briefs_can_be_read():
    for brief in load_briefs(OUR_BRIEFS, []):
        assert len(brief.items) >= 5
        assert all(read_document(load_file(path)).name == path.name for path in brief.files)
    with pytest.raises(InputError, match=r"Choose from: .*pitch"):
        load_briefs(OUR_BRIEFS, ["nothing"])
