"""The one call in which the model reads a message, with the deck and the attached files before it."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from pptgraph.deck.model import Deck
from pptgraph.deck.slide_text import shown_content
from pptgraph.editing.operations import AnyOperation
from pptgraph.editing.operations.rewriting import Rewrite
from pptgraph.errors import ServiceError
from pptgraph.messages.intents import Answer, Intent, MessageReading, Modify, reading_reply
from pptgraph.planning.options import Options
from pptgraph.planning.plan import PlannedSlide, plan_of
from pptgraph.replies.schema import Watch
from pptgraph.runtime.conversation import history, situation_of
from pptgraph.runtime.state import State, brief_of, plan_in
from pptgraph.runtime.step import Step
from pptgraph.runtime.warming import warm_up_soon
from pptgraph.text import join_nonempty
from pptgraph.themes.builtin import THEMES

_GO_ON_MARKER = "【开始生成PPT】"
_ASK_MARKER = "【暂停生成PPT】"
_ASKING_WORDS = ("请问", "请提供", "请告诉", "could you", "please tell", "please provide")


def read_message(
    state: State,
    step: Step,
    text: str,
    allowed: Sequence[type[Intent]],
    options: Options,
    slide_in_view: int | None = None,
    shown_version: int | None = None,
    watch: Watch | None = None,
) -> MessageReading:
    """What the text means, as one of the allowed intents. Raises ServiceError if the model cannot say.

    The model is shown the outline under review, or else the version with this number, or else the current one.
    """
    warm_up_soon()
    situation = "finished" if shown_version else situation_of(state)
    brief = None if situation == "none" else brief_of(state)
    if brief and situation == "question":
        options = brief.options.with_material_of(options)
    shown_plan = _shown_plan(state, step, shown_version) if Modify in allowed else []
    has_imported_slides = any(planned.is_imported for planned in shown_plan)
    intent_names = [intent.model_fields["intent"].default for intent in allowed]
    try:
        reading = step.ask(
            "read_message",
            replace(reading_reply(allowed, step.has_small_prompts, has_imported_slides), watch=watch),
            has_imported_slides=has_imported_slides,
            key=intent_names[0],
            intents=intent_names,
            themes=THEMES,
            today=date.today().isoformat(),
            situation=situation,
            brief=brief,
            slides=[{"chapter": planned.chapter, "description": _describe(planned)} for planned in shown_plan],
            templates=[template.name for template in step.template_library.all()],
            brands=step.brand_library.names(),
            history=history(state),
            options=options,
            slide_in_view=slide_in_view,
            message=text,
        )
    except ServiceError as error:
        if error.cause != "reply" or Answer not in allowed:
            raise
        return _read_answer_in_prose(state, step, text)
    if isinstance(reading.meaning, Modify):
        operations = _with_user_words(_without_repeats(reading.meaning.operations), text)
        return reading.copy_with(meaning=reading.meaning.copy_with(operations=operations))
    return reading


def _shown_plan(state: State, step: Step, version_number: int | None) -> list[PlannedSlide]:
    if situation_of(state) == "review":
        return plan_in(state)
    version = state["versions"][version_number - 1] if version_number else state["versions"][-1]
    return plan_of(step.load(Deck, version["deck"]).slides)


def _describe(planned: PlannedSlide) -> str:
    slide = planned.slide
    kind = " + ".join(planned.forms) or planned.kind
    return join_nonempty(f"{kind}: {planned.title}", shown_content(slide) if slide else "", by=" // ")


def _without_repeats(operations: list[AnyOperation]) -> list[AnyOperation]:
    distinct: list[AnyOperation] = []
    for operation in operations:
        if not any(operation.repeats(earlier) for earlier in distinct):
            distinct.append(operation)
    return distinct


def _with_user_words(operations: list[AnyOperation], text: str) -> list[AnyOperation]:
    """Where a rewrite is all that a message asks for, its writer gets the user's own words too."""
    match operations:
        case [Rewrite() as rewrite]:
            addition = "" if rewrite.instruction in text else rewrite.instruction
            return [rewrite.copy_with(instruction=join_nonempty(text, addition, by=" / "))]
    return operations


def _read_answer_in_prose(state: State, step: Step, text: str) -> MessageReading:
    """For a model that cannot give the typed reply: one call that only asks whether there is enough to start."""
    brief = brief_of(state)
    prompt = step.prompt("verdict_plain", brief=brief.copy_with(user_messages=[*brief.user_messages, text]))
    verdict = step.services.chat.stream_text(step.paid_call("verdict_plain", attempts=1), prompt)
    return MessageReading(language=brief.reply_language, meaning=Answer(leaves_the_rest=not _asks_for_more(verdict)))


def _asks_for_more(verdict: str) -> bool:
    if _GO_ON_MARKER in verdict:
        return False
    return _ASK_MARKER in verdict or any(words in verdict.lower() for words in _ASKING_WORDS)
