"""What a command comes to in a thread that nobody is running: a new message, going on, or nothing."""

from enum import Enum, auto

from pptgraph.commands import Answer, Approve, Edit, Make, MessageCommand, Redo, Refresh, Restore, Resume
from pptgraph.errors import StaleVersion, WrongSituation
from pptgraph.i18n import Phrase
from pptgraph.runs.view import ThreadView


class NoMessage(Enum):
    """A command that adds nothing to the conversation."""

    GO_ON = auto()
    """The run that was cut off goes on from its checkpoint."""
    NOTHING_TO_DO = auto()


def admit(command: MessageCommand, view: ThreadView) -> MessageCommand | NoMessage:
    """The command to deliver, if any. Raises InputError for one that the thread has no use for as it stands."""
    _check_is_up_to_date(command, view)
    match command:
        case Make() if view.is_current_request(command.text, command.options):
            if command.options.yes:
                return _accept_question(view)
            return _resume(view)
        case Resume():
            return _resume(view)
        case Answer() if view.situation != "question":
            raise WrongSituation(Phrase("This deck is not waiting for an answer."))
        case Approve() | Redo() if view.situation != "review":
            raise WrongSituation(Phrase("This deck is not waiting for a review."))
        case Edit() if view.situation not in ("finished", "review"):
            raise WrongSituation(Phrase("Only a finished deck, or an outline under review, can be changed."))
        case Refresh() if view.situation != "finished":
            raise WrongSituation(Phrase("Only a finished deck can be refreshed."))
        case Restore():
            view.version(command.version)  # It raises if the thread has no such version.
    return command


def _check_is_up_to_date(command: MessageCommand, view: ThreadView) -> None:
    match command:
        case Edit(version=int(seen)) | Restore(latest=int(seen)) if seen != len(view.versions):
            raise StaleVersion(
                Phrase(
                    "The deck has changed meanwhile, and is now at version {number}. Your change was not made.",
                    number=len(view.versions),
                )
            )


def _resume(view: ThreadView) -> Resume | NoMessage:
    if view.is_interrupted:
        return NoMessage.GO_ON
    if view.status in ("failed", "stopped"):
        return Resume()
    return NoMessage.NOTHING_TO_DO


def _accept_question(view: ThreadView) -> MessageCommand | NoMessage:
    """The same request with `yes` takes whatever the thread was waiting to be told."""
    if view.question and view.situation == "question":
        return Answer()
    if view.question and view.situation == "review":
        return Approve()
    return _resume(view)
