"""What the user is told of the check: where each thing that they asked for is, and what is still in doubt."""

from pptgraph.deck.model import Deck
from pptgraph.i18n import Phrase
from pptgraph.nodes.tasks.judging import AskAccount
from pptgraph.nodes.tasks.slide import SLIDE_TASK
from pptgraph.nodes.tasks.slide_job import SlideEvidence
from pptgraph.nodes.verdicts import Doubt, doubts_on, latest_review, verdicts_on
from pptgraph.planning.plan import PlannedSlide
from pptgraph.runtime.state import State, brief_of, current_slides, plan_in
from pptgraph.runtime.step import Step


def asks_met(state: State, deck: Deck) -> list[Phrase]:
    """A line for each of the user's asks that has slides."""
    return [
        Phrase("• {ask}: slide {numbers}", ask=ask, numbers=", ".join(map(str, numbers)))
        for ask, account in _accounts(state).items()
        if (numbers := _numbers_in_deck(account.slides, state, deck))
    ]


def check_warnings(state: State, step: Step, deck: Deck) -> list[Phrase]:
    """Each ask that is not met, each fault that correcting did not mend, and each unverified figure."""
    warnings = []
    for ask, account in _accounts(state).items():
        if account.missing:
            warnings.append(Phrase('"{ask}" is not fully met: {reason}', ask=ask, reason=account.missing))
        elif not _numbers_in_deck(account.slides, state, deck):
            warnings.append(Phrase('The check found no slide for "{ask}".', ask=ask))
    review = latest_review(state)
    for fault in review.faults if review else []:
        for number in _numbers_in_deck([fault.slide], state, deck):
            warnings.append(Phrase("Slide {number}: {problem}", number=number, problem=fault.problem))
    warnings += [Phrase("Before you present: {remark}", remark=remark) for remark in (review.to_tell if review else [])]

    planned_by_id = {planned.id: planned for planned in plan_in(state)}
    for number, slide in enumerate(deck.slides, 1):
        planned = planned_by_id.get(slide.id)
        doubts = _doubts(planned, state) if planned else []
        warnings += [_doubt_warning(number, doubt) for doubt in doubts]
        told = [doubt.words for doubt in doubts]
        if figures := ", ".join(figure for figure in slide.unverified if figure not in told):
            warnings.append(
                Phrase("Slide {number}: unverified, and marked with †: {figures}", number=number, figures=figures)
            )
        if planned and state.get("edit"):
            warnings += _left_out_of_a_change(number, planned, state, step)
    return warnings


def _accounts(state: State) -> dict[str, AskAccount]:
    """By the words of each ask. A deck that had no review has none."""
    review = latest_review(state)
    if review is None:
        return {}
    by_number = {account.ask: account for account in review.asks}
    return {ask: by_number.get(number, AskAccount(ask=number)) for number, ask in enumerate(brief_of(state).asks, 1)}


def _numbers_in_deck(numbers_in_plan: list[int], state: State, deck: Deck) -> list[int]:
    ids = {planned.id for number, planned in enumerate(plan_in(state), 1) if number in numbers_in_plan}
    return [number for number, slide in enumerate(deck.slides, 1) if slide.id in ids]


def _doubts(planned: PlannedSlide, state: State) -> list[Doubt]:
    verdicts = verdicts_on(planned, state)
    return doubts_on(current_slides(state)[planned.id], verdicts) if verdicts.faults else []


def _doubt_warning(number: int, doubt: Doubt) -> Phrase:
    place = (
        Phrase("Slide {number}", number=number)
        if doubt.statement.parts
        else Phrase("The notes of slide {number}", number=number)
    )
    values = {"place": place, "words": doubt.words, "evidence": doubt.verdict.evidence}
    if doubt.verdict.verdict == "contradicted":
        return Phrase('{place}: the sources contradict "{words}". {evidence}', **values)
    return Phrase('{place}: no source gives "{words}". {evidence}', **values)


def _left_out_of_a_change(number: int, planned: PlannedSlide, state: State, step: Step) -> list[Phrase]:
    warnings = []
    task_keys = [f"{SLIDE_TASK.name} {planned.id}{suffix}" for suffix in ("", " corrected")]
    evidence = [step.load(SlideEvidence, state["found"][key]) for key in task_keys if key in state["found"]]
    if removed := ", ".join(figure for one in evidence for figure in one.removed):
        warnings.append(
            Phrase(
                "Slide {number}: no source has {figures}, so it was corrected or left out.",
                number=number,
                figures=removed,
            )
        )
    if not_done := verdicts_on(planned, state).not_done:
        warnings.append(Phrase("Not done: {part}", part=not_done))
    return warnings
