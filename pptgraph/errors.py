"""The errors that pptgraph raises on purpose. Each message is one line that a user can act on."""

from typing import Literal

from pptgraph.i18n import Phrase

# Why a call to a service failed.
Cause = Literal[
    "key",  # The key was refused.
    "quota",  # The account has no credit left.
    "forbidden",  # The account may not do this, or not from this region.
    "model",  # The model or the address is unknown.
    "unreachable",
    "timeout",
    "busy",  # The service is overloaded or failing.
    "limited",  # Calls come faster than the service allows.
    "refused",  # The service will not take this request.
    "too_long",  # The prompt is longer than the model's context.
    "filtered",  # A content filter stopped the prompt or the reply.
    "reply",  # A reply came, but cannot be used.
]
CAUSES_IN_THE_REQUEST = ("refused", "too_long", "filtered", "reply")


class PptgraphError(Exception):
    """Base of every error that pptgraph raises on purpose. `str()` gives its message in English."""

    def __init__(self, message: Phrase | str = "", *details: object) -> None:
        super().__init__(str(message), *details)
        self._message = message

    def in_language(self, language: str) -> str:
        """The message in this language. Words from outside, such as a service's own, stay as they came."""
        return self._message.in_language(language) if isinstance(self._message, Phrase) else str(self)


class InputError(PptgraphError):
    """The request, a file or a setting is wrong. Nothing was changed."""


class BusyError(PptgraphError):
    """Another runner holds this thread."""


class ServiceError(PptgraphError):
    """A chat, search or image call failed. `cause` decides whether it is tried again and what the user is told."""

    def __init__(self, cause: Cause, detail: str, retry_after: float = 0, may_pass: bool = False) -> None:
        """`may_pass` is for a "quota" that some services also send for a limit by the minute."""
        super().__init__(detail)
        self.may_pass = may_pass
        self.cause: Cause = cause
        self.retry_after = retry_after

    @property
    def is_temporary(self) -> bool:
        return self.cause in ("unreachable", "timeout", "busy", "limited", "reply")

    @property
    def is_about_the_request(self) -> bool:
        """Whether other requests may well succeed, so that work which can do without this one may go on."""
        return self.cause in CAUSES_IN_THE_REQUEST


class PromptsShortened(Exception):
    """The service found a prompt too long, and the budget is now lower. The work that asked is to begin again."""


class StorageError(PptgraphError):
    """The database cannot be reached. A run that meets this is not failed: it goes on from its checkpoint later."""


class UnclearChange(PptgraphError):
    """A change to a deck cannot be made as it was asked for. The message is the question to put to the user."""


class RequestRefused(InputError):
    """The model has read the message, and it asks for something that cannot be done, such as too many slides."""


class StaleVersion(InputError):
    """A change was made for a version that is no longer the latest, such as in another tab."""


class WrongSituation(InputError):
    """The thread has no use for the command as it stands, such as an answer when nothing was asked."""


class NoModel(InputError):
    """The work needs a model, and none is configured."""


class NotFound(InputError):
    """The thread, version, file, template or brand does not exist, or is someone else's."""
