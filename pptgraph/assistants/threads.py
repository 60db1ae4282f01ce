"""The tools that work on threads, with the model that is configured here."""

import asyncio
import time
from functools import cached_property
from typing import Annotated, Any

from mcp.server.mcpserver import Context
from pydantic import BaseModel, Field

from pptgraph import limits
from pptgraph.assistants.outputs import OutputPath, Overwrite, writable_path
from pptgraph.commands import Command, Import, Make, Say, Stop
from pptgraph.errors import BusyError
from pptgraph.events import Status
from pptgraph.files import write_file
from pptgraph.i18n import Phrase
from pptgraph.messages.exact import Keyword, exact_command
from pptgraph.planning.options import Density, parse_options
from pptgraph.richtext import plain
from pptgraph.runs.owners import OPERATOR
from pptgraph.runs.progress import Progress
from pptgraph.runs.service import Runs, new_thread_id
from pptgraph.settings import load_settings

_POLL_SECONDS = 0.2
# Many clients give up on a call after a minute.
_USUAL_WAIT = 45
Wait = Annotated[int, Field(ge=0, le=3600, description="How long to wait for the work. It goes on after that.")]
Paths = Annotated[list[str], Field(description="Paths of documents, spreadsheets or pictures to build on.")]
ThreadId = Annotated[str, Field(description="From make_deck.")]
_NEXT_STEPS: dict[Status, str] = {
    "running": "It is still being made. Call deck_status with this thread_id.",
    "waiting": "It needs an answer to the message. Send that with say.",
    "success": "Look at slides with preview_slide, change them with say, or save the deck with export_deck.",
    "failed": 'Once the cause in the message is mended, say "retry". Nothing is paid for twice.',
    "stopped": 'Say "continue" to go on.',
}


class DeckStatus(BaseModel):
    thread_id: str
    status: Status
    message: str
    next_step: str
    path: str | None = Field(description="The latest finished version, as a .pptx in pptgraph's own folder.")
    version: int | None
    titles: list[str] = Field(description="Those of its slides, in order.")
    warnings: list[str]


class Exported(BaseModel):
    path: str
    version: int


