"""Starting a run, showing it until it ends, and on a terminal asking its questions in place."""

import os
import select
import shlex
import signal
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

import typer
from rich.console import Console
from rich.progress import BarColumn, TextColumn, TimeElapsedColumn
from rich.progress import Progress as Bar

from pptgraph.cli.decks import export_version
from pptgraph.cli.output import print_json, print_text, printable
from pptgraph.cli.signals import noting
from pptgraph.events import Event, Progress, ResultEvent
from pptgraph.files import check_writable
from pptgraph.phrases import phrase, usage_line
from pptgraph.render.formats import SUFFIXES
from pptgraph.runs.service import Runs
from pptgraph.storage.threads import Thread

EXIT_CODES = {"success": 0, "failed": 1, "waiting": 3, "running": 4, "stopped": 5}
_NEXT_COMMANDS = {"waiting": 'pptgraph say {} "…"', "failed": "pptgraph resume {}", "stopped": "pptgraph resume {}"}


def _show_json(events: Iterable[Event]) -> None:
    for event in events:
        print_json(event)


def _show_bar(events: Iterable[Event]) -> None:
    """Replies stream beside the bar, and the last one is printed with the result. A pipe gets a line a state."""
    console, progress, said = Console(stderr=True), Progress(), dict[str, str]()
    columns = (BarColumn(), TimeElapsedColumn(), TextColumn("{task.description}", markup=False))
    with Bar(*columns, console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("", total=1)
        for event in events:
            progress.see(event)
            label = progress.message + f" {len(progress.slides)}/{progress.total}" * (progress.state == "CONTENT")
            if event["type"] == "text":
                label = said[event["id"]] = said.get(event["id"], "") + event["text"]
            elif event["type"] == "progress":
                for line in [*said.values(), *([] if console.is_terminal else [progress.message])]:
                    console.out(printable(line), highlight=False)
                said.clear()
            bar.update(task, completed=progress.share, description=printable(label))


def _follow(runs: Runs, thread_id: str, show: Callable[[Iterable[Event]], None]) -> None:
    """Ctrl-C stops the run and waits for the calls in flight; a second one leaves at once."""
    from pptgraph.runs.watchdog import fail_if_stalled

    def watch(thread: Thread) -> None:
        if pressed.is_set():
            raise KeyboardInterrupt
        fail_if_stalled(runs, thread)

    try:
        with noting(signal.SIGINT) as pressed:
            show(runs.attach(thread_id, watch))
    except KeyboardInterrupt:
        runs.stop(thread_id)
        with suppress(KeyboardInterrupt):
            print(phrase(runs.view(thread_id).language, "stopping"), file=sys.stderr)
            runs.stop(thread_id, wait=2 * runs.settings.timeout)


def _typed_ahead() -> str:
    """A bare Enter that was pressed while the bar ran must not accept a question that nobody has read."""
    with suppress(OSError):
        while select.select([sys.stdin], [], [], 0)[0] and (line := os.read(sys.stdin.fileno(), 4096)):
            if line.strip():
                return line.decode(errors="replace").strip()
    return ""


def _answer(result: ResultEvent, default: str) -> str:
    with suppress(ImportError):
        import readline  # noqa: F401 (gives input() its line editing)
    typed = _typed_ahead()
    print_text(result["message"])
    try:
        return typed or input("> ").strip() or default
    except (EOFError, KeyboardInterrupt):
        return ""


def converse(
    runs: Runs,
    thread_id: str,
    begin: Callable[[Runs], bool],
    output: Path | None,
    as_json: bool,
    inputs: Iterable[object] = (),
) -> None:
    if output:
        check_writable(output, SUFFIXES, inputs)
    at_terminal = sys.stdin.isatty() and sys.stdout.isatty() and not as_json and not runs.detach
    had = runs.view(thread_id).result["version"] if runs.exists(thread_id) else None
    started = begin(runs)
    if started and not as_json:
        print(f"Thread {thread_id}", file=sys.stderr)
    while True:
        if (started and not runs.detach) or (at_terminal and runs.view(thread_id).active):
            _follow(runs, thread_id, _show_json if as_json else _show_bar)
        view = runs.view(thread_id)
        if as_json and not started:
            _show_json(view.events if view.active else [view.question] if view.question else [])
        result, asked = runs.result(view), at_terminal and view.question is not None
        if not asked or not (answer := _answer(result, phrase(view.language, "accept"))):
            break
        started = runs.say(thread_id, answer)
    if result["status"] == "running" and view.thread.stop and started:
        result["status"] = "stopped"
    if output and result["status"] == "success" and result["version"]:
        export_version(runs, thread_id, runs.version(view, result["version"]), output)
        result["path"] = str(output)
    if as_json:
        print_json(result)
    else:
        following = _NEXT_COMMANDS.get(result["status"], "").format(thread_id)
        print_text(
            result["message"] * (not asked),
            usage_line(view.language, result["usage"]) if result["usage"] and result["version"] != had else "",
            result["path"] or "",
            following and following + f" -o {shlex.quote(str(output))}" * bool(output),
        )
    raise typer.Exit(0 if started and runs.detach else EXIT_CODES[result["status"]])
