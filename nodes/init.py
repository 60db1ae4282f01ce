"""INIT: work out what the latest message means, and send the thread where that leads."""

from pptgraph import commands
from pptgraph.editing.operations.whole_deck import RestoreVersion
from pptgraph.editing.pending import PendingEdit
from pptgraph.editing.review import apply_rows
from pptgraph.errors import InputError, RequestRefused
from pptgraph.events import QuestionEvent
from pptgraph.i18n import Phrase
from pptgraph.i18n.slide_labels import labels_for
from pptgraph.messages import intents
from pptgraph.messages.intents import INTENTS_BY_SITUATION, Intent, MessageReading
from pptgraph.nodes.conversation import unfinished
from pptgraph.nodes.conversation.changes import WHAT_TO_CHANGE
from pptgraph.nodes.conversation.handover import ReadMessage
from pptgraph.nodes.conversation.importing import begin_import
from pptgraph.nodes.conversation.looks import names_of_look_files
from pptgraph.nodes.conversation.new_deck import begin_deck, searching_early
from pptgraph.nodes.conversation.questions import answer_question
from pptgraph.nodes.conversation.reading import read_message
from pptgraph.nodes.conversation.turn import Turn, current_turn
from pptgraph.nodes.conversation.typed import GREETING, meaning_without_model
from pptgraph.planning.options import Options, parse_options
from pptgraph.runtime.conversation import reply_language, situation_of
from pptgraph.runtime.intake import Intake
from pptgraph.runtime.node import StateNode
from pptgraph.runtime.state import FORMAT, State, brief_of, pending_edit, plan_as_json, plan_in
from pptgraph.runtime.step import Step
from pptgraph.text import join_nonempty


def init(state: State, step: Step) -> State:
    """Read the latest message, and act on it. It stays unread if the model cannot be asked, so a retry reads it."""
    acted_on: State = {"format": FORMAT, "read": len(state["messages"]), "options": {}, "failure": None}
    language = reply_language(state)
    try:
        turn = current_turn(state)
        options = Intake(parse_options(state.get("options") or {}), step.services, step.owner, language).store(
            step.blobs
        )
        step = step.billed_to(turn.message_id)
        picked = _take_picks(state, turn)
        state = state | picked
        reading = meaning_without_model(turn, state) or _ask_the_model(state, step, turn, options)
        language = reading.language
        return acted_on | picked | _act(state, step, turn, options, reading)
    except InputError as error:
        return acted_on | {"failure": step.failure_for(INIT.name, error, language)}


INIT = StateNode("INIT", Phrase("Reading your request"), init, asks=True)


def _take_picks(state: State, turn: Turn) -> State:
    """Apply what the user picked or edited on the screen, before any words that came with it are read."""
    situation = situation_of(state)
    match turn.command:
        case commands.Say(choices=choices) | commands.Answer(choices=choices) if choices and situation == "question":
            return {"brief": brief_of(state).with_choices(choices).model_dump()}
        case commands.Say(outline=rows) | commands.Approve(outline=rows) if rows and situation == "review":
            brief = brief_of(state)
            old_titles = {planned.title for planned in plan_in(state)}
            plan = apply_rows(plan_in(state), rows, labels_for(brief.language))
            typed_titles = [planned.title for planned in plan if planned.title not in old_titles]
            brief = brief.copy_with(edit_texts=[*brief.edit_texts, *typed_titles])
            return {"brief": brief.model_dump(), "plan": plan_as_json(plan)}
    return {}


def _ask_the_model(state: State, step: Step, turn: Turn, options: Options) -> MessageReading:
    situation = situation_of(state)
    allowed = INTENTS_BY_SITUATION[situation]
    if situation == "finished" and (options.attachments or _is_asking_about_a_refresh(state)):
        allowed = (*allowed, intents.Refresh)
    if situation == "finished" and (options.attachments or brief_of(state).options.attachments):
        allowed = (*allowed, intents.Check)
    if options.presentations:
        allowed = (*allowed, intents.Import)
    if options.new or isinstance(turn.command, commands.Make):
        allowed = (intents.Create, intents.Chat) if situation == "none" else (intents.Create,)
    slide_in_view = turn.command.slide if isinstance(turn.command, commands.Say) else None
    if intents.Modify in allowed and step.has_small_prompts:
        allowed = tuple(intents.StartAnother if intent is intents.Create else intent for intent in allowed)
    watch = searching_early(state, step, turn, options) if intents.Create in allowed else None
    reading = read_message(state, step, turn.text, allowed, options, slide_in_view, watch=watch)
    if isinstance(reading.meaning, intents.StartAnother):
        return read_message(state, step, turn.text, [intents.Create], options)
    return reading


def _is_asking_about_a_refresh(state: State) -> bool:
    edit = pending_edit(state)
    return bool(state.get("question")) and edit is not None and edit.kind == "refresh"


def _act(state: State, step: Step, turn: Turn, options: Options, reading: MessageReading) -> State:
    meaning = reading.meaning
    if isinstance(meaning, intents.Create):
        return begin_deck(state, step, turn, options, meaning.request, reading.language)
    if isinstance(meaning, intents.Import):
        return begin_import(state, turn, options, meaning, reading.language)
    situation = situation_of(state)
    if situation == "none":
        return _without_a_deck(step, options, reading)
    if situation == "finished":
        return _on_finished_deck(state, step, turn, options, reading)
    if isinstance(meaning, intents.Cancel):
        return unfinished.cancel(state, step, reply_language(state))
    if _restores_a_version(meaning) and state.get("versions"):
        finished = unfinished.return_to_latest_version(state, step)
        return finished | _on_finished_deck(state | finished, step, turn, options, reading) | {"stage": "EDIT"}

    update = unfinished.take_material(state, step, options, names_of_look_files(meaning))
    update["later_message_ids"] = [*state.get("later_message_ids", []), turn.message_id]
    return update | _on_unfinished_work(state | update, step, turn, meaning, options)


