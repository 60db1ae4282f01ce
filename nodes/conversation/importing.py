"""Beginning the import of an attached presentation."""

from datetime import date
from pathlib import PurePath

from pptgraph.editing.pending import PendingEdit
from pptgraph.errors import RequestRefused
from pptgraph.i18n import Phrase
from pptgraph.messages import intents
from pptgraph.nodes.conversation.looks import is_among
from pptgraph.nodes.conversation.new_deck import fresh_state
from pptgraph.nodes.conversation.turn import Turn
from pptgraph.planning.brief import Brief
from pptgraph.planning.options import Attachment, Options
from pptgraph.runtime.conversation import situation_of
from pptgraph.runtime.state import State


def begin_import(state: State, turn: Turn, options: Options, intent: intents.Import, language: str) -> State:
    """The update that leads to IMPORT, with the presentation as the first of the pending edit's files.

    What else the message asks for waits until the deck is there.
    """
    presentation = _presentation_named(intent.file, options)
    other_files = [file for file in options.attachments if file != presentation]
    edit = PendingEdit(
        id=turn.message_id,
        kind="import",
        text=turn.text,
        options=options.copy_with(files=[presentation, *other_files]),
        language=language,
    )
    update: State = {}
    if situation_of(state) != "finished":
        update = fresh_state(turn.message_id, brief_for_import(presentation.name, language))
    begun: State = {
        "edit": edit.model_dump(),
        "later_message_ids": [],
        "question": None,
        "postponed": turn.text if intent.has_task else "",
        "status": "running",
        "stage": "IMPORT",
    }
    return update | begun


def brief_for_import(file_name: str, language: str) -> Brief:
    return Brief(
        user_messages=[Phrase("Import {name}.", name=file_name).in_language(language)],
        reply_language=language,
        today=date.today().isoformat(),
        topic=PurePath(file_name).stem,
    )


def _presentation_named(name: str, options: Options) -> Attachment:
    named = [file for file in options.presentations if is_among(file.name, [name])]
    candidates = named or options.presentations
    if len(candidates) != 1:
        raise RequestRefused(Phrase("Give exactly one presentation to import."))
    return candidates[0]
