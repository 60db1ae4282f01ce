"""The commands that keep running, and the one that tries the services."""

import signal
import time
from typing import Annotated

from typer import Exit, Option

from pptgraph.cli.output import print_text
from pptgraph.cli.signals import noting
from pptgraph.cli.threads import open_runs


def ui(
    host: Annotated[str, Option(metavar="H", help="Any but a loopback address needs sign-in.")] = "127.0.0.1",
    port: Annotated[int, Option(metavar="N", min=1, max=65535, help="8501 by default.")] = 8501,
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
    runs = open_runs()
    runs.settings.require_model()
    with noting(signal.SIGINT, signal.SIGTERM) as stopping, working(runs):
        print_text("The worker is ready.")
        while not stopping.is_set():
            time.sleep(0.1)
    print_text("The worker has stopped.")


def doctor() -> None:
    """Try each configured service with one real call, and say what to fix."""
    from pptgraph.runs.doctor import Doctor
    from pptgraph.settings import load_settings

    settings, failed = load_settings(), False
    for service, works, message in Doctor(settings).everything():
        print_text(f"{ {True: 'ok', False: 'FAILED', None: 'off'}[works]:6}  {service:8}  {message}")
        failed |= works is False
    raise Exit(2 if not settings.has_model else int(failed))
