"""Showing a run while it goes on, as JSON or as a progress bar."""

import signal
from collections.abc import Callable, Iterable
from contextlib import suppress

import rich.progress
from rich.console import Console

from pptgraph.cli.output import print_aside, print_json, printable
from pptgraph.cli.signals import catching_signals
from pptgraph.commands import Stop
from pptgraph.events import Event
from pptgraph.runs.owners import OPERATOR
from pptgraph.runs.progress import Progress
from pptgraph.runs.service import Runs
from pptgraph.runs.view import STOPPING_NOTICE
from pptgraph.runs.watchdog import fail_if_stalled
from pptgraph.storage.threads import Thread
from pptgraph.text import join_nonempty

# A call that was just sent may take its whole timeout, and its reply still has to be stored.
_TIMEOUTS_TO_WAIT_AFTER_A_STOP = 2


def follow_run(runs: Runs, thread_id: str, show: Callable[[Iterable[Event]], None]) -> None:
    """Pass the events since the thread's latest message to `show`, until its run ends.

    Ctrl-C stops the run and waits for the calls in flight. A second Ctrl-C returns at once.
    """

    def check_on_run(thread: Thread) -> None:
        if was_interrupted.is_set():
            raise KeyboardInterrupt
        fail_if_stalled(runs.agent, thread)

    try:
        with catching_signals(signal.SIGINT) as was_interrupted:
            turn_start = runs.thread(OPERATOR, thread_id).turn_start
            show(runs.events(OPERATOR, thread_id, after=turn_start, on_wait=check_on_run))
    except KeyboardInterrupt:
        _stop_run(runs, thread_id)


def print_events(events: Iterable[Event]) -> None:
    """Print each event as JSON, except the results: a command prints only one, at its end."""
    for event in events:
        if event["type"] != "result":
            print_json(event)


def show_progress(events: Iterable[Event]) -> None:
    """Show the events on standard error: as a bar on a terminal, and as one line for each state anywhere else.

    A reply streams beside the bar, and is printed when the next state begins. The last reply is left to the result.
    """
    console = Console(stderr=True)
    progress = Progress()
    replies: dict[str, str] = {}
    last_state_line = ""
    with _progress_bar(console) as bar:
        task = bar.add_task("", total=1)
        for event in events:
            progress.update(event)
            label = _progress_label(progress)
            if event["type"] == "text":
                label = replies.get(event["id"], "") + event["text"]
                replies[event["id"]] = label
            elif event["type"] == "progress":
                for reply in replies.values():
                    console.out(printable(reply), highlight=False)
                replies.clear()
                if not console.is_terminal and event["message"] != last_state_line:
                    last_state_line = event["message"]
                    console.out(printable(last_state_line), highlight=False)
            bar.update(task, completed=progress.share, description=printable(label))


def _progress_bar(console: Console) -> rich.progress.Progress:
    return rich.progress.Progress(
        rich.progress.BarColumn(),
        rich.progress.TimeElapsedColumn(),
        rich.progress.TextColumn("{task.description}", markup=False),
        console=console,
        transient=True,
        disable=not console.is_terminal,
    )


def _progress_label(progress: Progress) -> str:
    count = f"{len(progress.written_numbers)}/{progress.total_slides}" if progress.is_writing else ""
    return join_nonempty(progress.message, count, f"· {progress.detail}" if progress.detail else "")


def _stop_run(runs: Runs, thread_id: str) -> None:
    runs.submit(OPERATOR, thread_id, Stop())
    with suppress(KeyboardInterrupt):
        print_aside(STOPPING_NOTICE.in_language(runs.view(OPERATOR, thread_id).language))
        runs.wait_while_stopping(OPERATOR, thread_id, _TIMEOUTS_TO_WAIT_AFTER_A_STOP * runs.settings.timeout)
