"""The client of an OpenAI-compatible chat service.

Replies are streamed: some thinking models take nothing else, the time-out then counts silence and not a long answer,
and a reply that runs on can be cut off.
"""

from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing, suppress
from typing import Any, TypeVar

import httpx2
from langchain_core.messages import AIMessage, UsageMetadata
from langchain_core.runnables import RunnableConfig
from langchain_openai import ChatOpenAI
from pydantic import ValidationError

from pptgraph.deck.model import first_problem
from pptgraph.errors import ServiceError
from pptgraph.providers.chat_text import answer_so_far, extract_json_object, json_object_so_far, strip_reasoning
from pptgraph.providers.dialect import Dialect, NotAStreamError, first_dialect
from pptgraph.providers.network import client_for
from pptgraph.providers.openai_api import DEFAULT_URL, PLACEHOLDER_KEY, PROXY_VARIABLE, as_service_errors
from pptgraph.providers.paid import PaidCall, RawReply, UnusableReplyError
from pptgraph.replies.length import length_of, most_tokens_for
from pptgraph.replies.schema import Reply, Watch
from pptgraph.settings import Settings
from pptgraph.text import estimate_tokens, storable

T = TypeVar("T")
# Each message is a role and its text or its parts, as LangChain takes them.
Messages = Sequence[tuple[str, Any]]
OnPiece = Callable[[str], None]

# An unusable reply is quoted back to the model up to this length, so that the prompt still fits its context.
_MAX_QUOTED_CHARACTERS = 1500
# Services differ in their finish reason for a complete reply, so these are the reasons for an incomplete one.
_CUT_OFF_FINISH_REASON = "length"
_FAILED_FINISH_REASONS = ("error", "network_error", "insufficient_system_resource", "aborted")
_FILTERED_FINISH_REASONS = ("content_filter", "sensitive", "refusal")
_FULL_CONTEXT_FINISH_REASON = "model_context_window_exceeded"
_MAX_TOKENS_OF_A_TEXT = 2000
# Thinking does not count towards a reply's length, but it too must end. A chunk is about a token.
_MAX_CHUNKS = 60_000
_CHUNKS_BETWEEN_MEASURES = 16
# What is stored in place of a reply that was cut off for its length.
_OVERLONG = b"(far too long)"
# Keeps raw JSON out of a caller's "messages" stream, and so out of Studio's chat.
_HIDDEN_FROM_STREAM: RunnableConfig = {"tags": ["nostream"]}


class Chat:
    """The configured chat model. Raises InputError if none is configured.

    When the service refuses the `dialect`, the client steps down to the first that works, stays there, and calls
    `on_step_down` with it.
    """

    def __init__(
        self,
        settings: Settings,
        dialect: Dialect | None = None,
        on_step_down: Callable[[Dialect], object] | None = None,
    ) -> None:
        settings.require_model()
        self.dialect = dialect or first_dialect(settings)
        self._on_step_down = on_step_down
        self._key = settings.api_key or PLACEHOLDER_KEY
        self._extra_fields = settings.request_extras
        self._users_fields = {name: value for name, value in self._extra_fields.items() if name in settings.extra_body}
        url = settings.base_url or DEFAULT_URL
        self._model = ChatOpenAI(
            model=settings.model,
            base_url=url,
            api_key=self._key,
            timeout=settings.timeout,
            max_retries=0,  # PaidCall does the retrying.
            use_responses_api=False,
            stream_usage=False,  # The dialect decides that.
            openai_proxy=None,
            http_client=client_for(url, PROXY_VARIABLE),
            # It is never used, but LangChain would make one that fails on a proxy which it does not know.
            http_async_client=httpx2.AsyncClient(transport=httpx2.AsyncBaseTransport()),
        )

    def ask(self, paid_call: PaidCall, messages: Messages, reply: Reply[T]) -> T:
        """Return the model's answer in the form that `reply` describes.

        An answer that does not fit is shown to the model with the reason, for it to correct. Raises ServiceError if
        no attempt brings a usable answer.
        """

        def send(unusable_reply: UnusableReplyError | None) -> RawReply:
            # If the model has to repeat a user's long text, the second try has room for it.
            was_overlong = unusable_reply is not None and unusable_reply.body == _OVERLONG
            most_tokens = most_tokens_for(reply.schema) * (2 if was_overlong else 1)
            return self._request([*messages, *_correction_messages(unusable_reply)], reply, most_tokens)

        return paid_call.run("chat", send, lambda body: _parse_json_reply(body, reply))

    def stream_text(self, paid_call: PaidCall, messages: Messages, on_piece: OnPiece | None = None) -> str:
        """Return the model's answer as plain text. Raises ServiceError if no attempt brings a complete one.

        `on_piece` is called with each piece of the text as it arrives. It is not called for a stored reply.
        """

        def send(unusable_reply: UnusableReplyError | None) -> RawReply:
            was_overlong = unusable_reply is not None and unusable_reply.body == _OVERLONG
            reminder = [("user", "Answer in a few sentences.")] if was_overlong else []
            return self._request([*messages, *reminder], None, _MAX_TOKENS_OF_A_TEXT, on_piece)

        return paid_call.run("chat", send, _parse_text_reply)

    def _request(
        self, messages: Messages, reply: Reply[Any] | None, most_tokens: int, on_piece: OnPiece | None = None
    ) -> RawReply:
        """Make the request in the current dialect, or in the first lower one that the service accepts."""
        dialect = self.dialect
        while True:
            try:
                with closing(self._chunks(messages, reply, dialect)) as chunks:
                    watched = _watched(chunks, reply.watch) if reply and reply.watch else chunks
                    raw_reply = _collect(watched, most_tokens, on_piece, needs_an_end=reply is None)
                break
            except ServiceError as error:
                has_thinking_switch = self._extra_fields != self._users_fields
                lower = dialect.after(error, is_typed=reply is not None, has_thinking_switch=has_thinking_switch)
                if lower is None:
                    raise
                dialect = lower
        if (lowest := self.dialect.lowest_with(dialect)) != self.dialect:
            self.dialect = lowest
            if self._on_step_down:
                self._on_step_down(lowest)
        return raw_reply

    def _chunks(
        self, messages: Messages, reply: Reply[Any] | None, dialect: Dialect
    ) -> Generator[AIMessage, None, None]:
        # As extra fields they pass the SDK untouched, which would otherwise parse the JSON anew at every chunk.
        fields = dialect.request_fields(reply) | (self._extra_fields if dialect.lowers_thinking else self._users_fields)
        with as_service_errors(self._key):
            if not dialect.streams:
                yield self._model.invoke(messages, _HIDDEN_FROM_STREAM, stream=False, extra_body=fields)
                return
            try:
                yield from self._model.stream(messages, _HIDDEN_FROM_STREAM, extra_body=fields)
            except ValueError as error:
                if "No generation chunks" in str(error):
                    raise NotAStreamError("reply", "the answer is not a stream") from None
                raise


