"""Routes of our own beside Streamlit's, for what a browser fetches or posts with no run of the page's script.

A module lists its routes in `ROUTES`, and `app.py` serves them. A handler takes a `Call` and the parameters of its
path, and runs in a thread. It returns a response, or a value to be sent as JSON. One of our errors is sent as
`{"error": message}`, in the browser's language.
"""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from http import HTTPStatus
from typing import TYPE_CHECKING, TypeVar
from urllib.parse import quote, urlsplit

from pydantic import BaseModel, ValidationError
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers, QueryParams
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route, compile_path
from streamlit import config
from streamlit.auth_util import get_origin_from_redirect_uri
from streamlit.url_util import make_url_path
from streamlit.web.server.starlette.starlette_websocket import is_host_allowed

from pptgraph import limits
from pptgraph.errors import BusyError, InputError, PptgraphError
from pptgraph.i18n import Phrase, Translatable
from pptgraph.ui.shared import shared_previews, shared_runs, shared_settings_watch
from pptgraph.ui.sign_in import claims_in_cookie, has_sign_in, owner_of
from pptgraph.ui.text import in_page_words, language_for
from pptgraph.ui.visit import Visit

if TYPE_CHECKING:
    from pptgraph.runs.view import ThreadView

Model = TypeVar("Model", bound=BaseModel)
Handler = Callable[..., object]

_MAX_BODY_BYTES = limits.FILE_MEGABYTES * 1024 * 1024
_SAFETY_HEADERS = {
    # Nothing may be shown from the browser's cache once its user has signed out.
    "Cache-Control": "no-store",
    # An SVG that is opened by itself is a page, and must run and load nothing.
    "Content-Security-Policy": "default-src 'none'; img-src data:; style-src 'unsafe-inline'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


@dataclass(frozen=True)
class Call:
    """One request of a known visitor."""

    visit: Visit
    language: str
    query: QueryParams
    body: bytes

    def view(self, thread_id: str) -> "ThreadView":
        """Raises InputError unless the thread is the visitor's."""
        return self.visit.runs.view(self.visit.owner, thread_id)

    def parsed(self, model: type[Model]) -> Model:
        """Return the body, which is JSON. Raises InputError if it does not fit the model."""
        try:
            return model.model_validate_json(self.body)
        except ValidationError:
            raise InputError(Phrase("The page sent something that cannot be read. Reload it.")) from None


def get(path: str, handler: Handler) -> Route:
    """Return a route that reads. The path is in Starlette's notation, as in "threads/{thread_id}/{number:int}"."""
    return _route("GET", path, handler)


def post(path: str, handler: Handler) -> Route:
    """Return a route that changes something. `fetch` and `sendBeacon` reach it with no token."""
    return _route("POST", path, handler)


def url(path: str, **parameters: object) -> str:
    """Return the address of the route that has this path, with its parameters filled in."""
    _pattern, template, _convertors = compile_path(_full_path(path))
    return template.format_map({name: quote(str(value), safe="") for name, value in parameters.items()})


def attachment(data: bytes, name: str, media_type: str) -> Response:
    """Return a response that the browser saves as a file of this name."""
    disposition = f"attachment; filename*=UTF-8''{quote(name, safe='')}"
    return Response(data, media_type=media_type, headers={"Content-Disposition": disposition})


def _full_path(path: str) -> str:
    return make_url_path(config.get_option("server.baseUrlPath"), f"api/{path}")


def _route(method: str, path: str, handler: Handler) -> Route:
    async def endpoint(request: Request) -> Response:
        response = await _answer(request, handler)
        for name, value in _SAFETY_HEADERS.items():
            response.headers.setdefault(name, value)
        return response

    return Route(_full_path(path), endpoint, methods=[method])


async def _answer(request: Request, handler: Handler) -> Response:
    language = language_for(re.split("[,;]", request.headers.get("accept-language", ""))[0])
    if not _is_from_our_page(request.headers):
        return _refusal(Phrase("Only the page itself may ask for this."), language, HTTPStatus.FORBIDDEN)
    owner = owner_of(claims_in_cookie(request))
    if owner is None:
        return _refusal(Phrase("Sign in first."), language, HTTPStatus.UNAUTHORIZED)
    try:
        visit = Visit(shared_runs(), shared_previews(), owner)
        call = Call(visit, language, request.query_params, await _read_body(request))
        with suppress(InputError):  # The page tells of bad settings, and the earlier ones stay in use.
            await run_in_threadpool(shared_settings_watch().apply_changes)
        answer = await run_in_threadpool(handler, call, **request.path_params)
    except PptgraphError as error:
        return _refusal(error, language, _status_of(error))
    return answer if isinstance(answer, Response) else JSONResponse(answer)


def _is_from_our_page(headers: Headers) -> bool:
    """A browser says which site a request comes from, and no page can make it say otherwise."""
    if not is_host_allowed(headers.get("host")):
        return False
    if site := headers.get("sec-fetch-site"):
        return site in ("same-origin", "none")
    # Over plain HTTP a browser sends only the origin. Behind a proxy, the host may not be the public one.
    origin = headers.get("origin")
    if origin is None or urlsplit(origin).netloc == headers.get("host"):
        return True
    return has_sign_in() and origin == get_origin_from_redirect_uri()


async def _read_body(request: Request) -> bytes:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > _MAX_BODY_BYTES:
            raise InputError(Phrase("A file can have at most {limit} MB.", limit=limits.FILE_MEGABYTES))
    return bytes(body)


def _status_of(error: PptgraphError) -> HTTPStatus:
    if isinstance(error, BusyError):
        return HTTPStatus.CONFLICT
    return HTTPStatus.BAD_REQUEST if isinstance(error, InputError) else HTTPStatus.SERVICE_UNAVAILABLE


def _refusal(message: Translatable, language: str, status: HTTPStatus) -> Response:
    return JSONResponse({"error": in_page_words(message.in_language(language), language)}, status)
