"""The errors that pptgraph raises on purpose. Each message is one line that a user can act on."""

from typing import Literal

Cause = Literal["key", "quota", "model", "unreachable", "timeout", "busy", "limited", "refused", "reply"]


class PptgraphError(Exception):
    """Base of every error that pptgraph raises on purpose."""


class InputError(PptgraphError):
    """The request, a file or a setting is wrong. Nothing was changed."""


class BusyError(PptgraphError):
    """Another runner holds this thread."""


class ServiceError(PptgraphError):
    """A chat, search or image call failed. `cause` decides whether it is tried again and what the user is told."""

    def __init__(self, cause: Cause, detail: str, retry_after: float = 0) -> None:
        super().__init__(detail)
        self.cause: Cause = cause
        self.retry_after = retry_after

    @property
    def passing(self) -> bool:
        return self.cause in ("unreachable", "timeout", "busy", "limited", "reply")


class StorageError(PptgraphError):
    """The database cannot be reached. A run that meets this is not failed: it goes on from its checkpoint later."""
