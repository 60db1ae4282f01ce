"""SCHEMA: the storyline, as chapters that each have a point and a share of the slides."""

from dataclasses import replace

from pptgraph.deck.slides import Agenda
from pptgraph.evidence.checking.figure_check import FigureCheck
from pptgraph.i18n import Phrase
from pptgraph.nodes.tasks.chapter import begin_chapters
from pptgraph.parts import Item
from pptgraph.planning.budget import SlideBudget
from pptgraph.planning.replies import needed_for_outlines, storyline_reply
from pptgraph.planning.storyline import StoredStoryline, Storyline
from pptgraph.replies.schema import Watch
from pptgraph.richtext import escape
from pptgraph.runtime.node import StateNode
from pptgraph.runtime.state import Json, State, brief_of
from pptgraph.runtime.step import Step

_PASSAGES_WHEN_QUICK = 16
_TOKENS_OF_A_SHORT_PASSAGE = 60
_STILL_TO_COME = "…"


def schema(state: State, step: Step) -> State:
    """Write the storyline. Its words go onto the cover, agenda and sections, so its figures are checked too."""
    brief = brief_of(state)
    research = step.research(state["research"])
    budget = SlideBudget.for_brief(brief, len(research.sources))
    most_passages = step.prompt_tokens // _TOKENS_OF_A_SHORT_PASSAGE if brief.is_thorough else _PASSAGES_WHEN_QUICK
    passages = research.overview(brief.queries or [brief.topic], most_passages)
    reply = storyline_reply(budget, brief.language, has_asks=bool(brief.asks), is_quick=brief.options.quick)
    check = FigureCheck(passages, brief.user_text, brief.year)
    next_field = list(reply.schema["properties"])[len(needed_for_outlines(brief.options.quick))]

    def as_stored(storyline: Storyline) -> StoredStoryline:
        storyline = storyline.copy_with(title=escape(brief.outline.title) or storyline.title)
        return StoredStoryline(**dict(storyline), passages=[passage.id for passage in passages])

    def begin_outlines(so_far: Json) -> None:
        """Not if the model keeps to an order of its own, or the chapters have figures to be repaired."""
        if "chapters" not in so_far or "conclusion" in so_far:
            return
        begun = reply.read(so_far | dict.fromkeys([next_field, "subtitle", "conclusion"], _STILL_TO_COME))
        if not (research.sources and check.unsupported_claims(_as_a_slide(begun))):
            begin_chapters(state, step, as_stored(begun))

    watch = Watch((next_field,), begin_outlines)
    prompt_values = {
        "passages": passages,
        "as_findings": True,
        "maps": research.maps if brief.is_thorough else [],
        "brief": brief,
        "slides": budget.content_slides(budget.chapter_range.fewest),
        "ends_on_a_chapter": budget.ends_on_a_chapter,
        "groups": budget.user_groups,
        "rejected_titles": state.get("rejected_titles", []),
    }
    storyline = step.ask("storyline", replace(reply, watch=watch), "", **prompt_values)

    unsupported = check.unsupported_claims(_as_a_slide(storyline))
    if research.sources and unsupported:
        first_reply = storyline.model_dump_json()
        repaired = step.ask_to_repair(
            "storyline", reply, "", first_reply, check.objections(unsupported), **prompt_values
        )
        storyline = repaired or storyline

    return {"storyline": as_stored(storyline).model_dump()}


SCHEMA = StateNode("SCHEMA", Phrase("Shaping the storyline"), schema)


def _as_a_slide(storyline: Storyline) -> Agenda:
    """All of the storyline that will be shown, in a form that the figure check takes."""
    items = [Item(heading=chapter.title, text=chapter.point) for chapter in storyline.chapters]
    return Agenda(title=storyline.title, subtitle=storyline.subtitle, items=items)
