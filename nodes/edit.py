"""EDIT: apply a change's operations to the finished deck, as a plan in which only the affected slides are written."""

import re

from pptgraph.blocks.catalogue import form_named
from pptgraph.deck.model import Deck
from pptgraph.editing.editor import Editor
from pptgraph.editing.locks import with_locked_slides_kept
from pptgraph.editing.operations.direct import UsePicture
from pptgraph.editing.operations.form import SetPicture
from pptgraph.editing.pending import PendingEdit
from pptgraph.errors import UnclearChange
from pptgraph.events import QuestionEvent
from pptgraph.evidence.retrieval.research import Research
from pptgraph.i18n import Phrase
from pptgraph.i18n.slide_labels import labels_for
from pptgraph.messages import intents
from pptgraph.nodes.conversation.changes import (
    WHAT_TO_CHANGE,
    apply_operations,
    attached_research,
    finish_change,
    left_out_warnings,
    question_for_no_operation,
    reword_frames,
)
from pptgraph.nodes.conversation.questions import answer_question
from pptgraph.nodes.conversation.reading import read_message
from pptgraph.nodes.conversation.unfinished import AT_FINISHED_DECK
from pptgraph.parts import Picture
from pptgraph.planning.brief import Brief
from pptgraph.planning.plan import FRAME_KINDS, PlannedSlide, plan_of
from pptgraph.replies.block import CALCULATED_FIELDS
from pptgraph.runtime.node import StateNode
from pptgraph.runtime.state import CLEAR, ResearchWanted, State, brief_of, pending_edit, plan_as_json
from pptgraph.runtime.step import Step
from pptgraph.text import first_mentioned, join_nonempty, web_addresses_in

_PASSAGES_FROM_ATTACHED_FILES = 2
# A shorter title would be found in the user's words by chance.
_MIN_TYPED_TITLE_LENGTH = 4


def needs_research(state: State) -> bool:
    return bool(state["wanted"]["analysis"])


def edit(state: State, step: Step) -> State:
    """Plan the change. Nothing is changed unless all of it can be; otherwise the user is asked."""
    pending = pending_edit(state)
    assert pending is not None
    pending = pending.copy_with(language=pending.language or brief_of(state).reply_language)
    try:
        if pending.operations is None:
            return _do_postponed(state, step, pending)
        return _plan_change(state, step, pending)
    except UnclearChange as unclear:
        question = QuestionEvent(type="question", message=unclear.in_language(pending.language), suggestions={})
        return step.put_question(question) | {"stage": "SUCCESS"}


EDIT = StateNode("EDIT", Phrase("Working out the change"), edit, jumps_to=("SUCCESS", "AUDIT"), asks=True)


def _do_postponed(state: State, step: Step, pending: PendingEdit) -> State:
    shown_version = pending.seen_version or len(state["versions"])
    allowed = (intents.Modify, intents.Question, intents.Check, intents.Unclear)
    match read_message(state, step, pending.text, allowed, pending.options, shown_version=shown_version).meaning:
        case intents.Modify(operations=operations, left_out=left_out):
            return _plan_change(state, step, pending.copy_with(operations=operations, left_out=left_out))
        case intents.Question() as question:
            return answer_question(state, step, question, pending.text, pending.options) | AT_FINISHED_DECK
        case intents.Check():
            return {"edit": pending.copy_with(kind="check").model_dump(), "stage": "AUDIT"}
        case intents.Unclear(question=text) if text:
            raise UnclearChange(text)
    raise UnclearChange(WHAT_TO_CHANGE)


