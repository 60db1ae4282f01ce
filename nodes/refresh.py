"""REFRESH: put new files in the place of a finished deck's old ones, and run its stored queries on them.

Where it is not plain what replaces what, the user is asked, and nothing is changed until that is settled.
"""

from pptgraph.deck.model import Deck
from pptgraph.editing.pending import PendingEdit
from pptgraph.events import QuestionEvent
from pptgraph.evidence.document import Document
from pptgraph.evidence.refreshing.changes import Changes, Renaming
from pptgraph.evidence.refreshing.columns import TablePair, pair_tables
from pptgraph.evidence.refreshing.pairing import pair_files
from pptgraph.evidence.refreshing.questions import Answers, Question, Unsettled, choices_reply, exact_answer
from pptgraph.evidence.refreshing.replacing import names_needed, sources_of, with_queries_rerun, without_files
from pptgraph.i18n import Phrase
from pptgraph.nodes.refreshing.tables import read_tables
from pptgraph.nodes.refreshing.work import RefreshWork, Reruns, work_in
from pptgraph.nodes.search import file_warnings
from pptgraph.planning.brief import Brief
from pptgraph.planning.options import Attachment
from pptgraph.runtime.node import StateNode
from pptgraph.runtime.state import CLEAR, ResearchWanted, State, brief_of, pending_edit
from pptgraph.runtime.step import Step

_TO_READ_FOR = "The new version of a source: all that the deck says"


def refresh(state: State, step: Step) -> State:
    pending = pending_edit(state)
    assert pending is not None
    pending = pending.copy_with(language=pending.language or brief_of(state).reply_language)
    files = [attachment.key for attachment in pending.options.attachments]
    if not files:
        return _asking(step, [Phrase("Which file has the new data? Attach it to your answer.")], pending, RefreshWork())
    earlier = work_in(state)
    is_an_answer = earlier.files == files
    answers = dict(earlier.answers) if is_an_answer else {}
    while True:
        try:
            return _replace_files(state, step, pending, answers)
        except Unsettled as unsettled:
            settled = _answers_to(unsettled.questions, step, pending, is_an_answer)
            if not settled:
                wordings = [question.wording for question in unsettled.questions]
                return _asking(step, wordings, pending, RefreshWork(files=files, answers=answers))
            answers |= settled
            if is_an_answer:  # The answer is to the questions that were put, and not to those that follow from it.
                pending = pending.copy_with(text="", earlier_text="")


REFRESH = StateNode("REFRESH", Phrase("Recalculating from the new data"), refresh, jumps_to=("SUCCESS",), asks=True)


def _asking(step: Step, wordings: list[Phrase], pending: PendingEdit, work: RefreshWork) -> State:
    lines = [wording.in_language(pending.language) for wording in [*wordings, Phrase("Nothing has been changed yet.")]]
    question = QuestionEvent(type="question", message="\n".join(lines), suggestions={})
    return step.put_question(question) | {"stage": "SUCCESS", "refresh": work.model_dump()}


def _answers_to(questions: list[Question], step: Step, pending: PendingEdit, is_an_answer: bool) -> Answers:
    """The message that brought the files may itself say what a column is now called."""
    if not pending.text.strip():
        return {}
    if exact := exact_answer(questions, pending.text):
        return exact
    key_for_questions = f"{len(questions)} {questions[0].key}"
    return step.ask(
        "match",
        choices_reply(questions),
        key_for_questions,
        questions=questions,
        message=pending.text,
        is_an_answer=is_an_answer,
    )


def _replace_files(state: State, step: Step, pending: PendingEdit, answers: Answers) -> State:
    """Raises Unsettled."""
    version = state["versions"][-1]
    brief = step.load(Brief, version["brief"]).copy_with(reply_language=pending.language)
    old = step.research(version["research"]).with_tables_of(brief.options.attachments)
    old_files = {file.key: step.load(Document, file.key) for file in brief.options.attachments}
    attachments = {file.key: file for file in {file.name: file for file in pending.options.attachments}.values()}
    new_files = {key: step.load(Document, key) for key in attachments}
    new_keys = pair_files(old_files, new_files, answers)

    successors = {old_files[old_key].name: new_files[new_key] for old_key, new_key in new_keys.items()}
    research, tables = read_tables(step, without_files(old, successors), new_files, new_keys, brief)
    pairs: list[TablePair] = []
    reruns = Reruns(by_passage={})
    if old.tables:
        old_tables = step.database(old).tables
        database = step.database(research)
        needed = names_needed(step.load(Deck, version["deck"]).slides, old, old_tables)
        pairs = pair_tables(old_tables, database.tables, new_keys, needed, answers)
        research, by_passage = with_queries_rerun(old, research, pairs, database, brief.language)
        reruns = Reruns(by_passage=by_passage)

    changes = Changes(
        files=[Renaming(old=name, new=document.name) for name, document in successors.items()]
        + [Renaming(old="", new=file.name) for key, file in new_files.items() if key not in new_keys.values()],
        columns=[Renaming(old=name, new=new_name) for pair in pairs for name, new_name in pair.renamed.items()],
    )
    work = RefreshWork(
        replaced_sources=list(sources_of(old, successors)), reruns=step.save(reruns), changes=step.save(changes)
    )
    to_read = [file for file in attachments.values() if not file.table_count]
    kept = [file for file in brief.options.attachments if file.key not in new_keys]
    return {
        **step.warn({}, [warning.in_language(pending.language) for warning in file_warnings(tables)]),
        "edit": pending.copy_with(options=pending.options.copy_with(files=to_read)).model_dump(),
        "brief": _with_files(brief, [*kept, *attachments.values()]).model_dump(),
        "research": step.save(research),
        "refresh": work.model_dump(),
        "wanted": ResearchWanted(queries=[], analysis=_TO_READ_FOR if to_read else ""),
        "found": CLEAR,
        "study": None,
        "written": CLEAR,
        "pictures": CLEAR,
        "verdicts": CLEAR,
    }


def _with_files(brief: Brief, files: list[Attachment]) -> Brief:
    return brief.copy_with(options=brief.options.copy_with(files=list({file.key: file for file in files}.values())))
