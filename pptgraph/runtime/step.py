"""The `Step`: what a node is given besides the state, to call the model, store files and talk to the user."""

import logging
import traceback
import uuid
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar, cast

from langchain_core.messages import AIMessage
from langgraph.errors import GraphDrained
from langgraph.runtime import Runtime
from pydantic import BaseModel

from pptgraph import prompts
from pptgraph.deck.model import Deck
from pptgraph.errors import InputError, RequestRefused, ServiceError
from pptgraph.events import Event, ProgressEvent, QuestionEvent, Spent, TextEvent, WarningEvent, numbered
from pptgraph.evidence.retrieval.research import Research
from pptgraph.i18n import Phrase
from pptgraph.pictures import as_data_uri, reduced_for_a_model
from pptgraph.planning.brief import Brief
from pptgraph.presets import SMALL_CONTEXT_TOKENS
from pptgraph.providers.paid import PaidCall
from pptgraph.replies.schema import Reply
from pptgraph.runtime.brand_library import BrandLibrary
from pptgraph.runtime.content_filter import ContentFilter
from pptgraph.runtime.node import Flow
from pptgraph.runtime.sending import send_prompt
from pptgraph.runtime.services import Services
from pptgraph.runtime.state import Failure, State
from pptgraph.runtime.template_library import TemplateLibrary
from pptgraph.storage.blobs import Blobs
from pptgraph.text import one_line, truncate
from pptgraph.themes.model import Theme

if TYPE_CHECKING:
    from pptgraph.evidence.queries.database import Database

T = TypeVar("T")
M = TypeVar("M", bound=BaseModel)
ChatMessages = list[tuple[str, str]]

log = logging.getLogger("pptgraph")
_MAX_DETAIL_LENGTH = 300
_MAX_CALL_NAME_LENGTH = 100
_MIN_TOKENS_FOR_FULL_PROMPTS = 4000
_ATTEMPTS_WITH_A_PICTURE = 2
_MIN_SECONDS_WORTH_TELLING = 1.5
# Every version saves these again with little changed, so only their differences are stored.
_SERIES: dict[type[BaseModel], str] = {Research: "research", Deck: "deck", Brief: "brief"}


