"""The commands that keep running."""

import signal
import threading
from typing import Annotated

from typer import Option

from pptgraph.cli.output import print_text
from pptgraph.cli.threads import open_runs


def ui(
    host: Annotated[str, Option(metavar="H", help="A loopback address.")] = "127.0.0.1",
    port: Annotated[int, Option(metavar="N", min=1, max=65535)] = 8501,
    no_worker: Annotated[bool, Option("--no-worker", help="Leave every run to `pptgraph worker`.")] = False,
) -> None:
    """Serve the web page."""
    from pptgraph.ui.server import serve

    serve(host, port, with_worker=not no_worker)


def worker() -> None:
    """Run queued decks, and take over crashed ones (PostgreSQL only)."""
    from pptgraph.runs.worker import working
    from pptgraph.settings import load_settings

    load_settings().require_postgres("A worker")
    runs, stopping = open_runs(), threading.Event()
    runs.settings.require_model()

    def on_signal(number: int, _: object) -> None:
        signal.signal(number, signal.SIG_DFL)
        stopping.set()

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, on_signal)
    with working(runs):
        print_text("The worker is ready.")
        while not stopping.wait(1):
            pass
    print_text("The worker has stopped.")
