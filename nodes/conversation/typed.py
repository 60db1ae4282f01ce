"""The meaning of a turn that needs no model: a typed command, or a message that is exactly a command."""

from pptgraph import commands
from pptgraph.editing.operations.whole_deck import RestoreVersion
from pptgraph.i18n import Phrase
from pptgraph.messages import intents
from pptgraph.messages.exact import ExactCommand, Keyword, exact_command
from pptgraph.messages.intents import Intent, MessageReading
from pptgraph.nodes.conversation.turn import Turn
from pptgraph.runtime.conversation import reply_language, situation_of
from pptgraph.runtime.state import State, brief_of, pending_edit

GREETING = Phrase("I am dodo. Tell me in one sentence what deck you need, and I will research, write and lay it out.")


def meaning_without_model(turn: Turn, state: State) -> MessageReading | None:
    """None if the turn holds words that the model has to read."""
    language = reply_language(state)
    meaning: Intent | None
    if not isinstance(turn.command, commands.Make | commands.Say):
        meaning = _of_typed_command(turn, state)
    elif exact := exact_command(turn.text):
        meaning = _of_exact_command(exact, turn, state, language)
    elif _repeats_unfinished_request(turn, state):
        meaning = intents.Resume()
    else:
        meaning = None
    return MessageReading(language=language, meaning=meaning) if meaning else None


def _of_typed_command(turn: Turn, state: State) -> Intent:
    match turn.command:
        case commands.Answer():
            return intents.Answer(leaves_the_rest=True)
        case commands.Approve():
            return intents.Approve()
        case commands.Redo():
            return intents.Redo()
        case commands.Edit(operations=operations):
            return intents.Modify(operations=operations)
        case commands.Refresh():
            return intents.Refresh()
        case commands.Import():
            return intents.Import()
        case commands.Restore(version=version):
            return _going_back(version, turn, state)
        case commands.Cancel():
            return intents.Cancel()
    return intents.Resume()


def _of_exact_command(exact: ExactCommand, turn: Turn, state: State, language: str) -> Intent | None:
    situation = situation_of(state)
    is_waiting = bool(state.get("question"))
    match exact.keyword:
        case Keyword.CANCEL:
            return intents.Cancel()
        case Keyword.UNDO | Keyword.RESTORE:
            return _going_back(exact.number, turn, state)
        case Keyword.THANKS:
            return intents.Chat(reply=Phrase("You are welcome.").in_language(language))
        case Keyword.RETRY:
            return intents.Redo() if is_waiting and situation == "review" else intents.Resume()

    # The others say yes to whatever comes next.
    if is_waiting and situation == "question":
        return intents.Answer(leaves_the_rest=True)
    if is_waiting and situation == "review":
        return intents.Approve()
    if exact.keyword is Keyword.CONTINUE:
        return intents.Resume()
    if is_waiting:  # It answers a question about a change, and only the model knows what that offered.
        return None
    if situation == "none":
        return intents.Chat(reply=GREETING.in_language(language))
    return intents.Resume()


def _going_back(version: int | None, turn: Turn, state: State) -> Intent:
    """With work unfinished, the thing to undo is that work. At a review it is the outline, which REVIEW answers."""
    situation = situation_of(state)
    has_unfinished_work = situation not in ("finished", "review") or turn.supersedes_earlier
    if version is None and has_unfinished_work:
        return intents.Cancel()
    return intents.Modify(operations=[RestoreVersion(version=version or 0)])


def _repeats_unfinished_request(turn: Turn, state: State) -> bool:
    """The same message again asks for its work to be finished, and not to be done twice."""
    if situation_of(state) != "unfinished" or isinstance(turn.command, commands.Make):
        return False
    edit = pending_edit(state)
    return turn.text == (edit.text if edit else brief_of(state).user_messages[0])
