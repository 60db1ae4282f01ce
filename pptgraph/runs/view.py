"""Where a thread stands, read from its row and its last checkpoint. Reading costs no call and changes nothing."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple, cast

from langgraph.types import StateSnapshot
from pydantic import TypeAdapter

from pptgraph.commands import Import
from pptgraph.errors import NotFound
from pptgraph.events import Event, QuestionEvent, ResultEvent, Status
from pptgraph.graph.flow import FLOW
from pptgraph.i18n import Phrase
from pptgraph.messages.situation import Situation
from pptgraph.planning.brief import Brief
from pptgraph.planning.options import Options
from pptgraph.runs.inbox import InboxEntry
from pptgraph.runs.progress import Progress
from pptgraph.runtime.conversation import command_in, reply_language, situation_of, unread_messages
from pptgraph.runtime.failures import stopped_notice
from pptgraph.runtime.node import StateNode
from pptgraph.runtime.state import State, brief_of, result_of
from pptgraph.storage.store import Version
from pptgraph.storage.threads import Thread
from pptgraph.text import guess_language, one_line, truncate

_MAX_TITLE_LENGTH = 60
_VERSIONS = TypeAdapter(list[Version])
STOPPING_NOTICE = Phrase("Stopping: the calls in flight are finishing, and will be kept.")


class TranscriptLine(NamedTuple):
    role: Literal["user", "assistant"]
    text: str


@dataclass(frozen=True)
class ThreadView:
    """A thread at one moment."""

    thread: Thread
    snapshot: StateSnapshot
    is_active: bool
    """A live runner has it, or it is queued for one."""
    events: list[Event]
    """Those since its latest message."""

    @property
    def state(self) -> State:
        return cast(State, self.snapshot.values)

    @cached_property
    def brief(self) -> Brief | None:
        return brief_of(self.state) if "brief" in self.state else None

    @property
    def versions(self) -> list[Version]:
        return self.state.get("versions", [])

    @property
    def situation(self) -> Situation:
        return situation_of(self.state)

    @cached_property
    def undelivered(self) -> list[InboxEntry]:
        """The accepted commands that no checkpoint holds yet. They arrive in order, so these are the inbox's last."""
        delivered_ids = {message.id for message in self.state.get("messages", [])}
        entries: list[InboxEntry] = []
        for entry in self.thread.inbox:
            if entry["id"] in delivered_ids:
                entries.clear()
            else:
                entries.append(InboxEntry.model_validate(entry))
        return entries

    @property
    def is_interrupted(self) -> bool:
        """Whether a run has begun or been asked for, and has reached neither its end nor a question.

        `snapshot.next` cannot tell: it is empty if a run died between its writes and its checkpoint.
        """
        has_open_tasks = bool(self.snapshot.tasks) and not self.snapshot.interrupts
        return has_open_tasks or bool(self.undelivered)

    @property
    def is_importing(self) -> bool:
        """Whether the work that is left is an import."""
        is_begun = (self.state.get("edit") or {}).get("kind") == "import"
        commands = [entry.command for entry in self.undelivered] + list(map(command_in, unread_messages(self.state)))
        return is_begun or any(isinstance(command, Import) for command in commands)

    @property
    def status(self) -> Status:
        if self.is_active:
            return "running"
        if self.is_interrupted:
            return "stopped"
        if self.snapshot.interrupts:
            return "waiting"
        stored = self.state.get("status", "stopped")
        return "stopped" if stored == "running" else stored

    @property
    def question(self) -> QuestionEvent | None:
        """The question that the thread is waiting on."""
        if self.status != "waiting" or not self.snapshot.interrupts:
            return None
        return cast(QuestionEvent, self.snapshot.interrupts[0].value)

    @property
    def was_refused(self) -> bool:
        """Whether the latest message failed because it was bad input, such as a request for too many slides."""
        failure = self.state.get("failure")
        return self.status == "failed" and failure is not None and failure["cause"] == "request"

    @property
    def language(self) -> str:
        """The language to talk to the user in."""
        if self.state.get("messages"):
            return reply_language(self.state)
        return guess_language(" ".join(entry.text for entry in self.undelivered))

    @cached_property
    def progress(self) -> Progress:
        progress = Progress()
        for event in self.events:
            progress.update(event)
        return progress

    @property
    def steps(self) -> list[StateNode]:
        """The states that the current work goes through, and that announce themselves."""
        is_reading_a_change = self.state.get("version") and not self.state.get("edit")
        sequence = FLOW.change if is_reading_a_change else FLOW.sequence_for(self.state)
        return [node for node in sequence if node.is_announced]

    @property
    def transcript(self) -> list[TranscriptLine]:
        """The conversation, with the messages that are not delivered yet and the replies that are being streamed."""
        lines: dict[str | None, TranscriptLine] = {}
        for message in self.state.get("messages", []):
            lines[message.id] = TranscriptLine("user" if message.type == "human" else "assistant", str(message.text))
        for entry in self.undelivered:
            lines[entry.id] = TranscriptLine("user", entry.text)
        for message_id, text in self._streamed_replies().items():
            lines.setdefault(message_id, TranscriptLine("assistant", text))
        return list(lines.values())

    @property
    def title(self) -> str:
        """The current deck's title; or else its topic, or the first message."""
        if number := self.state.get("version"):
            title = self.versions[number - 1]["title"]
        elif self.brief and self.brief.topic:
            title = self.brief.topic
        else:
            title = next((line.text for line in self.transcript), "")
        return truncate(one_line(title), _MAX_TITLE_LENGTH)

    @property
    def result(self) -> ResultEvent:
        """The stored result; or for a run that has not ended, how far it has come. Its `seq` is the latest event's."""
        result = result_of(self.thread.id, self.state)
        result["seq"] = self.thread.last_seq
        has_ended = not self.is_active and not self.is_interrupted and self.state.get("status") == self.status
        result["status"] = self.status
        if self.status in ("running", "stopped") and not has_ended:
            result["state"] = self.progress.state
            result["message"] = self._notice().in_language(self.language)
        return result

    def check(self) -> None:
        """Read what every screen shows, so that a state which makes no sense raises here and not in one of them."""
        _ = self.brief, self.title, self.transcript, self.result
        _VERSIONS.validate_python(self.versions)

    def version(self, number: int | None = None) -> Version:
        """That version, or the latest. Raises InputError if there is none."""
        thread_id = self.thread.id
        latest = len(self.versions)
        if not latest:
            raise NotFound(Phrase("Thread {thread_id} has no finished deck yet.", thread_id=thread_id))
        if number is None:
            return self.versions[-1]
        if not 1 <= number <= latest:
            raise NotFound(
                Phrase(
                    "Thread {thread_id} has no version {number}: its latest is {latest}.",
                    thread_id=thread_id,
                    number=number,
                    latest=latest,
                )
            )
        return self.versions[number - 1]

    def is_current_request(self, text: str, options: Options) -> bool:
        """Whether this is the request of the current deck again, with no option changed."""
        requests = [(entry.text, entry.options.to_json()) for entry in self.undelivered]
        requests += [(message.text, self.state.get("options") or {}) for message in unread_messages(self.state)]
        if self.brief:
            requests.append((self.brief.user_messages[0], self.brief.options.to_json()))
        wanted = options.copy_with(yes=False, new=False).to_json()
        return any(text == earlier_text and wanted.items() <= earlier.items() for earlier_text, earlier in requests)

    def _streamed_replies(self) -> dict[str, str]:
        replies: dict[str, str] = {}
        if self.is_active:
            for event in self.events:
                if event["type"] == "text":
                    replies[event["id"]] = replies.get(event["id"], "") + event["text"]
        return replies

    def _notice(self) -> Phrase:
        if not self.is_active:
            return stopped_notice(self.progress.state)
        if self.thread.phase == "stopping":
            return STOPPING_NOTICE
        if self.thread.phase == "queued":
            return Phrase("Waiting for a worker.")
        return Phrase("In progress: {label}.", label=FLOW.label_of(self.progress.state))