def _plan_change(state: State, step: Step, pending: PendingEdit) -> State:
    operations = pending.operations or []
    if not (operations or pending.options.template or pending.options.brand):
        raise UnclearChange(question_for_no_operation(pending.left_out))
    version = state["versions"][-1]
    old_brief = step.load(Brief, version["brief"])
    editor = _editor_for(state, step, pending, old_brief)
    old_plan = editor.all_slides()
    if any(isinstance(operation, UsePicture) for operation in operations):
        pictures = attached_research(step, pending.options).pictures
        editor.attached_pictures = [user_picture.picture for user_picture in reversed(pictures) if user_picture.loose]
        pending = pending.copy_with(options=pending.options.copy_with(files=[]))
    apply_operations(editor, operations)
    if editor.version_to_restore is not None:
        if len(operations) > 1:
            raise UnclearChange(Phrase("Undo or restore first, and then tell me what else to change."))
        return _restore(state, step, pending, editor.version_to_restore)

    text = join_nonempty(pending.earlier_text, pending.text)
    brief = old_brief.copy_with(
        reply_language=pending.language,
        edit_texts=[*old_brief.edit_texts, text],
        options=old_brief.options.with_material_of(pending.options),
        locked_ids=[
            key for key, is_on in (dict.fromkeys(old_brief.locked_ids, True) | editor.lock_changes).items() if is_on
        ],
    )
    brief, plan, warnings = finish_change(editor, brief, step, pending.options)
    plan, kept_warnings = with_locked_slides_kept(old_plan, plan, brief.locked_ids, pending.is_direct)
    sources = [file for file in pending.options.attachments if file in brief.options.attachments]
    pending = pending.copy_with(options=pending.options.copy_with(files=sources))
    is_translation = editor.new_language is not None
    attached = attached_research(step, pending.options)
    plan = _with_attached_pictures(plan, attached)
    _check_pictures_can_be_had(plan, pending, step.can_illustrate(brief))
    # A table reaches its slide through queries instead.
    if not is_translation and not any(attachment.table_count for attachment in pending.options.attachments):
        plan = [_with_attached_passages(planned, attached, text) for planned in plan]
    plan = reword_frames(plan, brief, step, "", is_translation)
    if is_translation:  # It has reached the cover and the sections only now.
        plan, more_kept = with_locked_slides_kept(old_plan, plan, brief.locked_ids, is_direct=False)
        kept_warnings += more_kept
    warnings += kept_warnings

    research = step.research(version["research"])
    with_tables = research.with_tables_of(brief.options.attachments)
    if with_tables.tables or web_addresses_in(text):
        has_new_tables = any(attachment.table_count for attachment in pending.options.attachments)
        plan = [_with_question_for_the_tables(planned, text, has_new_tables) for planned in plan]

    warnings += left_out_warnings(pending.left_out) + _namesake_warnings(pending, old_brief)
    return {
        **step.warn({}, [warning.in_language(pending.language) for warning in warnings]),
        "edit": pending.model_dump(),
        "brief": brief.model_dump(),
        "research": version["research"] if with_tables.tables == research.tables else step.save(with_tables),
        "plan": plan_as_json(plan),
        "wanted": _research_wanted(plan, pending, text, step.can_search(brief)),
        "found": CLEAR,
        "study": None,
        "written": CLEAR,
        "pictures": CLEAR,
        "verdicts": CLEAR,
    }


def _namesake_warnings(pending: PendingEdit, old_brief: Brief) -> list[Phrase]:
    old_files = old_brief.options.attachments
    return [
        Phrase(
            "{name} is used beside the earlier file of that name. To replace that one, undo this and refresh the deck.",
            name=file.name,
        )
        for file in pending.options.attachments
        if file not in old_files and any(old.name == file.name for old in old_files)
    ]


def _editor_for(state: State, step: Step, pending: PendingEdit, brief: Brief) -> Editor:
    """An editor of the latest version, in which each title that the user typed is fixed."""
    versions = state["versions"]
    typed_texts = [*(slide.title for slide in brief.outline.slides), *brief.edit_texts]
    plan = []
    for planned in plan_of(step.load(Deck, versions[-1]["deck"]).slides):
        is_typed = len(planned.title) >= _MIN_TYPED_TITLE_LENGTH and any(planned.title in text for text in typed_texts)
        plan.append(planned.copy_with(title_fixed=is_typed))
    seen_ids = None
    if pending.seen_version:
        seen_ids = [slide.id for slide in step.load(Deck, versions[pending.seen_version - 1]["deck"]).slides]
    return Editor(plan, labels_for(brief.language), f"v{len(versions) + 1}-", seen_ids)


