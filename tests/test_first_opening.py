"""The sample deck of docs/first-opening.md has what that checklist asks its reader to try."""

import re

import pptgraph
from pptgraph.blocks.catalogue import CHOICES
from pptgraph.outline.files import read_deck
from tests.decks import assert_whole, contents, titles
from tests.samples import ROOT

SOURCE = ROOT / "examples" / "first-opening.json"
CHECKLIST = ROOT / "docs" / "first-opening.md"


def test_the_sample_is_its_source_rendered_and_has_the_checklists_slides(tmp_path):
    rendering = pptgraph.render(SOURCE, tmp_path / "sample.pptx")
    assert rendering.warnings == []

    rows = re.findall(r"(?m)^\| (\d+) \| (.+?) \|", CHECKLIST.read_text(encoding="utf-8"))
    assert [(int(number), title) for number, title in rows] == list(enumerate(titles(rendering.path), start=1))
    assert_whole(rendering.path, len(rows))

    sample = contents(SOURCE.with_suffix(".pptx"))
    assert [slide.notes for slide in sample] == [slide.notes for slide in contents(rendering.path)]
    assert titles(SOURCE.with_suffix(".pptx")) == titles(rendering.path)


def test_the_sample_has_every_form_of_chart():
    deck, _ = read_deck(SOURCE)
    blocks = [block for slide in deck.slides if slide.kind == "blocks" for block in slide.blocks]
    shown = {block.chart for block in blocks if block.kind in ("chart", "scatter")}
    assert shown == {name for name, choice in CHOICES.items() if choice.kind in ("chart", "scatter")}
