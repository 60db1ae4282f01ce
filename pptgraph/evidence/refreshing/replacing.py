"""The research in which new files have taken the place of old ones, and every stored query has been run again."""

from collections.abc import Iterable, Mapping, Sequence

from pptgraph.deck.base_slide import BaseSlide
from pptgraph.evidence.checking.lineage import passages_behind
from pptgraph.evidence.document import Document
from pptgraph.evidence.queries.database import Database
from pptgraph.evidence.queries.query import QueryError
from pptgraph.evidence.queries.results import QueryResult
from pptgraph.evidence.queries.table import Table
from pptgraph.evidence.refreshing.columns import TablePair
from pptgraph.evidence.refreshing.rerunning import Rerun, names_in, rerun
from pptgraph.evidence.retrieval.passages import Passage
from pptgraph.evidence.retrieval.research import Research
from pptgraph.evidence.retrieval.sources import source_for


def sources_of(research: Research, file_names: Iterable[str]) -> dict[int, str]:
    """The file's name, by the number of each source that is one of these files."""
    names = set(file_names)
    files = {source.number: source.remark or source.title for source in research.sources if not source.url}
    return {number: name for number, name in files.items() if name in names}


def without_files(research: Research, successors: Mapping[str, Document]) -> Research:
    """Nothing is left of the files with these names, nor of what was calculated from them.

    Each one's source keeps its number, and now names the new file.
    """
    replaced = sources_of(research, successors)
    sources = [
        source_for(successors[replaced[source.number]]).copy_with(number=source.number)
        if source.number in replaced
        else source
        for source in research.sources
    ]
    gone: set[str] = set()
    for passage in research.passages:
        files = {table.file for table in passage.result.tables} if passage.result else set()
        operands = passage.calculation.passages if passage.calculation else []
        if passage.source in replaced or not files.isdisjoint(successors) or not gone.isdisjoint(operands):
            gone.add(passage.id)
    return research.copy_with(
        sources=sources,
        passages=[passage for passage in research.passages if passage.id not in gone],
        pictures=[picture for picture in research.pictures if picture.file_name not in successors],
        maps=[text for text in research.maps if text.partition("\n")[0].removeprefix("File: ") not in successors],
        lineage={},
    )


def names_needed(slides: Sequence[BaseSlide], research: Research, tables: Sequence[Table]) -> dict[str, set[str]]:
    """For each table's name, the names in those of its queries that the slides rest on."""
    behind = [passage for slide in slides for passage in passages_behind(slide, research)]
    operand_ids = [key for passage in behind if passage.calculation for key in passage.calculation.passages]
    needed: dict[str, set[str]] = {}
    for passage in [*behind, *(research.by_id[key] for key in operand_ids if key in research.by_id)]:
        for table in tables:
            if passage.result and passage.result.query and _reads(passage.result, table):
                needed.setdefault(table.name, set()).update(names_in(passage.result.query.sql))
    return needed


def with_queries_rerun(
    old: Research, new: Research, pairs: Sequence[TablePair], database: Database, language: str
) -> tuple[Research, dict[str, Rerun]]:
    """The new research with each result, and by each old result's id what became of it. One that fails has none."""
    passages: list[Passage] = []
    reruns = {}
    for passage in old.passages:
        result = passage.result
        if result is None or result.query is None:
            continue
        own_pairs = [pair for pair in pairs if _reads(result, pair.old)]
        is_untouched = passage.id in new.by_id and all(pair.old.name == pair.new.name for pair in own_pairs)
        if is_untouched or len(own_pairs) < len(result.tables):
            continue
        try:
            new_result, outcome = rerun(result, own_pairs, database, language)
        except QueryError:
            continue
        passages.append(new.passage_for(new_result))
        reruns[passage.id] = outcome.copy_with(passage=passages[-1].id)
    return new.with_passages(passages), reruns


def _reads(result: QueryResult, table: Table) -> bool:
    return any(read.version == table.version and read.sheet == table.sheet.name for read in result.tables)
