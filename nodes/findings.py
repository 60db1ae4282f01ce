"""What the model's check has found wrong with a version's slides. A finding stays until its slide changes."""

from pptgraph.deck.model import Deck
from pptgraph.deck.slide_text import visible_texts
from pptgraph.models import FrozenModel
from pptgraph.nodes.verdicts import doubts_on, latest_review, verdicts_on
from pptgraph.runtime.state import State, current_slides, plan_in
from pptgraph.runtime.step import Step


class SlideFinding(FrozenModel):
    slide_id: str
    words: str = ""
    """Those that are in doubt. It is empty for a fault of the slide as a whole."""
    problem: str


class SlideFindings(FrozenModel):
    findings: list[SlideFinding] = []


def findings_for(deck: Deck, state: State, step: Step) -> SlideFindings:
    """Those of the work that has made this deck, and those that are left from the version before."""
    findings = _left_over(deck, state, step) if state.get("edit") else []
    review = latest_review(state)
    slides = current_slides(state)
    for number, planned in enumerate(plan_in(state), 1):
        faults = [fault for fault in review.faults if fault.slide == number] if review else []
        findings += [SlideFinding(slide_id=planned.id, problem=fault.problem) for fault in faults]
        if (verdicts := verdicts_on(planned, state)).faults:
            findings += [
                SlideFinding(slide_id=planned.id, words=doubt.words, problem=doubt.verdict.evidence)
                for doubt in doubts_on(slides[planned.id], verdicts)
            ]
    return SlideFindings(findings=findings)


def _left_over(deck: Deck, state: State, step: Step) -> list[SlideFinding]:
    earlier = state["versions"][-1]
    if "findings" not in earlier:
        return []
    old_texts = {slide.id: visible_texts(slide) for slide in step.load(Deck, earlier["deck"]).slides}
    slides = {slide.id: slide for slide in deck.slides}
    still_standing = []
    for finding in step.load(SlideFindings, earlier["findings"]).findings:
        slide = slides.get(finding.slide_id)
        if slide is None or slide.id in state["written"]:
            continue
        texts = visible_texts(slide)
        has_the_words = bool(finding.words) and any(finding.words in text for text in [*texts.values(), slide.notes])
        if has_the_words or (not finding.words and texts == old_texts.get(slide.id)):
            still_standing.append(finding)
    return still_standing
