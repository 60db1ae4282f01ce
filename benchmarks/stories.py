"""The commands that are killed: what a user does with two threads, from a first message to an imported file."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from benchmarks.reading import report_pages
from benchmarks.rig import Rig
from tests.decks import ANSWER_ZH, VAGUE_ZH, opened
from tests.documents import pdf
from tests.refresh.carrying import sales

_PAGES_TO_READ = 10
_QUARTERS = (
    ("2025-Q1", {"North": 120_400, "South": 85_300, "West": 40_700}),
    ("2025-Q2", {"North": 131_900, "South": 97_600, "West": 52_200}),
    ("2025-Q3", {"North": 90_800, "South": 299_100, "West": 60_500}),
)
# With a theme of its own, a deck does not depend on the designs of the decks before it.
_THEME = ("--theme", "business")
# Done twice, it would delete and add two slides.
_CHANGE = "delete slide 2; add a slide on risks after slide 3; shorten slide 4"


class Act(NamedTuple):
    activity: str
    thread_id: str
    arguments: list[str]


def write_material() -> None:
    """Put the user's files in the working folder."""
    Path("report.pdf").write_bytes(pdf(*report_pages(_PAGES_TO_READ)))
    Path("sales.csv").write_text(sales(*_QUARTERS[:-1]))
    Path("new").mkdir()
    Path("new/sales.csv").write_text(sales(*_QUARTERS))


def story(rig: Rig, number: int) -> Iterator[Act]:
    """The same acts each time, on new threads. Each must be finished before the next is asked for."""
    web, quick, files = f"web{number}", f"quick{number}", f"files{number}"
    yield Act("making", web, ["make", VAGUE_ZH, "--thread", web, *_THEME])
    yield Act("making", web, ["say", web, ANSWER_ZH])
    yield Act("making", quick, ["make", "8 slides on tea for nurses", "--quick", "--thread", quick, *_THEME])
    material = ["--from", "report.pdf", "--from", "sales.csv", "--no-search", "--no-images"]
    yield Act("reading", files, ["make", "7 slides on sales for the board", *material, "--thread", files, *_THEME])
    yield Act("refreshing", files, ["refresh", files, "--from", "new/sales.csv"])
    yield Act("checking", files, ["say", files, "check the deck against its sources"])
    yield Act("editing", web, ["say", web, _CHANGE])
    yield Act("importing", web, ["import", _changed_by_hand(rig, web), "--thread", web])


def _changed_by_hand(rig: Rig, thread_id: str) -> str:
    """The name of a copy of the thread's deck that has another title."""
    presentation = opened(rig.runs.result(rig.view(thread_id))["path"])
    presentation.slides[0].shapes.title.text = "A title typed by hand"
    presentation.save("changed.pptx")
    return "changed.pptx"
