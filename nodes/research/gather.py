"""Gathering: the web, the user's files and addresses, and what the model says of their tables and pictures."""

import json
from collections.abc import Iterator
from typing import NamedTuple

from pptgraph import limits
from pptgraph.evidence.document import Block, Document
from pptgraph.evidence.retrieval.cutting import MAX_LIST_TOKENS
from pptgraph.evidence.retrieval.document_map import maps_of_long_documents
from pptgraph.evidence.retrieval.research import Research, SearchHit, TableFile
from pptgraph.evidence.tables.understanding import TableDescription, tables_for_queries
from pptgraph.i18n import Phrase
from pptgraph.models import FrozenModel
from pptgraph.nodes.research.outcomes import key_for
from pptgraph.nodes.tasks.gathering import (
    LOOK_TASK,
    PAGE_TASK,
    TABLE_TASK,
    WEB_TASK,
    LookJob,
    PageJob,
    PictureSeen,
    TableJob,
    WebJob,
)
from pptgraph.planning.brief import Brief
from pptgraph.planning.options import Attachment
from pptgraph.runtime.node import Assignment
from pptgraph.runtime.state import State, brief_of, pending_edit
from pptgraph.runtime.step import Step
from pptgraph.text import join_nonempty, web_addresses_in

# A request longer than this holds material, which is handed out by relevance like any source.
_LONG_REQUEST = 500
_WHOLE_PAGES_A_QUERY = 2
_SHARE_OF_A_PROMPT_FOR_A_LIST = 0.3


class Material(FrozenModel):
    """What the model is to look at in the user's files. Tasks are dealt out from the state, which lacks the files."""

    layouts: list[tuple[str, int]] = []
    """Each table that is not plain, as the key of its document and its index there."""
    pictures: dict[str, str] = {}
    """For each picture's key, its caption or name."""


class Gathered(NamedTuple):
    research: Research
    documents: list[Document]
    """Those that came with the current work, with their tables as they are now understood."""
    has_hits: bool


def material_to_look_at(state: State, step: Step) -> Material:
    brief = brief_of(state)
    if not brief.is_thorough:
        return Material()
    documents = {attachment.key: step.load(Document, attachment.key) for attachment in _new_attachments(state)}
    layouts = [(key, index) for key, document in documents.items() for index in range(len(document.layouts))]
    pictures = [
        (picture, document.name)
        for document in documents.values()
        for picture in document.pictures
        if picture.loose or brief.options.images
    ]
    pictures.sort(key=lambda named: (not named[0].loose, not named[0].caption))
    captions = {picture.file: picture.caption or name for picture, name in pictures[: limits.PICTURES_SEEN]}
    return Material(layouts=layouts[: limits.TABLES_DESCRIBED], pictures=captions)


def addresses_in_work(state: State) -> list[str]:
    """Those that the user typed in the request, or in the change."""
    edit = pending_edit(state)
    brief = brief_of(state)
    texts = [edit.earlier_text, edit.text] if edit else [*brief.user_messages, *brief.instructions]
    return web_addresses_in("\n".join(texts))


def queries_for_a_new_deck(brief: Brief, step: Step) -> list[str]:
    queries = list(brief.queries or [brief.topic])
    if not any(character.isdigit() for character in "".join(queries)):
        # With no year in any query, a search finds old figures as readily as new ones.
        queries[0] += f" {brief.year}"
    return queries if step.can_search(brief) else []


def web_jobs(brief: Brief, queries: list[str]) -> list[WebJob]:
    whole_pages = _WHOLE_PAGES_A_QUERY if brief.is_thorough else 0
    return [WebJob(query=query, whole_pages=whole_pages) for query in queries]


