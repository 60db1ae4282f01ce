"""The routes that give a deck or a picture of a slide, and those that render or check one with no thread."""

import json
from collections.abc import Callable
from functools import partial
from pathlib import PurePath
from typing import Annotated, Any, Literal, Self
from urllib.parse import quote

from fastapi import APIRouter, Path, Query, Response
from pydantic import BaseModel, Field, model_validator

from pptgraph.api.gate import CallerOf, IdempotencyKey
from pptgraph.api.keeping import Uploads, once
from pptgraph.api.options import FileId, FileIds, Look, RequestBody, uploaded, with_one_of
from pptgraph.api.threads import ThreadId
from pptgraph.files import decode_text, naming_file_in_errors
from pptgraph.i18n import Phrase
from pptgraph.outline.files import deck_from_text
from pptgraph.rendering.pdf import convert_to_pdf
from pptgraph.rendering.unlinking import without_linked_files
from pptgraph.runs.audit import Claim, audit_files
from pptgraph.runs.drawing import drawing_of
from pptgraph.runs.stored_version import StoredVersion
from pptgraph.storage.store import file_name
from pptgraph.text import truncate

router = APIRouter(prefix="/v1", tags=["decks"])

Format = Literal["pptx", "pdf", "json"]
VersionNumber = Annotated[int, Query(ge=0, description="the latest by default")]
_MEDIA_TYPES: dict[Format, str] = {
    "pptx": "application/vnd.openxmlformats-officedocument.presentationml.presentation",
    "pdf": "application/pdf",
    "json": "application/json",
}
_SVG = "image/svg+xml"
_NO_SCRIPTS = {"Content-Security-Policy": "default-src 'none'; img-src data:; style-src 'unsafe-inline'"}
_WARNINGS_HEADER = "Pptgraph-Warnings"
# Proxies refuse a long header.
_MAX_HEADER_LENGTH = 3500
_MAX_WARNING_LENGTH = 300


class RenderRequest(RequestBody):
    """One of markdown, deck and file."""

    model_config = with_one_of("markdown", "deck", "file")

    markdown: str | None = Field(None, description="an outline")
    deck: dict[str, Any] | None = Field(None, description="deck JSON")
    file: FileId | None = Field(None, description="an uploaded outline or deck JSON")
    pictures: FileIds = Field(
        [], description="uploads that it names by their file names; any other must be a data: URI"
    )
    options: Look = Look()
    format: Format = "pptx"

    @model_validator(mode="after")
    def _check_has_one_source(self) -> Self:
        if [self.markdown, self.deck, self.file].count(None) != 2:
            raise ValueError("give one of markdown, deck and file")
        return self


class CheckRequest(RequestBody):
    deck: FileId = Field(description="an uploaded .pptx, outline or deck JSON")
    files: FileIds = Field(min_length=1, description="its sources")


class CheckResult(BaseModel):
    claims: list[Claim]
    warnings: list[str]
    has_faults: bool = Field(description="whether any claim is contradicted or unsupported")


def _giving(*media_types: str, **more: object) -> dict[str, Any]:
    content: dict[str, object] = {media_type: {} for media_type in media_types}
    return {"response_class": Response, "responses": {200: {"description": "The file.", "content": content, **more}}}


def _add_download(file_format: Format) -> None:
    def download(thread_id: ThreadId, caller: CallerOf, version: VersionNumber = 0) -> Response:
        """A finished version. A PDF needs LibreOffice on the server."""
        view = caller.runs.view(caller.owner, thread_id)
        chosen = view.version(version or None)
        export = partial(caller.runs.exported, view, chosen["number"])
        return _file(export, file_name(chosen["title"], chosen["number"]), file_format)

    path = f"/threads/{{thread_id}}/deck.{file_format}"
    router.add_api_route(path, download, name=f"download_{file_format}", **_giving(_MEDIA_TYPES[file_format]))


for _format in _MEDIA_TYPES:
    _add_download(_format)


@router.get("/threads/{thread_id}/slides/{number}.svg", **_giving(_SVG))
def draw_slide(
    thread_id: ThreadId,
    number: Annotated[int, Path(ge=1)],
    caller: CallerOf,
    version: VersionNumber = 0,
) -> Response:
    """A preview of one slide."""
    chosen = caller.runs.view(caller.owner, thread_id).version(version or None)
    picture = StoredVersion(caller.runs.services, thread_id, chosen).svg(number)
    return Response(picture, media_type=_SVG, headers=_NO_SCRIPTS)


@router.post(
    "/render",
    **_giving(
        *_MEDIA_TYPES.values(),
        headers={_WARNINGS_HEADER: {"description": "a JSON list of texts", "schema": {"type": "string"}}},
    ),
)
def render(body: RenderRequest, caller: CallerOf) -> Response:
    """Turn a Markdown outline or deck JSON into a deck. This calls no model and stores nothing."""
    pictures = {file.name: file.data for file in uploaded(caller, body.pictures)}
    if body.file:
        file = Uploads(caller).get(body.file)
        with naming_file_in_errors(file.name):
            text = decode_text(file.data)
        is_json = file.name.lower().endswith(".json")
    else:
        text = json.dumps(body.deck) if body.markdown is None else body.markdown
        is_json = body.markdown is None
    deck, warnings = deck_from_text(text, is_json, pictures, caller.language)
    look = body.options
    deck = deck.copy_with(size=look.size or deck.size)
    drawing = drawing_of(deck, warnings, look.as_options(caller), look.prepared_template(caller), caller.language)
    response = _file(drawing.as_file, file_name(deck.title, 1), body.format)
    response.headers[_WARNINGS_HEADER] = _as_a_header(drawing.warnings, caller.language)
    return response


@router.post("/check")
def check(body: CheckRequest, caller: CallerOf, key: IdempotencyKey = "") -> CheckResult:
    """Check a deck's figures and claims against its sources. It answers once the model has ruled on all of them."""
    deck, *sources = uploaded(caller, [body.deck, *body.files])
    bill = partial(caller.runs.store.tokens.bill, caller.owner.name)

    def audited() -> CheckResult:
        audit = audit_files(deck, sources, caller.runs.settings, caller.language, bill)
        return CheckResult(claims=audit.claims, warnings=audit.warnings, has_faults=audit.has_faults)

    return once(caller, key, f"check {body.model_dump_json()}", CheckResult, audited)


def _file(export: Callable[[str], bytes], name: str, file_format: Format) -> Response:
    """`export` gives the deck in the format of a suffix."""
    data = convert_to_pdf(without_linked_files(export(".pptx"))) if file_format == "pdf" else export(f".{file_format}")
    name = PurePath(name).with_suffix(f".{file_format}").name
    disposition = f"attachment; filename=\"deck.{file_format}\"; filename*=UTF-8''{quote(name)}"
    return Response(data, media_type=_MEDIA_TYPES[file_format], headers={"Content-Disposition": disposition})


def _as_a_header(warnings: list[str], language: str) -> str:
    kept = [truncate(warning, _MAX_WARNING_LENGTH) for warning in warnings]
    while len(json.dumps(kept)) > _MAX_HEADER_LENGTH:
        kept.pop()
    if len(kept) < len(warnings):
        kept.append(Phrase("{count} more are not listed.", count=len(warnings) - len(kept)).in_language(language))
    return json.dumps(kept).replace("\x7f", "")
