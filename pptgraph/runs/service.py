"""The one way in: the page and the command line submit commands here, and follow events from here."""

import hashlib
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from pptgraph import limits
from pptgraph.commands import Command, Import, Make, MessageCommand, Refresh, Say, Stop, WithFiles
from pptgraph.errors import BusyError, InputError, NotFound, StorageError
from pptgraph.events import Event, ResultEvent
from pptgraph.i18n import SOURCE_LANGUAGE, Phrase
from pptgraph.runs.owners import Owner
from pptgraph.runtime.services import Services
from pptgraph.settings import Settings
from pptgraph.storage.store import Version
from pptgraph.storage.threads import CommandKey, Thread

if TYPE_CHECKING:
    from pptgraph.deck.model import Deck
    from pptgraph.runs.agent import Agent
    from pptgraph.runs.listing import ListedThread
    from pptgraph.runs.queue import Queue
    from pptgraph.runs.runner import Runner
    from pptgraph.runs.view import ThreadView

_POLL_SECONDS = 0.1
_MAX_KEY_LENGTH = 255


class Receipt(NamedTuple):
    """What came of submitting a command."""

    thread_id: str
    """For a repeated key, that of the first time."""
    accepted: bool
    """False if the thread was running, or if there was nothing to do."""
    after: int = 0
    """The command's events are those after this number."""
    repeated: bool = False
    """The key had been used, so nothing was done this time."""


def new_thread_id() -> str:
    return uuid.uuid4().hex[:16]


