"""One command on its way into a thread's inbox."""

from pptgraph.commands import Cancel, Edit, Import, Make, MessageCommand, Refresh, Restore, Say, WithFiles
from pptgraph.deck.model import Deck
from pptgraph.editing.editor import Editor
from pptgraph.editing.operations import DIRECT_OPERATIONS
from pptgraph.errors import InputError, UnclearChange
from pptgraph.evidence.document import Document
from pptgraph.i18n import SOURCE_LANGUAGE, Phrase
from pptgraph.i18n.slide_labels import labels_for
from pptgraph.parts import Picture
from pptgraph.planning.options import Options
from pptgraph.planning.plan import plan_of
from pptgraph.runs.admission import NoMessage, admit
from pptgraph.runs.agent import Agent
from pptgraph.runs.inbox import InboxEntry
from pptgraph.runs.owners import Owner
from pptgraph.runs.view import ThreadView
from pptgraph.runtime.intake import Intake
from pptgraph.runtime.services import Services
from pptgraph.storage.threads import Claim, CommandKey, Transition
from pptgraph.text import guess_language

# An edit that does need a writer fails when it comes to that.
_NEED_NO_MODEL = (Import, Edit, Restore, Cancel)


class Submission:
    """Making one checks the command's words and reads its files, before the thread is locked or even exists.

    It raises InputError for a bad message or file, and for a new thread when no model is configured.
    """

    def __init__(
        self,
        command: MessageCommand,
        key: CommandKey | None,
        services: Services,
        owner: Owner,
        is_new_thread: bool,
        language: str = SOURCE_LANGUAGE,
    ) -> None:
        """`language` is that of the files' warnings, for a command that has no words."""
        self._command = command
        self._key = key
        self._settings = services.settings
        self._intake: Intake | None = None
        if isinstance(command, Make | Say):
            text = self._settings.storable_message(command.text)
            self._command = command.copy_with(text=text)
            if is_new_thread:
                self._settings.require_model()
            self._intake = Intake(
                command.options, services, owner.name, guess_language(text), command.uploads, template=command.template
            )
        elif isinstance(command, Import):
            self._intake = Intake(command.options, services, owner.name, language, command.uploads, is_import=True)
        elif isinstance(command, Edit) and (command.uploads or command.options != Options()):
            self._intake = Intake(command.options, services, owner.name, language, command.uploads)
        elif isinstance(command, Refresh):
            if not (command.options.files or command.uploads):
                raise InputError(Phrase("A refresh needs the new file."))
            self._intake = Intake(command.options, services, owner.name, language, command.uploads)

    def accept(self, claim: Claim, agent: Agent, transition: Transition) -> bool:
        """Store the command and mark the thread for a runner, at once. False if there is nothing to run."""
        command = self._command
        if self._intake and isinstance(command, WithFiles):
            command = command.copy_with(options=self._intake.store(agent.store.blobs(claim.thread.id)))
        view = agent.view(claim.thread, is_active=False)
        admitted = admit(command, view)
        if admitted is NoMessage.NOTHING_TO_DO:
            agent.rest(claim)
            return False
        if isinstance(admitted, Edit) and view.situation == "finished":
            _try_direct_edit(admitted, view, agent.services)
        inbox = None
        if not isinstance(admitted, NoMessage):
            if claim.thread.phase == "queued":  # It is as busy as one that is running.
                return False
            entries = [*view.undelivered, InboxEntry.for_command(admitted, view.language)]
            inbox = [entry.to_json() for entry in entries]
        if not isinstance(admitted, _NEED_NO_MODEL) and not view.is_importing:
            self._settings.require_model()
        return agent.store.threads.accept(claim, transition, inbox, self._key)


def _try_direct_edit(edit: Edit, view: ThreadView, services: Services) -> None:
    """Raises InputError for an edit by hand that cannot be made, so that the thread is not left at a question."""
    if edit.version is None and not any(operation.op in DIRECT_OPERATIONS for operation in edit.operations):
        return
    deck = services.load(view.thread.id, Deck, view.versions[-1]["deck"])
    editor = Editor(plan_of(deck.slides), labels_for(deck.language), "new")
    documents = [services.load(view.thread.id, Document, file.key) for file in edit.options.attachments]
    editor.attached_pictures = [
        Picture(file=picture.file) for document in documents for picture in document.pictures if picture.loose
    ]
    try:
        for operation in edit.operations:
            operation.apply(editor)
        editor.result()
    except UnclearChange as unclear:
        raise InputError(Phrase("{problem}", problem=unclear)) from None
