"""SEARCH: gather the web's pages and the user's files as numbered sources; then read them and question their tables.

The state runs once for each of these two rounds. The second is left out if there is nothing to read or calculate.
"""

from pptgraph import limits
from pptgraph.evidence.document import Document
from pptgraph.evidence.retrieval.research import Research
from pptgraph.i18n import Phrase
from pptgraph.nodes.research import gather, study
from pptgraph.nodes.research.outcomes import blocking_failure, failures_of, key_for
from pptgraph.nodes.tasks.gathering import LOOK_TASK, PAGE_TASK, TABLE_TASK, WEB_TASK
from pptgraph.nodes.tasks.studying import ANALYSIS_TASK, READING_TASK
from pptgraph.runtime.failures import NO_SEARCH_KEY
from pptgraph.runtime.node import Assignment, Parallel, StateNode
from pptgraph.runtime.state import CLEAR, ResearchWanted, State, brief_of
from pptgraph.runtime.step import Step

_WARNINGS_A_FILE = 5


def begin(state: State, step: Step) -> State:
    """Decide what to look for. An edit has chosen its searches itself."""
    if state.get("study"):
        return {"faults": CLEAR}
    wanted = state["wanted"] if state.get("edit") else _wanted_for_a_new_deck(state, step)
    material = gather.material_to_look_at(state, step).model_dump(mode="json")
    return {"wanted": {**wanted, "material": material}, "faults": CLEAR}


def missing_tasks(state: State) -> list[Assignment]:
    tasks = study.tasks(state) if state.get("study") else gather.tasks(state)
    return [task for task in tasks if task.key not in state["found"]]


def join(state: State, step: Step) -> State:
    """A deck is still made without the web, and without a part that the model could not read or analyse."""
    if failure := blocking_failure(state, (TABLE_TASK, READING_TASK, ANALYSIS_TASK)):
        return {"failure": failure}
    update: State = {"study": None}
    if state.get("study"):
        research, warnings = study.studied(state, step)
    else:
        earlier = step.research(state["research"]) if state.get("edit") else Research()
        research, documents, has_hits = gather.gathered(state, step, earlier)
        planned, left_out = study.plan_study(state, step, research, earlier)
        warnings = [*file_warnings(documents), *_page_warnings(state), *left_out]
        if web_warning := _web_warning(state, has_hits, has_sources=bool(research.sources)):
            warnings.append(web_warning)
        if planned.readings or planned.analyses:
            update = {"study": planned.model_dump(), "stage": "SEARCH"}
    language = brief_of(state).reply_language
    update |= step.warn(state, [warning.in_language(language) for warning in warnings])
    return update | {"research": step.save(research)}


_TASK_NODES = (WEB_TASK, PAGE_TASK, TABLE_TASK, LOOK_TASK, READING_TASK, ANALYSIS_TASK)
SEARCH = StateNode(
    "SEARCH", Phrase("Researching"), begin, Parallel(_TASK_NODES, missing_tasks, join), jumps_to=("SEARCH",)
)


def web_has_answered(state: State) -> bool:
    """Whether any web search of the current work has succeeded."""
    return any(key.startswith(WEB_TASK.name) for key in state["found"])


def _wanted_for_a_new_deck(state: State, step: Step) -> ResearchWanted:
    brief = brief_of(state)
    return ResearchWanted(queries=gather.queries_for_a_new_deck(brief, step), analysis=brief.topic)


def file_warnings(documents: list[Document]) -> list[Phrase]:
    warnings = []
    for document in documents:
        for warning in document.warnings[:_WARNINGS_A_FILE]:
            warnings.append(Phrase("{file}: {warning}.", file=document.name, warning=warning))
        if more := document.warnings[_WARNINGS_A_FILE:]:
            warnings.append(
                Phrase("{file}: `pptgraph read` shows {count} more warnings.", file=document.name, count=len(more))
            )
    return warnings


def _page_warnings(state: State) -> list[Phrase]:
    addresses = gather.addresses_in_work(state)
    warnings = []
    for url in addresses[: limits.ADDRESSES]:
        if failure := state["faults"].get(key_for(PAGE_TASK, url)):
            warnings.append(Phrase("{url} could not be read ({detail}).", url=url, detail=failure["detail"]))
    if len(addresses) > limits.ADDRESSES:
        warnings.append(Phrase("Only the first {count} addresses were read.", count=limits.ADDRESSES))
    return warnings


def _web_warning(state: State, has_hits: bool, has_sources: bool) -> Phrase | None:
    """Why the web gave less than the user may expect."""
    total = len(state["wanted"]["queries"])
    failures = list(failures_of(state, WEB_TASK).values())
    if failures and has_hits:
        return Phrase(
            "{failed} of {total} web searches failed ({detail}).",
            failed=len(failures),
            total=total,
            detail=failures[0]["detail"],
        )
    if failures:
        return Phrase("Web search failed ({detail}).", detail=failures[0]["detail"])
    if total:
        return None if has_hits else Phrase("Web search found nothing.")
    if state.get("edit"):
        return None
    if brief_of(state).options.search:
        return NO_SEARCH_KEY
    return None if has_sources else Phrase("Web search was switched off.")