def _restores_a_version(meaning: Intent) -> bool:
    match meaning:
        case intents.Modify(operations=[RestoreVersion(version=number)]):
            return number > 0
    return False


def _without_a_deck(step: Step, options: Options, reading: MessageReading) -> State:
    match reading.meaning:
        case intents.Chat(reply=reply):
            text = reply or GREETING.in_language(reading.language)
        case intents.ChangeWithoutDeck() | intents.Modify():
            raise RequestRefused(
                Phrase(
                    "There is no thread {thread_id} with a deck to change. Check its id, or ask for a new deck.",
                    thread_id=step.thread_id,
                )
            )
        case _:
            text = Phrase("There is nothing to continue yet. Tell me what deck you need.").in_language(reading.language)
    # Files that came with a greeting wait for the request.
    return step.say(text) | {"status": "waiting", "path": None, "options": options.to_json()}


def _on_unfinished_work(state: State, step: Step, turn: Turn, meaning: Intent, options: Options) -> State:
    situation = situation_of(state)
    brings_a_look = bool(options.template or options.brand)
    handed_over: State = {
        "answer": ReadMessage(text=_user_text(turn), meaning=meaning, brings_a_look=brings_a_look).model_dump(),
        "status": "running",
        "stage": state["stage"],
    }
    if situation == "review" or (situation == "question" and isinstance(meaning, intents.Answer)):
        return handed_over
    reply = meaning.reply if isinstance(meaning, intents.Chat) else ""
    if question := state.get("question"):
        # The question still stands. Its last line is what the user has to answer.
        asked_again = step.put_question(question | {"message": join_nonempty(reply, question["message"], by="\n")})
        asked_again["question"] = question
        return asked_again
    if isinstance(meaning, intents.Modify):  # Going on would pay for work that was not asked for, and lose the change.
        reply = _why_nothing_can_be_changed(state).in_language(reply_language(state))
    if reply:
        return step.say(reply) | {"status": "failed" if state.get("status") == "failed" else "stopped"}
    return unfinished.resume(
        state, step, meaning if isinstance(meaning, intents.Resume) else intents.Resume(), turn.text
    )


def _why_nothing_can_be_changed(state: State) -> Phrase:
    if state.get("versions"):
        return Phrase('Some work is unfinished. Say "continue" or "cancel" first.')
    return Phrase('There is no finished version yet. Say "continue" to finish the deck.')


def _on_finished_deck(state: State, step: Step, turn: Turn, options: Options, reading: MessageReading) -> State:
    language = reading.language
    # A change that was asked about, or files that came with a question, wait for the next message.
    asked_about = pending_edit(state) if state.get("question") else None
    is_refresh = isinstance(reading.meaning, intents.Refresh)
    brings_other_files = bool(options.attachments)
    if isinstance(turn.command, commands.Edit):
        asked_about = None
    if asked_about and asked_about.kind == "refresh" and (brings_other_files or not is_refresh):
        asked_about = None  # Its files would otherwise be used beside those that they were to replace.
    edit = PendingEdit(
        id=turn.message_id,
        text=_user_text(turn),
        earlier_text=join_nonempty(asked_about.earlier_text, asked_about.text) if asked_about else "",
        options=asked_about.options.with_material_of(options) if asked_about else options,
        language=language,
    )
    resting = unfinished.AT_FINISHED_DECK | {"options": edit.options.to_json()}
    match reading.meaning:
        case intents.Modify(operations=operations, left_out=left_out):
            is_direct = isinstance(turn.command, commands.Edit)
            edit = edit.copy_with(operations=operations, left_out=left_out, is_direct=is_direct)
            return _begun(edit, "EDIT")
        case intents.Refresh(then=further_change):
            return _begun(edit.copy_with(kind="refresh"), "REFRESH") | {"postponed": further_change}
        case intents.Check():
            return _begun(edit.copy_with(kind="check"), "AUDIT")
        case intents.Unclear(question=text):
            message = text or WHAT_TO_CHANGE.in_language(language)
            asking = step.put_question(QuestionEvent(type="question", message=message, suggestions={}))
            return {**asking, "edit": edit.model_dump()}
        case intents.Question() as question:
            return answer_question(state, step, question, turn.text, edit.options) | resting
        case intents.Chat(reply=reply) if reply:
            return step.say(reply) | resting
        case intents.Cancel() if state.get("edit") or turn.supersedes_earlier:
            return unfinished.cancel(state, step, language)
    return step.say(Phrase("This deck is finished. What would you like to change?").in_language(language)) | resting


def _begun(edit: PendingEdit, stage: str) -> State:
    return {"edit": edit.model_dump(), "later_message_ids": [], "question": None, "status": "running", "stage": stage}


def _user_text(turn: Turn) -> str:
    """What the user typed: their message, or the texts in the operations that they gave directly."""
    if not isinstance(turn.command, commands.Edit):
        return turn.text
    return join_nonempty(*(text for operation in turn.command.operations for text in operation.typed_texts))
