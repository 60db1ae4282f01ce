"""REVIEW: show the outline before the costly stage, and wait until the user approves it."""

from langchain_core.messages import AIMessage

from pptgraph.deck.kind_names import KIND_NAMES
from pptgraph.editing.editor import Editor
from pptgraph.editing.review import REMARK_FIELD, REVIEW_ID_PREFIX, outline_rows
from pptgraph.errors import UnclearChange
from pptgraph.events import QuestionEvent
from pptgraph.i18n import Phrase
from pptgraph.i18n.slide_labels import labels_for
from pptgraph.messages import intents
from pptgraph.nodes.conversation.changes import (
    WHAT_TO_CHANGE,
    apply_operations,
    finish_change,
    left_out_warnings,
    question_for_no_operation,
    reword_frames,
)
from pptgraph.nodes.conversation.handover import answer_in
from pptgraph.nodes.conversation.looks import is_among, names_of_look_files
from pptgraph.planning.brief import Brief
from pptgraph.planning.options import Options
from pptgraph.planning.plan import PlannedSlide
from pptgraph.richtext import plain
from pptgraph.runtime.node import StateNode
from pptgraph.runtime.state import CLEAR, State, brief_of, plan_as_json, plan_in
from pptgraph.runtime.step import Step
from pptgraph.text import join_nonempty

_ANSWERED: State = {"question": None, "answer": None}


def is_wanted(state: State) -> bool:
    return brief_of(state).options.review


def review(state: State, step: Step) -> State:
    """Approval goes on, and a redo goes back to the storyline. After anything else the outline is shown again."""
    brief = brief_of(state)
    plan = plan_in(state)
    answer = answer_in(state)
    if answer is None:
        return _show(step, brief, plan)
    match answer.meaning:
        case intents.Approve():
            return _approve(state, step, brief, plan)
        case intents.Redo(instruction=instruction):
            return _start_again(state, brief, plan, instruction)
        case intents.Modify() as change:
            try:
                return _change_and_show(state, step, change, answer.text, answer.brings_a_look)
            except UnclearChange as unclear:
                return _show(step, brief, plan, unclear.in_language(brief.reply_language))
        case intents.Unclear(question=question):
            return _show(step, brief, plan, question or WHAT_TO_CHANGE.in_language(brief.reply_language))
        case intents.Chat(reply=reply):
            return _show(step, brief, plan, reply)
    return _show(step, brief, plan)


REVIEW = StateNode(
    "REVIEW", Phrase("Reviewing the outline"), review, jumps_to=("SCHEMA",), asks=True, is_announced=False
)


def _approve(state: State, step: Step, brief: Brief, plan: list[PlannedSlide]) -> State:
    update = _ANSWERED | {"plan": plan_as_json([planned.copy_with(title_fixed=True) for planned in plan])}
    if any(planned.kind == "sources" for planned in plan) and not step.research(state["research"]).sources:
        warning = Phrase("The list of sources is left out, since the deck has no file or web page to list.")
        return update | step.warn(state, [warning.in_language(brief.reply_language)])
    return update


def _start_again(state: State, brief: Brief, plan: list[PlannedSlide], instruction: str) -> State:
    """The research is kept. Counting the redo makes the calls miss the replies that gave this outline."""
    if instruction:
        brief = brief.copy_with(instructions=[*brief.instructions, instruction])
    return _ANSWERED | {
        "brief": brief.model_dump(),
        "outlines": CLEAR,
        "rejected_titles": [planned.title for planned in plan if planned.slide is None and not planned.title_fixed],
        "redos": state.get("redos", 0) + 1,
        "stage": "SCHEMA",
    }


def _change_and_show(state: State, step: Step, change: intents.Modify, text: str, brings_a_look: bool) -> State:
    """Raises UnclearChange if any part of the change cannot be made."""
    old_brief = brief_of(state)
    if not change.operations and not brings_a_look:
        raise UnclearChange(question_for_no_operation(change.left_out))
    editor = Editor(plan_in(state), labels_for(old_brief.language), REVIEW_ID_PREFIX)
    apply_operations(editor, change.operations)
    if editor.version_to_restore is not None:
        raise UnclearChange(Phrase("An outline has no undo: tell me what to change back."))
    call_key = f"review {len(state['messages'])}"
    look_files = names_of_look_files(change)
    attached = Options(files=[file for file in old_brief.options.attachments if is_among(file.name, look_files)])
    brief, plan, warnings = finish_change(editor, old_brief, step, attached, call_key)
    plan = reword_frames(plan, brief, step, call_key, translate=editor.new_language is not None)

    brief = brief.copy_with(edit_texts=[*brief.edit_texts, text])
    remarks = [warning.in_language(brief.reply_language) for warning in warnings + left_out_warnings(change.left_out)]
    return _show(step, brief, plan, join_nonempty(*remarks, by="\n"))


def _show(step: Step, brief: Brief, plan: list[PlannedSlide], remark: str = "") -> State:
    language = brief.reply_language
    lines = [remark, Phrase("Here is the outline:").in_language(language)]
    for number, planned in enumerate(plan, 1):
        names = [KIND_NAMES[name].in_language(language) for name in planned.forms or [planned.kind]]
        lines.append(f"{number}. {plain(planned.title)} ({' + '.join(names)})")
    lines.append(Phrase('Say "ok" to write it, or tell me what to change.').in_language(language))
    message = join_nonempty(*lines, by="\n")
    question = QuestionEvent(type="question", message=message, suggestions={}, outline=outline_rows(plan))
    return {
        **step.put_question(question),
        "messages": [AIMessage(message, additional_kwargs={REMARK_FIELD: remark})],
        "brief": brief.model_dump(),
        "plan": plan_as_json(plan),
        "answer": None,
    }
