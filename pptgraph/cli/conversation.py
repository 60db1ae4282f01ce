"""One command from its submission to its result, with the questions that are asked on the way."""

import shlex
import sys
from pathlib import Path

from pptgraph.cli import exits
from pptgraph.cli.decks import export_version
from pptgraph.cli.following import follow_run, print_events, show_progress
from pptgraph.cli.output import print_aside, print_json, print_text
from pptgraph.cli.questions import ask_in_place
from pptgraph.commands import MessageCommand, WithFiles
from pptgraph.errors import InputError
from pptgraph.events import Event, ResultEvent, describe_usage
from pptgraph.files import check_writable
from pptgraph.i18n import Phrase
from pptgraph.rendering.formats import SUFFIXES
from pptgraph.runs.owners import OPERATOR
from pptgraph.runs.service import Runs
from pptgraph.runs.view import ThreadView
from pptgraph.text import one_line

# What to type next, for each status that leaves something to do.
_NEXT_COMMANDS = {
    "waiting": 'pptgraph say {thread_id} "…"',
    "failed": "pptgraph resume {thread_id}",
    "stopped": "pptgraph resume {thread_id}",
}


class Conversation:
    """Submits a command to a thread, shows the run and prints its result. A finished deck is written to `output`.

    On a terminal, the thread's questions are asked in place. Anywhere else, a question ends the command.
    """

    def __init__(self, runs: Runs, thread_id: str, output: Path | None, as_json: bool) -> None:
        self._runs = runs
        self._thread_id = thread_id
        self._output = output
        self._as_json = as_json
        self._is_interactive = sys.stdin.isatty() and sys.stdout.isatty() and not as_json and not runs.detach
        self._was_accepted = False

    def run(self, command: MessageCommand) -> int:
        """Carry the command through, and return the exit code.

        Raises InputError for bad input, whether that is seen at once or only when the model has read the message.
        """
        if self._output:
            check_writable(self._output, SUFFIXES, _input_paths(command))
        is_new_thread = not self._runs.exists(OPERATOR, self._thread_id)
        earlier_version = None if is_new_thread else self._view().result["version"]

        self._submit(command)
        if self._was_accepted and not self._as_json:
            print_aside(f"Thread {self._thread_id}")
        view = self._show_run()
        while self._is_interactive and view.question and (answer := ask_in_place(view)):
            self._submit(answer)
            view = self._show_run()

        result = self._final_result(view)
        if self._as_json:
            print_json(result)
        if view.was_refused:
            if is_new_thread:
                self._runs.delete(OPERATOR, self._thread_id)
            raise InputError(one_line(result["message"]))
        if not self._as_json:
            self._print_result(view, result, is_new_version=result["version"] != earlier_version)
        if self._was_accepted and self._runs.detach:
            return exits.SUCCESS
        return exits.CODE_OF_STATUS[result["status"]]

    def _view(self) -> ThreadView:
        return self._runs.view(OPERATOR, self._thread_id)

    def _submit(self, command: MessageCommand) -> None:
        self._was_accepted = self._runs.submit(OPERATOR, self._thread_id, command).accepted

    def _show_run(self) -> ThreadView:
        """Show the run until it ends, and return the thread as it then stands.

        A run that was started elsewhere is followed only on a terminal: a script is told how far it has come.
        """
        is_running_here = self._was_accepted and not self._runs.detach
        if is_running_here or (self._is_interactive and self._view().is_active):
            follow_run(self._runs, self._thread_id, print_events if self._as_json else show_progress)
        view = self._view()
        if self._as_json and not self._was_accepted:
            print_events(_events_to_repeat(view))
        return view

    def _final_result(self, view: ThreadView) -> ResultEvent:
        """Return the result to print, and write its deck to the output file if it has a finished one."""
        result = self._runs.result(view)
        # After a second Ctrl-C the calls in flight are still open, and they end with this process.
        if self._was_accepted and result["status"] == "running" and view.thread.phase == "stopping":
            result["status"] = "stopped"
        if self._output and result["status"] == "success" and result["version"]:
            export_version(self._runs, view, result["version"], self._output)
            result["path"] = str(self._output)
        return result

    def _print_result(self, view: ThreadView, result: ResultEvent, is_new_version: bool) -> None:
        is_on_screen = self._is_interactive and view.question is not None
        if not is_on_screen:
            print_text(result["message"])
        if is_new_version and result["usage"]:
            print_text(describe_usage(result["usage"]).in_language(view.language))
        if is_new_version and (result["version"] or 0) > 1 and not self._output:
            reminder = Phrase(
                "A file that you saved earlier is not changed. To save this version: pptgraph export {thread} -o FILE",
                thread=self._thread_id,
            )
            print_aside(reminder.in_language(view.language))
        print_text(result["path"])
        if result["status"] in _NEXT_COMMANDS:
            next_command = _NEXT_COMMANDS[result["status"]].format(thread_id=self._thread_id)
            if self._output:
                next_command += f" -o {shlex.quote(str(self._output))}"
            print_text(next_command)


def _input_paths(command: MessageCommand) -> list[str]:
    """The paths that the command reads, which its output must not replace."""
    if not isinstance(command, WithFiles):
        return []
    inputs = [command.options.template, *command.options.files]
    return [path for path in inputs if isinstance(path, str)]


def _events_to_repeat(view: ThreadView) -> list[Event]:
    """What a script is told when its command started nothing: the run so far, or the open question."""
    if view.is_active:
        return view.events
    if view.question is None:
        return []
    # The journal's copy has the event's number.
    questions = [event for event in view.events if event["type"] == "question"]
    return [questions[-1] if questions else view.question]
