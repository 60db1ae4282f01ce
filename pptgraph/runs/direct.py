"""Calls to the model that belong to no thread, so that nothing is stored and nothing stops them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from pptgraph import prompts
from pptgraph.errors import ServiceError
from pptgraph.events import Spent
from pptgraph.providers.context import lower_budget
from pptgraph.providers.paid import PaidCall
from pptgraph.providers.slots import Slots
from pptgraph.replies.schema import Reply
from pptgraph.settings import Settings

T = TypeVar("T")


@dataclass(frozen=True)
class NoLedger:
    """It keeps no reply. `bill` is told what each call used."""

    bill: Callable[[Spent], None] | None = None

    def stored_reply(self, key: str) -> None: ...

    def store_reply(self, key: str, reply: bytes, spent: Spent) -> None:
        if self.bill:
            self.bill(spent)

    def raise_if_stopped(self) -> None: ...

    def report_wait(self, seconds: float) -> None: ...


class DirectAsker:
    """An `Asker` for the configured model. It can be shared between threads."""

    def __init__(self, settings: Settings, bill: Callable[[Spent], None] | None = None) -> None:
        from pptgraph.providers.chat import Chat

        self.prompt_tokens = settings.prompt_tokens
        self._ledger = NoLedger(bill)
        self._chat = Chat(settings)
        self._slots = Slots(settings.concurrency)

    def ask(self, prompt: str, reply: Reply[T], key: str = "", **values: Any) -> T:
        """A prompt that is too long is made again, with fewer passages."""
        while True:
            budget = self.prompt_tokens
            messages = prompts.messages(prompt, budget, reply=reply, **values)
            try:
                return self._chat.ask(PaidCall(self._ledger, self._slots, prompt), messages, reply)
            except ServiceError as error:
                lower = lower_budget(messages, budget, str(error))
                if error.cause != "too_long" or lower >= budget:
                    raise
                self.prompt_tokens = min(self.prompt_tokens, lower)
