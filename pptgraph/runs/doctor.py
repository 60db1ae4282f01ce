"""Trying each kind of call that a deck makes, and saying what to fix."""

from collections.abc import Callable, Iterator
from contextlib import closing
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from pptgraph import prompts
from pptgraph.errors import InputError, ServiceError
from pptgraph.i18n import Phrase
from pptgraph.messages.intents import INTENTS_BY_SITUATION, reading_reply
from pptgraph.pictures import as_data_uri, plain_picture
from pptgraph.presets import SMALL_CONTEXT_TOKENS
from pptgraph.providers.paid import PaidCall
from pptgraph.providers.slots import Slots
from pptgraph.replies.texts import texts_reply
from pptgraph.runs.direct import NoLedger
from pptgraph.runtime.failures import NO_IMAGE_SERVICE, NO_SEARCH_KEY, describe_cause
from pptgraph.runtime.services import Services
from pptgraph.settings import Settings
from pptgraph.text import one_line, truncate

if TYPE_CHECKING:
    from pptgraph.providers.chat import Chat

_MAX_DETAIL_LENGTH = 300


class Diagnosis(NamedTuple):
    """How one service is. `works` is None for one that is not set up, and need not be."""

    service: str
    works: bool | None
    message: str


class Doctor:
    """Tries the services of these settings, and reports in this language."""

    def __init__(self, settings: Settings, language: str = "en") -> None:
        self._settings = settings
        self._language = language
        self._paid_call = PaidCall(NoLedger(), Slots(1), "doctor", attempts=2, is_patient=False)

    def everything(self) -> Iterator[Diagnosis]:
        """Try it all. This also renews what is remembered of the chat service: its form of request, and its context."""
        with closing(Services(self._settings)) as services:
            database = self._database(services)
            yield database
            chat = self.chat()
            yield chat
            if chat.works and database.works:
                services.forget_chat_facts()
                services.remember_dialect(self._chat.dialect)
        if chat.works:
            yield self._plain_text()
            yield self._sight()
        search = self.search()
        yield search
        if search.works:
            yield self._picture_search()
        yield self.pictures()
        yield self._office()

    def chat(self) -> Diagnosis:
        """A typed call, with the largest schema that a deck uses."""

        def attempt() -> Phrase:
            budget = self._settings.prompt_tokens
            reply = reading_reply(INTENTS_BY_SITUATION["finished" if budget >= SMALL_CONTEXT_TOKENS else "none"])
            self._chat.ask(self._paid_call, prompts.messages("doctor", budget, reply=reply), reply)
            return Phrase("The model answers (output mode: {mode}).", mode=self._chat.dialect.mode)

        return self._diagnose("chat", attempt)

    def _plain_text(self) -> Diagnosis:
        def attempt() -> Phrase:
            self._chat.stream_text(self._paid_call, [("system", "Answer in one word."), ("user", "Are you ready?")])
            return Phrase("Answers in words work.")

        return self._diagnose("text", attempt)

    def _sight(self) -> Diagnosis:
        """Many models take no pictures, and a deck does without."""
        from pptgraph.providers.chat import with_picture

        reply = texts_reply(1)
        messages = prompts.messages("probe", self._settings.prompt_tokens, reply=reply, text="A picture.")
        try:
            self._chat.ask(self._paid_call, with_picture(messages, as_data_uri(plain_picture())), reply)
        except ServiceError as error:
            unseen = Phrase("The model takes no pictures ({detail}).", detail=self._detail_of(error))
            return self._report("sight", None, unseen)
        return self._report("sight", True, Phrase("The model takes pictures."))

    def _picture_search(self) -> Diagnosis:
        from pptgraph.providers.search import Search

        def attempt() -> Phrase:
            Search(self._settings).find_picture(self._paid_call, "a mountain lake")
            return Phrase("Pictures can be found and downloaded.")

        return self._diagnose("download", attempt)

    def search(self) -> Diagnosis:
        from pptgraph.providers.search import Search

        def attempt() -> Phrase:
            Search(self._settings).find_pages(self._paid_call, "presentation design", whole_pages=1)
            return Phrase("Web search works.")

        if not self._settings.tavily_api_key:
            return self._report("search", None, NO_SEARCH_KEY)
        return self._diagnose("search", attempt)

    def pictures(self) -> Diagnosis:
        from pptgraph.providers.images import Images

        def attempt() -> Phrase:
            Images(self._settings).generate(self._paid_call, "A plain blue sky")
            return Phrase("Pictures can be generated.")

        if not self._settings.image_model:
            return self._report("pictures", None, Phrase("PPTGRAPH_IMAGE_MODEL is not set."))
        if not self._settings.has_image_service:
            return self._report("pictures", False, NO_IMAGE_SERVICE)
        return self._diagnose("pictures", attempt)

    @cached_property
    def _chat(self) -> "Chat":
        from pptgraph.providers.chat import Chat

        return Chat(self._settings)

    def _database(self, services: Services) -> Diagnosis:
        def attempt() -> Phrase:
            services.store.database.open_checkpoints()
            return Phrase("The database answers.")

        return self._diagnose("database", attempt)

    def _office(self) -> Diagnosis:
        from pptgraph.rendering.pdf import find_libreoffice

        if find_libreoffice():
            return self._report("office", True, Phrase("LibreOffice is installed."))
        return self._report("office", None, Phrase("Install LibreOffice for PDF and for exact previews."))

    def _diagnose(self, service: str, attempt: Callable[[], Phrase]) -> Diagnosis:
        try:
            return self._report(service, True, attempt())
        except InputError as error:
            return Diagnosis(service, False, error.in_language(self._language))
        except ServiceError as error:
            return self._report(service, False, self._advice(service, error))

    def _detail_of(self, error: ServiceError) -> str:
        return truncate(one_line(self._settings.redacted(str(error))), _MAX_DETAIL_LENGTH)

    def _advice(self, service: str, error: ServiceError) -> Phrase:
        detail = self._detail_of(error)
        if service == "download":
            return Phrase("{detail}. Check the network and any proxy.", detail=detail)
        if service == "search":
            return Phrase("{detail}. Check TAVILY_API_KEY and PPTGRAPH_TAVILY_BASE_URL.", detail=detail)
        if service == "pictures":
            return Phrase(
                "{detail}. Check PPTGRAPH_IMAGE_MODEL, PPTGRAPH_IMAGE_BASE_URL and PPTGRAPH_IMAGE_API_KEY.",
                detail=detail,
            )
        return describe_cause(error.cause, detail)

    def _report(self, service: str, works: bool | None, message: Phrase) -> Diagnosis:
        return Diagnosis(service, works, message.in_language(self._language))
