"""`python -m evals.messages [SET]...`: how well the configured model reads messages.

Each case of `messages.tsv` is sent to a real thread in its situation. The run is halted before any search or slide is
paid for, and what the message did to the thread is compared with what the case expects.
"""

import csv
import sys
import tempfile
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.memory import InMemorySaver

from evals.outcomes import facts_after
from evals.situations import attachment, prepare
from pptgraph.errors import InputError
from pptgraph.graph.wiring import Graph, wire
from pptgraph.planning.options import Options
from pptgraph.runtime.services import Services
from pptgraph.settings import load_settings

_COSTLY_STATES = ["SEARCH", "SCHEMA", "CONTENT", "REFRESH", "IMPORT", "AUDIT"]
# In a case's message, this comes before the name of an attached file.
_ATTACHED = " @"


class Case(NamedTuple):
    """`expected` is a result and then `fact=value` pairs, all parted by "; ". A | parts equally right values."""

    set: str
    situation: str
    message: str
    expected: str


class Verdict(NamedTuple):
    case: Case
    mistakes: list[str]
    calls: int


def load_cases() -> list[Case]:
    """The cases in `messages.tsv`, in which \\n stands for a line break and a line that begins with # is a comment."""
    lines = Path(__file__).with_suffix(".tsv").read_text(encoding="utf-8").splitlines()
    rows = csv.DictReader([line for line in lines if not line.startswith("#")], delimiter="\t", quoting=csv.QUOTE_NONE)
    return [Case(**row | {"message": row["message"].replace("\\n", "\n")}) for row in rows]


def try_case(case: Case, graph: Graph, services: Services) -> Verdict:
    thread_id = uuid.uuid4().hex
    config: RunnableConfig = {"configurable": {"thread_id": thread_id}}
    blobs = services.store.blobs(thread_id)
    prepare(case.situation, graph, config, blobs)
    before = graph.get_state(config).values
    text, _, file_name = case.message.partition(_ATTACHED)
    message = {"role": "user", "content": text, "id": "tried"}
    options = Options(files=[attachment(file_name, blobs)] if file_name else [])
    graph.invoke({"messages": [message], "options": options.to_json()}, config, interrupt_before=_COSTLY_STATES)
    facts = facts_after(before, graph.get_state(config).values)

    mistakes = []
    for expectation in f"result={case.expected}".split("; "):
        name, _, right_values = expectation.partition("=")
        if facts.get(name) not in right_values.split("|"):
            mistakes.append(f"{name} is {facts.get(name)}, not {right_values}")
    return Verdict(case, mistakes, blobs.usage(["tried"])["calls"])


def main(set_names: list[str]) -> int:
    """Print a line for each case and the score. The exit code is 1 if any case went wrong."""
    cases = [case for case in load_cases() if case.set in set_names or not set_names]
    if not cases:
        known_sets = dict.fromkeys(case.set for case in load_cases())
        raise InputError(f"There is no such set. Choose from: {', '.join(known_sets)}.")
    settings = load_settings()
    settings.require_model()
    verdicts = []
    with tempfile.TemporaryDirectory() as home:
        scratch_settings = settings.model_copy(update={"home": Path(home), "database_url": None})
        with closing(Services(scratch_settings)) as services, ThreadPoolExecutor(settings.concurrency) as pool:
            graph = wire(services, InMemorySaver())
            for verdict in pool.map(lambda case: try_case(case, graph, services), cases):
                verdicts.append(verdict)
                print(_describe(verdict), flush=True)

    right = [verdict for verdict in verdicts if not verdict.mistakes]
    without_call = [verdict for verdict in right if not verdict.calls]
    print(f"{settings.model}: {len(right)} of {len(verdicts)} right; {len(without_call)} of those needed no call.")
    return 0 if len(right) == len(verdicts) else 1


def _describe(verdict: Verdict) -> str:
    line = f"{verdict.case.situation:8} {verdict.case.message!r}"
    return f"WRONG {line}: {'; '.join(verdict.mistakes)}" if verdict.mistakes else f"right {line}"


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except InputError as error:
        sys.exit(str(error))
