"""The task of RECHECK: the model says which of a few updated slides no longer hold."""

from itertools import zip_longest
from typing import Any

from pptgraph.deck.conversion import blocks_of
from pptgraph.deck.slide_text import content_of
from pptgraph.evidence.refreshing.rewriter import OpenFigure
from pptgraph.evidence.refreshing.updating import SlideUpdate
from pptgraph.evidence.refreshing.verdicts import recheck_reply
from pptgraph.models import FrozenModel, StoredModel
from pptgraph.planning.brief import Brief
from pptgraph.runtime.node import Task, TaskNode
from pptgraph.runtime.state import State
from pptgraph.runtime.step import Step
from pptgraph.text import join_nonempty

_MAX_LISTED_CHANGES = 30


class SlideUpdates(StoredModel):
    by_number: dict[int, SlideUpdate]
    """Each slide that the new files bear on, by its number in the plan."""
    flags: dict[int, list[str]] = {}
    """By a slide's number, what code cannot change: an imported slide's old figures, or a replaced file's picture."""
    coverage: list[str] = []
    """What periods the tables covered, and cover now."""

    @property
    def news(self) -> list[str]:
        """The turns in all of the deck's series."""
        return list(dict.fromkeys(turn for update in self.by_number.values() for turn in update.turns))


class RecheckJob(FrozenModel):
    brief: Brief
    updates: str
    """The key of the stored SlideUpdates."""
    numbers: list[int]


def recheck_slides(task: Task[RecheckJob], step: Step) -> State:
    job = task.job
    stored = step.load(SlideUpdates, job.updates)
    updates = {number: stored.by_number[number] for number in job.numbers}
    in_turns = zip_longest(*([*update.passages, *update.behind_notes] for update in updates.values()))
    passages = {passage.id: passage for turn in in_turns for passage in turn if passage}
    recheck = step.ask(
        "recheck",
        recheck_reply({number: len(update.texts) for number, update in updates.items()}),
        task.key,
        passages=list(passages.values()),
        brief=job.brief,
        coverage=stored.coverage,
        news=stored.news,
        slides=[_as_shown(number, update) for number, update in updates.items()],
    )
    return {"verdicts": {task.key: recheck.model_dump()}}


RECHECK_TASK = TaskNode("recheck", RecheckJob, (recheck_slides,))


def _as_shown(number: int, update: SlideUpdate) -> dict[str, Any]:
    numbers = {text.path: index for index, text in enumerate(update.texts, 1)}
    blocks = blocks_of(update.slide)
    changes = [change for change in update.changes if change.old and change.new][:_MAX_LISTED_CHANGES]
    return {
        "number": number,
        "kind": update.slide.main_kind,
        "texts": [text.text for text in update.texts],
        "data": [
            content_of(block) for index, block in enumerate(blocks) if index in update.refilled or block.data_values()
        ],
        "changes": [join_nonempty(f"{one.old} → {one.new}", one.label and f"({one.label})") for one in changes],
        "shifts": update.shifts,
        "open_figures": [_remark(one, numbers.get(one.path)) for one in update.open_figures if one.kind != "guess"],
        "guesses": [_remark(one, numbers.get(one.path)) for one in update.guesses],
    }


def _remark(figure: OpenFigure, text_number: int | None) -> str:
    place = f"In text {text_number}" if text_number else "In the data"
    remarks = {
        "lost": "is old, and the new sources lack it",
        "turned": f"is old, and is now {figure.now}",
        "typed": f"is the user's own, and is now {figure.now}",
        "guess": f"may instead be {figure.now}",
    }
    return join_nonempty(f"{place}, {figure.shown}", figure.label and f"({figure.label})", remarks[figure.kind])
