"""The scores, as a line of text, as `scores.json`, and with the pictures as `index.html`."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from evals.decks.briefs import Brief
from evals.decks.judging import ItemVerdict, SlideVerdict
from evals.decks.making import ShownSlide

_PAGES = Environment(loader=PackageLoader("evals.decks", "."), undefined=StrictUndefined, autoescape=True)


@dataclass(frozen=True)
class Outcome:
    """What came of one brief. If it has a `failure`, none of its items holds."""

    brief: Brief
    slides: list[tuple[ShownSlide, SlideVerdict]] = field(default_factory=list)
    items: list[ItemVerdict] = field(default_factory=list)
    wrong_figures: list[str] = field(default_factory=list)
    failure: str = ""


@dataclass(frozen=True)
class Score:
    items: int
    items_that_hold: int
    wrong_figures: int
    slides: int
    slides_to_fix: int

    def __str__(self) -> str:
        return (
            f"items that hold: {self.items_that_hold} of {self.items}; wrong figures: {self.wrong_figures}; "
            f"slides to fix: {self.slides_to_fix} of {self.slides}"
        )


def score_of(outcomes: Sequence[Outcome]) -> Score:
    slide_verdicts = [verdict for outcome in outcomes for _slide, verdict in outcome.slides]
    return Score(
        items=sum(len(outcome.brief.items) for outcome in outcomes),
        items_that_hold=len([item for outcome in outcomes for item in outcome.items if item.holds]),
        wrong_figures=sum(len(outcome.wrong_figures) for outcome in outcomes),
        slides=len(slide_verdicts),
        slides_to_fix=len([verdict for verdict in slide_verdicts if verdict.needs_fixing]),
    )


def write_report(outcomes: Sequence[Outcome], maker: str, judge: str, folder: Path) -> Path:
    """Returns the path of the page."""
    folder.mkdir(parents=True, exist_ok=True)
    scores = {
        "made_by_model": maker,
        "judged_by_model": judge,
        "total": asdict(score_of(outcomes)),
        "briefs": {one.brief.name: asdict(score_of([one])) | {"failure": one.failure} for one in outcomes},
    }
    (folder / "scores.json").write_text(json.dumps(scores, indent=1, ensure_ascii=False), encoding="utf-8")
    page = _PAGES.get_template("report.html").render(outcomes=outcomes, maker=maker, judge=judge, score_of=score_of)
    page_path = folder / "index.html"
    page_path.write_text(page, encoding="utf-8")
    return page_path