def _restore(state: State, step: Step, pending: PendingEdit, number: int) -> State:
    """Add a version that has an old one's files. Number 0 undoes the last change; undoing again goes further back."""
    versions = state["versions"]
    is_undo = number == 0
    if is_undo:
        number = versions[-1]["undo"] or 0
        if not number:
            raise UnclearChange(Phrase("There is no change to undo. What would you like to change?"))
    elif not 1 <= number <= len(versions):
        raise UnclearChange(Phrase("There are versions 1 to {count}. Which one do you want?", count=len(versions)))

    old = versions[number - 1]
    restored = old | {
        "number": len(versions) + 1,
        "undo": old["undo"] if is_undo else len(versions),
        "summary": Phrase("Back to version {number}", number=number).in_language(pending.language),
        "usage": step.blobs.usage([pending.id]),
    }
    warnings = [warning.in_language(pending.language) for warning in left_out_warnings(pending.left_out)]
    return step.warn({}, warnings) | {
        "versions": [*versions, restored],
        "brief": step.load(Brief, old["brief"]).copy_with(reply_language=pending.language).model_dump(),
        "path": str(step.services.store.local_copy(step.thread_id, restored)),
        "stage": "SUCCESS",
    }


def _with_attached_pictures(plan: list[PlannedSlide], attached: Research) -> list[PlannedSlide]:
    """Each attached picture goes to the slide whose scene names its file. The rest are dealt out in order."""
    unplaced = [user_picture.picture for user_picture in attached.pictures]
    wanting = [planned for planned in plan if planned.picture]
    placed: dict[str, Picture] = {}
    for planned in wanting:
        scene_words = re.sub(r"[\W_]+", " ", planned.picture)
        index = first_mentioned([picture.alt for picture in unplaced], scene_words)
        if index is not None:
            placed[planned.id] = unplaced.pop(index)
    for planned in wanting:
        if planned.id not in placed and unplaced:
            placed[planned.id] = unplaced.pop(0)
    return [
        planned.copy_with(picture="", user_picture=placed[planned.id]) if planned.id in placed else planned
        for planned in plan
    ]


def _check_pictures_can_be_had(plan: list[PlannedSlide], pending: PendingEdit, can_illustrate: bool) -> None:
    asks_for_a_picture = any(isinstance(operation, SetPicture) for operation in pending.operations or [])
    if asks_for_a_picture and not can_illustrate and any(planned.picture for planned in plan):
        raise UnclearChange(
            Phrase(
                "I have no way to make or find a picture (PPTGRAPH_IMAGE_MODEL, TAVILY_API_KEY). Can you attach one?"
            )
        )


def _with_attached_passages(planned: PlannedSlide, attached: Research, text: str) -> PlannedSlide:
    if not planned.needs_writing:
        return planned
    passages = attached.passages_about(f"{planned.title} {planned.point} {text}", _PASSAGES_FROM_ATTACHED_FILES)
    return planned.copy_with(passages=[passage.id for passage in passages])


def _research_wanted(plan: list[PlannedSlide], pending: PendingEdit, text: str, can_search: bool) -> ResearchWanted:
    """SEARCH runs for a slide that needs new facts, for attached files, and for addresses in the message."""
    to_write = [planned for planned in plan if planned.needs_writing]
    queries = list(dict.fromkeys(planned.search for planned in to_write if planned.search)) if can_search else []
    is_needed = queries or pending.options.attachments or (to_write and web_addresses_in(text))
    return ResearchWanted(queries=queries, analysis=(text or "The attached files") if is_needed else "")


def _with_question_for_the_tables(planned: PlannedSlide, text: str, has_new_tables: bool) -> PlannedSlide:
    """A slide asks them if it needs new facts or has a new chart or table, and any slide does if they are new."""
    if not planned.needs_writing or planned.notes_only or planned.kind in FRAME_KINDS or planned.is_imported:
        return planned
    forms_and_old_blocks = zip(planned.forms, planned.old_blocks, strict=True)
    new_kinds = {form_named(form).kind for form, old_block in forms_and_old_blocks if old_block is None}
    if not (planned.search or planned.needs_new_data or has_new_tables or new_kinds & CALCULATED_FIELDS.keys()):
        return planned
    wanted = join_nonempty(f"for a {planned.shown_as}", planned.instruction or planned.point, text, by="; ")
    return planned.copy_with(to_calculate=wanted, needs_new_data=planned.needs_new_data or has_new_tables)
