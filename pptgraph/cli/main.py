"""The `pptgraph` command. Each command imports what it needs when it runs, so that quick ones start quickly."""

import gc
import io
import logging
import os
import sys
from collections.abc import Callable

import typer

from pptgraph.cli import decks, documents, servers, templates, threads
from pptgraph.errors import BusyError, PptgraphError

BAD_INPUT, BUSY = 2, 4

app = typer.Typer(
    name="pptgraph",
    help="Turn one sentence, in Chinese or English, into an editable PowerPoint deck.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
_COMMANDS: dict[str, Callable[..., None]] = {
    "ui": servers.ui,
    "make": threads.make,
    "say": threads.say,
    "resume": threads.resume,
    "stop": threads.stop,
    "status": threads.status,
    "list": threads.list_threads,
    "export": decks.export,
    "delete": threads.delete,
    "render": decks.render,
    "read": documents.read,
    "worker": servers.worker,
    "doctor": servers.doctor,
}
for name, command in _COMMANDS.items():
    app.command(name)(command)
app.add_typer(templates.app, name="template")


def run(arguments: list[str]) -> int:
    """The exit code."""
    try:
        app(arguments, prog_name="pptgraph")
    except PptgraphError as error:
        print(error, file=sys.stderr)
        return BUSY if isinstance(error, BusyError) else BAD_INPUT
    except SystemExit as ended:
        return int(ended.code or 0)
    return 0


def main() -> None:
    # Importing makes many objects and no garbage, and the usual threshold has them searched again and again.
    gc.set_threshold(50_000)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace", line_buffering=True)
    handler = logging.StreamHandler()
    handler.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(message)s"))
    logging.getLogger("pptgraph").addHandler(handler)
    # These report each lost connection with a traceback; pptgraph recovers, and logs one line itself.
    for name in ("procrastinate", "psycopg", "sqlalchemy"):
        logging.getLogger(name).setLevel(logging.CRITICAL)
    code = run(sys.argv[1:])
    # Everything is saved by now, and a normal exit would wait for a hung call's thread.
    os._exit(code)