class ThreadTools:
    """The database is opened on first use, since laying out and checking need none."""

    @cached_property
    def runs(self) -> Runs:
        return Runs(load_settings())

    def close(self) -> None:
        """The calls in flight finish and are kept, and `deck_status` goes on from there."""
        if "runs" in vars(self):
            self.runs.runner.drain()
            self.runs.close()

    async def make_deck(
        self,
        request: Annotated[str, Field(description="The topic, the audience, and all that the deck must cover.")],
        context: Context[Any],
        files: Paths = [],  # noqa: B006 (it is never changed, and the tool's schema shows it)
        slides: Annotated[int | None, Field(ge=1, le=limits.GENERATED_SLIDES)] = None,
        language: Annotated[str | None, Field(description="A code such as en or zh; by default the request's.")] = None,
        density: Annotated[Density | None, Field(description="talk: sparse slides. read: full ones.")] = None,
        theme: Annotated[str | None, Field(description="By default a design is picked for the subject.")] = None,
        template: Annotated[str | None, Field(description="A .pptx or .potx whose look to use.")] = None,
        wait_seconds: Wait = _USUAL_WAIT,
    ) -> DeckStatus:
        """Have pptgraph's own model research, write, check and lay out a PowerPoint deck, from one request and the
        user's files. Each figure is traced to a source or a calculation. It takes a minute or more, and returns a
        thread_id by which the work is followed and changed. It needs a model configured in pptgraph; without one,
        write the deck yourself and use render_deck."""
        values = {"files": files, "slides": slides, "lang": language, "density": density, "theme": theme}
        options = parse_options(values | {"template": template, "yes": True})
        return await self._carry_out(new_thread_id(), Make(text=request, options=options), wait_seconds, context)

    async def import_deck(
        self,
        file: Annotated[str, Field(description="The path of a .pptx.")],
        context: Context[Any],
        thread_id: Annotated[str | None, Field(description="The thread that it was exported from, if any.")] = None,
    ) -> DeckStatus:
        """Open an existing PowerPoint file exactly as it is, so that say can change, translate or redesign it."""
        command = Import(options=parse_options({"files": [file]}))
        return await self._carry_out(thread_id or new_thread_id(), command, _USUAL_WAIT, context)

    async def say(
        self,
        thread_id: ThreadId,
        message: str,
        context: Context[Any],
        files: Paths = [],  # noqa: B006 (as above)
        wait_seconds: Wait = _USUAL_WAIT,
    ) -> DeckStatus:
        """Tell a thread something in plain words: a change ("shorten slide 4", "make slide 3 a bar chart"), a
        question about the deck, an answer, "refresh it" with a newer file, "undo", "stop" or "continue". Each
        change is a new version."""
        thread = await asyncio.to_thread(self.runs.thread, OPERATOR, thread_id)
        exact = exact_command(message)
        is_stop = thread.phase != "idle" and exact is not None and exact.keyword is Keyword.CANCEL
        command = Stop() if is_stop else Say(text=message, options=parse_options({"files": files}))
        return await self._carry_out(thread_id, command, wait_seconds, context)

    async def deck_status(
        self, thread_id: ThreadId, context: Context[Any], wait_seconds: Wait = _USUAL_WAIT
    ) -> DeckStatus:
        """Wait for a thread's work, and say where it stands. Work that was cut off, as by a restart of this server,
        goes on from where it was."""
        thread = await asyncio.to_thread(self.runs.thread, OPERATOR, thread_id)
        if thread.phase == "running":
            await asyncio.to_thread(self.runs.runner.take_over, thread_id)
        return await self._wait(thread_id, thread.run_start, wait_seconds, context)

    def export_deck(
        self,
        thread_id: ThreadId,
        output: OutputPath,
        version: Annotated[int | None, Field(ge=1, description="The latest by default.")] = None,
        overwrite: Overwrite = False,
    ) -> Exported:
        """Save a thread's finished deck where the user wants it."""
        path = writable_path(output, overwrite)
        view = self.runs.view(OPERATOR, thread_id)
        number = view.version(version)["number"]
        write_file(path, self.runs.exported(view, number, path.suffix))
        return Exported(path=str(path), version=number)

    async def _carry_out(self, thread_id: str, command: Command, seconds: int, context: Context[Any]) -> DeckStatus:
        receipt = await asyncio.to_thread(self.runs.submit, OPERATOR, thread_id, command)
        if not receipt.accepted and not isinstance(command, Stop):
            raise BusyError(Phrase("The deck is in progress; that message was not sent."))
        return await self._wait(thread_id, receipt.after, seconds, context)

    async def _wait(self, thread_id: str, after: int, seconds: int, context: Context[Any]) -> DeckStatus:
        deadline = time.monotonic() + seconds
        progress = Progress()
        while True:
            thread = await asyncio.to_thread(self.runs.thread, OPERATOR, thread_id)
            events, has_ended = await asyncio.to_thread(self.runs.news, OPERATOR, thread, after)
            for event in events:
                after = event["seq"]
                progress.update(event)
                # The number has to rise with every report, and a deck's share of the work does not.
                if event["type"] == "progress":
                    await context.report_progress(after, message=f"{event['message']} (thread {thread_id})")
                elif event["type"] == "slide":
                    written = f"{len(progress.written_numbers)} of {event['total']} slides (thread {thread_id})"
                    await context.report_progress(after, message=written)
            if has_ended or time.monotonic() >= deadline:
                return await asyncio.to_thread(self._status, thread_id)
            await asyncio.sleep(_POLL_SECONDS)

    def _status(self, thread_id: str) -> DeckStatus:
        view = self.runs.view(OPERATOR, thread_id)
        result = self.runs.result(view)
        deck = self.runs.store.deck(thread_id, view.version(result["version"])) if result["version"] else None
        titles = [plain(slide.title) for slide in deck.slides] if deck else []
        return DeckStatus.model_validate({**result, "titles": titles, "next_step": _NEXT_STEPS[result["status"]]})
