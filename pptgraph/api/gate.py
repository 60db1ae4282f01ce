"""What every request passes before its body is read: its token, its token's rate, its size, and its turn."""

import asyncio
from collections import defaultdict
from contextlib import AsyncExitStack
from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Header, Request
from fastapi.security import HTTPBearer
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from pptgraph import limits
from pptgraph.api.problems import language_of, problem_for, too_many
from pptgraph.errors import PptgraphError
from pptgraph.runs.owners import Owner
from pptgraph.runs.service import Runs

_OPEN_PATHS = ("/healthz", "/openapi.json")
_UPLOAD_PATH = "/v1/files"
# A multipart body has its headers beside the file.
_MAX_UPLOAD_MEGABYTES = limits.FILE_MEGABYTES + 1


@dataclass(frozen=True)
class Caller:
    """Whoever has sent the request."""

    runs: Runs
    owner: Owner
    token: str
    language: str


class Gate:
    """FastAPI reads a body before it runs a route's dependencies, so this is a middleware."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._turns: dict[Owner, asyncio.Semaphore] = defaultdict(lambda: asyncio.Semaphore(limits.REQUESTS_AT_ONCE))

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["path"] in _OPEN_PATHS:
            await self._app(scope, receive, send)
            return
        request = Request(scope)
        megabytes = _MAX_UPLOAD_MEGABYTES if scope["path"] == _UPLOAD_PATH else limits.BODY_MEGABYTES
        try:
            request.state.caller = await run_in_threadpool(_admit, request)
            _check_size(int(request.headers.get("content-length", 0)), megabytes)
        except (HTTPException, PptgraphError) as error:
            await problem_for(request, error)(scope, receive, send)
            return
        await self._in_turn(request.state.caller.owner, scope, _counting(receive, megabytes), send)

    async def _in_turn(self, owner: Owner, scope: Scope, receive: Receive, send: Send) -> None:
        """One owner's slow requests must not take every thread. A turn ends as the answer begins, even a stream's."""
        async with AsyncExitStack() as turn:
            await turn.enter_async_context(self._turns[owner])

            async def end_turn_and_send(message: Message) -> None:
                await turn.aclose()
                await send(message)

            await self._app(scope, receive, end_turn_and_send)


def _admit(request: Request) -> Caller:
    runs: Runs = request.app.state.runs
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    token = token.strip()
    visit = runs.store.tokens.count_request(token) if scheme.lower() == "bearer" else None
    if visit is None:
        raise HTTPException(401, "Send a valid token as `Authorization: Bearer TOKEN`.", {"WWW-Authenticate": "Bearer"})
    if visit.number > (limit := runs.settings.api_requests_per_minute):
        raise too_many(f"A token may send {limit} requests a minute.", visit.seconds_left)
    return Caller(runs, Owner(visit.owner), token, language_of(request))


def _check_size(size: int, megabytes: int) -> None:
    if size > megabytes * limits.BYTES_PER_MEGABYTE:
        raise HTTPException(
            413, f"A file may have {limits.FILE_MEGABYTES} MB, and any other body {limits.BODY_MEGABYTES} MB."
        )


def _counting(receive: Receive, megabytes: int) -> Receive:
    """A body that comes in chunks has not said how long it is."""
    size = 0

    async def receive_within_the_limit() -> Message:
        nonlocal size
        message = await receive()
        size += len(message.get("body", b""))
        _check_size(size, megabytes)
        return message

    return receive_within_the_limit


async def _caller_of(request: Request, _described: Annotated[object, Depends(HTTPBearer(auto_error=False))]) -> Caller:
    caller: Caller = request.state.caller
    return caller


CallerOf = Annotated[Caller, Depends(_caller_of)]
IdempotencyKey = Annotated[
    str,
    Header(
        alias="Idempotency-Key",
        pattern=r"^[ -~]{0,255}$",
        description="A request that comes again with the same key is done only once.",
    ),
]
