"""The services that nodes use. Each is made, and its library imported, when it is first needed."""

import threading
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

from pptgraph.settings import Settings
from pptgraph.storage.store import Store

if TYPE_CHECKING:
    from pptgraph.providers.chat import Chat
    from pptgraph.providers.images import Images
    from pptgraph.providers.search import Search

T = TypeVar("T")


class Services:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.slots = threading.Semaphore(settings.concurrency)
        self._made: dict[object, Any] = {}
        self._making = threading.Lock()

    def _one(self, make: Callable[[Settings], T]) -> T:
        if make not in self._made:
            with self._making:
                if make not in self._made:
                    self._made[make] = make(self.settings)
        made: T = self._made[make]
        return made

    @property
    def store(self) -> Store:
        return self._one(Store)

    @property
    def chat(self) -> "Chat":
        from pptgraph.providers.chat import Chat

        return self._one(Chat)

    @property
    def search(self) -> "Search":
        from pptgraph.providers.search import Search

        return self._one(Search)

    @property
    def images(self) -> "Images":
        from pptgraph.providers.images import Images

        return self._one(Images)

    def close(self) -> None:
        if Store in self._made:
            self.store.database.close()