@dataclass(frozen=True)
class Step:
    """One run of one node. It is also the ledger in which that node's paid replies are kept."""

    services: Services
    flow: Flow
    runtime: Runtime[Any]
    thread_id: str
    runner: str | None
    """The id of the claim on the thread; None on a caller's own checkpointer, where nothing is claimed."""
    work_id: str
    attempt: int
    prompt_tokens: int
    """The most that one prompt may take. It stays the same throughout the step."""
    state_name: str
    language: str
    """That of what the user is told."""

    # Calling the model

    def ask(self, prompt: str, reply: Reply[T], key: str = "", **values: Any) -> T:
        """The model's typed reply to prompts/`prompt`.md, which is filled with the values.

        The reply is stored, and is not paid for again after a crash. `key` tells apart the calls of one deck or edit
        that share a prompt. Raises ServiceError once the retries are spent.
        """
        send = partial(self.services.chat.ask, self.paid_call(f"{prompt} {key}"), reply=reply)
        return send_prompt(self, prompt, values | {"reply": reply}, send)

    def ask_about_picture(self, prompt: str, reply: Reply[T], key: str, picture: bytes, **values: Any) -> T:
        """Like `ask`, with few attempts: a service that takes no pictures may say so as a server error."""
        from pptgraph.providers.chat import with_picture

        data_uri = as_data_uri(reduced_for_a_model(picture))
        messages = with_picture(self.prompt(prompt, reply=reply, **values), data_uri)
        return self.services.chat.ask(self.paid_call(f"{prompt} {key}", _ATTEMPTS_WITH_A_PICTURE), messages, reply)

    def ask_to_repair(
        self, prompt: str, reply: Reply[T], key: str, first_reply: str, figures: list[str], **values: Any
    ) -> T | None:
        """One more call, for a reply with figures that its sources lack. None if it brings nothing usable."""
        follow_up = [("assistant", first_reply), ("user", prompts.text("repair", figures=figures))]
        messages = self.prompt(prompt, follow_up, reply=reply, **values)
        try:
            return self.services.chat.ask(self.paid_call(f"repair {key}", attempts=1), messages, reply)
        except ServiceError:
            return None

    def stream_text(self, prompt: str, key: str = "", attempts: int | None = None, **values: Any) -> State:
        """Stream the model's words to the user, and return the update that adds them to the conversation.

        With a number of `attempts`, it does not wait for a rate limit either.
        """
        message_id = uuid.uuid4().hex
        pieces: list[str] = []

        def show(piece: str) -> None:
            pieces.append(piece)
            self.emit(TextEvent(type="text", id=message_id, text=piece))

        paid_call = self.paid_call(f"{prompt} {key}"[:_MAX_CALL_NAME_LENGTH], attempts)
        send = partial(self.services.chat.stream_text, replace(paid_call, is_patient=not attempts), on_piece=show)
        text = send_prompt(self, prompt, values, send)
        if not pieces:  # The reply was a stored one.
            show(text)
        return {"messages": [AIMessage(text, id=message_id)], "message": text}

    def prompt(self, name: str, follow_up: Sequence[tuple[str, str]] = (), **values: Any) -> ChatMessages:
        """The messages of prompts/`name`.md, without any words that the service is known to refuse."""
        system, *others = prompts.messages(name, self.prompt_tokens, follow_up, **values)
        return [system, *((role, self.content_filter.passable(text)) for role, text in others)]

    @property
    def content_filter(self) -> ContentFilter:
        return ContentFilter(self.blobs, self.work_id)

    @property
    def has_small_prompts(self) -> bool:
        """Whether prompts leave out the rarer blocks and operations, and read the request for a new deck apart."""
        return self.prompt_tokens < _MIN_TOKENS_FOR_FULL_PROMPTS

    def breadth(self, brief: Brief) -> int:
        """How many times as much evidence a prompt is given as one of the smallest usual size."""
        return max(1, self.prompt_tokens // SMALL_CONTEXT_TOKENS) if brief.is_thorough else 1

    def paid_call(self, name: str, attempts: int | None = None) -> PaidCall:
        """A call whose replies are stored under this name, within the current work and attempt."""
        return PaidCall(self, self.services.slots, self._in_this_attempt(name), attempts)

    def begin_early(self, name: str, work: Callable[[], object]) -> None:
        """Begin a later task's work in the background. The name must tell it from work with any other input."""
        self.services.head_starts.begin(self.thread_id, self._in_this_attempt(name), work)

    def take_up(self, name: str, work: Callable[[], T]) -> T:
        """The result of the work that was begun early under this name; or else that of `work`."""
        return self.services.head_starts.result(self.thread_id, self._in_this_attempt(name), work)

    def _in_this_attempt(self, name: str) -> str:
        return f"{self.work_id}.{self.attempt} {name}"

    def billed_to(self, work_id: str) -> "Step":
        """This step, with its calls stored and counted under other work."""
        return replace(self, work_id=work_id)

    # Talking to the user

    def emit(self, event: Event) -> Event:
        """Send the event to whoever follows the run, and return it with its number."""
        if self.runner is None:
            event = numbered(event, self.services.next_event_number(self.thread_id))
        elif event["type"] == "result":
            # It is stored, under this same number, only once the checkpoint is written.
            thread = self.services.store.threads.get(self.thread_id)
            event = numbered(event, thread.last_seq + 1 if thread else 1)
        else:
            event = self.services.store.journal.add(self.thread_id, event)
        self.runtime.stream_writer(event)
        return event

    def say(self, text: str) -> State:
        """Show the text, and return the update that adds it to the conversation."""
        message_id = uuid.uuid4().hex
        self.emit(TextEvent(type="text", id=message_id, text=text))
        return {"messages": [AIMessage(text, id=message_id)], "message": text}

    def put_question(self, question: QuestionEvent) -> State:
        """Show the question, and return the update that makes the graph wait for its answer."""
        question = cast(QuestionEvent, self.emit(question))
        text = question["message"]
        return {"question": question, "messages": [AIMessage(text)], "message": text, "status": "waiting"}

    def warn(self, state: State, warnings: Sequence[str]) -> State:
        """Show the warnings that are new, and return the update that adds them to the result."""
        earlier = state.get("warnings", [])
        new = [warning for warning in dict.fromkeys(warnings) if warning not in earlier]
        for warning in new:
            self.emit(WarningEvent(type="warning", message=warning))
        return {"warnings": [*earlier, *new]}

    # The thread's files

    @property
    def blobs(self) -> Blobs:
        return self.services.store.blobs(self.thread_id)

    def save(self, value: BaseModel) -> str:
        """Store the value, and return the key that a checkpoint holds in its place."""
        return self.blobs.save(value.model_dump_json().encode(), _SERIES.get(type(value)))

    def load(self, model: type[M], key: str) -> M:
        return self.services.load(self.thread_id, model, key)

    def research(self, key: str) -> Research:
        return self.load(Research, key)

    def database(self, research: Research) -> "Database":
        return self.services.database(self.thread_id, research.tables)

    def theme(self, brief: Brief) -> Theme:
        return self.services.theme(self.thread_id, brief)

    @property
    def template_library(self) -> TemplateLibrary:
        return self.services.template_library(self.owner)

    @property
    def brand_library(self) -> BrandLibrary:
        return self.services.brand_library(self.owner)

    @property
    def owner(self) -> str:
        thread = self.services.store.threads.get(self.thread_id)
        return thread.owner if thread else ""

    # What is configured

    def can_search(self, brief: Brief) -> bool:
        return brief.options.search and bool(self.services.settings.tavily_api_key)

    def can_illustrate(self, brief: Brief) -> bool:
        has_a_source = self.services.settings.has_image_service or self.can_search(brief)
        return brief.options.images and has_a_source

    # Stopping and failing

    def raise_if_stopped(self) -> None:
        """Leave the run, by raising GraphDrained, if it was asked to stop or was taken over."""
        is_stopping = self.check_claim()
        if is_stopping or self.runtime.drain_requested:
            raise GraphDrained(self.runtime.drain_reason or "stop")

    def check_claim(self) -> bool:
        """Leave the run if another runner has taken it over. Otherwise, say whether it was asked to stop."""
        if self.runner is None:
            return False
        thread = self.services.store.threads.get(self.thread_id)
        if thread is None or thread.runner != self.runner:
            raise GraphDrained("taken over")
        return thread.phase == "stopping"

    def failure_for(self, state_name: str, error: Exception, language: str = "en") -> Failure:
        """The error as data, with no key in it. One that we did not raise on purpose is also logged."""
        redacted = self.services.settings.redacted
        failure = Failure(state=state_name, cause="unexpected", detail=f"{type(error).__name__}: {error}")
        if isinstance(error, ServiceError):
            failure.update({"cause": error.cause, "detail": str(error)})
        elif isinstance(error, InputError):
            failure["cause"] = "request" if isinstance(error, RequestRefused) else "input"
            failure["detail"] = error.in_language(language)
        else:
            stack = redacted("".join(traceback.format_exception(error)))
            log.error("%s failed in thread %s\n%s", state_name, self.thread_id, stack)
        failure["detail"] = truncate(one_line(redacted(failure["detail"])), _MAX_DETAIL_LENGTH)
        return failure

    # The ledger, for PaidCall

    def stored_reply(self, key: str) -> bytes | None:
        return self.blobs.find(key)

    def store_reply(self, key: str, reply: bytes, spent: Spent) -> None:
        self.blobs.save_reply(key, reply, self.work_id, spent)

    def report_wait(self, seconds: float) -> None:
        if seconds >= _MIN_SECONDS_WORTH_TELLING and self.services.is_wait_news(self.thread_id, seconds):
            waiting = Phrase("Waiting {seconds:.0f} s for the service's rate limit", seconds=seconds)
            self.emit(ProgressEvent(type="progress", state=self.state_name, message=waiting.in_language(self.language)))
