"""The `pptgraph` program: its list of commands, and its entry point."""

import gc
import io
import logging
import os
import sys
from typing import Annotated

import typer

from pptgraph.cli import audit, brands, decks, documents, exits, messages, servers, templates, threads, tokens
from pptgraph.errors import PptgraphError
from pptgraph.i18n import system_language

# Importing makes many objects and no garbage, and the usual threshold has them searched again and again.
_ALLOCATIONS_BETWEEN_COLLECTIONS = 50_000
# These report each lost connection with a traceback; pptgraph recovers, and logs one line itself.
_SILENCED_LOGGERS = ("procrastinate", "psycopg", "sqlalchemy")

app = typer.Typer(
    name="pptgraph",
    help="Turn one sentence, in Chinese or English, into an editable PowerPoint deck.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)


def _print_version(is_asked_for: bool) -> None:
    if is_asked_for:
        from importlib.metadata import version  # slow to import

        print(f"pptgraph {version('pptgraph')}")
        raise typer.Exit


@app.callback()
def _program_options(
    _version: Annotated[bool, typer.Option("--version", callback=_print_version, help="Show the version.")] = False,
) -> None:
    pass


app.command("ui")(servers.ui)
app.command("make")(messages.make)
app.command("say")(messages.say)
app.command("refresh")(messages.refresh)
app.command("import")(messages.import_deck)
app.command("resume")(messages.resume)
app.command("stop")(threads.stop)
app.command("status")(threads.status)
app.command("list")(threads.list_threads)
app.command("export")(decks.export)
app.command("delete")(threads.delete)
app.command("render")(decks.render)
app.command("read")(documents.read)
app.command("check")(audit.check)
app.command("serve")(servers.serve)
app.command("mcp")(servers.mcp)
app.command("worker")(servers.worker)
app.command("doctor")(servers.doctor)
app.add_typer(templates.app, name="template")
app.add_typer(brands.app, name="brand")
app.add_typer(tokens.app, name="token")


def run(arguments: list[str]) -> int:
    """Run the command that these arguments name, and return its exit code."""
    try:
        app(arguments, prog_name="pptgraph")
    except PptgraphError as error:
        return exits.report_error(error, system_language())
    except SystemExit as exit_request:
        return int(exit_request.code or exits.SUCCESS)
    return exits.SUCCESS


def main() -> None:
    """Run the command of this process, and end the process."""
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
    _configure_streams()
    _configure_logging()
    exit_code = run(sys.argv[1:])
    # Everything is saved by now, and a normal exit would wait for a hung call's thread.
    os._exit(exit_code)


def _configure_streams() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace", line_buffering=True)


def _configure_logging() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(message)s"))
    logging.getLogger("pptgraph").addHandler(handler)
    for name in _SILENCED_LOGGERS:
        logging.getLogger(name).setLevel(logging.CRITICAL)
