"""SEARCH: run the queries in parallel, and keep numbered sources. A deck is still made without them."""

import json

from pptgraph.deck.brief import Brief
from pptgraph.evidence.research import Hit, Research
from pptgraph.graph.state import EMPTIED, Json, State, Task
from pptgraph.graph.step import Step
from pptgraph.phrases import phrase

# A request longer than this holds material, which is handed out by relevance like any source.
_LONG_REQUEST = 500


def begin(state: State, step: Step) -> State:
    """Decide what to search for."""
    brief = Brief.model_validate(state["brief"])
    searches = brief.options.search and step.services.settings.tavily_api_key
    queries = (brief.queries or [brief.topic]) if searches else []
    return {"brief": brief.but(queries=queries).model_dump(), "faults": EMPTIED}


def jobs(state: State) -> list[tuple[str, str, Json]]:
    queries = enumerate(state["brief"]["queries"])
    return [("query", str(n), {"query": text}) for n, text in queries if str(n) not in state["found"]]


def query(task: Task, step: Step) -> State:
    pages = step.services.search.pages(step.purse(f"search {task['key']}"), task["job"]["query"])
    return {"found": {task["key"]: step.blobs.save(json.dumps(pages).encode())}}


def join(state: State, step: Step) -> State:
    brief, faults = Brief.model_validate(state["brief"]), list(state["faults"].values())
    hits = [Hit(**hit) for _, key in sorted(state["found"].items()) for hit in json.loads(step.blobs.load(key))]
    own_words = "\n".join(brief.words)
    research = Research.of(hits, own_words if len(own_words) > _LONG_REQUEST else "")
    if not brief.queries:
        left_out = "search.no_key" if brief.options.search else "search.off"
    elif research.sources:
        left_out = "search.partly" if faults else ""
    else:
        left_out = "search.failed" if faults else "search.empty"
    counts = {"failed": len(faults), "total": len(brief.queries), "detail": faults and faults[0]["detail"]}
    warned = step.warn(state, [phrase(brief.speaks, left_out, **counts)] if left_out else [])
    return warned | {"research": step.blobs.save(research.model_dump_json().encode()), "stage": "SCHEMA"}
