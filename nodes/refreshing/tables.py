"""Taking the tables of a refresh's new files into the research."""

from collections.abc import Mapping

from pptgraph import limits
from pptgraph.errors import ServiceError
from pptgraph.evidence.document import Document
from pptgraph.evidence.retrieval.research import Research, TableFile
from pptgraph.evidence.tables.understanding import TableDescription, description_reply, tables_for_queries
from pptgraph.nodes.research.gather import most_list_tokens
from pptgraph.planning.brief import Brief
from pptgraph.runtime.step import Step


def read_tables(
    step: Step, research: Research, files: Mapping[str, Document], new_keys: Mapping[str, str], brief: Brief
) -> tuple[Research, list[Document]]:
    """The research in which each new file of tables stands in the place of its old one; and those files."""
    table_files = {}
    documents = []
    for key, document in files.items():
        if not document.sheets:
            continue
        earlier = next((file for file in research.tables if new_keys.get(file.key) == key), None)
        if earlier and earlier.key == key:
            descriptions = earlier.descriptions
        else:
            is_described = brief.is_thorough and not (earlier and _rules_sufficed(step, earlier))
            descriptions = _descriptions(step, key, document) if is_described else {}
        sheets, warnings = tables_for_queries(document, descriptions, brief.reply_language)
        documents.append(document.model_copy(update={"sheets": sheets, "warnings": warnings}))
        table_files[key] = TableFile(name=document.name, key=key, descriptions=descriptions)

    in_place = [table_files.get(new_keys[file.key]) if file.key in new_keys else file for file in research.tables]
    tables = {file.key: file for file in [*in_place, *table_files.values()] if file}
    research = research.extended(documents=documents, most_list_tokens=most_list_tokens(step))
    return research.copy_with(tables=list(tables.values())), documents


def _rules_sufficed(step: Step, file: TableFile) -> bool:
    """Whether the model described the old file's tables, and only confirmed how the rules had read them."""
    document = step.load(Document, file.key)
    return bool(file.descriptions) and tables_for_queries(document, file.descriptions, "en").sheets == document.sheets


def _descriptions(step: Step, key: str, document: Document) -> dict[int, TableDescription]:
    """The rules read a table that the model cannot describe."""
    descriptions = {}
    for index, layout in enumerate(document.layouts[: limits.TABLES_DESCRIBED]):
        try:
            reply = description_reply(layout)
            descriptions[index] = step.ask("describe_table", reply, f"{key} {index}", file=document.name, layout=layout)
        except ServiceError as error:
            if not error.is_about_the_request:
                raise
    return descriptions
