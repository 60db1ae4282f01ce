"""The editor's routes. Its scripts read and change the deck through these, with no run of the page's script."""

import hashlib
from functools import cache, partial
from http import HTTPStatus
from pathlib import Path

from starlette.responses import JSONResponse, Response

from pptgraph.commands import Say
from pptgraph.errors import BusyError, InputError, StaleVersion
from pptgraph.i18n import Phrase
from pptgraph.runs.previews import ExactPreview
from pptgraph.runs.view import ThreadView
from pptgraph.runtime.warming import warm_up_rendering
from pptgraph.ui import routes
from pptgraph.ui.editor import descriptions, reports
from pptgraph.ui.editor.actions import Change
from pptgraph.ui.editor.descriptions import Json
from pptgraph.ui.editor.shown import ShownVersion
from pptgraph.ui.routes import Call
from pptgraph.ui.text import in_page_words

STATIC_FOLDER = Path(__file__).with_name("static")
THREAD_PATH = "threads/{thread_id}"
_VERSION_PATH = THREAD_PATH + "/versions/{number:int}"
_SLIDE_PATH = _VERSION_PATH + "/slides/{slide:int}"
_SCRIPT_PATH = "editor/{edition}/{name:path}"


def script_url(name: str) -> str:
    """The address holds a hash of all the scripts, so a browser may keep them for good."""
    edition = hashlib.sha256(repr(_scripts()).encode()).hexdigest()[:12]
    return routes.url(_SCRIPT_PATH, edition=edition, name=name)


@cache
def _scripts() -> dict[str, bytes]:
    paths = sorted(STATIC_FOLDER.rglob("*.js"))
    return {path.relative_to(STATIC_FOLDER).as_posix(): path.read_bytes() for path in paths}


def _script(_call: Call, edition: str, name: str) -> Response:
    if name not in _scripts():
        return Response(status_code=HTTPStatus.NOT_FOUND)
    headers = {"Cache-Control": "private, max-age=31536000, immutable"}
    return Response(_scripts()[name], media_type="text/javascript", headers=headers)


def _shown(call: Call, thread_id: str, number: int) -> ShownVersion:
    return ShownVersion(call.visit.runs.services, thread_id, call.view(thread_id).version(number))


def _described(call: Call, view: ThreadView, number: int | None) -> Json:
    warm_up_rendering()
    version = view.version(number)
    shown = ShownVersion(call.visit.runs.services, view.thread.id, version)
    address = routes.url(_VERSION_PATH, thread_id=view.thread.id, number=version["number"])
    return descriptions.describe_deck(shown, view.versions, address, call.language)


def _deck(call: Call, thread_id: str, number: int | None = None) -> Json:
    return _described(call, call.view(thread_id), number)


def _slide(call: Call, thread_id: str, number: int, slide: int) -> Json:
    return descriptions.describe_slide(_shown(call, thread_id, number), slide, call.language)


def _alternatives(call: Call, thread_id: str, number: int, slide: int) -> list[Json]:
    return descriptions.describe_alternatives(_shown(call, thread_id, number), slide, call.language)


def _evidence(call: Call, thread_id: str, number: int, slide: int) -> Json:
    return reports.describe_evidence(_shown(call, thread_id, number), slide, call.language)


def _findings(call: Call, thread_id: str, number: int) -> list[Json]:
    return reports.describe_findings(_shown(call, thread_id, number), call.language)


def _files(call: Call, thread_id: str, number: int) -> list[Json]:
    return reports.describe_files(_shown(call, thread_id, number), call.language)


def _refresh_changes(call: Call, thread_id: str, number: int) -> Json:
    return reports.describe_changes(_shown(call, thread_id, number))


def _exact(call: Call, shown: ShownVersion) -> ExactPreview:
    key = shown.version["pptx"]
    return call.visit.previews.wait_for_exact(key.encode(), partial(shown.services.file, shown.thread_id, key))


def _pdf(call: Call, thread_id: str, number: int) -> Response:
    return routes.attachment(_exact(call, _shown(call, thread_id, number)).pdf, "deck.pdf", "application/pdf")


def _exact_picture(call: Call, thread_id: str, number: int, slide: int) -> Response:
    shown = _shown(call, thread_id, number)
    index, page_count = descriptions.printed_page(shown, slide)
    pages = _exact(call, shown).pages
    if len(pages) != page_count or index >= page_count:
        return Response(status_code=HTTPStatus.NOT_FOUND)
    return Response(pages[index], media_type="image/jpeg")


def _change(call: Call, thread_id: str) -> Json | Response:
    """Answers with the latest deck, and the number of the version that the change has made."""
    change = call.parsed(Change)
    try:
        made = _carry_out(call, thread_id, change)
    except StaleVersion:
        message = Phrase("The deck was changed meanwhile, perhaps in another tab. You now see it as it is.")
        return JSONResponse({"error": message.in_language(call.language)}, HTTPStatus.CONFLICT)
    return {"made": made, "deck": _deck(call, thread_id)}


def _carry_out(call: Call, thread_id: str, change: Change) -> int | None:
    """Waits for the new version, unless the model has to make it."""
    runs, owner = call.visit.runs, call.visit.owner
    view = call.view(thread_id)
    command = change.action.command(ShownVersion(runs.services, thread_id, view.version(change.version)), change.slide)
    if isinstance(command, Say) and change.version != len(view.versions):
        raise StaleVersion
    receipt = runs.submit(owner, thread_id, command, f"editor-{change.key}")
    if not receipt.accepted:
        raise BusyError(Phrase("The deck is being worked on. Apply this again when that has ended."))
    if isinstance(command, Say):
        return None
    result = next(event for event in runs.events(owner, thread_id, receipt.after) if event["type"] == "result")
    if result["status"] != "success":
        raise InputError(in_page_words(result["message"], call.language))
    # A repeated key may find the result of a later change first.
    return min(result["version"] or 0, change.version + 1)


ROUTES = [
    routes.get(_SCRIPT_PATH, _script),
    routes.get(THREAD_PATH + "/versions/latest", _deck),
    routes.get(_VERSION_PATH, _deck),
    routes.get(_VERSION_PATH + "/deck.pdf", _pdf),
    routes.get(_VERSION_PATH + "/findings", _findings),
    routes.get(_VERSION_PATH + "/files", _files),
    routes.get(_VERSION_PATH + "/refresh", _refresh_changes),
    routes.get(_SLIDE_PATH, _slide),
    routes.get(_SLIDE_PATH + "/alternatives", _alternatives),
    routes.get(_SLIDE_PATH + "/evidence", _evidence),
    routes.get(_SLIDE_PATH + "/exact", _exact_picture),
    routes.post(THREAD_PATH + "/changes", _change),
]
