"""The API as an ASGI application, and the process that serves it."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, nullcontext, suppress
from importlib.metadata import version

import uvicorn
from fastapi import FastAPI, Request
from pydantic import BaseModel
from starlette.concurrency import run_in_threadpool

from pptgraph.api import belongings, decks, threads
from pptgraph.api.gate import Gate
from pptgraph.api.keeping import drop_expired
from pptgraph.api.problems import RESPONSES, answer_errors_as_problems
from pptgraph.api.streams import Streams
from pptgraph.errors import StorageError
from pptgraph.runs.listening import listening_socket
from pptgraph.runs.service import Runs
from pptgraph.runs.worker import working

_CLEARING_EVERY = 3600.0
# Open streams are cut after this. Their clients go on from another server, or from this one once it is back.
_SECONDS_TO_SHUT_DOWN = 2
# Longer than clients and proxies keep an idle one. Otherwise it may be closed just as they send on it.
_SECONDS_TO_KEEP_A_CONNECTION = 75


class Health(BaseModel):
    has_model: bool


def make_app(runs: Runs) -> FastAPI:
    app = FastAPI(
        title="pptgraph",
        version=version("pptgraph"),
        summary="Turn one sentence and your files into an editable PowerPoint deck.",
        docs_url=None,  # Its page would load scripts from another host.
        redoc_url=None,
        redirect_slashes=False,
        separate_input_output_schemas=False,
        generate_unique_id_function=lambda route: route.name,
        lifespan=_clearing_uploads,
    )
    app.state.runs = runs
    app.state.streams = Streams(runs)
    app.add_middleware(Gate)
    answer_errors_as_problems(app)
    for module in (threads, decks, belongings):
        app.include_router(module.router, responses=RESPONSES)
    app.add_api_route("/healthz", read_health, responses={503: RESPONSES[503]})
    return app


def read_health(request: Request) -> Health:
    """It answers 200 while the database does. It needs no token."""
    runs: Runs = request.app.state.runs
    runs.store.threads.among([])
    return Health(has_model=runs.settings.has_model)


def serve(runs: Runs, host: str, port: int, with_worker: bool, on_ready: Callable[[], None]) -> None:
    """Serve until the process is told to end. Raises InputError if the address cannot be had."""
    if not with_worker:
        runs.settings.require_postgres("--no-worker")
    config = uvicorn.Config(
        make_app(runs),
        log_level="critical",
        server_header=False,
        timeout_keep_alive=_SECONDS_TO_KEEP_A_CONNECTION,
        timeout_graceful_shutdown=_SECONDS_TO_SHUT_DOWN,
    )
    server = uvicorn.Server(config)

    def stop() -> None:
        server.should_exit = True

    with listening_socket(host, port) as socket, working(runs, stop) if with_worker else nullcontext():
        on_ready()
        server.run([socket])


@asynccontextmanager
async def _clearing_uploads(app: FastAPI) -> AsyncIterator[None]:
    async def clear_now_and_then() -> None:
        while True:
            with suppress(StorageError):
                await run_in_threadpool(drop_expired, app.state.runs.store)
            await asyncio.sleep(_CLEARING_EVERY)

    clearing = asyncio.create_task(clear_now_and_then())
    yield
    clearing.cancel()