def tasks(state: State) -> Iterator[Assignment]:
    brief = brief_of(state)
    for index, search in enumerate(web_jobs(brief, state["wanted"]["queries"])):
        yield WEB_TASK.assign(f"{WEB_TASK.name} {index}", search)
    for url in addresses_in_work(state)[: limits.ADDRESSES]:
        yield PAGE_TASK.assign(key_for(PAGE_TASK, url), PageJob(url=url, language=brief.reply_language))
    material = Material.model_validate(state["wanted"].get("material", {}))
    for document, index in material.layouts:
        yield TABLE_TASK.assign(key_for(TABLE_TASK, document, index), TableJob(document=document, layout=index))
    for file, caption in material.pictures.items():
        job = LookJob(brief=brief.for_parallel_task(), file=file, caption=caption)
        yield LOOK_TASK.assign(key_for(LOOK_TASK, file), job)


def gathered(state: State, step: Step, earlier: Research) -> Gathered:
    """The earlier research with all that the tasks have found."""
    brief = brief_of(state)
    found = state["found"]
    hits = [
        SearchHit(**hit)
        for task_key, file_key in sorted(found.items())
        if task_key.startswith(WEB_TASK.name)
        for hit in json.loads(step.blobs.load(file_key))
    ]
    page_keys = {url: found[key] for url in addresses_in_work(state) if (key := key_for(PAGE_TASK, url)) in found}
    table_files = []
    documents = {}
    for key in [*(attachment.key for attachment in _new_attachments(state)), *page_keys.values()]:
        document = step.load(Document, key)
        descriptions = _descriptions(state, step, key, document)
        sheets, warnings = tables_for_queries(document, descriptions, brief.reply_language)
        documents[key] = document.model_copy(update={"sheets": sheets, "warnings": warnings})
        if sheets:
            table_files.append(TableFile(name=document.name, key=key, descriptions=descriptions))

    files = [document for key, document in documents.items() if key not in page_keys.values()]
    pages = {url: documents[key] for url, key in page_keys.items()}
    research = earlier.extended(hits, files, _material_in_request(brief), pages, most_list_tokens(step))
    maps = maps_of_long_documents(documents.values())
    tables = {file.key: file for file in [*earlier.tables, *table_files]}
    research = research.copy_with(tables=list(tables.values()), maps=list(dict.fromkeys([*earlier.maps, *maps])))
    return Gathered(_with_pictures_seen(research, state, step), list(documents.values()), has_hits=bool(hits))


def most_list_tokens(step: Step) -> int:
    """A list or a table up to this size stays one passage."""
    return min(MAX_LIST_TOKENS, int(step.prompt_tokens * _SHARE_OF_A_PROMPT_FOR_A_LIST))


def _new_attachments(state: State) -> list[Attachment]:
    return (pending_edit(state) or brief_of(state)).options.attachments


def _descriptions(state: State, step: Step, key: str, document: Document) -> dict[int, TableDescription]:
    file_keys = {index: state["found"].get(key_for(TABLE_TASK, key, index)) for index in range(len(document.layouts))}
    return {index: step.load(TableDescription, file_key) for index, file_key in file_keys.items() if file_key}


def _with_pictures_seen(research: Research, state: State, step: Step) -> Research:
    """What a picture shows becomes its alt text, and what can be read in it a passage. Embedded logos are dropped."""
    lead_in = Phrase("As the model reads the picture:").in_language(brief_of(state).language)
    pictures = []
    readings = []
    for user_picture in research.pictures:
        file_key = state["found"].get(key_for(LOOK_TASK, user_picture.picture.file))
        seen = step.load(PictureSeen, file_key) if file_key else PictureSeen()
        if not seen.shows:
            pictures.append(user_picture)
        elif user_picture.loose or not seen.is_decoration:
            picture = user_picture.picture.copy_with(alt=seen.shows)
            pictures.append(user_picture.model_copy(update={"picture": picture}))
        if seen.shows and seen.content and not seen.is_decoration:
            block = Block(place=user_picture.place, text=join_nonempty(lead_in, seen.shows, seen.content))
            readings.append(Document(name=user_picture.file_name, blocks=[block]))
    return research.extended(documents=readings).copy_with(pictures=pictures)


def _material_in_request(brief: Brief) -> str:
    outline_texts = [f"{slide.title}: {slide.text}" for slide in brief.outline.slides if slide.text]
    text = "\n".join([*brief.user_messages, *outline_texts])
    return text if len(text) > _LONG_REQUEST else ""
