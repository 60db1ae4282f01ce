"""Every error as `application/problem+json` (RFC 9457)."""

from http import HTTPStatus
from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel
from starlette.exceptions import HTTPException

from pptgraph.errors import BusyError, InputError, NoModel, NotFound, PptgraphError, StaleVersion, WrongSituation
from pptgraph.runs.supervision import log_error
from pptgraph.storage.damage import DamageError
from pptgraph.text import storable, truncate

MEDIA_TYPE = "application/problem+json"
_MAX_DETAIL_LENGTH = 2000
# The first that fits is taken.
_STATUS_OF_ERROR: dict[type[PptgraphError], int] = {
    NotFound: 404,
    StaleVersion: 409,
    WrongSituation: 409,
    BusyError: 409,
    DamageError: 409,
    NoModel: 503,
    InputError: 422,
    PptgraphError: 503,
}
_MEANINGS = {
    400: "The body cannot be parsed.",
    401: "There is no token, or it is not valid.",
    404: "It does not exist, or is another owner's.",
    409: "The thread is running, has changed meanwhile, has no use for the command as it stands, or is damaged.",
    413: "The body is too large.",
    422: "The request or one of its files cannot be used. Nothing was changed.",
    429: "The token is past its limit. Try again after the seconds in Retry-After.",
    503: "The database does not answer, or the server has no model.",
}


class Problem(BaseModel):
    title: str
    status: int
    detail: str


RESPONSES: dict[int | str, dict[str, Any]] = {
    status: {"description": meaning, "content": {MEDIA_TYPE: {"schema": Problem.model_json_schema()}}}
    for status, meaning in _MEANINGS.items()
}
RESPONSES[429]["headers"] = {"Retry-After": {"required": True, "schema": {"type": "integer", "minimum": 1}}}


def problem(status: int, detail: str, headers: dict[str, str] | None = None) -> JSONResponse:
    body = Problem(
        title=HTTPStatus(status).phrase, status=status, detail=truncate(storable(detail), _MAX_DETAIL_LENGTH)
    )
    return JSONResponse(body.model_dump(), status, headers, MEDIA_TYPE)


def too_many(detail: str, seconds: int) -> HTTPException:
    return HTTPException(429, detail, {"Retry-After": str(seconds)})


def answer_errors_as_problems(app: FastAPI) -> None:
    for kind in (PptgraphError, HTTPException, RequestValidationError, Exception):
        app.add_exception_handler(kind, problem_for)


def problem_for(request: Request, error: Exception) -> JSONResponse:
    settings = request.app.state.runs.settings
    if isinstance(error, HTTPException):
        return problem(error.status_code, error.detail, dict(error.headers or {}))
    if isinstance(error, RequestValidationError):
        first = error.errors()[0]
        return problem(422, f"{'.'.join(map(str, first['loc']))}: {first['msg']}")
    if isinstance(error, PptgraphError):
        status = next(status for kind, status in _STATUS_OF_ERROR.items() if isinstance(error, kind))
        return problem(status, settings.redacted(error.in_language(language_of(request))))
    log_error(f"{request.method} {request.url.path} failed.", error, settings)
    return problem(500, "Something unexpected went wrong. The server's log has it.")


def language_of(request: Request) -> str:
    return "zh" if request.headers.get("accept-language", "").lower().startswith("zh") else "en"