def with_picture(messages: Messages, data_uri: str) -> Messages:
    """Return the messages with the picture after the last one's text."""
    *earlier, (role, text) = messages
    parts = [{"type": "text", "text": text}, {"type": "image_url", "image_url": {"url": data_uri}}]
    return [*earlier, (role, parts)]


def _watched(chunks: Iterator[AIMessage], watch: Watch) -> Iterator[AIMessage]:
    """The same chunks. The watch acts once, when its field has begun."""
    text = ""
    for chunk in chunks:
        yield chunk
        text += chunk.text
        if '"' in chunk.text and watch.is_due(so_far := json_object_so_far(text)):
            with suppress(ValueError):
                watch.act(so_far)
            break
    yield from chunks


def _collect(chunks: Iterator[AIMessage], most_tokens: int, on_piece: OnPiece | None, needs_an_end: bool) -> RawReply:
    """The reply, with an empty body if it was cut off. JSON shows that by itself, and a text by its last chunk."""
    text = ""
    shown_length = 0
    finish_reason = ""
    usage = None
    for count, chunk in enumerate(chunks, 1):
        text += chunk.text
        finish_reason = chunk.response_metadata.get("finish_reason") or finish_reason
        usage = chunk.usage_metadata or usage
        if on_piece and (new_piece := answer_so_far(text)[shown_length:]):
            on_piece(new_piece)
            shown_length += len(new_piece)
        is_measured = count % _CHUNKS_BETWEEN_MEASURES == 0 and not finish_reason
        if is_measured and (count > _MAX_CHUNKS or length_of(answer_so_far(text)) > most_tokens):
            return RawReply(_OVERLONG, tokens_out=estimate_tokens(text))
    _raise_if_stopped_by_the_service(finish_reason)
    is_cut_off = finish_reason == _CUT_OFF_FINISH_REASON or (needs_an_end and not finish_reason)
    return _raw_reply("" if is_cut_off else strip_reasoning(text), usage)


def _raise_if_stopped_by_the_service(finish_reason: str) -> None:
    if finish_reason.lower().startswith(_FILTERED_FINISH_REASONS):
        raise ServiceError("filtered", "the service's content filter stopped the reply")
    if finish_reason == _FULL_CONTEXT_FINISH_REASON:
        raise ServiceError("too_long", f"the reply ended with {finish_reason}")
    if finish_reason in _FAILED_FINISH_REASONS:
        raise ServiceError("busy", f"the reply ended with {finish_reason}")


def _correction_messages(unusable_reply: UnusableReplyError | None) -> Messages:
    """Return the messages that show the model its unusable reply and ask for a better one, if there was one."""
    if unusable_reply is None:
        return []
    quotation = unusable_reply.body.decode()[:_MAX_QUOTED_CHARACTERS]
    return [
        ("assistant", quotation or "(cut off)"),
        ("user", f"That cannot be used: {unusable_reply}. Send the whole corrected JSON object."),
    ]


def _raw_reply(text: str, usage: UsageMetadata | None) -> RawReply:
    body = storable(text).encode()
    if not usage:
        return RawReply(body)
    return RawReply(body, usage["input_tokens"], usage["output_tokens"])


def _parse_json_reply(body: bytes, reply: Reply[T]) -> T:
    if body == _OVERLONG:
        raise ValueError("it ran on far too long. Write each field once, in as few words as will do, and then stop")
    json_object = extract_json_object(body.decode())
    try:
        return reply.read(json_object)
    except ValidationError as error:
        raise ValueError(first_problem(error)) from None


def _parse_text_reply(body: bytes) -> str:
    if body in (b"", _OVERLONG):
        raise ValueError("the reply is empty or cut off")
    return body.decode()
