"""The commands that keep running, `ui`, `serve`, `mcp` and `worker`, and the one that tries the services, `doctor`."""

import signal
import time
from typing import Annotated

from typer import Exit, Option

from pptgraph.cli import exits
from pptgraph.cli.output import print_phrase, print_text
from pptgraph.cli.service import open_runs
from pptgraph.cli.signals import catching_signals
from pptgraph.i18n import Phrase, system_language

_SIGNAL_POLL_SECONDS = 0.1
# By whether a service works. None is a service that is not set up, and need not be.
_VERDICTS = {True: "ok", False: "FAILED", None: "off"}


def ui(
    host: Annotated[str, Option(metavar="H", help="Any but a loopback address needs sign-in.")] = "127.0.0.1",
    port: Annotated[int, Option(metavar="N", min=1, max=65535, help="8501 by default.")] = 8501,
    no_worker: Annotated[bool, Option("--no-worker", help="Leave every run to `pptgraph worker`.")] = False,
) -> None:
    """Serve the web page."""
    from pptgraph.ui.server import serve

    def announce() -> None:
        address = f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
        print_phrase(Phrase("pptgraph's page is at {address}. Ctrl-C ends it.", address=address))

    serve(host, port, with_worker=not no_worker, on_start=announce)


def serve(
    host: Annotated[str, Option(metavar="H", help="127.0.0.1 by default.")] = "127.0.0.1",
    port: Annotated[int, Option(metavar="N", min=1, max=65535, help="8000 by default.")] = 8000,
    no_worker: Annotated[bool, Option("--no-worker", help="Leave every run to `pptgraph worker`.")] = False,
) -> None:
    """Serve the HTTP API."""
    from pptgraph.api import app
    from pptgraph.settings import load_settings

    def announce() -> None:
        print_phrase(Phrase("The API is served on {host}, port {port}.", host=host, port=port))

    runs = open_runs(detach=bool(load_settings().database_url))
    # The server raises the signal again once it has stopped, which would end the process before its calls are kept.
    with catching_signals(signal.SIGINT, signal.SIGTERM):
        app.serve(runs, host, port, not no_worker, announce)


def mcp() -> None:
    """Serve an assistant through MCP, on standard input and output."""
    from pptgraph.assistants.server import serve

    serve()


def worker() -> None:
    """Run queued decks, and take over crashed ones (PostgreSQL only)."""
    from pptgraph.runs.worker import working
    from pptgraph.settings import load_settings

    load_settings().require_postgres(Phrase("A worker"))
    runs = open_runs()
    runs.settings.require_model()
    with catching_signals(signal.SIGINT, signal.SIGTERM) as was_signalled, working(runs):
        print_phrase(Phrase("The worker is ready."))
        while not was_signalled.is_set():
            time.sleep(_SIGNAL_POLL_SECONDS)
    print_phrase(Phrase("The worker has stopped."))


def doctor() -> None:
    """Try each kind of call that a deck makes, and say what to fix."""
    from pptgraph.runs.doctor import Doctor
    from pptgraph.settings import load_settings

    settings = load_settings()
    exit_code = exits.SUCCESS
    for diagnosis in Doctor(settings, system_language()).everything():
        print_text(f"{_VERDICTS[diagnosis.works]:6}  {diagnosis.service:8}  {diagnosis.message}")
        if diagnosis.works is False:
            exit_code = exits.FAILED
    raise Exit(exit_code if settings.has_model else exits.BAD_INPUT)
