"""The first round of SEARCH: web searches, the pages that the user names, and a look at their tables and pictures."""

import json
import mimetypes
from functools import partial
from pathlib import PurePosixPath
from urllib.parse import urlsplit

from pydantic import Field

from pptgraph.errors import InputError
from pptgraph.evidence.document import Document
from pptgraph.evidence.readers import SUFFIXES, read_document
from pptgraph.evidence.tables.understanding import description_reply
from pptgraph.files import File
from pptgraph.models import FrozenModel, StoredModel
from pptgraph.nodes.research.outcomes import key_for
from pptgraph.planning.brief import Brief
from pptgraph.replies.schema import reply_of
from pptgraph.runtime.node import Task, TaskNode
from pptgraph.runtime.state import State
from pptgraph.runtime.step import Step
from pptgraph.text import Line


class WebJob(FrozenModel):
    query: str
    whole_pages: int = 0
    """So many of the best pages are taken whole."""


class PageJob(FrozenModel):
    url: str
    language: str


class TableJob(StoredModel):
    former_names = {"sheet": "layout"}
    dropped_names = ("analysis", "brief")

    document: str
    """The key of the stored Document."""
    layout: int


class LookJob(FrozenModel):
    brief: Brief
    file: str
    caption: str


class PictureSeen(FrozenModel):
    shows: Line = Field("", description="what it shows, in one sentence; '' if you were given no picture")
    content: Line = Field("", description="for a chart, table, diagram or screenshot, its legible words and figures")
    is_decoration: bool = Field(False, description="true for a logo, a seal, a signature or an ornament")


def search_web(task: Task[WebJob], step: Step) -> State:
    """One web search."""
    pages = step.take_up(_call_name(task.job), partial(_find_pages, task.job, step))
    return {"found": {task.key: step.blobs.save(json.dumps(pages).encode())}}


def begin_search(job: WebJob, step: Step) -> None:
    """Begin the search of a task that is yet to come."""
    step.begin_early(_call_name(job), partial(_find_pages, job, step))


def fetch_page(task: Task[PageJob], step: Step) -> State:
    """Download what the user's address leads to, and read it as one of their files, apart from its pictures."""
    from pptgraph.providers.download import Downloader

    try:
        download = Downloader(trusted_url=step.services.settings.tavily_base_url).fetch(task.job.url)
    except ValueError as error:
        raise InputError(str(error)) from None
    document = read_document(File(_file_name(task.job.url, download.media_type), download.body), task.job.language)
    return {"found": {task.key: step.save(document.model_copy(update={"pictures": []}))}}


def describe_table(task: Task[TableJob], step: Step) -> State:
    """The model says how a table that is not plain is to be read."""
    document = step.load(Document, task.job.document)
    if not document.layouts:  # The task is from a checkpoint of graph state 1.
        return {}
    layout = document.layouts[task.job.layout]
    description = step.ask("describe_table", description_reply(layout), task.key, file=document.name, layout=layout)
    return {"found": {task.key: step.save(description)}}


def look_at_picture(task: Task[LookJob], step: Step) -> State:
    """The model says what one of the user's pictures shows."""
    job = task.job
    picture = step.blobs.load(job.file)
    seen = step.ask_about_picture(
        "look", reply_of(PictureSeen), task.key, picture, brief=job.brief, caption=job.caption
    )
    return {"found": {task.key: step.save(seen)}}


WEB_TASK = TaskNode("query", WebJob, (search_web,))
PAGE_TASK = TaskNode("page", PageJob, (fetch_page,))
TABLE_TASK = TaskNode("table", TableJob, (describe_table,))
LOOK_TASK = TaskNode("look", LookJob, (look_at_picture,))


def _call_name(job: WebJob) -> str:
    return key_for(WEB_TASK, job.query, job.whole_pages)


def _find_pages(job: WebJob, step: Step) -> list[dict[str, str]]:
    return step.services.search.find_pages(step.paid_call(_call_name(job)), job.query, job.whole_pages)


def _file_name(url: str, media_type: str) -> str:
    """Servers call many a file plain text or just bytes, so the address's own ending counts unless it is a web page."""
    address = urlsplit(url)
    name = PurePosixPath(address.path).name or address.hostname or "page"
    if media_type != "text/html" and name.lower().endswith(SUFFIXES):
        return name
    suffix = mimetypes.guess_extension(media_type) or ".html"
    return name.removesuffix(suffix) + suffix