class Runs:
    """Threads, for whoever owns them. Ownership is checked here and nowhere else.

    A thread of another owner is treated as one that does not exist: the methods raise InputError for both.
    With `detach`, runs are left to the workers; otherwise they run in the background of this process.
    What only running needs is imported on first use, so that a stop takes effect quickly.
    """

    def __init__(self, settings: Settings, detach: bool = False) -> None:
        if detach:
            settings.require_postgres("--detach")
        self.detach = detach
        self.services = Services(settings)
        self.store = self.services.store

    @property
    def settings(self) -> Settings:
        return self.services.settings

    @cached_property
    def agent(self) -> "Agent":
        from pptgraph.runs.agent import Agent

        return Agent(self.services)

    @cached_property
    def runner(self) -> "Runner":
        from pptgraph.runs.runner import Runner

        return Runner(self.agent)

    @cached_property
    def queue(self) -> "Queue":
        from pptgraph.runs.queue import Queue

        return Queue(self.settings, self.store.database)

    def close(self) -> None:
        if "queue" in vars(self):
            self.queue.close()
        self.services.close()

    def submit(self, owner: Owner, thread_id: str, command: Command, key: str | None = None) -> Receipt:
        """Store the command, start its run, and return at once. `Make`, `Say` and `Import` can begin a thread.

        An accepted command is carried out whatever dies afterwards. One that comes again with its `key` is not carried
        out again. Raises InputError, with nothing changed, for a bad message or file, for a command that does not fit
        the thread as it stands, and for a key that was used for another command.
        """
        limits.check_thread_id(thread_id)
        command_key = None if key is None else _command_key(owner, key, thread_id, command)
        if receipt := self._earlier_receipt(command_key):
            return receipt
        # If the command is refused or not accepted, the reason may be that the same key has won a race meanwhile.
        try:
            if isinstance(command, Stop):
                receipt = self._submit_stop(owner, thread_id, command_key)
            else:
                receipt = self._submit_message(owner, thread_id, command, command_key)
        except InputError:
            if receipt := self._earlier_receipt(command_key):
                return receipt
            raise
        if receipt.accepted:
            return receipt
        return self._earlier_receipt(command_key) or receipt

    def events(
        self, owner: Owner, thread_id: str, after: int = 0, on_wait: Callable[[Thread], None] | None = None
    ) -> Iterator[Event]:
        """The events after this number, as they come, whichever process runs the thread.

        It ends, after a result, once nobody is running the thread. `on_wait` is called each time there is nothing new.
        """
        while True:
            thread = self.thread(owner, thread_id)
            has_ended = not self._is_being_run(thread)
            if has_ended:
                # A run that was killed, or stopped in the queue, could not record its own.
                self.agent.record_result(thread)
            new_events = self.store.journal.after(thread_id, after)
            if not has_ended and new_events and new_events[-1]["type"] == "result":
                # Whoever sees a result may send the next command, so it waits until the thread is free.
                new_events.pop()
            for event in new_events:
                after = event["seq"]
                yield event
            if has_ended:
                return
            if on_wait:
                on_wait(thread)
            self.runner.wait(thread_id, _POLL_SECONDS)

    def has_used(self, owner: Owner, key: str) -> bool:
        """Whether a command has been accepted with this key."""
        return self.store.threads.use_of(CommandKey(owner.name, key, "")) is not None

    def news(self, owner: Owner, thread: Thread, after: int) -> tuple[list[Event], bool]:
        """The events after this number, and whether they are the last, for a thread whose row has just been read.

        It is for a process that has a worker, so a run that has crashed has not ended: it is about to be taken over.
        """
        if not owner.may_use(thread):
            raise _no_such_thread(thread.id)
        will_go_on = thread.phase != "idle" and (self.settings.has_model or self._is_being_run(thread))
        if will_go_on and thread.last_seq <= after:
            return [], False
        events = self.store.journal.after(thread.id, after)
        ends_with_result = bool(events) and events[-1]["type"] == "result"
        if will_go_on:
            return (events[:-1] if ends_with_result else events), False
        if not ends_with_result or events[-1]["seq"] <= thread.run_start:
            self.agent.record_result(thread)
            events = self.store.journal.after(thread.id, after)
        # The next run may have begun since the row was read.
        last_result = max((index for index, event in enumerate(events) if event["type"] == "result"), default=-1)
        return events[: last_result + 1], True

    def exported(self, view: "ThreadView", number: int | None, suffix: str) -> bytes:
        """That version, or the latest, as a .pptx, .pdf or .json file. Raises InputError if it cannot be had."""
        from pptgraph.rendering.formats import as_format

        version = view.version(number)
        blobs = self.store.blobs(view.thread.id)
        return as_format(suffix, lambda: self.portable_deck(view, version), lambda: blobs.load(version["pptx"]))

    def wait_while_stopping(self, owner: Owner, thread_id: str, seconds: float) -> None:
        """Wait up to so long for the calls in flight of a thread that was asked to stop."""
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline:
            thread = self._find(owner, thread_id)
            if thread is None or thread.phase != "stopping" or not self.store.threads.is_held(thread):
                return
            time.sleep(_POLL_SECONDS)

    def delete(self, owner: Owner, thread_id: str) -> None:
        """Delete the thread with all its versions and files. Raises BusyError while it is running."""
        self.thread(owner, thread_id)
        try:
            claim = self.agent.claim(thread_id)
        except BusyError:
            raise BusyError(Phrase("Thread {thread_id} is running: stop it first.", thread_id=thread_id)) from None
        try:
            with self.agent.reaching_database():
                self.store.delete(thread_id)
        finally:
            claim.release()

    def exists(self, owner: Owner, thread_id: str) -> bool:
        """Raises InputError for a text that cannot be a thread's id."""
        return self._find(owner, thread_id) is not None

    def thread(self, owner: Owner, thread_id: str) -> Thread:
        """The thread's row, which is much cheaper to read than its view."""
        thread = self._find(owner, thread_id)
        if thread is None:
            raise _no_such_thread(thread_id)
        return thread

    def threads(self, owner: Owner) -> list[Thread]:
        """The rows of the owner's threads, the latest first."""
        return self.store.threads.all(None if owner.sees_every_thread else owner.name)

    def view(self, owner: Owner, thread_id: str) -> "ThreadView":
        return self._view(self.thread(owner, thread_id))

    def listed(self, owner: Owner, thread_id: str) -> "ListedThread":
        """The thread as a row of a list, even if it cannot be read."""
        return self._listed(self.thread(owner, thread_id))

    def listing(self, owner: Owner) -> list["ListedThread"]:
        """The owner's threads that have a message or cannot be read, the latest first."""
        rows = [self._listed(thread) for thread in self.threads(owner)]
        return [row for row in rows if row.has_messages]

    def result(self, view: "ThreadView") -> ResultEvent:
        """The view's result, with the path of a copy of its deck on this machine."""
        result = view.result
        result["path"] = None
        if result["version"]:
            result["path"] = str(self.store.local_copy(view.thread.id, self.version(view, result["version"])))
        return result

    def version(self, view: "ThreadView", number: int | None = None) -> Version:
        """That version, or the latest. Raises InputError if there is none."""
        return view.version(number)

    def portable_deck(self, view: "ThreadView", version: Version) -> "Deck":
        """The version's deck with its pictures, and any presentation that it was imported from, inside it."""
        thread_id = view.thread.id
        deck = self.store.with_pictures(thread_id, self.store.deck(thread_id, version))
        if deck.base is None:
            return deck
        from pptgraph.imported.portable import self_contained
        from pptgraph.planning.brief import Brief
        from pptgraph.templates.prepared import PreparedTemplate

        load_file = self.store.blobs(thread_id).load
        stored = self.services.load(thread_id, Brief, version["brief"]).template
        template = PreparedTemplate(stored.name, load_file(stored.key), stored.layouts, names=[]) if stored else None
        return self_contained(deck, template, load_file)

    def _find(self, owner: Owner, thread_id: str) -> Thread | None:
        thread = self.store.threads.get(limits.check_thread_id(thread_id))
        return thread if thread and owner.may_use(thread) else None

    def _view(self, thread: Thread) -> "ThreadView":
        return self.agent.view(thread, self.store.threads.is_active(thread))

    def _listed(self, thread: Thread) -> "ListedThread":
        from pptgraph.runs.listing import ListedThread

        agent = self.agent  # An error in opening the database is not this thread's.
        is_active = self.store.threads.is_active(thread)
        try:
            return ListedThread.of(agent.view(thread, is_active))
        except InputError as error:
            return ListedThread.unreadable(thread, error)

    def _is_being_run(self, thread: Thread) -> bool:
        if thread.phase == "idle":  # A hung run that has been failed may still be alive in this process.
            return False
        return self.store.threads.is_active(thread) or self.runner.is_running(thread.id)

    def _earlier_receipt(self, key: CommandKey | None) -> Receipt | None:
        use = self.store.threads.use_of(key) if key else None
        if key is None or use is None:
            return None
        if use.fingerprint != key.fingerprint:
            raise InputError(Phrase("This key has been used for another command: give each command its own."))
        return Receipt(use.thread_id, accepted=True, after=use.after_seq, repeated=True)

    def _submit_stop(self, owner: Owner, thread_id: str, key: CommandKey | None) -> Receipt:
        thread = self.thread(owner, thread_id)
        is_accepted = self.store.threads.ask_to_stop(thread, key)
        return Receipt(thread_id, is_accepted, thread.last_seq)

    def _submit_message(self, owner: Owner, thread_id: str, command: MessageCommand, key: CommandKey | None) -> Receipt:
        """A thread that is running starts nothing, and one that is stopping is waited for."""
        from pptgraph.runs.submission import Submission

        thread = self.store.threads.get(thread_id)
        can_begin = thread is None and isinstance(command, Make | Say | Import)
        if not can_begin and not (thread and owner.may_use(thread)):
            raise _no_such_thread(thread_id)
        language = self._view(thread).language if thread and isinstance(command, Refresh) else SOURCE_LANGUAGE
        submission = Submission(command, key, self.services, owner, can_begin, language)
        self.wait_while_stopping(owner, thread_id, self.settings.timeout)
        runner = self.runner
        try:
            claim = self.agent.claim(thread_id, owner.name)
        except BusyError:
            return Receipt(thread_id, accepted=False)

        is_running_here = False
        try:
            # Another owner may have begun the thread since it was looked for.
            if not owner.may_use(claim.thread):
                raise _no_such_thread(thread_id)
            is_accepted = submission.accept(claim, self.agent, "enqueue" if self.detach else "run")
            if is_accepted and not self.detach:
                runner.start(claim)
                is_running_here = True
            elif not is_accepted and can_begin and claim.thread.is_unused:
                # The same key has begun another thread, and this one would stay empty.
                self.store.threads.delete(thread_id)
        finally:
            if not is_running_here:
                claim.release()
        if is_accepted and self.detach:
            with suppress(StorageError):  # The command is stored, and a worker's upkeep adds the missing job.
                self.queue.add(thread_id)
        return Receipt(thread_id, is_accepted, claim.thread.last_seq)


def _no_such_thread(thread_id: str) -> NotFound:
    return NotFound(
        Phrase("There is no thread {thread_id}. `pptgraph list` shows those there are.", thread_id=thread_id)
    )


def _command_key(owner: Owner, key: str, thread_id: str, command: Command) -> CommandKey:
    """The thread is part of every command but `Make` and `Import`, whose sender may pick a new id for each try."""
    if not (key.isascii() and key.isprintable() and 1 <= len(key) <= _MAX_KEY_LENGTH):
        raise InputError(Phrase("A command's key has 1 to {limit} printable ASCII characters.", limit=_MAX_KEY_LENGTH))
    parts: list[object] = [command.model_dump()]
    if not isinstance(command, Make | Import):
        parts.append(thread_id)
    if isinstance(command, WithFiles):
        parts += [(upload.name, hashlib.sha256(upload.data).hexdigest()) for upload in command.uploads]
        parts += [hashlib.sha256(command.template.data).hexdigest()] if command.template else []
    fingerprint = hashlib.sha256(repr(parts).encode(errors="replace"))
    return CommandKey(owner.name, key, fingerprint.hexdigest())
